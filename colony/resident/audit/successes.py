"""False successes: what an outcome claims and the world denies."""

import math

from colony.resident.audit.account import JournalView, number, wanted
from node_bridge.server.world import PlayerState
from primitives.base.outcome import Call, Outcome

# The effect without which a tool cannot be done, and the journal's word for where a gain must come from.
PROMISED = {
    "collect": "gained",
    "pick_up": "gained",
    "craft": "gained",
    "smelt": "gained",
    "dig": "broke",
    "place": "placed",
    "build": "built",
    "store": "stored",
    "take": "took",
    "eat": "ate",
    "equip": "equipped",
    "sleep": "slept",
    "attack": "killed",
    "give": "gave",
    "drop": "dropped",
    "say": "said",
}
GAINED_BY = {"collect": "picked_up", "pick_up": "picked_up", "craft": "crafted", "smelt": "smelted"}
_CROPS = ("wheat", "carrots", "potatoes", "beetroots")
_LEAST_WALK = {"explore": 16, "step_aside": 1}


def contradictions(call: Call, outcome: Outcome, world: JournalView) -> list[str]:
    """Each thing that a `done` or `partial` outcome claims and the world denies.

    A gift is checked whatever the status, since it delivers jobs and pays pledges.
    """
    claims = [effect for effect in outcome.effects if outcome.status in ("done", "partial") or effect.kind == "gave"]
    found = [
        f"claims {effect.model_dump(exclude_defaults=True)}, which the journal does not show"
        for effect in claims
        if not world.bears_out(effect)
    ]
    if outcome.status == "done" and (broken := _broken_promise(call, outcome, world)):
        found.append(f"{call} is not done: {broken}")
    return found


def misplaced(name: str, call: Call, before: PlayerState, after: PlayerState) -> str | None:
    """How a player is not where, or as alive as, a call that is done would have it."""
    tool = call.tool
    if tool in ("flee", "shelter") and not after.alive:
        return f"{name} is dead"
    asked = tuple(number(call.args, axis) for axis in "xyz")
    if tool == "go_to" and asked[0] is not None:
        x, y, z = after.position
        there = (math.floor(x), math.floor(z)) == (asked[0], asked[2]) and (asked[1] is None or -1 < y - asked[1] < 1.7)
        return None if there else f"the server has {name} at {x:.1f},{y:.1f},{z:.1f}"
    if tool in _LEAST_WALK:
        walked = math.dist(before.position, after.position)
        return None if walked >= _LEAST_WALK[tool] else f"the server saw a walk of {walked:.1f} blocks"
    return None


def _broken_promise(call: Call, outcome: Outcome, world: JournalView) -> str | None:
    tool, asked = call.tool, tuple(number(call.args, axis) for axis in "xyz")
    if wrong := misplaced(world.name, call, world.before, world.after):
        return wrong
    if tool == "farm":
        worked = any(deed.block in (*_CROPS, "water") for deed in (*world.deeds("broke"), *world.deeds("placed")))
        return None if worked else "nothing was harvested, sown or watered"
    if tool not in PROMISED:
        return None
    effects = [effect for effect in outcome.effects if effect.kind == PROMISED[tool]]
    if tool in ("dig", "place") and asked[0] is not None:
        effects = [effect for effect in effects if effect.at == asked]
    amount = sum(effect.count or 1 for effect in effects)
    if tool in ("store", "take"):
        amount = min(amount, abs(world.items("stored").total() - world.items("took").total()))
    if tool in GAINED_BY:
        # Digging down to stone, or a stack merged underfoot, may add things; what counts is what came the right way.
        came = world.items(GAINED_BY[tool])
        amount = sum(min(effect.count or 0, came[effect.what]) for effect in effects)
    return None if amount >= wanted(call) else f"{amount} {PROMISED[tool]} where {wanted(call)} was promised"
