"""Villagers and wandering traders, and what the one whose window is open offers."""

from pydantic import TypeAdapter

from node_bridge.bot.body import Body
from node_bridge.bot.stacks import Stack
from node_bridge.types import Message

PROFESSIONS = (
    *("armorer", "butcher", "cartographer", "cleric", "farmer", "fisherman", "fletcher", "leatherworker"),
    *("librarian", "mason", "nitwit", "shepherd", "toolsmith", "weaponsmith"),
)


class Career(Message):
    """What its clothes and bearing show."""

    id: int
    profession: str
    """Such as "farmer", "nitwit" or "none"; "wandering_trader" for one of those."""
    level: int
    asleep: bool


class Offer(Message):
    index: int
    price: tuple[Stack, ...]
    """One or two stacks, as they are asked of this buyer now."""
    usual: int
    """The count of the first, before demand and the buyer's name changed it."""
    particular: bool
    """Not any stack of those items will do, as only a bottle of water does for some."""
    goods: Stack
    left: int
    """How often it could still be made when the window opened."""


_CAREERS = TypeAdapter(list[Career])
_OFFERS = TypeAdapter(list[Offer])


async def careers(body: Body) -> dict[int, Career]:
    return {career.id: career for career in _CAREERS.validate_python(await body.peek("traders"))}


async def offers(body: Body) -> list[Offer] | None:
    """None until the open window has listed any."""
    listed = await body.peek("offers")
    return None if listed is None else _OFFERS.validate_python(listed)
