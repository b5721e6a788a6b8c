"""Holds an outcome against the embedded world's own account. It shares no reasoning with the primitives."""

import itertools
import math
from collections import Counter
from collections.abc import Sequence
from typing import Any, Protocol

from node_bridge.senses import Cell
from node_bridge.world import Deed, PlayerState, Testimony
from primitives.blueprints.file import blueprint_named
from primitives.outcome import Call, Effect, Outcome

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
_GAINED_BY = {"collect": "picked_up", "pick_up": "picked_up", "craft": "crafted", "smelt": "smelted"}
_CROPS = ("wheat", "carrots", "potatoes", "beetroots")
_NO_WALL = ("air", "water", "lava", "leaves", "short_grass", "tall_grass", "fern", "torch")
_WIDEST_ROOM = 12
_LEAST_WALK = {"explore": 16, "step_aside": 1}


class Blocks(Protocol):
    async def blocks(self, cells: Sequence[Cell]) -> list[str]:
        """Their names, as the server has them."""


def contradictions(name: str, call: Call, outcome: Outcome, before: Testimony, after: Testimony) -> list[str]:
    """Each thing that a `done` or `partial` outcome claims and the world denies.

    A gift is checked whatever the status, since it delivers jobs and pays pledges.
    """
    claims = [effect for effect in outcome.effects if outcome.status in ("done", "partial") or effect.kind == "gave"]
    if before.player is None or after.player is None:
        return []
    world = _Account(name, before.player, after.player, after.entries)
    found = [
        f"claims {effect.model_dump(exclude_defaults=True)}, which the journal does not show"
        for effect in claims
        if not world.bears_out(effect)
    ]
    if outcome.status == "done" and (broken := _broken_promise(call, outcome, world)):
        found.append(f"{call} is not done: {broken}")
    return found


async def unbuilt(world: Blocks, outcome: Outcome) -> list[str]:
    """Each building that an outcome calls finished, and that the world's blocks show in none of its four turns.

    Several hands may have built it, so no one player's journal can tell.
    """
    found = []
    for effect in outcome.effects:
        if effect.kind == "built" and effect.what and effect.at:
            gaps = min([await _gaps(world, effect.what, effect.at, turn) for turn in range(4)], key=len)
            found += [f"the {effect.what} at {effect.at} lacks {gap}" for gap in gaps[:3]]
    return found


async def exposed(world: Blocks, call: Call, outcome: Outcome, player: PlayerState | None) -> list[str]:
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


async def _gaps(world: Blocks, name: str, origin: Cell, quarters: int) -> list[str]:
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


class _Account:
    def __init__(self, name: str, before: PlayerState, after: PlayerState, deeds: tuple[Deed, ...]) -> None:
        self.name, self.before, self.after, self._deeds = name, before, after, deeds

    def deeds(self, kind: str, player: str | None = None) -> list[Deed]:
        return [deed for deed in self._deeds if deed.kind == kind and deed.player == (player or self.name)]

    def items(self, kind: str, player: str | None = None) -> Counter[str | None]:
        counts: Counter[str | None] = Counter()
        for deed in self.deeds(kind, player):
            counts[deed.item] += deed.count
        return counts

    def more(self, item: str | None) -> int:
        return self.after.inventory.get(item or "", 0) - self.before.inventory.get(item or "", 0)

    def put_into(self, chest: Cell | None, item: str | None) -> int:
        """Less what was taken out: part of a stack is moved by lifting all of it and putting the rest back."""
        deeds = [(1, deed) for deed in self.deeds("stored")] + [(-1, deed) for deed in self.deeds("took")]
        # Either half of a double chest may be named.
        here = ((sign, d) for sign, d in deeds if d.item == item and chest and d.pos and math.dist(d.pos, chest) <= 1)
        return sum(sign * deed.count for sign, deed in here)

    def bears_out(self, effect: Effect) -> bool:
        what, count = effect.what, effect.count or 0
        match effect.kind:
            case "gained":
                return self.more(what) >= count
            case "broke" | "placed":
                return any((deed.pos, deed.block) == (effect.at, what) for deed in self.deeds(effect.kind))
            case "tilled":
                return any(deed.pos == effect.at for deed in self.deeds("tilled"))
            case "stored":
                return self.put_into(effect.at, what) >= count
            case "took":
                return min(-self.put_into(effect.at, what), self.more(what)) >= count
            case "built":
                return True  # `unbuilt` asks the blocks themselves.
            case "moved":
                return effect.at is not None and math.dist([n + 0.5 for n in effect.at], self.after.position) < 2
            case "gave":
                return min(self.items("tossed")[what], self.items("picked_up", effect.to)[what]) >= count
            case "dropped":
                return min(self.items("tossed")[what], -self.more(what)) >= count
            case "killed":
                return any(deed.entity == effect.entity for deed in self.deeds("killed"))
            case "ate":
                return any(deed.item == what for deed in self.deeds("ate"))
            case "equipped":
                return what in (self.after.held, *self.after.worn)
            case "slept":
                return bool(self.deeds("slept"))
            case "said":
                return any(deed.text == what for deed in self.deeds("chat"))
            case "lost":
                return True  # Nobody is misled into a false success by a loss.


def _number(args: dict[str, Any], name: str) -> int | None:
    return None if args.get(name) is None else math.floor(float(args[name]))


def wanted(call: Call) -> int:
    return _number(call.args, "count") or 1


def misplaced(name: str, call: Call, before: PlayerState, after: PlayerState) -> str | None:
    """How a player is not where, or as alive as, a call that is done would have it."""
    tool = call.tool
    if tool in ("flee", "shelter") and not after.alive:
        return f"{name} is dead"
    asked = tuple(_number(call.args, axis) for axis in "xyz")
    if tool == "go_to" and asked[0] is not None:
        x, y, z = after.position
        there = (math.floor(x), math.floor(z)) == (asked[0], asked[2]) and (asked[1] is None or -1 < y - asked[1] < 1.7)
        return None if there else f"the server has {name} at {x:.1f},{y:.1f},{z:.1f}"
    if tool in _LEAST_WALK:
        walked = math.dist(before.position, after.position)
        return None if walked >= _LEAST_WALK[tool] else f"the server saw a walk of {walked:.1f} blocks"
    return None


def _broken_promise(call: Call, outcome: Outcome, world: _Account) -> str | None:
    tool, asked = call.tool, tuple(_number(call.args, axis) for axis in "xyz")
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
    if tool in _GAINED_BY:
        # Digging down to stone, or a stack merged underfoot, may add things; what counts is what came the right way.
        came = world.items(_GAINED_BY[tool])
        amount = sum(min(effect.count or 0, came[effect.what]) for effect in effects)
    return None if amount >= wanted(call) else f"{amount} {PROMISED[tool]} where {wanted(call)} was promised"
