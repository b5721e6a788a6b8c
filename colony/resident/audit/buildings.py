"""False successes that only the world's blocks can show: unfinished buildings and open shelters."""

import itertools
import math

from colony.resident.audit.witness import CannotTell, Witness
from node_bridge.types import Cell
from primitives.base.outcome import Blocked
from primitives.knowledge.blueprints.file import blueprint_named

_NO_WALL = ("air", "water", "lava", "leaves", "short_grass", "tall_grass", "fern", "torch")
_WIDEST_ROOM = 12


async def unbuilt(server: Witness, name: str, origin: Cell) -> list[str]:
    """What the building lacks, in the best of its four turns. Several hands may have built it, so no journal tells."""
    try:
        return min([await _gaps(server, name, origin, turn) for turn in range(4)], key=len)
    except Blocked:
        raise CannotTell(f"there is no blueprint {name!r} to compare the building with") from None


async def opening(server: Witness) -> str | None:
    """The first straight line from the player's feet or head that meets no wall or roof."""
    x, y, z = map(math.floor, server.after.position)
    for (dx, dy, dz), rise in itertools.product(((1, 0, 0), (-1, 0, 0), (0, 0, 1), (0, 0, -1), (0, 1, 0)), (0, 1)):
        line = await server.blocks([(x + n * dx, y + rise + n * dy, z + n * dz) for n in range(1, _WIDEST_ROOM)])
        if all(block.endswith(("air", "water", "torch", "grass")) for block in line):
            return f"nothing closes the shelter at {x},{y + rise},{z} towards {dx},{dy},{dz}"
    return None


async def _gaps(server: Witness, name: str, origin: Cell, quarters: int) -> list[str]:
    blueprint = blueprint_named(name)[1]
    letters = dict(blueprint.letters())
    middle = next(complex(x, z) for (x, _, z), letter in letters.items() if letter == "@")
    plan = {}
    for (x, y, z), letter in letters.items():
        if letter in blueprint.legend:
            way = (complex(x, z) - middle) * 1j**quarters
            cell = (origin[0] + round(way.real), origin[1] + y, origin[2] + round(way.imag))
            plan[cell] = blueprint.legend[letter].removeprefix("minecraft:").partition("[")[0]
    blocks = await server.blocks(list(plan))
    return [
        f"{material} at {cell}"
        for (cell, material), block in zip(plan.items(), blocks, strict=True)
        if (block.endswith(_NO_WALL) if material == "blocks" else not block.endswith(material))
    ]
