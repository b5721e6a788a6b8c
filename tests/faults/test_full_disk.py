"""The disk is filled by a limit on the size of files, which the system enforces on Python and Node alike."""

import json
import resource
import signal
import sys

import psutil
import pytest

from colony import ScriptedMind, run_colony
from colony.ledger import events, file
from colony.ledger.file import new_ledger, read_ledger

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs the limits of a running process changed")

ROOMY = resource.getrlimit(resource.RLIMIT_FSIZE)


def limit(process, size):
    parent = psutil.Process(process.pid)
    for member in (parent, *parent.children(recursive=True)):
        member.rlimit(psutil.RLIMIT_FSIZE, ROOMY if size is None else (size, ROOMY[1]))


def hear(process, *phrases):
    lines = ""
    while not all(phrase in lines for phrase in phrases):
        lines += (line := process.stderr.readline())
        assert line and "Traceback" not in line, lines


def filled_up(colony):
    run = colony.start("run", "--bots", 2, "--seed", 1, "--days", 10, "--out", "out", "--json")
    colony.until((colony.folder / "out" / "save" / "colony.json").exists)
    limit(run, 100)
    hear(run, "Events wait in memory", "could not be saved", "Ada.json")
    return run


@pytest.mark.slow
def test_a_run_outlasts_a_full_disk_and_then_lacks_nothing(colony):
    limit(run := filled_up(colony), None)
    hear(run, "lacks nothing", "being saved again")
    run.send_signal(signal.SIGINT)
    result, out = colony.finish(run), colony.folder / "out"
    assert (result.returncode, json.loads(result.stdout)["alive"]) == (0, 2)
    ledger = list(read_ledger(out))
    assert ([event.seq for event in ledger], ledger[-1].kind) == (list(range(len(ledger))), "ended")
    journal = [json.loads(line)["seq"] for line in (out / "journal.jsonl").read_text().splitlines()]
    assert journal == list(range(1, len(journal) + 1))
    assert (len(list((out / "save").iterdir())), list(out.rglob("*.tmp"))) == (2, [])


@pytest.mark.slow
def test_a_run_that_ends_on_a_full_disk_says_what_is_missing_and_can_be_resumed(colony):
    (run := filled_up(colony)).send_signal(signal.SIGINT)
    result, out = colony.finish(run), colony.folder / "out"
    assert (result.returncode, (out / "summary.json").exists()) == (1, False)
    assert f"lacks its last {json.loads(result.stdout)['unwritten_events']} events" in result.stderr
    days = json.loads((out / "save" / "colony.json").read_text())["time"] / 24000 + 0.01
    again = json.loads(colony("run", "--resume", "out", "--days", days, "--json").stdout)
    assert (again["ended"], again["alive"]) == ("completed", 2)


@pytest.mark.slow
def test_a_run_ends_once_memory_can_hold_no_more_and_goes_on_from_its_save(tmp_path, monkeypatch):
    class Filling(ScriptedMind):
        async def decide(self, view):
            resource.setrlimit(resource.RLIMIT_FSIZE, (100, ROOMY[1]))
            return await super().decide(view)

    with monkeypatch.context() as patch:
        patch.setattr(file, "MOST_BACKLOG", 1000)
        try:
            summary = run_colony({"Ada": Filling()}, seed=5, out=tmp_path)
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, ROOMY)
    assert (summary["ended"], summary["unwritten_events"] > 0) == ("disk_full", True)
    assert run_colony({"Ada": ScriptedMind()}, days=0.004, resume=tmp_path)["ended"] == "completed"


def test_a_torn_line_is_finished_later_and_the_backlog_has_an_end(tmp_path, monkeypatch):
    monkeypatch.setattr(file, "MOST_BACKLOG", 1000)
    with new_ledger(tmp_path, lambda _: None) as ledger:
        resource.setrlimit(resource.RLIMIT_FSIZE, (200, ROOMY[1]))
        try:
            for tick in range(100):
                ledger.record(events.Slept(tick=tick))
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, ROOMY)
        assert (ledger.overflowed, len(list(read_ledger(tmp_path))) + ledger.unwritten) == (True, 100)
        with pytest.raises(OSError, match="lacks its last"):
            ledger.sync()
        assert [event.tick for event in read_ledger(tmp_path)] == list(range(100 - ledger.unwritten))
