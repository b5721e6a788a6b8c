"""Input that is too large, in another encoding, or that the locale cannot spell."""

import json
import subprocess
import sys
import time

import pytest

from colony.cli.app import invoke
from colony.errors import BadInput
from colony.scenario.file import load_scenario


@pytest.mark.parametrize(
    ("line", "words"),
    [
        (f"days = {'9' * 5000}", r"more than 19 digits \(at line 2\)"),
        (f"version = 0x{'f' * 5000}", "more than 19 digits"),
        (f"{'a.' * 40000}a = 1", r"more than 16 parts \(at line 2\)"),
        ("[" + '"a" . ' * 40000 + "a]", "more than 16 parts"),
        (f"a = {'[' * 40000}", "nested too deeply"),
        ('\\"""\n' * 150000, "not valid TOML"),
        (f"{'a' * 900000} = 1", "unknown key"),
    ],
    ids=lambda text: text[:12],
)
def test_an_excess_is_refused_quickly_and_briefly(tmp_path, line, words):
    (path := tmp_path / "big.toml").write_text(f'name = "big"\n{line}\n')
    began = time.process_time()
    with pytest.raises(BadInput, match=words) as refusal:
        load_scenario(str(path))
    assert time.process_time() - began < 3
    assert len(str(refusal.value)) < 400


def test_dots_and_digits_in_text_are_no_excess(tmp_path):
    words = "Go. " * 40 + "9" * 100
    (path := tmp_path / "text.toml").write_text(f"# {words}\nbriefing = '''\n{words}'''\ndays = 0.{'3' * 40}")
    assert load_scenario(str(path)).briefing == words


@pytest.mark.parametrize("option", ["--tokens-per-day=", "--switch=ignore_dig="])
def test_a_huge_number_is_refused_in_any_option(option, capsys):
    assert invoke(["run", option + "9" * 400]) == 2
    assert "more than 40 digits" in capsys.readouterr().err


def test_accents_work_where_python_would_run_in_ascii(colony):
    (colony.folder / "Jiří.toml").write_text('residents = [{ name = "Jiří" }]\nworld.terrain = "flat"', "utf-8")
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    result = colony("run", "Jiří.toml", "--days", 0.001, "--out", "běh", "--json", "--no-dashboard", **ascii_only)
    assert (result.returncode, json.loads(result.stdout)["run_dir"]) == (0, "běh")
    assert (colony.folder / "běh" / "save" / "colony.json").exists()


@pytest.mark.parametrize(
    ("encoding", "words"), [("cp1250", "line 2: byte 0xF8 is not UTF-8"), ("utf-16-le", "Save it as UTF-8")]
)
def test_an_encoding_that_the_file_does_not_name_is_not_guessed(tmp_path, encoding, words):
    (path := tmp_path / "czech.toml").write_text('days = 1\nresidents = [{ name = "Jiří" }]', encoding)
    with pytest.raises(BadInput, match=words):
        load_scenario(str(path))


@pytest.mark.parametrize(
    ("encoding", "meant"),
    [("utf-8-sig", True), ("utf-16", True), ("cp1250", False), ("utf-16-be", False)],
)
def test_piped_lines_are_read_as_meant_or_refused(encoding, meant):
    script = """
import json
from colony.errors import BadInput
from colony.frontends.standard_input import check_line, input_lines
for line in filter(None, input_lines()):
    try:
        check_line(line)
        print(json.dumps(line))
    except BadInput:
        print("null")
"""
    piped = "remember Jiří\r\ngo_to Jiří".encode(encoding)
    out = subprocess.run([sys.executable, "-c", script], input=piped, capture_output=True, check=True).stdout
    lines = set(map(json.loads, out.splitlines()))
    assert lines == ({"remember Jiří", "go_to Jiří"} if meant else {None})


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("days =\N{NO-BREAK SPACE}2", "NO-BREAK SPACE"),
        ("name = \N{LEFT DOUBLE QUOTATION MARK}a\N{RIGHT DOUBLE QUOTATION MARK}", "LEFT DOUBLE QUOTATION MARK"),
        ("```toml\ndays = 2\n```", "backticks"),
        ('version = "1"', "should be 1, not the text '1'"),
        ('[[residents]]\nfood = 3\n[[residents]]\nname = "Bo"', r"line 1: residents\[1\].name is missing"),
    ],
)
def test_what_pasting_or_a_slip_leaves_is_named(tmp_path, text, words):
    (path := tmp_path / "pasted.toml").write_text(text, "utf-8")
    with pytest.raises(BadInput, match=words):
        load_scenario(str(path))
