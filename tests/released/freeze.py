"""`python -m tests.released.freeze` keeps what this release writes and promises, in a folder named for its version.

The TOML files there are written first, and should use whatever is new.

A release's folder is never edited afterwards. To change a format:

- A new key gets a default that keeps the old meaning.
- A new kind of event or effect needs nothing, if the figures are right without it: readers keep it and ignore it.
- Any other new value, meaning or shape raises the version, and the reader converts older files before validation.
- Other land from the same seed raises `LAND_VERSION`. Keep the old generator, since a save holds only the edits.
- Another way to reckon the score raises `RULES_VERSION`.
"""

import contextlib
import shutil
import subprocess
import sys
import tempfile
from importlib.metadata import version
from pathlib import Path

from colony import Decision, run_colony
from tests.released.surface import surface

COLONY = (sys.executable, "-m", "colony")


class Playbook:
    name = "playbook"

    def __init__(self, *calls):
        self._calls = list(calls)

    async def decide(self, view):
        tool, args = self._calls.pop(0) if self._calls else ("wait", {"seconds": 5})
        return Decision(tool=tool, args=args, reason="it is next", note="keep to the playbook")


def play(scenario):
    """The command sets the scenario up. Resumed, the run leaves something in each part of a save."""
    subprocess.run([*COLONY, "run", str(scenario), "--days", "0.001", "--no-dashboard", "--out", "run"], check=True)
    ada = Playbook(
        ("request", {"item": "bread", "count": 2}),
        ("request", {"item": "torch", "count": 4}),
        ("pledge", {"job": 2, "item": "coal", "count": 1}),
        ("remember", {"name": "camp"}),
        ("craft", {"item": "diamond_axe"}),
        ("wait", {"seconds": 8}),
        ("eat", {}),
        ("smelt", {"item": "beef"}),
    )
    bo = Playbook(
        ("wait", {"seconds": 2}),
        ("accept", {"job": 1}),
        ("give", {"to": "Ada", "item": "bread", "count": 2}),
        ("say", {"text": "Enjoy it."}),
        ("store", {"item": "bread", "count": 1}),
        ("collect", {"item": "dirt", "count": 1}),
        ("build", {"blueprint": "hut"}),
    )
    run_colony({"Ada": ada, "Bo": bo}, days=0.035, resume="run")


if __name__ == "__main__":
    release = Path(__file__).parent.absolute() / version("colony-bridge")
    lines = (f"{topic}: {' '.join(words)}\n" for topic, words in surface(brief=True).items())
    (release / "surface.txt").write_text("".join(lines))
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        play(release / "scenario.toml")
        subprocess.run([*COLONY, "bench", str(release / "bench.toml"), "--out", "bench"], check=True)
        for litter in [path for pattern in ("lock", "*.log", "*.html") for path in Path().rglob(pattern)]:
            litter.unlink()
        for name in ("run", "bench"):
            shutil.make_archive(str(release / name), "zip", name)
