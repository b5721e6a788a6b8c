"""The house, made longer or shorter for a number of beds."""

from dataclasses import replace
from functools import lru_cache

from node_bridge.types import Cell
from primitives.knowledge.blueprints.design import AIR, LARGEST, Design
from primitives.knowledge.blueprints.file import BUILT_IN, read_blueprint
from primitives.knowledge.states.state import BlockState

HOUSE = "house"
MOST_BEDS = 2 * (LARGEST - 5)
"""Two to a row. Its ends and its doorstep take five rows."""
_USUAL_ROWS = 5
_TORCH_EVERY = 6


@lru_cache(maxsize=8)
def house_with(beds: int) -> Design:
    usual, rows = read_blueprint(BUILT_IN / f"{HOUSE}.toml"), (beds + 1) // 2
    first, half = -(rows // 2), _USUAL_ROWS // 2
    last = first + rows - 1
    blocks: dict[Cell, BlockState] = {}
    for (x, y, z), state in usual.blocks.items():
        if z == 0:
            blocks |= {(x, y, row): state for row in range(first, last + 1)}
        elif abs(z) > half:
            blocks[x, y, z + (first + half if z < 0 else last - half)] = state
    if beds % 2:
        blocks[1, 0, last] = AIR
    # The torches at its ends do not light the middle of a long one.
    for row in range(first + _TORCH_EVERY - 1, last - 1, _TORCH_EVERY):
        blocks[-2, 2, row] = BlockState("torch")
    return replace(usual, blocks=blocks)
