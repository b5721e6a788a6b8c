import fcntl
import json
import os
import pty
import re
import select
import subprocess
import sys
import termios

import pytest

SCENE = "bed-where-a-teammate-stands"


def test_a_program_gets_one_answer_for_each_line_however_bad(colony):
    process = colony.start("console", SCENE, "--json", "--trace", "block_ -in:")

    def ask(line):
        print(line if isinstance(line, str) else json.dumps(line), file=process.stdin, flush=True)
        return json.loads(process.stdout.readline())

    refused = ask({"tool": "place", "args": {"item": "bed", "x": 2, "y": 64, "z": 0}, "id": 7})
    assert (refused["id"], refused["outcome"]["code"], refused["view"]["name"]) == (7, "occupied", "Ada")
    for bad in ("{", "[]", "[" * 9000, "x" * 300_000, {"tool": "wait", "arg": {}}, {"tool": "view", "who": "Zed"}):
        answer = ask(bad)
        assert (bool(answer["error"]), answer["outcome"], answer["view"]["inventory"]) == (True, None, {"white_bed": 1})
    assert ask({"tool": "dance"})["outcome"]["code"] == "unknown_tool"
    placed = ask(refused["outcome"]["next_step"])
    assert (placed["outcome"]["status"], placed["contradictions"], placed["view"]["inventory"]) == ("done", [], {})
    assert [(packet["way"], packet["name"]) for packet in placed["packets"]] == [("out", "block_place")]
    assert ask({"tool": "view", "who": "Bo"})["text"].startswith("You are Bo")
    ended = colony.finish(process)
    assert (ended.returncode, ended.stdout) == (0, "")


class Terminal:
    def __init__(self, folder, *arguments):
        self.keyboard, screen = pty.openpty()
        termios.tcsetwinsize(screen, (50, 200))
        self.process = subprocess.Popen(
            [sys.executable, "-m", "colony", "console", *arguments],
            env=os.environ | {"COLONY_DATA_DIR": str(folder), "TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"},
            stdin=screen,
            stdout=screen,
            stderr=screen,
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY),
        )
        os.close(screen)
        self.unread = b""

    def type(self, keys, *awaited):
        os.write(self.keyboard, keys.encode())
        for words in awaited:
            while not (found := re.search(words.encode(), self.unread)):
                assert select.select([self.keyboard], [], [], 120)[0], f"no {words!r} in {self.unread!r}"
                self.unread = re.sub(rb"\x1b\[[\d;?]*[a-zA-Z]", b"", self.unread + os.read(self.keyboard, 65536))
            self.unread = self.unread[found.end() :]


@pytest.fixture
def terminal(tmp_path):
    opened = Terminal(tmp_path, SCENE, "--speed", "4")
    yield opened
    opened.process.kill()
    opened.process.wait()
    os.close(opened.keyboard)


def test_a_person_completes_calls_stops_one_and_goes_on(terminal, tmp_path):
    terminal.type("", "You are Ada", "Ada>")
    terminal.type("plac\t", "place")
    terminal.type(" whi\t", "te_bed")
    terminal.type(" 2,64,0\r", r"refused \(occupied", "next: place", "Ada>")
    terminal.type("\x1b[A", "place white_bed 2,64,0")
    terminal.type("\x03", "Ada>")
    terminal.type("trace update_time\r", "Tracing", "Ada>")
    terminal.type("wait 60\r", "<- update_time")
    terminal.type("\x03", r"interrupted \(stopped", "Ada>")
    terminal.type("as bo\r", "Bo>")
    terminal.type("help give\r", r"give TO ITEM \[count=1]", "Bo>")
    terminal.type("step\r", "Ada: refused", "Bo>")
    terminal.type("check\r", "All is as the scene expects", "Bo>")
    terminal.type("\x04")
    assert terminal.process.wait(120) == 0
    assert "+place white_bed 2,64,0" in (tmp_path / "console-history").read_text()
