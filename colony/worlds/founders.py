"""The founders of a world whose bots are not known when it opens: those who join before anybody acts."""

from collections.abc import Callable

from colony.ledger import events
from colony.ledger.file import Ledger

_MOST_HELD = 1000
"""Events. In real time, bots that only listen would keep the ledger from being written."""


class LateManifest:
    """The manifest is the ledger's first line and names the founders, so nothing is written until they are known.

    `reader` is shown the events from the same moment. `close` must follow.
    """

    def __init__(self, ledger: Ledger, manifest: events.Manifest, reader: Callable[[events.Event], None]) -> None:
        self._ledger, self._manifest, self._reader = ledger, manifest, reader
        self._held: list[events.Event] | None = []
        ledger.hold_back()
        ledger.readers.append(self._add)

    def _add(self, event: events.Event) -> None:
        if self._held is None:
            self._reader(event)
            return
        self._held.append(event)
        if isinstance(event, events.Decided) or len(self._held) > _MOST_HELD:
            self.close()

    def close(self) -> None:
        held, self._held = self._held, None
        if held is None:
            return
        names = dict.fromkeys(event.actor for event in held if isinstance(event, events.Joined) and event.actor)
        self._manifest.roster = [events.Member(name=name) for name in names]
        self._manifest.minds = dict.fromkeys(names, "program")
        self._ledger.release(self._manifest)
        for event in held:
            self._reader(event)
