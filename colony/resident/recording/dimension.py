"""What the ledger has of one dimension's land and rooms, and what is new in the residents' sights of it."""

import contextlib
import math
from collections.abc import Iterable, Mapping

from colony.ledger import events
from colony.ledger.tiles import SIDE, Column, pack
from colony.resident.colony_state import ColonyState
from colony.resident.recording.facts import spill
from colony.resident.recording.rooms import enclosure_of, room_now, rooms_beside
from node_bridge.bot.blocks import UNLOADED, Region
from node_bridge.bot.body import Body
from node_bridge.bot.sights import Chunk, Sights, blocks_in, names_at
from node_bridge.errors import BridgeError
from node_bridge.types import Cell, Point
from primitives.base.geometry import beside
from primitives.knowledge.blueprints.materials import OVERGROWN
from primitives.knowledge.crops import SEEDS

_STAMP = {"seq", "tick", "wall", "dimension"}
_ACROSS, _UP = 16, 10
"""How far a room may reach from the block that closed it."""
_SOIL = ("dirt", "farmland", "dirt_path", *OVERGROWN)
_SLIGHT = ("torch", "wall_torch", *SEEDS)
"""Often placed, and no part of any wall."""


class DimensionRecord:
    def __init__(self, state: ColonyState, name: str) -> None:
        self._ledger, self._name = state.ledger, name
        self._standing, self._containers = state.provenance.standing[name], state.provenance.containers[name]
        self._tiles: dict[tuple[int, int], tuple[events.Tile, dict[int, Column]]] = {}
        self._rooms: dict[Cell, events.Enclosure] = {}
        self._placed: list[Cell] = []
        self._suspects: set[Cell] = set()
        """Checked a round late, by when whoever broke them has said so."""
        self._where: dict[Body, Point] = {}

    def add(self, event: events.Event) -> None:
        match event:
            case events.BlockChanged(change="placed"):
                self._placed.append(event.at)
            case events.Tile():
                self._tiles[event.chunk] = event, {}
            case events.Surface():
                for x, z, block, y, water in event.columns:
                    self._tiles[x // SIDE, z // SIDE][1][z % SIDE * SIDE + x % SIDE] = Column(block, y, water)
            case events.Enclosure(enclosed=True):
                self._rooms[event.at] = event
            case events.Enclosure():
                self._rooms.pop(event.at, None)

    def _record(self, event: events.Event) -> None:
        event.dimension = self._name
        self._ledger.record(event)

    async def record_news(self, by_body: Mapping[Body, Sights], *, mapped: bool) -> None:
        """Its land and creatures are recorded only if it is the one that is `mapped`."""
        self._where, seen = {body: sights.position for body, sights in by_body.items()}, list(by_body.values())
        tick, chunks = max(sights.tick for sights in seen), [chunk for sights in seen for chunk in sights.chunks]
        if mapped:
            self._map(chunks, tick)
            self._record(_mobs(seen, tick))
        placed, self._placed = self._placed, []
        changed = {*placed, *(cell for sights in seen for cell in sights.changed)}
        if fresh := {chunk.chunk for chunk in chunks if chunk.fresh}:
            changed.update(c for c in (*self._standing, *self._rooms) if (c[0] // SIDE, c[2] // SIDE) in fresh)
        suspects, self._suspects = self._suspects, changed & self._standing.keys()
        changed.update(await self._destroyed(suspects, tick))
        for room in list(self._rooms.values()):
            if room.at in self._rooms and any(_within(cell, room.low, room.high, 1) for cell in changed):
                await self._look_again(room, tick)
        await self._look_for_rooms([cell for cell in placed if self._standing.get(cell) not in _SLIGHT], tick)

    def _map(self, chunks: Iterable[Chunk], tick: int) -> None:
        for chunk in chunks:
            if chunk.chunk not in self._tiles:
                base, palette, data = pack(chunk.columns)
                self._record(events.Tile(tick=tick, chunk=chunk.chunk, base=base, palette=palette, data=data))
                continue
            (tile, patches), left, back = self._tiles[chunk.chunk], SIDE * chunk.chunk[0], SIDE * chunk.chunk[1]
            pairs = enumerate(zip(tile.columns(), chunk.columns, strict=True))
            if new := [
                (left + n % SIDE, back + n // SIDE, *now) for n, (was, now) in pairs if patches.get(n, was) != now
            ]:
                self._record(events.Surface(tick=tick, columns=new))

    async def _destroyed(self, suspects: set[Cell], tick: int) -> list[Cell]:
        standing, by_body, gone = self._standing, dict[Body, list[Cell]](), []
        for cell in sorted(suspects & standing.keys()):
            by_body.setdefault(self._nearest(cell), []).append(cell)
        for body, cells in by_body.items():
            with contextlib.suppress(BridgeError):
                names = await names_at(body, cells)
                for cell, now in zip(cells, names, strict=True) if body.dimension == self._name else ():
                    was = standing.get(cell)
                    if was is None or now in (was, UNLOADED.name) or (was in _SOIL and now in _SOIL):
                        continue
                    if cell in self._suspects or cell in self._placed:
                        continue  # It has changed again, and is looked at next time.
                    gone.append(cell)
                    self._record(events.BlockChanged(tick=tick, change="destroyed", block=was, at=cell))
                    if spilled := spill(self._containers.get(cell), tick):
                        self._record(spilled)
        return gone

    async def _look_again(self, was: events.Enclosure, tick: int) -> None:
        if not (region := await self._around(was.low, was.high)):
            return
        room = room_now(region, was)
        if room is None:
            self._record_room(was.model_copy(update={"enclosed": False}), tick)
            return
        for merged in [other for key, other in self._rooms.items() if key in room and key != was.at]:
            self._record_room(merged.model_copy(update={"enclosed": False}), tick)
        now = enclosure_of(region, room, was.at, self._standing)
        if now.model_dump(exclude=_STAMP) != was.model_dump(exclude=_STAMP):
            self._record_room(now, tick)

    async def _look_for_rooms(self, placed: list[Cell], tick: int) -> None:
        while placed:
            centre = placed[-1]
            near = [cell for cell in placed if _within(cell, centre, centre, 3)]
            placed = [cell for cell in placed if cell not in near]
            if not (region := await self._around(centre, centre)):
                continue
            for room in (room for cell in near for room in rooms_beside(region, cell)):
                known = (other for other in self._rooms.values() if _within(min(room), other.low, other.high, 0))
                if all(room_now(region, other) != room for other in known):
                    self._record_room(enclosure_of(region, room, min(room), self._standing), tick)

    def _record_room(self, room: events.Enclosure, tick: int) -> None:
        room.tick = tick
        self._record(room)

    async def _around(self, low: Cell, high: Cell) -> Region | None:
        """None where some of it is out of sight, which proves nothing."""
        low, high = beside(low, (-_ACROSS, -_UP, -_ACROSS)), beside(high, (_ACROSS, _UP, _ACROSS))
        with contextlib.suppress(BridgeError):
            body = self._nearest(low)
            region = await blocks_in(body, low, high)
            return region if body.dimension == self._name and all(block.loaded for block in region.palette) else None
        return None

    def _nearest(self, cell: Cell) -> Body:
        return min(self._where, key=lambda body: math.dist(self._where[body], cell))


def _within(cell: Cell, low: Cell, high: Cell, margin: int) -> bool:
    return all(a - margin <= n <= b + margin for a, n, b in zip(low, cell, high, strict=True))


def _mobs(seen: list[Sights], tick: int) -> events.Mobs:
    mobs = events.Mobs(tick=tick, time=max(sights.time for sights in seen), animals={}, monsters={})
    for mob in {mob.id: mob for sights in seen for mob in sights.mobs}.values():
        (mobs.monsters if mob.hostile else mobs.animals).setdefault(mob.kind, []).append((mob.id, *mob.cell))
    return mobs
