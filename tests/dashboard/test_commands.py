"""`colony watch`, `colony report`, and the dashboard beside a run."""

import asyncio
import json
import re
import signal
from html.parser import HTMLParser

import httpx
import psutil
import pytest

from colony.cli.app import invoke
from colony.dashboard import digest, port
from colony.dashboard.live import dashboard_beside
from colony.dashboard.models import Report
from colony.dashboard.replay import Replay
from colony.ledger import events
from colony.ledger.file import NAME
from primitives.base.outcome import call

HOSTILE = "</script><script>alert(1)</script><!--<script> \\1 \u2028 </body>"


@pytest.fixture
def command(capsys):
    def run(*arguments):
        try:
            status = invoke([*map(str, arguments)])
        except SystemExit as ended:
            status = ended.code
        printed = capsys.readouterr()
        return status, printed.out + printed.err

    return run


class Page(HTMLParser):
    def __init__(self, file):
        super().__init__()
        self.scripts, self.fetched, self.inside = [], [], None
        self.feed(file.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.inside = tag
        self.fetched += [to for name, to in attributes if name in ("src", "href") and not to.startswith(("#", "data:"))]

    def handle_data(self, text):
        if self.inside == "script" and text.strip():
            self.scripts.append(text)


def test_a_report_is_one_file_in_which_hostile_text_stays_data(write, command):
    write(events.Speech(tick=5, actor="Bo", text=HOSTILE, to=None))
    failed = write.act(10, "Ada", call("craft", item=HOSTILE), "unknown_name", message=HOSTILE, reason=HOSTILE)
    write(events.Diary(tick=40, actor="Ada", day=1, text=HOSTILE, author="llm"))
    status, printed = command("report", write.folder, "--json")
    file = write.folder / "report.html"
    assert (status, json.loads(printed)) == (0, {"file": str(file), "bytes": file.stat().st_size})
    page = Page(file)
    data, code = page.scripts
    assert page.fetched == [] and "<" not in data and not re.search(r"^(import|export) ", code, re.MULTILINE)
    report = Report.model_validate_json(data)
    assert [line.text for line in report.lines if line.kind in ("speech", "diary")] == [HOSTILE] * 2
    assert report.frames[-1].residents[0].diary == HOSTILE
    assert report.whys[failed].detail["reason"] == HOSTILE


def test_a_report_of_a_long_run_keeps_to_its_budgets_and_keeps_the_end(write, monkeypatch):
    for name in ("_FRAME_BYTES", "_BOOK_BYTES", "_LINE_BYTES"):
        monkeypatch.setattr(digest, name, 60_000)
    for tick in range(10, 3000, 10):
        write(events.Diary(tick=tick, actor="Ada", day=1, text=f"{tick} " + "<" * 300, author="llm"))
    replay = Replay(write.folder)
    replay.catch_up()
    report = digest.digest(replay)
    for parts in (report.frames, report.books, report.lines):
        assert 20_000 < sum(len(digest.script_json(part)) for part in parts) <= 60_000
        assert parts[-1].tick == 2990
    assert report.totals["diary"] == 299 > len(report.lines)


def test_a_report_replaces_only_a_report(write, command, tmp_path):
    assert [command("report", write.folder)[0] for _ in range(2)] == [0, 0]
    ledger = write.folder / NAME
    before = ledger.read_bytes()
    (tmp_path / "link.html").symlink_to(ledger)
    for out in (ledger, tmp_path / "link.html", write.folder):
        status, printed = command("report", write.folder, "--out", out)
        assert status == 2 and "is not a report" in printed
    status, printed = command("report", write.folder, "--out", tmp_path / "no" / "such.html")
    assert status == 2 and "No such file or directory" in printed
    assert ledger.read_bytes() == before
    assert sorted(file.name for file in write.folder.iterdir()) == [NAME, "report.html"]


def test_what_is_no_run_and_a_taken_port_are_refused(write, command, tmp_path):
    for name in ("watch", "report"):
        assert "is not a run" in command(name, tmp_path)[1]
    with port.listen(0) as taken:
        status, printed = command("watch", write.folder, "--port", taken.getsockname()[1])
    assert status == 2 and "already in use" in printed
    for text, words in (("rubbish\n", "line 1 is not a ledger event"), ("", "has no events")):
        (write.folder / NAME).write_text(text)
        for name in ("watch", "report"):
            status, printed = command(name, write.folder)
            assert status == 2 and words in printed


def test_watch_follows_a_run_on_loopback_until_ctrl_c(write, colony, visit):
    process = colony.start("watch", write.folder, "--port", 0, "--json")
    ask = visit(json.loads(process.stdout.readline())["address"])
    assert ask("story")["state"] == "running"
    assert {each.laddr.ip for each in psutil.Process(process.pid).net_connections()} == {"127.0.0.1"}
    write(events.Ended(tick=9, why="completed", cpu_seconds=None))
    assert ask("story")["ended"]["why"] == "completed"
    process.send_signal(signal.SIGINT)
    assert colony.finish(process).returncode == 0


def test_beside_a_run_nothing_starts_until_a_visit_and_nothing_outlives_it(write, visit, monkeypatch):
    def servers():
        children = psutil.Process().children()
        return [each for each in children if each.status() != "zombie" and "colony.dashboard.server" in each.cmdline()]

    async def play():
        told = []
        async with dashboard_beside(write.folder, told.append):
            ask = visit(told[0].split()[-1])
            await asyncio.sleep(0.05)
            assert ask.base_url.port != port.USUAL_PORT and servers() == []
            assert (await asyncio.to_thread(ask, "story"))["state"] == "running"
            assert len(servers()) == 1
            write(events.Ended(tick=9, why="completed", cpu_seconds=None))
            assert ask("story")["state"] == "ended"
        return ask

    with port.listen(0) as taken:
        monkeypatch.setattr(port, "USUAL_PORT", taken.getsockname()[1])
        ask = asyncio.run(play())
    assert servers() == []
    with pytest.raises(httpx.TransportError):
        ask("story")
