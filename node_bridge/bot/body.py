"""One bot's senses and motors.

A motor job takes game time, and leaves `senses` as it was when the job ended. A body runs one at a time, and
cancelling the task that awaits it stops it. Those that return a bool say whether the server answered.
"""

import asyncio
import contextlib
import itertools
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import Any, Literal, NamedTuple, Self

from pydantic import TypeAdapter

from node_bridge.bot.blocks import Block, Darkness, Found, ProtectionProbe, Reaction, Region, ViewAnswer
from node_bridge.bot.boat import Boat
from node_bridge.bot.bow import Bow
from node_bridge.bot.events import EVENT, Chat, DimensionChanged, Event
from node_bridge.bot.fishing import Cast
from node_bridge.bot.goals import Goal, Leg, Trip, Work
from node_bridge.bot.herds import Enclosure, HerdWay, Mood
from node_bridge.bot.history import Exchange, LandHistory
from node_bridge.bot.senses import Senses, Stack
from node_bridge.bot.signs import Sign
from node_bridge.errors import BridgeError
from node_bridge.process.shard import Shard
from node_bridge.types import OVERWORLD, Address, Cell, Point

_FOUND = TypeAdapter(list[Found])
_BOXES = TypeAdapter(list[tuple[Cell, Cell]])

Auth = Literal["offline", "microsoft"]
Answer = Literal["taken", "undone", "none"]
Happening = Literal["slots", "pickup", "pickup_near", "bed", "notice", "killed"]


class Click(NamedTuple):
    slot: int
    button: int = 0
    mode: int = 0


class Body:
    senses: Senses
    seed_hash: str
    """Tells one world from another at the same address."""
    hardcore: bool
    spectator: bool
    """Whether it joined as one, as the dead of a hardcore world do."""

    def __init__(self, shard: Shard, name: str) -> None:
        self.name = self._login = name
        self.heeds: Callable[[Chat], bool] = lambda _: True
        """Whose chat reaches the listeners, besides its own."""
        self.guest = False
        """Whether, from its next look on, its senses mark the animals that are penned."""
        self.dimension = OVERWORLD
        """As of the latest news, which `senses` may not have caught up with."""
        self.just_arrived = False
        """True from a change of dimension until `await_land`."""
        self.doing: str | None = None
        """The motor job under way."""
        self.bow, self.boat = Bow(self._do, self._ask), Boat(self._do, self._ask)
        self._overhearers: list[Callable[[Exchange], None]] = []
        self._spared: set[tuple[Cell, Cell]] = set()
        self._shard = shard
        self._actor = shard.enlist()
        self._listeners: list[Callable[[Event], None]] = []
        shard.listen(name, self._hear)

    @classmethod
    async def join(
        cls,
        shard: Shard,
        name: str,
        server: Address,
        version: str,
        auth: Auth = "offline",
        listener: Callable[[Event], None] = lambda _: None,
    ) -> Self:
        """With a Microsoft account, the body takes the account's name. `listener` hears the news of the login."""
        body = cls(shard, name)
        login = {"name": name, "host": server.host, "port": server.port, "version": version, "auth": auth}
        try:
            with body.listening(listener):
                joined = await shard.call("join", login, actor=body._actor)
            body.senses = Senses.model_validate(joined["senses"])
            body.name, body.hardcore, body.spectator = joined["name"], joined["hardcore"], joined["spectator"]
            body.seed_hash, body.dimension = joined["seed_hash"], body.senses.dimension
        except BaseException:
            await body.leave()
            raise
        return body

    async def leave(self) -> None:
        self._shard.dismiss(self._actor)
        with contextlib.suppress(BridgeError):
            await self._shard.call("leave", {"name": self._login})

    def attended(self) -> contextlib.AbstractContextManager[None]:
        """Within this, the stepped clock waits for this body's next job."""
        return self._shard.attending(self._actor)

    @contextlib.contextmanager
    def listening(self, listener: Callable[[Event], None]) -> Iterator[None]:
        self._listeners.append(listener)
        try:
            yield
        finally:
            self._listeners.remove(listener)

    @contextlib.contextmanager
    def overhearing(self, listener: Callable[[Exchange], None]) -> Iterator[None]:
        """The listener is told of each question and motor job once it is over."""
        self._overhearers.append(listener)
        try:
            yield
        finally:
            self._overhearers.remove(listener)

    def _pass_on(self, exchange: Exchange) -> None:
        for listener in tuple(self._overhearers):
            listener(exchange)

    def _hear(self, raw: dict[str, Any]) -> None:
        event = EVENT.validate_python(raw)
        if isinstance(event, DimensionChanged):
            self.dimension, self.just_arrived = event.entered, True
        if isinstance(event, Chat) and event.speaker != self.name and not self.heeds(event):
            return
        for listener in tuple(self._listeners):
            listener(event)

    async def uuids(self) -> dict[str, str]:
        """Of all who are online, by name."""
        return dict(await self.peek("uuids"))

    async def peek(self, op: str, **args: object) -> Any:
        """A question that is no part of what the body is doing, and that nobody overhears."""
        return await self._shard.call(op, args, bot=self._login)

    async def _ask(self, op: str, **args: object) -> Any:
        answer = await self.peek(op, **args)
        self._pass_on(Exchange(op, args, self.senses, answer))
        return answer

    async def _do(self, op: str, **args: object) -> Any:
        self.doing = op
        try:
            result = await self._shard.call(op, args, bot=self._login, actor=self._actor)
        except asyncio.CancelledError:
            self._shard.call("cancel", bot=self._login).add_done_callback(lambda reply: reply.exception())
            self._pass_on(Exchange(op, args, self.senses))
            raise
        finally:
            self.doing = None
        self.senses = Senses.model_validate(result.pop("senses"))
        self._pass_on(Exchange(op, args, self.senses, result))
        return result

    def _spare(self, boxes: Sequence[tuple[Cell, Cell]]) -> dict[str, object]:
        """How they differ from those last sent, which js/bot/path/spared.js keeps. The call must follow at once."""
        was, self._spared = self._spared, set(boxes)
        return {"added": list(self._spared - was), "removed": list(was - self._spared)}

    async def _confirmed(self, op: str, **args: object) -> bool:
        return bool((await self._do(op, **args))["confirmed"])

    async def look(self) -> Senses:
        self.senses = Senses.model_validate(await self.peek("senses", guest=self.guest))
        self._pass_on(Exchange("senses", {}, self.senses, {}))
        return self.senses

    async def view_query(self, query: Mapping[str, object]) -> ViewAnswer:
        """A `look` and more, in one round trip. js/bot/senses/view-query.js says what the query holds."""
        answer = ViewAnswer.model_validate(await self.peek("view_query", guest=self.guest, **query))
        self.senses = answer.senses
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

    async def travel(
        self,
        goal: Goal,
        ticks: int,
        *,
        diggable: Mapping[str, int],
        sprint: bool,
        wild: Sequence[str] | None = None,
        trapped: bool = False,
        spared: Sequence[tuple[Cell, Cell]] = (),
        work: Work | None = None,
        resume: bool = False,
        own: Sequence[Cell] = (),
        off_limits: Sequence[Cell] = (),
    ) -> Trip:
        """`diggable` gives the ticks to dig each kind of block in the way that may be dug, on the level or upwards.

        Given the `wild` blocks, nothing is dug near a building, or if `trapped`, out of one. Nor is anything in the
        `spared` boxes. With `resume` it goes on with the route that was last `blocked`. It stops to have its `own`
        scaffold taken away as it passes, and stands in no cell that is `off_limits`.
        """
        manner = {"diggable": diggable, "sprint": sprint, "wild": wild, "trapped": trapped}
        manner |= {"work": work.model_dump() if work else None, "resume": resume, "own": own, "off_limits": off_limits}
        trip = await self._do("travel", goal=goal.model_dump(), ticks=ticks, spared=self._spare(spared), **manner)
        return Trip.model_validate(trip)

    async def next_leg(self, to: Cell, after: Literal["start", "arrival", "failure"], boat: int = 0) -> Leg | None:
        """Where to go next on a journey, given how the last leg went. None if one walk should do the rest.

        `boat` is the narrowest water to cross by boat; 0 without one."""
        leg = (await self._do("next_leg", x=to[0], z=to[2], after=after, boat=boat))["leg"]
        return Leg.model_validate(leg) if leg else None

    async def come_up(self) -> Cell | None:
        """Swims to the nearest air. If there is none in reach, it gives the block overhead, ready to break it."""
        lid = (await self._do("come_up"))["lid"]
        return (lid[0], lid[1], lid[2]) if lid else None

    async def dig(self, cell: Cell, ticks: int) -> str | None:
        """The block that the server removed, if it did."""
        broke: str | None = (await self._do("dig", cell=cell, ticks=ticks))["broke"]
        return broke

    async def scaffold(self, cell: Cell, against: Cell) -> bool:
        """Sets the held block on top of the one underfoot in a jump, or beside it while leaning over the edge."""
        return await self._confirmed("scaffold", cell=cell, against=against)

    async def probe_protection(self, cell: Cell) -> ProtectionProbe:
        """Begins a dig and gives it up. The block must be one that takes more than a stroke."""
        return ProtectionProbe.model_validate(await self._do("probe_protection", cell=cell))

    async def use_block(
        self,
        cell: Cell,
        side: Cell,
        *,
        cursor: Point | None = None,
        yaw: float | None = None,
        pitch: float | None = None,
        sneak: bool = False,
    ) -> bool:
        """`cursor` is the point within the cell, by default the middle of that side. The head is turned to it."""
        aim = {"cursor": cursor, "yaw": yaw, "pitch": pitch}
        return await self._confirmed("use_block", cell=cell, side=side, sneak=sneak, **aim)

    async def use_on(self, cell: Cell, side: Cell | None, watched: Cell, seen: Block, *, sneak: bool) -> Reaction:
        """A click on that side, or on any that is in sight, and what it did to the block `seen` at `watched`."""
        answer = await self._do("use_on", cell=cell, side=side, watched=watched, seen=seen.model_dump(), sneak=sneak)
        return Reaction.model_validate(answer)

    async def use_item(self, yaw: float, pitch: float) -> bool:
        return await self._confirmed("use_item", yaw=yaw, pitch=pitch)

    async def click(self, clicks: Sequence[Click]) -> Answer:
        """If one was "undone", those after it may have moved other things than they were meant to."""
        answer: Answer = (await self._do("click", clicks=clicks))["answer"]
        return answer

    async def select_trade(self, index: int) -> bool:
        return await self._confirmed("select_trade", index=index)

    async def close_window(self) -> bool:
        return await self._confirmed("close_window")

    async def select(self, hotbar_slot: int) -> bool:
        return await self._confirmed("select", slot=hotbar_slot)

    async def consume(self, ticks: int) -> bool:
        return await self._confirmed("consume", ticks=ticks)

    async def sign_book(self, title: str, pages: Sequence[str]) -> bool:
        return await self._confirmed("sign_book", title=title, pages=pages)

    async def pages(self, book: Stack) -> list[str]:
        """All of them, of a book that is carried or in the open window."""
        return list(await self.peek("pages", variant=book.variant))

    async def signs(self, centre: Cell, radius: int) -> list[Sign]:
        """Those that can be seen from here, nearest first."""
        return [Sign.model_validate(sign) for sign in await self.peek("signs", cell=centre, radius=radius)]

    async def touch(self, entity: int) -> None:
        await self._do("touch", id=entity)

    async def strike(self, entity: int, ready: int, *, keep: float, stand: bool) -> bool:
        """Stays `keep` from a creature until tick `ready`, and hits it if it can. It may `stand` and let it come."""
        return await self._confirmed("strike", id=entity, ready=ready, keep=keep, stand=stand)

    async def cast(self, yaw: float, pitch: float) -> Cast:
        """Casts the held rod, and reels in at a bite. Otherwise the line stays out until the rod is put away."""
        return Cast.model_validate(await self._do("cast", yaw=yaw, pitch=pitch))

    async def moods(self, animals: Sequence[int]) -> dict[int, Mood]:
        return dict(zip(animals, map(Mood.model_validate, await self._ask("livestock", ids=animals)), strict=True))

    async def enclosure(self, cell: Cell) -> Enclosure | None:
        """What would keep an animal in that stood there."""
        found = await self.peek("enclosure", cell=cell)
        return Enclosure.model_validate(found) if found else None

    async def herd_way(self, start: Cell, low: Cell, high: Cell, within: float) -> HerdWay:
        """For an animal, to `within` so many blocks of a box."""
        return HerdWay.model_validate(await self._ask("herd_way", start=start, low=low, high=high, within=within))

    async def work_gate(self, cell: Cell, *, shut: bool) -> bool:
        """One that is opened is not shut behind the body until `release_gates`."""
        return await self._confirmed("work_gate", cell=cell, shut=shut)

    async def release_gates(self) -> None:
        await self.peek("release_gates")

    async def turn(self, yaw: float, pitch: float) -> None:
        """In radians. Yaw 0 faces north and grows to the west; pitch grows upwards."""
        await self._do("turn", yaw=yaw, pitch=pitch)

    async def enter_portal(self, cell: Cell, after: str | None) -> bool:
        """From beside it. False if the dimension did not change, as when the player that it goes `after` came back."""
        return await self._confirmed("enter_portal", cell=cell, after=after)

    async def await_land(self) -> tuple[str, Cell] | None:
        """After a change of dimension. Gives the dimension and the cell of the portal that it came by, if any."""
        entrance = (await self._do("await_land"))["entrance"]
        self.just_arrived = False
        return (entrance["dimension"], tuple(entrance["cell"])) if entrance else None

    async def leave_portal(self, cells: Sequence[Cell]) -> bool:
        """Steps straight from each cell to the next."""
        return await self._confirmed("leave_portal", cells=cells)

    async def get_up(self) -> bool:
        return await self._confirmed("get_up")

    async def respawn(self) -> bool:
        return await self._confirmed("respawn")

    async def chat(self, text: str, to: str | None) -> None:
        await self._do("chat", text=text, to=to)

    async def catch_up(self) -> bool:
        """Waits until the server has read all that this body sent, and its answers so far have come."""
        return await self._confirmed("catch_up")

    async def wait(self, ticks: int, *until: Happening) -> None:
        """Waits that long, or until one of those things happens."""
        await self._do("wait", ticks=ticks, until=until)
