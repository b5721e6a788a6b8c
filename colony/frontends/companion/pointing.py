"""From an order that points to a plain call, by where its giver was looking when the line arrived."""

import asyncio
import math
from functools import partial

from colony.frontends.companion.duty import Duty
from colony.frontends.companion.errand import Errand
from colony.frontends.companion.siting import Siting
from colony.frontends.companion.wishes import CannotError, Pointed, Sited
from colony.resident.resident import Resident
from node_bridge.bot.pointing import Gaze, Hit, gaze_of
from node_bridge.bot.senses import Creature, cell_of
from node_bridge.bot.vision import SeenBlock
from node_bridge.errors import Disconnected
from node_bridge.types import Cell
from primitives.base.geometry import DOWN, UP, beside, middle
from primitives.base.outcome import Call, call, call_at
from primitives.base.words import at
from primitives.knowledge.containers import halves
from primitives.shared.trail import ahead
from recipes import wild

_ROUGHLY = 15
"""Degrees by which a look may miss a thing whose kind was named."""
_AROUND = 32
_CROWN, _DEEPEST = 3, 24
_TURNS = {"back": (-1, 0), "backward": (-1, 0), "left": (0, -1), "right": (0, 1)}
_AHEAD = ("forward", "ahead", "that way", "this way")


def note_gaze(errand: Errand, duty: Duty) -> None:
    """Looks at once, since the order may have to wait its turn."""

    async def look() -> Gaze | None:
        try:
            return await gaze_of(duty.resident.body, errand.owner)
        except Disconnected:
            return None

    if isinstance(errand.wish, Pointed):
        errand.pin = partial(_pin, errand, errand.wish, asyncio.ensure_future(look()), duty)


async def _pin(errand: Errand, wish: Pointed, gaze: asyncio.Future[Gaze | None], duty: Duty) -> None:
    seen = await asyncio.shield(gaze)
    try:
        if isinstance(wish, Sited):
            errand.wish = await Siting(errand, wish, seen, duty).order()
        else:
            errand.wish = await _Search(errand, wish, seen, duty.resident).call()
    except CannotError as missed:
        errand.trouble = str(missed)
    errand.pin = None


class _Search:
    def __init__(self, errand: Errand, wish: Pointed, gaze: Gaze | None, resident: Resident) -> None:
        self._errand, self._wish, self._seen, self._resident = errand, wish, gaze, resident
        self._body = resident.body

    @property
    def _gaze(self) -> Gaze:
        if self._seen is None:
            raise CannotError("I cannot see you, so I cannot tell where you are looking.")
        return self._seen

    @property
    def _hit(self) -> Hit:
        if self._gaze.hit is None:
            raise CannotError("You are looking at no block that I can see. Point at it and say that again.")
        return self._gaze.hit

    @property
    def _creature(self) -> Creature | None:
        entity = self._seen and self._seen.creature
        return self._body.senses.creature(entity) if isinstance(entity, int) else None

    async def call(self) -> Call:
        wish = self._wish
        match wish.aim:
            case "block":
                return call_at(wish.tool, (await self._block()).cell, **wish.args)
            case "space":
                return call_at(wish.tool, self._space(), **wish.args)
            case "spot":
                return call_at(wish.tool, await self._ground(), **wish.args)
            case "near":
                self._errand.spot = await self._ground()
                return call(wish.tool, **wish.args)
            case "creature":
                return call(wish.tool, **wish.args | {"target": self._one_creature()})
            case "tree":
                return await self._tree()
            case "drop":
                return call(wish.tool, **self._drop())
            case "open" | "shut":
                return await self._swing(wish.aim)
            case "way":
                return self._walk()
            case "tunnel":
                return self._tunnel()
            case "anything":
                return call("say", text=self._in_words())

    def _tunnel(self) -> Call:
        """Two high, straight into the wall that is looked at, and level with the owner's feet if they look that low."""
        hit, feet = self._hit, math.floor(self._gaze.eyes[1] - 1)
        if hit.face[1] or not hit.block.top:
            raise CannotError("Look at the wall that the tunnel is to go into, and say that again.")
        x, y, z = hit.cell
        y = feet if y == feet + 1 else y
        to_x, _, to_z = beside(hit.cell, hit.face, 1 - self._wish.far)
        return call_at(self._wish.tool, (x, y, z), to_x=to_x, to_y=y + 1, to_z=to_z, **self._wish.args)

    def _in_words(self) -> str:
        if creature := self._creature:
            return f"That is {creature.name or f'a {creature.label}'}, at {at(cell_of(creature.position))}."
        return f"That is {self._hit.block.name}, at {at(self._hit.cell)}."

    async def _block(self) -> SeenBlock:
        """What is to be broken must be hit squarely. Otherwise a near miss will do, or the only one of its kind."""
        wish, gaze = self._wish, self._seen
        if not wish.noun or wish.tool == "dig":
            if creature := self._creature:
                raise CannotError(f"You are looking at {creature.name or f'a {creature.label}'}, and not at a block.")
            if wish.kinds and self._hit.block.name not in wish.kinds:
                raise CannotError(f"You are looking at {self._hit.block.name}, which is not what I took that to mean.")
            return self._hit
        if gaze and gaze.hit and gaze.hit.block.name in wish.kinds:
            return gaze.hit
        found = [
            SeenBlock(cell=each.cell, block=each.block)
            for each in await self._body.find(wish.kinds, _AROUND, each=64)
            if each.block.properties.get("half") != "upper" and halves(each.cell, each.block)[0] == each.cell
        ]
        if not found:
            raise CannotError(f"I see no {wish.noun}.")
        if gaze:
            shown = [each for each in found if math.dist(middle(each.cell), gaze.eyes) <= gaze.far + 2]
            best = min(shown, key=lambda each: gaze.degrees_off(middle(each.cell)), default=None)
            if best and gaze.degrees_off(middle(best.cell)) <= _ROUGHLY:
                return best
        if len(found) == 1 or wish.aim in ("open", "shut"):
            return min(found, key=lambda each: math.dist(each.cell, gaze.eyes if gaze else self._body.senses.position))
        raise CannotError(f"You are looking at {self._hit.block.name}. Point at the {wish.noun} and say that again.")

    def _space(self) -> Cell:
        """Where a click of the owner's would set a block."""
        hit = self._hit
        return hit.cell if hit.block.name == "snow" else beside(hit.cell, hit.face)

    async def _ground(self) -> Cell:
        """Where to stand: on what is looked at, or at its foot."""
        if creature := self._creature:
            return cell_of(creature.position)
        cell = self._hit.cell if not self._hit.block.top else self._space()
        column = await self._body.region(cell, 0, _DEEPEST + 1)
        below = (beside(cell, DOWN, down) for down in range(_DEEPEST))
        return next((each for each in below if not column[beside(each, DOWN)].air), cell)

    def _one_creature(self) -> str:
        wish, gaze, creature = self._wish, self._seen, self._creature
        if wish.kinds:
            # Any words before the kind are a colour or a mark.
            words = set(wish.noun.split()[:-1])
            alike = [c for c in self._body.senses.creatures if c.kind in wish.kinds and words <= set(c.label.split())]
            if not alike:
                raise CannotError(f"I see no {wish.noun}.")
            if creature not in alike:
                off = {c: gaze.degrees_off(c.position) for c in alike} if gaze else {}
                near = min((c for c in off if off[c] <= 2 * _ROUGHLY), key=off.__getitem__, default=None)
                creature = near or (alike[0] if len(alike) == 1 else None)
        if creature is None:
            hit = self._gaze.hit
            raise CannotError(
                f"You are looking at no {wish.noun or 'creature'}{f', only at {hit.block.name}' if hit else ''}."
            )
        return creature.name or f"{creature.kind} #{creature.id}"

    async def _tree(self) -> Call:
        """`collect` fells the nearest, so a walk to the trunk comes first. What may be somebody's is left to `dig`."""
        hit, resident = self._hit, self._resident
        reach = range(-_CROWN, _CROWN + 1) if hit.block.name.endswith("_leaves") else range(1)
        region = await self._body.region(hit.cell, _CROWN, _DEEPEST)
        cells = (beside(hit.cell, (dx, dy, dz)) for dx in reach for dy in reach for dz in reach)
        logs = (cell for cell in cells if region[cell].name.endswith(("_log", "crimson_stem", "warped_stem")))
        if (log := min(logs, key=lambda cell: math.dist(cell, hit.cell), default=None)) is None:
            raise CannotError(f"You are looking at {hit.block.name}, and not at a tree.")
        nature, spared = sorted(wild(resident.state.book)), resident.state.sites.of(self._body.dimension).spared(log)
        if resident.state.careful and await self._body.placed(log, nature, spared, or_near=True):
            return call_at("dig", log)
        foot = log
        while hit.cell[1] - foot[1] < _DEEPEST - 1 and region[beside(foot, DOWN)].name == region[log].name:
            foot = beside(foot, DOWN)
        sides = (beside(foot, (dx, 0, dz)) for dx, dz in ((1, 0), (-1, 0), (0, 1), (0, -1)))
        here = self._body.senses.position
        self._errand.spot = min(sides, key=lambda side: (region[beside(side, UP)].full, math.dist(side, here)))
        return call("collect", item=region[log].name)

    def _drop(self) -> dict[str, str]:
        """Without one in the line of sight, it is whatever lies about."""
        off = {drop.item: self._gaze.degrees_off(drop.position) for drop in self._body.senses.drops[::-1] if self._seen}
        item = min(off, key=off.__getitem__, default=None)
        return {"item": item} if item and off[item] <= _ROUGHLY else {}

    async def _swing(self, way: str) -> Call:
        """A click swings it either way, so it is looked at afresh."""
        cell = (await self._block()).cell
        block = await self._body.block(cell)
        if (str(block.properties.get("open")).lower() == "true") == (way == "open"):
            return call("say", text=f"The {block.name} at {at(cell)} is {way} already.")
        return call_at("use", cell)

    def _walk(self) -> Call:
        """From where it stands. Left and right are as the owner faces."""
        way, far, (x, y, z) = self._wish.noun, self._wish.far, self._body.senses.position
        if way in _TURNS or way in _AHEAD:
            (dx, _, dz), (onward, right) = self._gaze.along, _TURNS.get(way, (1, 0))
            scale = far / math.hypot(dx, dz)
            x, z = x + (onward * dx - right * dz) * scale, z + (onward * dz + right * dx) * scale
        else:
            x, _, z = ahead((x, y, z), way, far)
        return call("go_to", x=math.floor(x), z=math.floor(z))
