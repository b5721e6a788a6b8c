"""The clicks that give a block a wanted state.

No packet names a state. The server works it out from the face that was clicked, the point on that face, and the way
that the player looks.
"""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache

from node_bridge.bot.blocks import Block
from node_bridge.types import Cell, Point
from primitives.base.geometry import DOWN, LEVEL, UP, beside, yaw_along
from primitives.knowledge.blueprints.materials import gives_way
from primitives.knowledge.states.stages import Stage, stages
from primitives.knowledge.states.state import AXES, SIDES, Blocks, BlockState, opposite, right_of
from primitives.knowledge.states.support import is_held, is_sturdy, mounting, support
from recipes import Book

_EVERY_SIDE = (DOWN, *LEVEL, UP)
_LOW, _HIGH = 0.25, 0.75
# Any other block with a front turns it to its placer.
_FACES_AS_ONE_LOOKS = re.compile(r"\w+_(bed|door|stairs|fence_gate)|\w*campfire|decorated_pot|\w+_sensor|observer")
_FACES_FROM_THE_CLICKED = re.compile(r"\w+_rod|\w*shulker_box|amethyst_cluster|\w+_amethyst_bud")
_FACES_SIX_WAYS = re.compile(r"barrel|dispenser|dropper|\w*piston|observer")
_SPOILT_BY_A_PROP = ("farmland", "dirt_path")


@dataclass(frozen=True)
class Way:
    """A click on the neighbour that lies `towards`, with the head turned as `yaw` and `pitch` say if they matter.

    The point is at `height` in the new block's cell, and `aside` from the middle of the face.
    """

    towards: Cell
    height: float = _LOW
    aside: Cell = (0, 0, 0)
    yaw: float | None = None
    pitch: float | None = None


@dataclass(frozen=True)
class BlockClick:
    """On the `side` of the block `against`. `cursor` is the point within that block's cell."""

    against: Cell
    side: Cell
    cursor: Point | None = None
    yaw: float | None = None
    pitch: float | None = None
    sneak: bool = True
    """Sneaking keeps a click on a table or a bed from using it."""


def _yaw(look: Cell) -> float:
    return yaw_along(look[0], look[2])


@cache
def ways(state: BlockState) -> tuple[Way, ...]:
    """Of filling an empty cell, whatever is around it."""
    yaw, pitch = _look(state)
    return tuple(replace(way, yaw=yaw, pitch=pitch) for way in _points(state))


def _look(state: BlockState) -> tuple[float | None, float | None]:
    name, facing = state.name, state.facing
    if (rotation := state.get("rotation")) and rotation.isdecimal():
        # Sixteenths of a turn, clockwise. At 0 a sign faces south, to its placer, and a head north, as they look.
        return -int(rotation) * math.pi / 8 + math.pi * name.endswith(("_head", "_skull")), None
    if facing is None:
        return None, None
    if (side := mounting(state)) is not None:
        return _yaw(side if side in LEVEL else facing), None
    if name.endswith("anvil"):
        return _yaw(opposite(right_of(facing))), None
    look = facing if _FACES_AS_ONE_LOOKS.fullmatch(name) else opposite(facing)
    return None if look[1] else _yaw(look), look[1] * math.pi / 2 if _FACES_SIX_WAYS.fullmatch(name) else None


def _points(state: BlockState) -> list[Way]:
    name, facing, half = state.name, state.facing, state.get("half") or state.get("type")
    if name.endswith("_door") and facing and (hinge := state.get("hinge")):
        return [Way(DOWN, aside=right_of(facing) if hinge == "right" else opposite(right_of(facing)))]
    if name.endswith("_wall_hanging_sign") and facing:
        return [Way(right_of(facing)), Way(opposite(right_of(facing)))]
    if side := mounting(state):
        return [Way(side, 0.5)]
    if support(state) or state.get("rotation"):
        return [Way(DOWN)]
    if name.endswith(("_stairs", "_slab", "_trapdoor")):
        walls = (opposite(facing),) if facing and name.endswith("_trapdoor") else LEVEL
        low = [Way(side, _LOW) for side in (DOWN, *walls)]
        high = [Way(side, _HIGH) for side in (UP, *walls)]
        return low if half == "bottom" else high if half == "top" else low + high
    if axis := state.get("axis"):
        return [Way(side) for word, side in SIDES.items() if AXES[word] == axis]
    if facing and _FACES_FROM_THE_CLICKED.fullmatch(name):
        return [Way(opposite(facing))]
    if facing and name in ("hopper", "cocoa"):
        return [Way(DOWN), Way(UP)] if facing == DOWN else [Way(facing)]
    return [Way(side) for side in _EVERY_SIDE]


def clicks(book: Book, state: BlockState, cell: Cell, blocks: Blocks) -> list[BlockClick]:
    """Those that would begin the state in an empty cell as things stand, on whole blocks first. There may be none."""
    if not (whole := stages(book, state)) or not is_held(first := whole[0].state, cell, blocks):
        return []
    if forced_hinge(first, cell, blocks) not in (None, first.get("hinge")):
        return []
    possible = _pairing(state, cell, blocks) or [way for way in ways(first) if _works(book, first, way, cell, blocks)]
    return [_click(way, cell) for way in sorted(possible, key=lambda way: not blocks[beside(cell, way.towards)].full)]


def _click(way: Way, cell: Cell) -> BlockClick:
    (dx, dy, dz), (ax, _, az) = way.towards, way.aside
    cursor = (0.5 - dx / 2 + ax / 4, 0.5 - dy / 2 if dy else way.height, 0.5 - dz / 2 + az / 4)
    return BlockClick(beside(cell, way.towards), opposite(way.towards), cursor, way.yaw, way.pitch)


def _works(book: Book, state: BlockState, way: Way, cell: Cell, blocks: Blocks) -> bool:
    neighbour = blocks[beside(cell, way.towards)]
    if not neighbour.loaded or gives_way(book, neighbour):
        return False
    if state.name.endswith("_wall_hanging_sign") and not is_sturdy(neighbour, opposite(way.towards)):
        return False
    half = neighbour.properties.get("type") if neighbour.name.endswith("_slab") else None
    if way.towards not in LEVEL:
        # A click on the open side of a slab, with the same in hand, doubles that one.
        return not (neighbour.name == state.name and half == ("bottom" if way.towards == DOWN else "top"))
    if _is_single(neighbour, state.name):
        return False  # The two would join.
    # The point must be on the neighbour, and a slab fills only half of its cell.
    return neighbour.top > way.height and not (half == "top" and way.height < 0.5)


def _is_single(block: Block, chest: str) -> bool:
    return block.name == chest and block.properties.get("type") == "single"


def _pairing(state: BlockState, cell: Cell, blocks: Blocks) -> list[Way]:
    """A sneaking player's chest joins the one whose side is clicked, and no other."""
    if not state.name.endswith("chest") or not state.facing or state.get("type") not in ("left", "right"):
        return []
    side = right_of(state.facing) if state.get("type") == "left" else opposite(right_of(state.facing))
    partner = blocks[beside(cell, side)]
    return [Way(side)] if state.but(type="single", waterlogged=None).describes(partner) else []


def forced_hinge(state: BlockState, cell: Cell, blocks: Blocks) -> str | None:
    """A door hinges away from a door beside it, and towards the side with more whole blocks, wherever one clicks."""
    if not state.get("hinge") or not state.facing:
        return None
    left, right = (beside(cell, right_of(state.facing), steps) for steps in (-1, 1))
    lean = sum(blocks[beside(right, UP, rise)].full - blocks[beside(left, UP, rise)].full for rise in (0, 1))
    door_left, door_right = (
        blocks[side].name.endswith("_door") and blocks[side].properties["half"] == "lower" for side in (left, right)
    )
    if lean > 0 or (door_left and not door_right):
        return "right"
    return "left" if lean < 0 or (door_right and not door_left) else None


def click_on(block: Block, cell: Cell, stage: Stage) -> BlockClick:
    """For a stage after the first. A gate that is opened from the front would turn round."""
    side = DOWN if block.properties.get("type") == "top" else UP
    facing = stage.state.facing if stage.state.name.endswith("_fence_gate") else None
    height = 0.5 if block.name.endswith("_slab") else min(1, block.top)
    return BlockClick(cell, side, (0.5, height, 0.5), _yaw(facing) if facing else None, sneak=False)


def props(book: Book, state: BlockState, cell: Cell, blocks: Blocks) -> list[Cell]:
    """The cells where a prop would allow a click: a block that is set down only to be clicked, and then taken away."""
    if not (whole := stages(book, state)) or support(whole[0].state):
        return []
    cells = dict.fromkeys(beside(cell, way.towards) for way in ways(whole[0].state))

    def suits(prop: Cell) -> bool:
        free = gives_way(book, blocks[prop]) and blocks[prop].name != "lava" and prop not in state.cells(cell)
        harmless = blocks[beside(prop, DOWN)].name not in _SPOILT_BY_A_PROP and "cactus" not in _around(prop, blocks)
        return free and harmless and bool(clicks(book, BlockState("dirt"), prop, blocks))

    return sorted(filter(suits, cells), key=lambda prop: not blocks[prop].air)


def _around(cell: Cell, blocks: Blocks) -> Iterator[str]:
    return (blocks[beside(cell, side)].name for side in LEVEL)
