"""False successes that only the world's blocks can show: unfinished buildings and open shelters."""

import itertools
import math
from collections.abc import Sequence
from typing import Protocol

from node_bridge.server.world import PlayerState
from node_bridge.types import Cell
from primitives.base.outcome import Call, Outcome
from primitives.knowledge.blueprints.file import blueprint_named

_NO_WALL = ("air", "water", "lava", "leaves", "short_grass", "tall_grass", "fern", "torch")
_WIDEST_ROOM = 12


class BlockSource(Protocol):
    async def blocks(self, cells: Sequence[Cell]) -> list[str]:
        """Their names, as the server has them."""


async def unbuilt(world: BlockSource, outcome: Outcome) -> list[str]:
    """Each building that an outcome calls finished, and that the world's blocks show in none of its four turns.

    Several hands may have built it, so no one player's journal can tell.
    """
    found = []
    for effect in outcome.effects:
        if effect.kind == "built" and effect.what and effect.at:
            gaps = min([await _gaps(world, effect.what, effect.at, turn) for turn in range(4)], key=len)
            found += [f"the {effect.what} at {effect.at} lacks {gap}" for gap in gaps[:3]]
    return found


async def exposed(world: BlockSource, call: Call, outcome: Outcome, player: PlayerState | None) -> list[str]:
    """Each straight line from a sheltered player's feet or head that leaves the shelter."""
    if (call.tool, outcome.status) != ("shelter", "done") or player is None:
        return []
    x, y, z = map(math.floor, player.position)
    found = []
    for (dx, dy, dz), rise in itertools.product(((1, 0, 0), (-1, 0, 0), (0, 0, 1), (0, 0, -1), (0, 1, 0)), (0, 1)):
        line = await world.blocks([(x + n * dx, y + rise + n * dy, z + n * dz) for n in range(1, _WIDEST_ROOM)])
        if all(block.endswith(("air", "water", "torch", "grass")) for block in line):
            found.append(f"nothing closes the shelter at {x},{y + rise},{z} towards {dx},{dy},{dz}")
    return found


async def _gaps(world: BlockSource, name: str, origin: Cell, quarters: int) -> list[str]:
    blueprint = blueprint_named(name)[1]
    letters = dict(blueprint.letters())
    middle = next(complex(x, z) for (x, _, z), letter in letters.items() if letter == "@")
    plan = {}
    for (x, y, z), letter in letters.items():
        if letter in blueprint.legend:
            way = (complex(x, z) - middle) * 1j**quarters
            cell = (origin[0] + round(way.real), origin[1] + y, origin[2] + round(way.imag))
            plan[cell] = blueprint.legend[letter].removeprefix("minecraft:").partition("[")[0]
    blocks = await world.blocks(list(plan))
    return [
        f"{material} at {cell}"
        for (cell, material), block in zip(plan.items(), blocks, strict=True)
        if (block.endswith(_NO_WALL) if material == "blocks" else not block.endswith(material))
    ]
