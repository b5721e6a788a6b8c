"""A ledger that a test is writing event by event, and its dashboard."""

import contextlib
import threading

from benchmarks.scribe import made_up_manifest, made_up_outcome
from colony.dashboard.port import address_of, listen
from colony.dashboard.replay import Replay
from colony.dashboard.routes import Routes
from colony.dashboard.server import server_of
from colony.ledger import events
from colony.ledger.file import NAME, Ledger


class LiveRun(contextlib.AbstractContextManager):
    def __init__(self, folder):
        folder.mkdir()
        self.folder, self.file = folder, (folder / NAME).open("ab", buffering=0)
        self.ledger, self.server, self.port = Ledger(self.file), None, 0

    def __exit__(self, *_):
        self.stop()
        self.file.close()

    def __call__(self, *happenings):
        """Gives the number of the last."""
        return [self.ledger.record(event) for event in happenings][-1]

    def join(self, *names, position=(0, 64, 0), **manifest):
        self.manifest = made_up_manifest(names, "llm", **manifest)
        self(self.manifest, *(events.Joined(tick=1, actor=name, time=1, position=position) for name in names))

    def act(self, tick, who, wish, code=None, *, message="No.", reason="", status="failed", **rest):
        outcome = made_up_outcome(code, message, status)
        cause = self(
            events.Decided(
                tick=tick, actor=who, origin=events.Origin(name="llm"), call=wish, reason=reason, view="You are."
            )
        )
        rest |= {"cause": cause, "call": wish, "outcome": outcome, "contradictions": []}
        return self(events.Acted(tick=tick + outcome.ticks * (status != "refused"), actor=who, **rest))

    def serve(self, *, attended=False):
        """Gives the address, which is the same after a `stop`."""
        self.server = server_of(Routes(Replay(self.folder, attended=attended)))
        listener = listen(self.port)
        self.port, address = listener.getsockname()[1], address_of(listener)
        self.thread = threading.Thread(target=self.server.run, args=([listener],))
        self.thread.start()
        return address

    def stop(self):
        if self.server:
            self.server.should_exit = True
            self.thread.join()
