"""Water and lava: where a bucket of either would run. Pure functions of a region."""

from collections import deque

from node_bridge.bot.blocks import Block, Region
from node_bridge.types import Cell
from primitives.base.geometry import DOWN, LEVEL, beside

POURED = {"water_bucket": "water", "lava_bucket": "lava"}
SCOOPED = {**POURED, "powder_snow_bucket": "powder_snow"}
"""The block that each bucket is filled with."""
FAR = 7
"""Water runs so many blocks on the level, and so does lava in the Nether."""
LAVA_RUNS = 3
# These stop a flow although a body walks through them.
_DAMS = ("_fence_gate", "_pressure_plate", "_banner", "_portal", "sugar_cane", "cobweb", "powder_snow")


def is_source(block: Block) -> bool:
    """Whether a bucket can take it."""
    return block.name == "powder_snow" or (block.name in POURED.values() and int(block.properties["level"]) == 0)


def refills(region: Region, cell: Cell) -> bool:
    """Water that is taken from between two sources is made again."""
    sides = (region[beside(cell, side)] for side in LEVEL)
    below = region[beside(cell, DOWN)]
    fed = sum(block.name == "water" and is_source(block) for block in sides) >= 2
    return fed and region[cell].name == "water" and bool(below.top or is_source(below))


def _floods(block: Block) -> bool:
    if is_source(block) or (block.liquid_water and block.name != "water") or "waterlogged" in block.properties:
        return False
    return not block.name.endswith(_DAMS) and (not block.top or block.name.endswith("_carpet"))


def flow(region: Region, source: Cell, runs: int) -> set[Cell]:
    """Every cell that a liquid could reach, which `runs` so far on the level. The game's takes only the ways that
    lead soonest to a drop, so it may reach fewer."""
    left, queue = {source: runs}, deque([source])
    while queue:
        cell = queue.popleft()
        below = region[beside(cell, DOWN)]
        onward = [(beside(cell, DOWN), runs)]
        if cell == source or not (_floods(below) or below.name == "water"):
            onward += [(beside(cell, side), left[cell] - 1) for side in LEVEL]
        for near, strength in onward:
            if strength > left.get(near, -1) and _floods(region[near]):
                left[near] = strength
                queue.append(near)
    return set(left)
