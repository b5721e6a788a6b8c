"""Whoever hears pleas from outside the world, where a scenario has somebody."""

from dataclasses import dataclass
from typing import Protocol

from node_bridge.bot.senses import Senses
from primitives.base.outcome import Blocked


@dataclass(frozen=True)
class AidOffer:
    item: str
    count: int


class AidGiver(Protocol):
    def offer(self, name: str, senses: Senses) -> AidOffer | Blocked:
        """What a plea could bring now, or why none would be heard."""

    async def plead(self, name: str, senses: Senses) -> AidOffer | None:
        """Makes the draw, and has the server give what it wins."""
