import itertools

import pytest

from benchmarks.scribe import Scribe
from colony.bench.leaderboard.record import CONTROL, RunRecord, figures_of
from colony.ledger import events
from colony.ledger.file import NAME


class Play(Scribe):
    """Writes the ledger of a run of Ada and Bo."""

    def __init__(self, folder, mind, **manifest):
        self.folder, self.lines, self.mind = folder, [], mind
        super().__init__(("Ada", "Bo"), self.lines.append, mind=mind, **manifest)

    def decide(self, count, source=None, **rest):
        for _ in range(count):
            self.act("Ada", "wait", source or self.mind, **rest)
        return self

    def miss(self, count, why, fallback=False):
        for _ in range(count):
            self.write(events.Undecided, "Ada", why=why)
            name, kind = ("scripted", "fallback") if fallback else ("waiting", "waiting")
            self.decide(1, events.Origin(name=name, kind=kind, why=why))
        return self

    def ask(self, seconds=1, cost=0.01, purpose="decision", error=None):
        sizes = {"request_characters": 400, "input_tokens": 100, "output_tokens": 10, "cached_tokens": 0}
        rest = {"purpose": purpose, "cost_usd": cost, "seconds": seconds, "error": error}
        self.write(events.Usage, "Ada", model="m", mode="tools", estimated=False, **sizes, **rest)
        return self

    def also(self, kind, **fields):
        self.write(kind, **fields)
        return self

    def figures(self, why="completed"):
        if why:
            self.write(events.Ended, why=why, cpu_seconds=None)
        self.folder.mkdir()
        (self.folder / NAME).write_text("".join(f"{event.model_dump_json()}\n" for event in self.lines))
        return figures_of(self.folder)


@pytest.fixture(scope="session")
def play(tmp_path_factory):
    folder, numbers = tmp_path_factory.mktemp("runs"), itertools.count()
    return lambda mind="llm", **manifest: Play(folder / str(next(numbers)), mind, **manifest)


@pytest.fixture(scope="session")
def run(play):
    """A valid run's record, with any of its fields or figures changed."""
    plain = {True: play(CONTROL).decide(10).figures(), False: play().decide(10).ask().figures()}

    def run(contestant, seed=1, score=None, **changes):
        fields = {"scenario": "hardcore", "hash": "abc", "folder": f"runs/{seed}"}
        fields |= {key: changes.pop(key) for key in list(changes) if key in RunRecord.model_fields}
        changes |= {} if score is None else {"score": score, "stage": int(score // 1000)}
        fields.setdefault("figures", plain[contestant == CONTROL].model_copy(update=changes))
        return RunRecord(contestant=contestant, seed=seed, **fields)

    return run
