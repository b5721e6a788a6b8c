"""What is commonly used on what, and which changes to a block a click can claim.

The table serves to find an argument that was left out, and to refuse early. A pair that it lacks is tried all the same.
"""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from node_bridge.bot.blocks import Block
from primitives.base.words import listed
from primitives.knowledge.liquids import is_source

HAND = "hand"
SWITCHES = r"lever|\w+_button"
HINGED = r"(?!iron_)\w+_(door|trapdoor|fence_gate)"
HIVES = "beehive|bee_nest"
BARKED = r"(?!stripped_)(\w+_(log|wood|hyphae)|(crimson|warped)_stem|bamboo_block)"
LIGHTERS = "flint_and_steel|fire_charge"
LIT_BY_HAND = r"\w*(campfire|candle|candle_cake)"
_RIPE_AT = {"beetroots": 3, "sweet_berry_bush": 3, "cocoa": 2}
_DRIFTING = {"moisture", "distance", "snowy", "power", "waterlogged", "north", "east", "south", "west", "up", "shape"}
_RISING = {"age", "stage", "honey_level", "level", "hatch", "berries"}
_GROWS_INTO_ANOTHER = r"\w+_(sapling|propagule|bud|vines|crop)|(\w+_)?(melon|pumpkin)_stem|kelp|farmland|dirt_path"
_WEATHERED = r"(exposed|weathered|oxidized|dead)_\w+|\w+_concrete"
SOILS = {"dirt", "grass_block", "mycelium"}
"""These turn into one another by themselves."""


@dataclass(frozen=True)
class Use:
    """`items` and `blocks` are patterns. A block that is not `ready` is so because it `lacks` something."""

    items: str
    blocks: str
    ready: Callable[[Block], bool] = lambda _: True
    lacks: str = ""
    on_top: bool = False
    """It needs air above."""
    reshapes: bool = False
    """It changes the block for good, which would spoil a building."""
    by_default: bool = True
    """Whether such a block is looked for when no target is named."""


def _is(name: str, value: object) -> Callable[[Block], bool]:
    return lambda block: str(block.properties.get(name)).lower() == str(value).lower()


def _unripe(block: Block) -> bool:
    return int(block.properties["age"]) < _RIPE_AT.get(block.name, 7)


def _full(cauldron: Block) -> bool:
    return int(cauldron.properties.get("level", 3)) == 3


USES = (
    Use(HAND, SWITCHES),
    Use(HAND, HINGED),
    Use(HAND, "composter", _is("level", 8), "has no bone meal ready"),
    Use("bucket|glass_bottle", "water", is_source, "is flowing, and only a source can be taken"),
    Use("bucket", "lava|powder_snow", is_source, "is flowing, and only a source can be taken", by_default=False),
    Use("bucket", r"\w+_cauldron", _full, "is not full", by_default=False),
    Use(
        "bone_meal", "wheat|carrots|potatoes|beetroots|(melon|pumpkin)_stem|sweet_berry_bush|cocoa", _unripe, "is ripe"
    ),
    Use("bone_meal", r"(?!potted_)\w+_sapling"),
    Use("bone_meal", "grass_block", on_top=True, by_default=False),
    Use("shears", "pumpkin", reshapes=True),
    Use("shears|glass_bottle", HIVES, _is("honey_level", 5), "is not full of honey"),
    Use(LIGHTERS, LIT_BY_HAND, _is("lit", False), "is lit already"),
    Use(r"\w+_hoe", "grass_block|dirt|dirt_path|(coarse|rooted)_dirt", on_top=True, reshapes=True),
    Use(r"\w+_shovel", "grass_block|((coarse|rooted)_)?dirt|podzol|mycelium", on_top=True, reshapes=True),
    Use(r"\w+_axe", BARKED, reshapes=True),
)
CREATURE_USES = {"sheep": "shears", "cow": "bucket", "mooshroom": "bucket", "goat": "bucket"}


def fits(pattern: str, name: str) -> bool:
    return re.fullmatch(pattern, name) is not None


def uses_of(item: str | None) -> list[Use]:
    return [use for use in USES if fits(use.items, item or HAND)]


def use_for(item: str | None, block: str) -> Use | None:
    return next((use for use in uses_of(item) if fits(use.blocks, block)), None)


def must_show(item: str | None, block: str) -> bool:
    """Whether a click that works always changes the block, or sets a fire by it. Wear alone then proves nothing."""
    use = use_for(item, block)
    return fits(LIGHTERS, item or HAND) or bool(use and use.reshapes)


def items_for_block(block: str, items: Iterable[str]) -> list[str]:
    """One of those items for each use that the block has."""
    items = list(items)
    found = (next((i for i in items if fits(use.items, i)), None) for use in USES if fits(use.blocks, block))
    return list(dict.fromkeys(filter(None, found)))


def is_a_clicks_work(before: Block, after: Block) -> bool:
    """Whether the change is not one that comes by itself, as growth, a button popping out or a signal's arrival do."""
    if before.name != after.name:
        grew = fits(_GROWS_INTO_ANOTHER, before.name) or fits(_WEATHERED, after.name)
        return not (grew or {before.name, after.name} <= SOILS or after.air or after.name in ("water", "lava"))
    changed = {name for name, value in after.properties.items() if before.properties[name] != value} - _DRIFTING
    if not fits(LIT_BY_HAND, before.name):
        changed -= {"lit"}
    if "powered" in changed:
        return before.name == "lever" or (fits(SWITCHES, before.name) and after.properties["powered"] is True)
    return any(name not in _RISING or int(after.properties[name]) < int(before.properties[name]) for name in changed)


def describe_change(before: Block, after: Block) -> str:
    """What the block is now, as in "open" or "at age 5". Empty if it is as it was."""
    if before.name != after.name:
        return "gone" if after.air else after.name
    powered = ("out", "pressed") if after.name.endswith("_button") else ("off", "on")
    words = {"open": ("shut", "open"), "lit": ("out", "lit"), "powered": powered}
    changed = {name: value for name, value in after.properties.items() if before.properties[name] != value}
    parts = [words[name][value is True] if name in words else f"at {name} {value}" for name, value in changed.items()]
    return listed(parts) if parts else ""
