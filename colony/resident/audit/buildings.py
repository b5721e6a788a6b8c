"""False successes that only the world's blocks can show: unfinished buildings and open shelters."""

import itertools
import math
from collections.abc import Mapping

from colony.resident.audit.claim import AuditedCall
from colony.resident.audit.witness import CannotTell, Witness
from node_bridge.types import Cell
from primitives.base.outcome import Blocked
from primitives.contract.evidence import Filled
from primitives.knowledge.blueprints.design import AIR, Design, bounds, cells_in, unpacked
from primitives.knowledge.blueprints.file import blueprint_named
from primitives.knowledge.blueprints.materials import FAMILIES, is_furniture
from primitives.knowledge.states.state import BlockState

_NO_WALL = ("air", "water", "lava", "leaves", "short_grass", "tall_grass", "fern", "torch")
_WIDEST_ROOM = 12
_TURF = ("dirt", "grass_block")
"""Each turns into the other by itself."""


async def unbuilt(claim: AuditedCall, server: Witness, name: str, origin: Cell) -> list[str]:
    """What the building lacks: as its site lies, or without one in the best of its four turns. Several hands may have
    built it, so no journal tells."""
    site = next((site for site in claim.sites.sites if (site.blueprint, site.origin) == (name, origin)), None)
    try:
        design = unpacked(site.design) if site and site.design else blueprint_named(name)[1]
    except (Blocked, ValueError):
        raise CannotTell(f"there is no blueprint {name!r} to compare the building with") from None
    turns = [site.turn] if site else range(4)
    return min([await _gaps(server, _laid_out(design, origin, turn)) for turn in turns], key=len)


async def not_filled(piece: Filled, claim: AuditedCall, server: Witness) -> str | None:
    corners = [(c[0], c[1], c[2]) for c in map(claim.position, (piece.corner, piece.to)) if c and c[1] is not None]
    try:
        state = BlockState.parse(claim.text(piece.block) or "")
    except ValueError:
        raise CannotTell("its evidence names no block") from None
    if len(corners) < 2:
        raise CannotTell("its evidence lacks a corner")
    low, high = bounds(corners)
    plan = dict.fromkeys(cells_in((low, high)), state)
    if claim.value(piece.hollow):
        plan |= {cell: AIR for cell in plan if all(a < n < b for a, n, b in zip(low, cell, high, strict=True))}
    gaps = await _gaps(server, plan)
    return f"the box lacks {', '.join(gaps[:3])}" if gaps else None


async def opening(server: Witness) -> str | None:
    """The first straight line from the player's feet or head that meets no wall or roof."""
    x, y, z = map(math.floor, server.after.position)
    for (dx, dy, dz), rise in itertools.product(((1, 0, 0), (-1, 0, 0), (0, 0, 1), (0, 0, -1), (0, 1, 0)), (0, 1)):
        line = await server.blocks([(x + n * dx, y + rise + n * dy, z + n * dz) for n in range(1, _WIDEST_ROOM)])
        if all(block.endswith(("air", "water", "torch", "grass")) for block in line):
            return f"nothing closes the shelter at {x},{y + rise},{z} towards {dx},{dy},{dz}"
    return None


def _laid_out(design: Design, origin: Cell, quarters: int) -> dict[Cell, BlockState]:
    """A rough building may have things put into it, and its furniture turned round."""
    states = {state: state.turned(quarters) for state in design.states}
    if design.rough:
        states |= {state: BlockState(state.name) for state in states if is_furniture(state.name)}
    plan = {}
    for (x, y, z), state in design.blocks.items():
        if state != AIR or not design.rough:
            way = complex(x, z) * 1j**quarters
            plan[origin[0] + round(way.real), origin[1] + y, origin[2] + round(way.imag)] = states[state]
    halves = {other: state for cell, state in plan.items() for other in state.cells(cell)[1:]}
    return plan | {cell: BlockState(state.name) for cell, state in halves.items() if plan.get(cell, AIR) == AIR}


async def _gaps(server: Witness, plan: Mapping[Cell, BlockState]) -> list[str]:
    gaps = []
    for (cell, state), block in zip(plan.items(), await server.blocks(list(plan)), strict=True):
        chosen = dict(state.chosen.properties) | ({"level": "0"} if state.name in ("water", "lava") else {})
        if not _is(state.name, block) or (chosen and not await server.has_state(cell, block, chosen)):
            gaps.append(f"{state.chosen} at {cell}")
    return gaps


def _is(material: str, block: str) -> bool:
    if material == "blocks":
        return not block.endswith(_NO_WALL)
    if material in (*FAMILIES, "air"):
        return block.endswith(material)
    return block in (_TURF if material in _TURF else (material, "wall_torch" * (material == "torch")))
