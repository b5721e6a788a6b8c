"""What the server must show of a placed block's state, and of the light."""

import math
import re

from colony.resident.audit.claim import AuditedCall
from colony.resident.audit.witness import Witness
from primitives.contract import evidence as needs

_AXES = {"east": "x", "west": "x", "up": "y", "down": "y", "north": "z", "south": "z"}
_SIGN_ROTATIONS = {"south": 0, "west": 4, "north": 8, "east": 12}


async def not_oriented(piece: needs.Oriented, claim: AuditedCall, server: Witness) -> str | None:
    # As the call wrote it: the tool is free to say what a loose name means, but not to drop its properties.
    written = claim.call.args.get(piece.state.name) if isinstance(piece.state, needs.Arg) else piece.state
    wanted = dict(re.findall(r"(\w+)\s*=\s*(\w+)", str(written or "").lower()))
    facing = claim.text(piece.facing) or wanted.get("facing")
    placed = next((effect for effect in claim.effects("placed") if effect.at), None)
    if not (wanted or facing) or placed is None or placed.at is None:
        return None
    cell, block = placed.at, placed.what or ""
    wanted.pop("facing", None)
    if facing and not any([await server.has_state(cell, block, state) for state in _facing(block, facing)]):
        return f"the {block} at {cell} does not face {facing}"
    wrong = [f"{key}={value}" for key, value in wanted.items() if not await server.has_state(cell, block, {key: value})]
    return f"the {block} at {cell} does not have {wrong[0]}" if wrong else None


def _facing(block: str, facing: str) -> list[dict[str, str]]:
    """Each way in which a block's properties can say so."""
    states = [{"facing": facing}, {"axis": _AXES.get(facing, "")}]
    if facing in _SIGN_ROTATIONS:
        return [*states, {"rotation": str((_SIGN_ROTATIONS[facing] + 8 * block.endswith(("_head", "_skull"))) % 16)}]
    if facing == "up" and block.endswith("torch") and "wall" not in block:
        return [{}]
    return [*states, {"face": "floor" if facing == "up" else "ceiling"}]


async def not_lit(piece: needs.Lit, claim: AuditedCall, server: Witness) -> str | None:
    x, y, z = map(math.floor, server.before.position)
    radius = int(claim.number(piece.radius))
    dark = await server.dark_floors((x, y + 1, z), radius, min(radius, piece.height))
    return f"a monster could spawn on {len(dark)} cells, such as {dark[0]}" if dark else None
