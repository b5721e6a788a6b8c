"""Turns a piece of land into few boxes of blocks: only what differs from the flat stage, and only what matters."""

import itertools
import math
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator

from colony.analysis.why.land import Land
from node_bridge.types import NETHER, OVERWORLD, Cell
from primitives.base.geometry import beside
from recipes.materials import FURNACES

Box = tuple[Cell, Cell, str]

GRASS = 63
_LAYERS = {
    OVERWORLD: ((GRASS + 1, "air"), (GRASS, "grass_block"), (60, "dirt"), (-math.inf, "stone")),
    NETHER: ((128, "air"), (127, "bedrock"), (112, "netherrack"), (GRASS + 1, "air"), (-math.inf, "netherrack")),
}
"""Of each dimension's flat stage, downwards, with the height at which each begins."""
_LONGEST = 32
"""So that no box is larger than one `fill` takes."""
_SIDES = ((0, 1, 0), (0, -1, 0), (1, 0, 0), (-1, 0, 0), (0, 0, 1), (0, 0, -1))
_FACING = {"north": (0, 0, -1), "south": (0, 0, 1), "east": (1, 0, 0), "west": (-1, 0, 0)}
_SOMEBODYS = re.compile(r"torch|wheat|carrots|potatoes|beetroots|sapling|carpet|ladder")


def boxes_of(
    land: Land,
    low: Cell,
    high: Cell,
    lift: int,
    exact: Callable[[Cell], bool],
    *,
    wild: bool,
    dimension: str = OVERWORLD,
) -> list[Box]:
    """In the land's own coordinates, for a stage that it will be raised onto by `lift`. Later boxes overwrite earlier.

    Away from the `exact` cells, buried ground is any ground, and there are no weeds. `wild` leaves stay as they were,
    for a resident that tells trees from hedges; otherwise they are all alike, and cannot decay.
    """
    wanted: dict[Cell, str] = {}
    ground: set[Cell] = set()
    buried: set[Cell] = set()
    for cell in _cells(low, high):
        shape, state = land.shape(cell), land.state(cell)
        if shape == "g":
            ground.add(cell)
            if all(land.shape(beside(cell, side)) in "gu" for side in _SIDES) and not exact(cell):
                buried.add(cell)
                continue
        elif shape == "u":
            continue
        elif shape == "o" and (
            state.endswith("_air") or not (state == "air" or _SOMEBODYS.search(state) or exact(cell))
        ):
            state = "air"
        elif "_leaves" in state and not wild:
            state = f"{land.name(cell)}[persistent=true]"
        wanted[cell] = state

    painted: dict[Cell, str] = {}

    def now(cell: Cell) -> str:
        y = cell[1] + lift
        return painted.get(cell) or next(block for bottom, block in _LAYERS[dimension] if y >= bottom)

    def paint(state: str, cells: list[Cell], fits: Callable[[Cell], bool]) -> Iterator[Box]:
        for cell in cells:
            if now(cell) != state:
                for corner, far, each in _with_partner(cell, state, wanted) or [(cell, _grown(cell, fits), state)]:
                    painted.update(dict.fromkeys(_cells(corner, far), each))
                    yield corner, far, each

    by_state = defaultdict(list)
    for cell, state in wanted.items():
        by_state[state].append(cell)
    filler = "netherrack" if dimension == NETHER else "dirt"
    boxes = list(paint(filler, sorted(cell for cell in buried if now(cell) == "air"), ground.__contains__))
    commonest = Counter(wanted.values())
    # What hangs on a block or stands on it comes after it, or it would fall off.
    rank = {state: (state != "air", "gtpwho".index(land.shape(cells[0]))) for state, cells in by_state.items()}
    for state in sorted(by_state, key=lambda state: (rank[state], -commonest[state])):
        spare = buried if by_state[state][0] in ground and state in (filler, "stone") else set()
        fitting = spare.union(by_state[state])
        boxes += paint(state, by_state[state], fitting.__contains__)
    return boxes


def _cells(low: Cell, high: Cell) -> Iterator[Cell]:
    xs, ys, zs = (range(a, b + 1) for a, b in zip(low, high, strict=True))
    return ((x, y, z) for y, z, x in itertools.product(ys, zs, xs))


def _grown(corner: Cell, fits: Callable[[Cell], bool]) -> Cell:
    """The far corner of a box that was pushed out east, then south, then up, as far as its cells fit."""
    far = list(corner)
    for axis in (0, 2, 1):
        while far[axis] - corner[axis] + 1 < _LONGEST:
            near, beyond = list(corner), list(far)
            near[axis] = beyond[axis] = far[axis] + 1
            if not all(map(fits, _cells((near[0], near[1], near[2]), (beyond[0], beyond[1], beyond[2])))):
                break
            far = beyond
    return far[0], far[1], far[2]


def _with_partner(cell: Cell, state: str, wanted: dict[Cell, str]) -> list[Box]:
    """Half a bed or door breaks when a block is set next to it, so the other half must follow at once."""
    name = state.partition("[")[0]
    if name.endswith("_bed"):
        facing = re.search(r"facing=(\w+)", state)
        other = beside(cell, _FACING[facing[1] if facing else "north"], -1 if "part=head" in state else 1)
    elif name in ("chest", *FURNACES):
        other = cell  # Each has contents of its own.
    elif name.endswith("_door"):
        other = beside(cell, _SIDES["half=upper" in state])
    else:
        return []
    return [(each, each, wanted[each]) for each in dict.fromkeys((cell, other)) if each in wanted]
