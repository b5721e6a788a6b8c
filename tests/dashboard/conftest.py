import contextlib
import threading

import httpx
import pytest

from benchmarks.scribe import made_up_manifest
from colony.dashboard.port import address_of, listen
from colony.dashboard.replay import Replay
from colony.dashboard.routes import Site
from colony.dashboard.server import server_of
from colony.ledger import events
from colony.ledger.file import NAME, Ledger
from primitives.outcome import Blocked, Outcome

MANIFEST = made_up_manifest(("Ada", "Bo"), "llm")


class Scribe:
    """Writes the ledger of a run that Ada and Bo have joined."""

    def __init__(self, folder, file):
        self.folder, self.file, self.ledger = folder, file, Ledger(file)
        self.manifest = MANIFEST.model_copy()
        self(self.manifest, *(events.Joined(tick=1, actor=name, time=1, position=(0, 64, 0)) for name in ("Ada", "Bo")))

    def __call__(self, *happenings):
        """Gives the number of the last."""
        return [self.ledger.record(event) for event in happenings][-1]

    def act(self, tick, who, wish, code=None, *, message="No.", reason="", **rest):
        outcome = Outcome(
            status="failed" if code else "done",
            code=code,
            fault=code and Blocked(code, "").fault,
            message=message,
            next_step=None,
            effects=(),
            log=(),
            ticks=20,
        )
        decided = self(events.Decided(tick=tick, actor=who, source="llm", call=wish, reason=reason, view="You are."))
        return self(
            events.Acted(
                tick=tick + 20, actor=who, cause=decided, call=wish, outcome=outcome, contradictions=[], **rest
            )
        )


@pytest.fixture
def write(tmp_path):
    folder = tmp_path / "run"
    folder.mkdir()
    with (folder / NAME).open("ab", buffering=0) as file:
        yield Scribe(folder, file)


class Visitor(httpx.Client):
    def __call__(self, route, **query):
        answer = self.get(f"api/{route}", params=query)
        assert answer.status_code == 200, answer.text
        return answer.json()


@pytest.fixture
def visit():
    with contextlib.ExitStack() as stack:
        yield lambda address: stack.enter_context(Visitor(base_url=address, trust_env=False, timeout=120, verify=False))


@pytest.fixture
def ask(write, visit):
    """A client of the dashboard of the run that is being written."""
    server = server_of(Site(Replay(write.folder)))
    with listen(0) as listener:
        address = address_of(listener)
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        yield visit(address)
        server.should_exit = True
        thread.join()
