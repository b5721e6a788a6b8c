"""A closed terminal leaves time for the last save, and a closed pipe ends nothing."""

import asyncio
import contextlib
import json
import os
import signal
import subprocess
import sys
import threading

import psutil
import pytest

from colony import read_ledger
from colony.cli import closed_window
from colony.cli.options import on_interrupt
from colony.run.saving.save import Save


@pytest.mark.slow
def test_a_run_whose_terminal_is_closed_saves_its_last_moment(colony):
    window, terminal = os.openpty()
    os.set_blocking(window, False)
    command = [sys.executable, "-m", "colony", "run", "--bots", "1", "--seed", "1", "--speed", "1", "--out", "out"]
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), terminal)
    process = subprocess.Popen(command, cwd=colony.folder, start_new_session=True, **streams)
    colony.started.append(process)
    os.close(terminal)
    ledger = colony.folder / "out" / "ledger.jsonl"

    def under_way():
        with contextlib.suppress(BlockingIOError):
            os.read(window, 65536)
        return ledger.exists() and '"decision"' in ledger.read_text("utf-8")

    colony.until(under_way)
    children = psutil.Process(process.pid).children(recursive=True)
    os.close(window)
    os.killpg(process.pid, signal.SIGHUP)  # As the shell does to its jobs.
    process.wait(60)
    after = [json.loads(line) for line in ledger.read_bytes().splitlines()[Save.read(ledger.parent).seq + 1 :]]
    assert [(event["kind"], event.get("why")) for event in after] == [("ended", "interrupted")]
    colony.until(lambda: not any(each.is_running() and each.status() != "zombie" for each in children), 10)


@pytest.mark.slow
def test_a_run_whose_reader_has_gone_plays_to_its_end(colony):
    (colony.folder / "mine.py").write_text(
        "from colony import Decision\nclass Loud:\n    async def decide(self, view):\n"
        "        print('thinking', flush=True)\n        return Decision(tool='wait', args={'seconds': 1})"
    )
    words = "-m colony run --mind mine.py:Loud --temperature 1 --bots 1 --days 0.002 --terrain flat --out out"
    process = subprocess.Popen(
        [sys.executable, *words.split()], cwd=colony.folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    )
    colony.started.append(process)
    with process.stdout as pipe:
        assert b"No model is asked" in pipe.readline()
    assert process.wait(120) == 0
    events = list(read_ledger(colony.folder / "out"))
    assert events[-1].why == "completed"
    assert {event.why for event in events if event.kind == "undecided"} <= {"overtaken"}


def test_windows_is_kept_waiting_while_a_closed_window_stops_the_command(monkeypatch):
    ctrl_c, close = 0, 2
    ended = threading.Event()
    monkeypatch.setattr(closed_window, "sleep", ended.wait)

    async def command():
        stopped = asyncio.Event()
        with on_interrupt(stopped.set):
            assert not closed_window.hear(ctrl_c)
            handler = asyncio.ensure_future(asyncio.to_thread(closed_window.hear, close))
            await asyncio.wait_for(stopped.wait(), 10)
        waiting = not (await asyncio.wait([handler], timeout=0.05))[0]
        ended.set()
        return waiting, await handler

    assert asyncio.run(command()) == (True, True)
    assert not closed_window.hear(close)
