"""Input that is too large, or that the locale cannot spell."""

import json
import time

import pytest

from colony.cli.app import invoke
from colony.errors import BadInput
from colony.scenario import load_scenario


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
