import json

import pytest

from benchmarks.big_ledger import write_ledger
from colony.analysis.score.result import Score
from colony.analysis.score.scorer import Scorer
from colony.cli.app import invoke
from colony.ledger.file import read_ledger


@pytest.fixture(scope="module")
def ledger(tmp_path_factory):
    write_ledger(folder := tmp_path_factory.mktemp("run"), 1500)
    return (folder / "ledger.jsonl").read_text()


@pytest.fixture
def score(tmp_path, capsys):
    def run(text, *options):
        (tmp_path / "ledger.jsonl").write_text(text)
        try:
            status = invoke(["score", str(tmp_path), *options])
        except SystemExit as end:
            status = end.code
        return status, *capsys.readouterr()

    return run


def test_skipping_lines_gives_the_same_score_as_reading_every_event(score, ledger, tmp_path):
    status, out, _ = score(ledger, "--json")
    scorer = Scorer()
    for event in read_ledger(tmp_path):
        scorer.add(event)
    assert (status, Score.model_validate_json(out)) == (0, scorer.result())
    assert json.loads(score(ledger[:-20], "--json")[1])["score"] == scorer.result().score


def test_names_stay_text_in_the_terminal(score, ledger):
    status, out, _ = score(ledger.replace('"Ada"', r'"[red]\u001b[2J"'))
    assert (status, "[red] [2J" in out, "\x1b" in out) == (0, True, False)
    assert "Missing for stage 1, Survival (0% met): founders alive at the first dawn (0 of 5)." in " ".join(out.split())


@pytest.mark.parametrize("summary", [None, "{", "[]", '{"rules_version": 1, "score": NaN}'])
def test_other_rules_are_pointed_out_even_without_a_summary(score, ledger, tmp_path, summary):
    if summary:
        (tmp_path / "summary.json").write_text(summary)
    _, out, _ = score(ledger.replace('"rules_version":null', '"rules_version":1'))
    assert "Scored by rules version 2. It was played under version 1.\n" in out
    assert "played under" not in score(ledger.replace('"rules_version":null', '"rules_version":2'))[1]


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda lines: [], "holds no events"),
        (lambda lines: ['{"level": "info"}\n'], "line 1 is not a ledger event"),
        (lambda lines: lines[1:], "does not start with a manifest"),
        (lambda lines: lines + lines, "starts a second run"),
        (lambda lines: lines[:40] + lines[41:], "Lines were lost or added"),
        (lambda lines: [*lines[:40], "\0\0\0\n", *lines[41:]], "line 41 is not a ledger event"),
        (lambda lines: [lines[0].replace('"format_version":2', '"format_version":9')], "newer colony-bridge"),
        (lambda lines: [lines[0].replace("1.21.4", "1.8.9")], "no recipes"),
    ],
)
def test_a_damaged_or_foreign_ledger_is_refused(score, ledger, damage, words):
    status, out, err = score("".join(damage(ledger.splitlines(keepends=True))), "--json")
    assert (status, out, words in err) == (2, "", True)
