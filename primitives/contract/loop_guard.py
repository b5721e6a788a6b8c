"""Refuses a call that has failed twice in the same way, until something has changed.

A refusal comes from checks that cost nothing, so they simply run again. It is a repeat unless they pass or the
inventory differs. A call that was tried is stopped before its first step, unless its circumstances have changed.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from node_bridge.bot.body import Body
from node_bridge.bot.senses import cell_of
from node_bridge.types import Cell, Point
from primitives.base.outcome import Blocked

_TRIES = 2
_ELSEWHERE = 8
_AROUND = 3
_KEPT = 32


@dataclass
class _Failure:
    blocked: Blocked
    times: int
    position: Point
    inventory: Mapping[str, int]
    circumstances: object | None
    """None for a refusal."""


class LoopGuard:
    def __init__(self) -> None:
        self._failures: dict[str, _Failure] = {}
        self._terms: object = None

    def under(self, terms: object) -> None:
        """What failed under other rules, or without leave, is worth another try."""
        if terms != self._terms:
            self._terms = terms
            self.forgive_all()

    async def admit(self, key: str, body: Body) -> None:
        failure = self._failures.get(key)
        if failure is None or failure.times < _TRIES or failure.circumstances is None:
            return
        stayed = math.dist(body.senses.position, failure.position) < _ELSEWHERE
        if stayed and await _circumstances(body, failure.blocked, failure.position) == failure.circumstances:
            raise _repeated(failure.blocked, "Something there, where you stand or what you carry must change first.")

    async def record(self, key: str, blocked: Blocked, body: Body, *, tried: bool) -> Blocked:
        """Notes a failure, and gives what to report for it."""
        if blocked.code == "repeated_failure":
            return blocked
        position, last = body.senses.position, self._failures.get(key)
        same = last is not None and last.blocked.code == blocked.code
        if last and blocked.code == "not_found" and math.dist(position, last.position) >= _ELSEWHERE:
            same = False  # Looking somewhere else is not repeating oneself.
        inventory = body.senses.inventory
        if last and not tried and inventory != last.inventory:
            same = False  # It may be working through the next steps.
        times = last.times + 1 if last and same else 1
        circumstances = await _circumstances(body, blocked, position) if tried else None
        self.forgive(key)  # So that the order is that of the latest failures.
        # The one that was raised has a traceback, which would keep its whole action alive.
        kept = Blocked(blocked.code, blocked.message, blocked.next_step, blocked.at)
        self._failures[key] = _Failure(kept, times, position, inventory, circumstances)
        if len(self._failures) > _KEPT:
            self.forgive(next(iter(self._failures)))
        return _repeated(blocked, "That must change first.") if times > _TRIES and not tried else blocked

    def forgive_all(self) -> None:
        self._failures.clear()

    def forgive(self, key: str) -> None:
        self._failures.pop(key, None)


def _repeated(blocked: Blocked, change: str) -> Blocked:
    return Blocked("repeated_failure", f"This call has failed twice: {blocked.message} {change}", blocked.next_step)


async def _circumstances(body: Body, blocked: Blocked, position: Point) -> object:
    senses = body.senses
    place: Cell = blocked.at or cell_of(position)
    things = [(c.id, cell_of(c.position)) for c in senses.creatures] + [
        (d.id, cell_of(d.position)) for d in senses.drops
    ]
    return (
        senses.inventory,
        # More health allows a longer drop.
        senses.health // 2 if blocked.code == "unreachable" else None,
        {thing for thing in things if math.dist(thing[1], place) <= _AROUND},
        [await body.region(centre, _AROUND, _AROUND) for centre in (place, cell_of(position))],
    )
