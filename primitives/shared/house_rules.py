"""What a guest's host has forbidden, and what they have allowed for once. No tool changes either."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from typing import Literal

from pydantic import BaseModel, ConfigDict

from node_bridge.types import OVERWORLD, Cell
from primitives.base.outcome import Blocked, Call

Subject = Literal["creatures", "blocks", "items", "dimensions"]
Deed = Literal["dig", "take", "open"]


class Rule(BaseModel):
    """It spares kinds of things wherever they are, or forbids a `deed`: in a `box`, or else everywhere."""

    model_config = ConfigDict(frozen=True)

    text: str
    """As in "don't kill the cows"."""
    creatures: tuple[str, ...] = ()
    """Not harmed."""
    blocks: tuple[str, ...] = ()
    """Not broken."""
    items: tuple[str, ...] = ()
    """Not fetched, used up or parted with."""
    dimensions: tuple[str, ...] = ()
    """Not entered."""
    deed: Deed | None = None
    box: tuple[Cell, Cell] | None = None
    dimension: str = OVERWORLD

    def holds(self, cell: Cell, dimension: str) -> bool:
        if self.box is None:
            return True
        within = (low <= n <= high for low, n, high in zip(self.box[0], cell, self.box[1], strict=True))
        return dimension == self.dimension and all(within)

    def hindrance(self, what: str = "it") -> str:
        return f'The rule "{self.text}" forbids {what}. Saying "forget that rule" lifts it.'


@dataclass(frozen=True)
class Leave:
    """For one call to change these cells, while each has the block that it had, or to kill this creature."""

    call: Call
    what: str
    """As in "break the oak_planks at (3, 64, 0)"."""
    dimension: str
    cells: Mapping[Cell, str] = field(default_factory=dict)
    creature: int | None = None


@dataclass
class HouseRules:
    rules: list[Rule] = field(default_factory=list)
    cited: Rule | None = None
    """The one that last stood in the way."""
    asks: bool = False
    """Whether there is a host to ask for leave."""
    wanted: Leave | None = None
    """What the latest refusal would have needed."""
    granted: Leave | None = None
    by_proxy: bool = False
    """The order in hand is not the host's own, so it may not move a place that has a name."""
    entrusted: Callable[[Call | None], Mapping[str, int]] = lambda _: {}
    """What is carried for the host, and is not for that call, or for any, to use."""
    excused: frozenset[str] = frozenset()
    """Spared items that are being handed back."""

    def spared(self, subject: Subject) -> frozenset[str]:
        names = frozenset(name for rule in self.rules for name in getattr(rule, subject))
        return names - self.excused if subject == "items" else names

    def about(self, subject: Subject, names: Collection[str]) -> Rule | None:
        return next((rule for rule in self.rules if any(name in names for name in getattr(rule, subject))), None)

    def at(self, cell: Cell, dimension: str, *deeds: Deed) -> Rule | None:
        return next((rule for rule in self.rules if rule.deed in deeds and rule.holds(cell, dimension)), None)

    def undug(self, dimension: str) -> list[tuple[Cell, Cell]]:
        return [rule.box for rule in self.rules if rule.box and (rule.deed, rule.dimension) == ("dig", dimension)]

    def refusal(self, rule: Rule, at: Cell | None = None) -> Blocked:
        self.cited = rule
        return Blocked("impossible", rule.hindrance(), at=at)

    def check(self, rule: Rule | None, at: Cell | None = None) -> None:
        if rule:
            raise self.refusal(rule, at)

    def leave_for(self, call: Call, dimension: str) -> Leave | None:
        leave = self.granted
        return leave if leave and (leave.call, leave.dimension) == (call, dimension) else None
