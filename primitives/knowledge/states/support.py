"""Which neighbour a block needs in order to stay, and whether the one that is there will do."""

import re
from functools import cache

from node_bridge.bot.blocks import Block
from node_bridge.types import Cell
from primitives.base.geometry import DOWN, LEVEL, UP, beside
from primitives.knowledge.states.state import Blocks, BlockState, opposite
from recipes import falls

SOIL = re.compile(r"grass_block|(\w+_)?dirt|podzol|mycelium|\w*moss_block|mud(dy_mangrove_roots)?|farmland")
"""The game's tag `dirt`, and farmland."""

_ON_A_WALL = re.compile(r"(\w+_)?wall_(torch|sign|banner|fan)|ladder|tripwire_hook")
_PLANT = (
    r"(?!potted_|bamboo_)\w+_(sapling|tulip)|(short|tall)_grass|(large_)?fern|dandelion|poppy|blue_orchid|allium"
    r"|azure_bluet|oxeye_daisy|cornflower|lily_of_the_valley|sunflower|lilac|rose_bush|peony|sweet_berry_bush"
    r"|pink_petals|wildflowers|(flowering_)?azalea|torchflower"
)
# What a block needs of the one that holds it. The first that fits counts.
_NEEDS = {
    "soil": re.compile(_PLANT),
    "farmland": re.compile(r"wheat|carrots|potatoes|beetroots|(melon|pumpkin)_stem|torchflower_crop|pitcher_crop"),
    "anything": re.compile(r"\w+_carpet"),
    "a solid block": re.compile(r"(?!\w*hanging)\w+_(sign|banner)|cake|sea_pickle|cactus|sugar_cane|dead_bush"),
    "a whole face": re.compile(r"\w+_(door|button)|(\w+_)?wall_(torch|fan)|ladder|lever|tripwire_hook|bell|snow"),
    "a level top": re.compile(r"(\w+_)?rail|repeater|comparator|redstone_wire"),
    "a post": re.compile(
        r"(\w+_)?(torch|candle|pressure_plate)|(?!sea_|jack_o_)\w*lantern|(?!\w+_wall_)\w+_hanging_sign"
    ),
}
_POSTS = re.compile(r"\w+_(fence|wall|pane|bars)")


@cache
def need_of(block: str) -> str | None:
    """Of its support, in words."""
    return next((need for need, names in _NEEDS.items() if names.fullmatch(block)), None) or (
        "a solid block" if falls(block) else None
    )


def mounting(state: BlockState) -> Cell | None:
    """The side by which it is fixed, for a block that can be fixed by several."""
    face, facing = state.get("face") or state.get("attachment"), state.facing
    if (
        face == "ceiling"
        or state.get("hanging") == "true"
        or re.fullmatch(r"(?!\w+_wall_)\w+_hanging_sign", state.name)
    ):
        return UP
    if face == "floor" or state.get("hanging") == "false":
        return DOWN
    if facing and face:
        return facing if state.name == "bell" else opposite(facing)
    if facing and (_ON_A_WALL.fullmatch(state.name) or state.name.endswith(("_wall_head", "_wall_skull"))):
        return opposite(facing)
    return None


def support(state: BlockState) -> Cell | None:
    """The side on which it needs a block. None if it stays in mid-air."""
    return (mounting(state) or DOWN) if need_of(state.name) and not state.second_half else None


def is_held(state: BlockState, cell: Cell, blocks: Blocks) -> bool:
    if (side := support(state)) is None:
        return True
    holder, face = blocks[beside(cell, side)], opposite(side)
    if state.name == "bell" and side in LEVEL:
        between_walls = is_sturdy(blocks[beside(cell, face)], side)
        return is_sturdy(holder, face) and between_walls == (state.get("attachment") == "double_wall")
    match need_of(state.name):
        case "soil":
            return bool(SOIL.fullmatch(holder.name))
        case "farmland":
            return holder.name == "farmland"
        case "anything":
            return not holder.air
        case "a solid block":
            return holder.top > 0 or holder.name == state.name
        case "a post":
            post = _POSTS.fullmatch(holder.name) or (holder.name.endswith("chain") and holder.properties["axis"] == "y")
            return bool(post) or is_sturdy(holder, face)
    if state.name == "snow":
        return holder.name not in ("ice", "packed_ice") and (holder.full or is_sturdy(holder, face))
    return is_sturdy(holder, face)


def is_sturdy(block: Block, face: Cell) -> bool:
    """Whether that face of it is whole."""
    if block.full:
        return block.loaded and not block.name.endswith("_leaves")
    state = BlockState.shown_by(block)
    half = {UP: "top", DOWN: "bottom"}.get(face, "")
    if block.name.endswith("_slab"):
        return state.get("type") == half
    if block.name.endswith("_stairs"):
        return state.get("half") == half or (state.facing == face and "outer" not in (state.get("shape") or ""))
    if block.name.endswith("_trapdoor"):
        return state.facing == opposite(face) if state.get("open") == "true" else state.get("half") == half
    if block.name in ("farmland", "dirt_path", "snow", "stonecutter", "enchanting_table"):
        return face == DOWN or str(block.properties.get("layers")) == "8"
    return block.name == "composter" and face != UP
