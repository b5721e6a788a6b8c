"""Keeping track of where a goal's raw materials have been seen, and where they were tried for in vain."""

import math
from collections import defaultdict
from collections.abc import AsyncIterator, Collection

from node_bridge.bot.senses import cell_of
from node_bridge.types import Cell
from primitives.base.outcome import Call, call, call_at
from primitives.contract.context import Context
from primitives.knowledge.obtaining.prospects import UNDERFOOT, is_crop, origins
from primitives.knowledge.prey import is_fair_game, why_not_hunted
from primitives.knowledge.surroundings import ORE_SIGHT, SIGHT
from primitives.shared.trail import Sighting
from primitives.steps.protect_builds import may_use, wild_blocks
from primitives.steps.sources_in_sight import UNDERGROUND_SIGHT
from recipes import Source, ground

_SAME_SPOT = 16
_WORTH_GOING_BACK = 200
_LEVEL = 3


class Scout:
    def __init__(self, ctx: Context, materials: Collection[str]) -> None:
        self._ctx = ctx
        self._yields: defaultdict[tuple[str, str], list[tuple[str, Source]]] = defaultdict(list)
        for item in materials:
            for source in origins(ctx.book, item) if item not in UNDERFOOT or not ctx.senses.days else ():
                self._yields[source.kind, source.name].append((item, source))
        self.in_sight: dict[str, Sighting] = {}
        self._materials = frozenset(materials)
        # A companion searches only briefly, and is led back after each order, so it keeps what it has found.
        self._remembered = ctx.trail.sightings if ctx.sites.invited else {}
        self._vain: defaultdict[str, list[Cell]] = defaultdict(list)
        self._approached: set[Cell] = set()

    async def look(self) -> dict[str, Source]:
        """By raw material, nearest first, a source that is in sight or remembered."""
        senses, self.in_sight = self._ctx.senses, {}
        sightings = [each async for each in self._sightings()]
        for item, source, cell in sorted(sightings, key=lambda each: senses.distance(each[2])):
            if all(math.dist(cell, spot) > _SAME_SPOT for spot in self._vain[item]):
                self.in_sight.setdefault(item, Sighting(source, cell, senses.cell))
        for item, seen in list(self._remembered.items()):
            if not await self._may_be_there(seen):
                del self._remembered[item]
        if not senses.cover:
            self._remembered |= self.in_sight
        wanted = (each for each in self._remembered.items() if each[0] in self._materials and self._allowed(each[1]))
        earlier = sorted(wanted, key=lambda each: senses.distance(each[1].cell))
        return {item: (self.in_sight.get(item) or seen).source for item, seen in (*self.in_sight.items(), *earlier)}

    def _allowed(self, seen: Sighting) -> bool:
        """A rule may have been set since."""
        return not self._ctx.rules.about("blocks" if seen.source.kind == "block" else "creatures", [seen.source.name])

    async def _may_be_there(self, seen: Sighting) -> bool:
        senses = self._ctx.senses
        if senses.distance(seen.vantage) > _SAME_SPOT or senses.cover > 3:
            return math.dist(senses.cell[::2], seen.vantage[::2]) < _WORTH_GOING_BACK
        return seen.source.kind == "block" and (await self._ctx.body.block(seen.cell)).name == seen.source.name

    async def _sightings(self) -> AsyncIterator[tuple[str, Source, Cell]]:
        ctx, senses = self._ctx, self._ctx.senses
        for creature in senses.creatures:
            if is_fair_game(creature) and not creature.baby and not why_not_hunted(creature):
                for item, source in self._yields.get(("mob", creature.kind), ()):
                    woolly = not source.colour or (creature.has_wool and creature.colour == source.colour)
                    if woolly and (creature.visible or not creature.hostile):
                        yield item, source, cell_of(creature.position)
        blocks = {name: yields[0][1] for (kind, name), yields in self._yields.items() if kind == "block"}
        blocks = {name: source for name, source in blocks.items() if not ctx.rules.about("blocks", [name])}
        rock = [name for name in blocks if name in ground(ctx.book) or name in ("lava", "obsidian")]
        crops = [name for name, source in blocks.items() if is_crop(source)]
        plants = [name for name in blocks if name not in (*rock, *crops)]
        wild, spared = wild_blocks(ctx), ctx.sites.spared(senses.position)
        found = await ctx.body.find(plants, SIGHT, each=1, wild=wild, spared=spared)
        if rock:
            radius = UNDERGROUND_SIGHT if senses.cover > 3 else SIGHT
            found += await ctx.body.find(rock, radius, height=6, each=1, wild=wild, sighted=rock, spared=spared)
        if crops:
            found += await ctx.body.find(crops, SIGHT, each=1, where=lambda cell: may_use(ctx, cell))
        for each in found:
            for item, source in self._yields["block", each.block.name]:
                # Ore that is seen from afar mostly lies in a cliff or across a cave. A guest still tries what is
                # about level with it, rather than dig a mine in its host's land.
                level = ctx.careful and abs(each.cell[1] - senses.cell[1]) <= _LEVEL
                if each.distance <= ORE_SIGHT or level or not source.name.endswith("_ore"):
                    yield item, source, each.cell

    def way_to_ore(self, item: str) -> Call | None:
        """Once for each place: a walk to ore that is too far off for `collect`, which would tunnel instead."""
        seen = self.in_sight.get(item)
        if not seen or not seen.source.name.endswith("_ore") or self._ctx.senses.distance(seen.cell) <= ORE_SIGHT:
            return None
        tried = any(math.dist(seen.cell, cell) <= _SAME_SPOT for cell in self._approached)
        return None if tried else self.way_to(item)

    def way_to(self, item: str) -> Call | None:
        """For one that `collect` did not get from here: a walk to where it was seen. Else that place is given up."""
        senses, seen, earlier = self._ctx.senses, self.in_sight.get(item), self._remembered.pop(item, None)
        if seen is None:
            return call_at("go_to", earlier.vantage) if earlier else None
        far = seen.source.kind == "block" and senses.distance(seen.cell) > ORE_SIGHT - 2
        if far and seen.source.name in ground(self._ctx.book) and seen.cell not in self._approached:
            self._approached.add(seen.cell)
            return call("go_to", x=seen.cell[0], z=seen.cell[2])
        self.give_up(item)
        return None

    def give_up(self, item: str) -> None:
        """The place where it was last seen no longer counts."""
        if seen := self.in_sight.pop(item, None) or self._remembered.get(item):
            self._vain[item].append(seen.cell)
        self._remembered.pop(item, None)
