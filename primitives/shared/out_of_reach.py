"""What somebody could not get to, so that neither they nor their teammates set out for it again in vain."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field

from node_bridge.types import Cell, Point
from primitives.shared.claims import Thing

_FORGOTTEN_AFTER = 6000
"""Ticks: five minutes."""
_MOST = 2000
_MOVED = 3
_NEARER = 2
_MORE_BLOCKS = 4
_TRIES_KEPT = 4


@dataclass(frozen=True)
class Attempt:
    """Where and when somebody stands, and with what to dig and to build."""

    tick: int
    position: Point
    tools: frozenset[str]
    blocks: int

    def is_like(self, failed: "Attempt", target: Point) -> bool:
        """Whether it has nothing that the failed one lacked: a tool, blocks, a nearer start or another side."""
        if abs(self.tick - failed.tick) >= _FORGOTTEN_AFTER:
            return False
        if not self.tools <= failed.tools or self.blocks >= 2 * failed.blocks + _MORE_BLOCKS:
            return False
        if math.dist(self.position, target) <= math.dist(failed.position, target) - _NEARER:
            return False
        # From straight above or below there are no sides.
        now, then = ([each.position[axis] - target[axis] for axis in (0, 2)] for each in (self, failed))
        return math.hypot(*then) < _MOVED or now[0] * then[0] + now[1] * then[1] >= 0


@dataclass
class OutOfReach:
    _failures: dict[Thing, list[tuple[Point, Attempt]]] = field(default_factory=dict)

    def add(self, things: Iterable[tuple[Thing, Point]], attempt: Attempt) -> None:
        """`attempt` is as things stood when it was given up."""
        for thing, where in things:
            self._failures[thing] = [*self._failures.pop(thing, [])[1 - _TRIES_KEPT :], (where, attempt)]
        while len(self._failures) > _MOST:
            del self._failures[next(iter(self._failures))]

    def __contains__(self, thing: Thing) -> bool:
        return thing in self._failures

    def bars(self, thing: Thing, where: Point, attempt: Attempt) -> bool:
        """A creature or a drop that has moved is worth another try."""
        failures = self._failures.get(thing, ())
        return any(math.dist(where, was) < _MOVED and attempt.is_like(failed, was) for was, failed in failures)

    def cells(self, attempt: Attempt, within: float) -> list[Cell]:
        """The barred ones nearby."""
        near = (c for c in self._failures if isinstance(c, tuple) and math.dist(c, attempt.position) <= within)
        return [cell for cell in near if self.bars(cell, cell, attempt)]
