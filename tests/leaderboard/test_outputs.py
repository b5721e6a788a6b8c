import csv
import io
import json
import re
from html.parser import HTMLParser

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rich.console import Console

from colony.bench.leaderboard.document import document
from colony.bench.leaderboard.files import write_leaderboard
from colony.bench.leaderboard.ranking import rank
from colony.bench.leaderboard.record import CONTROL, Lifespan
from colony.bench.leaderboard.result import Leaderboard
from colony.bench.leaderboard.sheets import runs_csv, standings_csv
from colony.bench.leaderboard.text import page
from colony.errors import BadInput

HOSTILE = '\t=cmd|"><img src=x>[/red]\x1b[2J\u202e\ud800\n:smile:'


def printed(board):
    console = Console(file=io.StringIO(), width=80)
    console.print(page(board))
    return console.file.getvalue()


def tags_in(html):
    found, parser = set(), HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.update([tag, *dict(attributes)])
    parser.feed(html)
    return found


def rows(path):
    return list(csv.DictReader(io.StringIO(path.read_text(encoding="utf-8"))))


def test_the_four_files_and_the_terminal_agree(run, tmp_path):
    runs = [run(who, seed, score + seed) for who, score in (("a", 1100), (CONTROL, 2200)) for seed in (1, 2, 3)]
    board = rank([*runs, run("a", 4, 50, aborted="the cap was reached", unpriced_requests=1)])
    html, stored, standings, each_run = write_leaderboard(board, tmp_path)
    assert json.loads(stored.read_text())["format_version"] == 1
    assert Leaderboard.model_validate_json(stored.read_text()) == board
    columns = ("rank", "contestant", "score", "difference", "left_out", "spent_usd")
    assert [[row[column] for column in columns] for row in rows(standings)] == [
        ["1", CONTROL, "2202.0", "", "0", "0.0"],
        ["2", "a", "1102.0", "-1100.0", "1", ""],
    ]
    assert [row["left_out"] for row in rows(each_run) if row["cost_usd"] == ""] == ["Aborted: the cap was reached"]
    for text in (html.read_text(encoding="utf-8"), printed(board)):
        for part in ("2,202", "-1,100", "1 of 4 runs left out", "seed 4. Aborted: the cap was reached", "Too few runs"):
            assert part in text


def test_hostile_text_stays_text(run, tmp_path):
    def board(text):
        named = {"scenario": text, "hash": text, "folder": text}
        return rank([run(text, **named), run(text, 2, aborted=text, **named), run(CONTROL, **named)])

    html, stored, *sheets = write_leaderboard(board(HOSTILE), tmp_path)
    assert tags_in(html.read_text(encoding="utf-8")) == tags_in(document(board("plain")))
    assert json.loads(stored.read_text())["rankings"][0]["scenario"] == HOSTILE
    shown = '=cmd|"><img src=x>[/red] [2J :smile:'
    assert printed(board(HOSTILE)).startswith(shown)
    assert all(line.isprintable() for line in printed(board(HOSTILE)).split("\n"))
    for sheet in sheets:
        assert {row["scenario"] for row in rows(sheet)} == {f"'{shown}"}
        assert not any(cell.startswith("=") for row in rows(sheet) for cell in row.values())


LIVES = st.lists(st.builds(Lifespan, days=st.sampled_from([0, 0.5, 20]), died=st.booleans()), max_size=2)
RUNS = st.fixed_dictionaries({
    "contestant": st.sampled_from([CONTROL, "", "b", "c", "名" * 200]),
    "seed": st.integers(1, 3),
    "score": st.sampled_from([0, 0.01, 150, 6999]),
    "aborted": st.sampled_from([None, None, None, "", "x" * 1000]),
    "cost_usd": st.sampled_from([0, 1e-6, 2345.6]),
    "unpriced_requests": st.integers(0, 1),
    "dawn_in_reach": st.booleans(),
    "lives": LIVES,
})  # fmt: skip


@settings(max_examples=40)
@given(st.lists(RUNS, max_size=14))
def test_any_runs_can_be_shown_with_no_figure_cut_short(run, fields):
    board = rank(run(**each) for each in fields)
    text = printed(board)
    assert not re.search(r"\b(nan|inf|None)\b", text + document(board) + standings_csv(board) + runs_csv(board))
    assert not re.search(r"[\d%$a-z]…", text)
    assert len(runs_csv(board).splitlines()) == 1 + len(fields)


def test_a_file_that_cannot_be_written_is_named_and_leaves_no_draft(run, tmp_path):
    (tmp_path / "leaderboard.html").mkdir()
    with pytest.raises(BadInput, match=r"Cannot write .*leaderboard\.html"):
        write_leaderboard(rank([run("a")]), tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["leaderboard.html"]
