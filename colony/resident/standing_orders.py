"""What a companion remembers of its standing orders, and of its owner's last death."""

from typing import Literal

from pydantic import BaseModel

from node_bridge.bot.stacks import Stack
from node_bridge.types import OVERWORLD, Cell

Kind = Literal["things", "escort", "post", "field", "light"]
"""To fetch the owner's things after a death, guard the owner, guard a place, keep a field, keep an area lit."""


class StandingOrder(BaseModel):
    kind: Kind
    cell: Cell | None = None
    """None for one that goes where the owner does."""
    dimension: str = OVERWORLD
    place: str | None = None
    """The name by which the owner gave the `cell`."""
    paused: bool = False
    harvest: dict[str, int] = {}
    """What a field has yielded, and has yet to be stored."""


class OwnersDeath(BaseModel):
    tick: int
    cell: Cell | None
    """None if the owner had not been seen lately."""
    dimension: str
    exact: bool
    """Otherwise the `cell` is only where the owner was last seen."""
    peril: str | None = None
    """What the owner died in, if no item outlasts it."""
    wanted: bool = False
    """The things are to be fetched and handed over."""
    searched: bool = False
    haul: dict[str, int] = {}
    """Picked up there, and not yet handed over."""
    own: list[Stack] = []
    """The precious things that the companion had before."""
