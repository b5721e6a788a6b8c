"""What a block state is made from, and in which order: a pot and then its plant, a hatch and then its opening."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache

from node_bridge.bot.blocks import Block
from primitives.knowledge.blueprints.materials import gives_way
from primitives.knowledge.states.state import HEAPS, BlockState
from recipes import Book

_TURF = ("grass_block", "dirt")
_WORKED_FROM = {
    "dirt_path": ("shovel", (*_TURF, "coarse_dirt", "rooted_dirt", "podzol", "mycelium")),
    "farmland": ("hoe", (*_TURF, "dirt_path")),
}
_POURED = {"water_cauldron": "water_bucket", "lava_cauldron": "lava_bucket"}
_MOST_IN_A_HEAP = 8


@dataclass(frozen=True)
class Stage:
    """One click, after which the cell shows `state`. It uses up an `item`, or takes a kind of `tool`, or neither."""

    state: BlockState
    item: str | None = None
    tool: str | None = None
    first: bool = False
    """It fills an empty cell. The others are clicks on the block that is there."""


@cache
def _items_by_block(book: Book) -> dict[str, str]:
    return {item.places: item.name for item in book.items.values() if item.places}


def item_for(book: Book, block: str) -> str | None:
    """The item that is placed as that block. A torch, a sign or a banner has one item for floor and wall."""
    return _items_by_block(book).get(re.sub(r"(^|_)wall_", r"\1", block))


def stages(book: Book, state: BlockState, have: Collection[str] = ()) -> tuple[Stage, ...]:
    """Empty for a second half, and for what no item makes, such as water or fire.

    A stripped log is stripped in place only by somebody who does `have` the log, and not the stripped one.
    """
    bark = state.name.removeprefix("stripped_")
    return _stages(book, state.chosen, strips=bark != state.name and state.name not in have and bark in have)


@cache
def _stages(book: Book, state: BlockState, *, strips: bool) -> tuple[Stage, ...]:
    name = state.name

    def upon(base: BlockState, *later: Stage) -> tuple[Stage, ...]:
        item = item_for(book, base.name)
        return (Stage(base, item, first=True), *later) if item and not state.second_half else ()

    if name in _WORKED_FROM:
        return upon(BlockState("dirt"), Stage(state, tool=_WORKED_FROM[name][0]))
    if strips:
        return upon(BlockState(name.removeprefix("stripped_"), state.properties), Stage(state, tool="axe"))
    if name in _POURED:
        return upon(BlockState("cauldron"), Stage(state, _POURED[name]))
    if name.startswith("potted_"):
        plant = name.removeprefix("potted_").replace("azalea_bush", "azalea")
        return upon(BlockState("flower_pot"), Stage(state, plant))
    if state.get("type") == "double":
        return upon(state.but(type=None), Stage(state, name))
    if heap := next((key for key in HEAPS if (state.get(key) or "").isdecimal()), None):
        most = min(int(state.get(heap) or 1), _MOST_IN_A_HEAP)
        more = (Stage(state.but(**{heap: count}), name) for count in range(2, most + 1))
        return upon(state.but(**{heap: 1}), *more)
    state = _upright(state)
    if switch := next((key for key in ("open", "powered") if state.get(key)), None):
        return upon(state.but(**{switch: None}), Stage(state))
    return upon(state)


def _upright(state: BlockState) -> BlockState:
    """Nobody who leaves the half out wants stairs upside down, or a button on the ceiling."""
    if state.facing and state.name == "bell" and not state.get("attachment"):
        return state.but(attachment="floor")
    if state.facing and re.fullmatch(r"lever|grindstone|\w+_button", state.name) and not state.get("face"):
        return state.but(face="floor" if state.name == "grindstone" else "wall")
    if state.name.endswith("_stairs") and not state.get("half"):
        return state.but(half="bottom")
    return state.but(type="bottom") if state.name.endswith("_slab") and not state.get("type") else state


def stages_left(book: Book, state: BlockState, block: Block, have: Collection[str] = ()) -> tuple[Stage, ...] | None:
    """Those that lead from the `block` in a cell to the state. None if none do, as when it must be dug out first."""
    if state.matches(block):
        return ()
    whole = stages(book, state, (block.name,) if state.name == f"stripped_{block.name}" else have)
    if state.name in _WORKED_FROM and block.name in _WORKED_FROM[state.name][1]:
        return whole[1:]
    for done in range(len(whole) - 1, 0, -1):
        if whole[done - 1].state.matches(block):
            return whole[done:]
    return whole if whole and gives_way(book, block) and block.name != state.name else None


def makings(book: Book, state: BlockState, have: Collection[str] = ()) -> Counter[str]:
    """The items that it uses up."""
    return Counter(stage.item for stage in stages(book, state, have) if stage.item)


def tools(book: Book, state: BlockState, have: Collection[str] = ()) -> set[str]:
    return {stage.tool for stage in stages(book, state, have) if stage.tool}
