"""What a flame could set alight, and where it lights a portal instead. Pure functions of a region."""

import itertools
import re
from collections.abc import Collection

from node_bridge.bot.blocks import Block, Region
from node_bridge.types import Cell
from primitives.base.geometry import UP, beside
from recipes import Book

FIRE_LEAPS, LAVA_LEAPS = 2, 3
"""How many blocks to the side a thing that burns is in danger."""
_HEIGHTS = range(-2, 6)
_NETHER_WOOD = re.compile(r"(stripped_)?(crimson|warped)_\w+")
_ALSO_BURNS = re.compile(r".*(leaves|wool|carpet|_bed|azalea)|tnt|scaffolding|target|(hay|coal|dried_kelp)_block")
_SMALL_AND_SAFE = re.compile(r".*(air|fire|torch|redstone_wire|tripwire(_hook)?|repeater|comparator)")
PORTAL_SIZE = 21
"""The most that a portal can be wide or high."""
_LEAST_WIDTH, _LEAST_HEIGHT = 2, 3


def burns(book: Book, block: Block) -> bool:
    """Wood, cloth and plants. It errs towards yes: a crop or a pumpkin counts too."""
    entry = book.blocks.get(block.name)
    if entry is None or block.liquid_water or _NETHER_WOOD.fullmatch(block.name):
        return False
    plant = entry.hardness == 0 and not block.top and not _SMALL_AND_SAFE.fullmatch(block.name)
    return plant or entry.tool == "axe" or bool(_ALSO_BURNS.fullmatch(block.name))


def fuel_near(book: Book, region: Region, flames: Collection[Cell], leap: int) -> Cell | None:
    """Something that the flames could spread to, and a weed only if there is nothing else."""
    if not any(burns(book, block) for block in region.palette):
        return None
    offsets = list(itertools.product(range(-leap, leap + 1), _HEIGHTS, range(-leap, leap + 1)))
    around = {beside(flame, offset) for flame in flames for offset in offsets} - set(flames)
    fuel = [cell for cell in sorted(around) if burns(book, region[cell])]
    return min(fuel, key=lambda cell: book.blocks[region[cell].name].replaceable, default=None)


def portal_around(region: Region, cell: Cell) -> list[Cell]:
    """The empty inside of the whole frame of obsidian in whose lowest row the cell is, if there is one."""

    def run(start: Cell, way: Cell) -> int:
        return next((n for n in range(PORTAL_SIZE + 1) if not region[beside(start, way, n)].air), 0)

    for way, back in (((1, 0, 0), (-1, 0, 0)), ((0, 0, 1), (0, 0, -1))):
        corner = beside(cell, back, max(0, run(cell, back) - 1))
        width, height = run(corner, way), run(corner, UP)
        inside = [beside(beside(corner, way, n), UP, rise) for n in range(width) for rise in range(height)]
        frame = {beside(each, side, n) for each in inside for side in (way, UP) for n in (-1, 1)} - set(inside)
        whole = all(region[each].air for each in inside) and all(region[each].name == "obsidian" for each in frame)
        if whole and width >= _LEAST_WIDTH and height >= _LEAST_HEIGHT and cell in inside:
            return inside
    return []
