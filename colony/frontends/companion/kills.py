"""What the companion has killed unasked, for an order to kill that then finds nothing."""

import contextlib
from collections.abc import Iterator

from colony.frontends.companion.errand import Errand
from colony.frontends.companion.wishes import call_of
from colony.ledger.events import Acted, Event
from colony.resident.resident import Resident
from primitives.base.outcome import Effect
from primitives.steps.naming import maybe_named

_TYPING_TICKS = 200
"""An order may have been begun before a kill that is so much older."""


class Kills:
    def __init__(self) -> None:
        self._fights: list[Acted] = []

    @contextlib.contextmanager
    def noting(self, resident: Resident) -> Iterator[None]:
        """Around its habits."""

        def read(event: Event) -> None:
            if isinstance(event, Acted) and event.actor == resident.name and _victim(event):
                self._fights = [*self._fights[-15:], event]

        readers = resident.state.ledger.readers
        readers.append(read)
        try:
            yield
        finally:
            readers.remove(read)

    def instead_of(self, step: Acted, errand: Errand, resident: Resident) -> list[Acted]:
        """The fights that have done what the step found no target for, or else the step. Each counts once."""
        wanted = call_of(errand.wish)
        if step.outcome.code != "not_found" or not wanted or wanted.tool != step.call.tool or not errand.start:
            return [step]
        kind, _, number = str(step.call.args.get("target", "")).partition(" #")
        meant = maybe_named(resident.state.book, kind, "mob") if kind else None
        fights = [
            fight
            for fight in self._fights
            if fight.call.tool == wanted.tool
            and errand.start.tick - _TYPING_TICKS <= fight.tick <= step.tick
            and (victim := _victim(fight))
            and meant
            and victim.what in meant.names
            and number in ("", str(victim.entity))
        ]
        self._fights = [fight for fight in self._fights if fight not in fights]
        return fights or [step]


def _victim(fight: Acted) -> Effect | None:
    return next((effect for effect in fight.outcome.effects if effect.kind == "killed"), None)
