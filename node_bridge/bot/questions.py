"""What a bot can be asked. No question takes game time."""

import itertools
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any

from pydantic import TypeAdapter

from node_bridge.bot.blocks import Block, Darkness, Found, Region, ViewAnswer
from node_bridge.bot.goals import Goal
from node_bridge.bot.herds import Enclosure, HerdWay, Mood
from node_bridge.bot.history import Exchange, LandHistory
from node_bridge.bot.people import Person
from node_bridge.bot.senses import Senses
from node_bridge.bot.session import Session
from node_bridge.bot.signs import Sign
from node_bridge.bot.stacks import Stack
from node_bridge.types import Cell

_FOUND = TypeAdapter(list[Found])
_BOXES = TypeAdapter(list[tuple[Cell, Cell]])


class Questions(Session):
    async def uuids(self) -> dict[str, str]:
        """Of all who are online, by name."""
        return dict(await self.peek("uuids"))

    async def person(self, name: str) -> Person | None:
        """None if they are not online."""
        found = await self.peek("person", name=name)
        return None if found is None else Person.model_validate(found)

    async def look(self) -> Senses:
        self.senses = Senses.model_validate(await self.peek("senses", guest=self.guest)).under_rules(*self.spared())
        self._pass_on(Exchange("senses", {}, self.senses, {}))
        return self.senses

    async def view_query(self, query: Mapping[str, object]) -> ViewAnswer:
        """A `look` and more, in one round trip. js/bot/senses/view-query.js says what the query holds."""
        answer = ViewAnswer.model_validate(await self.peek("view_query", guest=self.guest, **query))
        self.senses = answer.senses.under_rules(*self.spared())
        if self.senses is not answer.senses:
            answer = answer.model_copy(update={"senses": self.senses})
        self._pass_on(Exchange("senses", {}, self.senses, {}))
        return answer

    async def trace(self, only: Sequence[str], without: Sequence[str] = ()) -> None:
        """From now on, listeners hear each packet whose name has a word of `only` and none of `without`."""
        await self._ask("trace", only=only, without=without)

    async def region(self, centre: Cell, radius: int, height: int) -> Region:
        x, y, z = centre
        low, high = (x - radius, y - height, z - radius), (x + radius, y + height, z + radius)
        return Region.model_validate(await self._ask("region", low=low, high=high))

    async def survey(self, low: Cell, high: Cell, since: Senses) -> LandHistory:
        return LandHistory.model_validate(await self._ask("survey", low=low, high=high, since=since.updates))

    async def block(self, cell: Cell) -> Block:
        return (await self.region(cell, 0, 0))[cell]

    async def block_options(self, names: Sequence[str]) -> dict[str, dict[str, list[str]]]:
        """For those of the blocks that this version has, the values that each property can take."""
        return dict(await self.peek("block_options", names=names))

    async def darkness(self, centre: Cell, radius: int, height: int, avoid: Sequence[Cell] | None) -> Darkness:
        """In the open space around `centre`. Torches are planned only if given the cells to `avoid`."""
        area = {"centre": centre, "radius": radius, "height": height}
        return Darkness.model_validate(await self.peek("darkness", **area, avoid=avoid))

    async def find(
        self,
        names: Collection[str],
        radius: int,
        *,
        height: int = 16,
        each: int = 8,
        wild: Sequence[str] | None = None,
        sighted: Collection[str] = (),
        spared: Sequence[tuple[Cell, Cell]] = (),
        where: Callable[[Cell], bool] = lambda _: True,
        most: int | None = None,
    ) -> list[Found]:
        """Nearest first, `each` of a name at most. Only blocks that are open to the air.

        Given the `wild` blocks, which nature makes, only those that are neither built nor near a building. Of the
        `sighted` names, only what is in sight, or for ore, has been. Nothing in the `spared` boxes.
        Of those, the first `most` are given for whose cells `where` holds.
        """
        args: dict[str, Any] = {"radius": radius, "height": height, "names": list(names), "each": each}
        found = await self.peek("find", **args, wild=wild, sighted=list(sighted), spared=self._spare(spared))
        # An action's exchanges are kept until it ends, so this one holds only what a trace would tell.
        self._pass_on(Exchange("find", args, self.senses, {"count": len(found), "nearest": found[:2]}))
        return _FOUND.validate_python(list(itertools.islice((f for f in found if where(tuple(f["cell"]))), most)))

    async def placed(
        self, cell: Cell, wild: Sequence[str], spared: Sequence[tuple[Cell, Cell]], *, or_near: bool = False
    ) -> bool:
        """Whether a block looks like somebody's work: it is not `wild`, or is a hedge, a log of no tree, or the wall of
        a furnished room. The single cells among the `spared` boxes are the colony's own work, and do not count."""
        answer = await self.peek("placed", cell=cell, wild=wild, near=or_near, spared=self._spare(spared))
        self._pass_on(Exchange("placed", {"cell": cell, "near": or_near}, self.senses, answer))
        return bool(answer)

    async def built(
        self, low: Cell, high: Cell, wild: Sequence[str], spared: Sequence[tuple[Cell, Cell]]
    ) -> list[tuple[Cell, Cell]]:
        """Small boxes that between them hold the buildings from `low` to `high`, judged as by `placed`."""
        boxes = await self.peek("built", low=low, high=high, wild=wild, spared=self._spare(spared))
        return _BOXES.validate_python(boxes)

    async def reachable(self, goals: Sequence[Goal], diggable: Mapping[str, int]) -> list[bool]:
        """Whether a walk of about 30 blocks leads to each."""
        return list(await self._ask("reachable", wishes=[goal.model_dump() for goal in goals], diggable=diggable))

    async def pages(self, book: Stack) -> list[str]:
        """All of them, of a book that is carried or in the open window."""
        return list(await self.peek("pages", variant=book.variant))

    async def signs(self, centre: Cell, radius: int) -> list[Sign]:
        """Those that can be seen from here, nearest first."""
        return [Sign.model_validate(sign) for sign in await self.peek("signs", cell=centre, radius=radius)]

    async def moods(self, animals: Sequence[int]) -> dict[int, Mood]:
        return dict(zip(animals, map(Mood.model_validate, await self._ask("livestock", ids=animals)), strict=True))

    async def enclosure(self, cell: Cell) -> Enclosure | None:
        """What would keep an animal in that stood there."""
        found = await self.peek("enclosure", cell=cell)
        return Enclosure.model_validate(found) if found else None

    async def herd_way(self, start: Cell, low: Cell, high: Cell, within: float) -> HerdWay:
        """For an animal, to `within` so many blocks of a box."""
        return HerdWay.model_validate(await self._ask("herd_way", start=start, low=low, high=high, within=within))

    async def release_gates(self) -> None:
        await self.peek("release_gates")
