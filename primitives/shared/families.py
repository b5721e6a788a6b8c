"""Whoever keeps the colony's families and brings children into the world, where a run has somebody."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Protocol

from node_bridge.bot.body import Body
from node_bridge.bot.senses import Senses
from node_bridge.types import Cell
from primitives.shared.sites import Box

Stock = Mapping[str, int]
"""What a resident knows to be in the chests, so that it can be sent there for food."""
NO_BIRTHS = "Children are born only in a colony's run, or in a scene that has a `life` table."


@dataclass(frozen=True)
class Home:
    """A closed room that was built. `inside` is a cell to stand in, and `beds` are the heads of its beds."""

    dimension: str
    box: Box
    inside: Cell
    beds: tuple[Cell, ...] = ()


@dataclass(eq=False)
class Proposal:
    """One resident's wish for a child. It stands only while that resident's call runs."""

    by: str
    to: str
    name: str
    home: Home
    food: dict[str, int] | None = None
    """What it can spare, once it is at home."""
    agreed: bool = False
    """Both are at home, and the birth has begun."""
    paying: bool = False
    """The food is being taken, so the birth can no longer be called off."""
    child: str | None = None
    used: dict[str, int] = field(default_factory=dict)
    """What the birth used up, of both partners' food."""
    trouble: Exception | None = None
    """Why the birth came to nothing."""

    @property
    def settled(self) -> bool:
        return bool(self.child or self.trouble)


class FamilyRegister(Protocol):
    def seconds_to_adult(self, name: str, time: int) -> int:
        """0 for an adult."""

    async def home_here(self, body: Body) -> Home | None:
        """Looks at the room that the body stands in."""

    def propose(self, by: str, to: str, name: str, senses: Senses, stock: Stock) -> Proposal:
        """Raises `Blocked` with what a birth lacks. `withdraw` must follow."""

    def answer_to(self, proposal: Proposal) -> Proposal | None:
        """The partner's own proposal, if it has made one."""

    def pursue(self, proposal: Proposal, senses: Senses) -> None:
        """For a partner at home. Begins the birth once the other is too. Raises `Blocked` if it cannot be."""

    def withdraw(self, proposal: Proposal) -> None: ...
