"""Whoever hears pleas from outside the world, where a scenario has somebody."""

from dataclasses import dataclass
from typing import Protocol

from node_bridge.senses import Senses
from primitives.outcome import Blocked


@dataclass(frozen=True)
class Gift:
    item: str
    count: int


class Patron(Protocol):
    def offer(self, name: str, senses: Senses) -> Gift | Blocked:
        """What a plea could bring now, or why none would be heard."""

    async def plead(self, name: str, senses: Senses) -> Gift | None:
        """Makes the draw, and has the server give what it wins."""
