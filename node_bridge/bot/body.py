"""One bot's motors. Its senses are in questions.py.

A motor job takes game time, and leaves `senses` as it was when the job ended. A body runs one at a time, and
cancelling the task that awaits it stops it. Those that return a bool say whether the server answered.
"""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from node_bridge.bot.blocks import Block, ProtectionProbe, Reaction
from node_bridge.bot.fishing import Cast
from node_bridge.bot.goals import Goal, Leg, Trip, Work
from node_bridge.bot.questions import Questions
from node_bridge.types import Cell, Point

Answer = Literal["taken", "undone", "none"]
Happening = Literal["slots", "pickup", "pickup_near", "bed", "notice", "killed"]


class Click(NamedTuple):
    slot: int
    button: int = 0
    mode: int = 0


class Body(Questions):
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

    async def touch(self, entity: int) -> None:
        await self._do("touch", id=entity)

    async def strike(self, entity: int, ready: int, *, keep: float, stand: bool) -> bool:
        """Stays `keep` from a creature until tick `ready`, and hits it if it can. It may `stand` and let it come."""
        return await self._confirmed("strike", id=entity, ready=ready, keep=keep, stand=stand)

    async def cast(self, yaw: float, pitch: float) -> Cast:
        """Casts the held rod, and reels in at a bite. Otherwise the line stays out until the rod is put away."""
        return Cast.model_validate(await self._do("cast", yaw=yaw, pitch=pitch))

    async def work_gate(self, cell: Cell, *, shut: bool) -> bool:
        """One that is opened is not shut behind the body until `release_gates`."""
        return await self._confirmed("work_gate", cell=cell, shut=shut)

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

    async def speak(self, text: str, to: str | None) -> None:
        """Unlike `chat` it is no job, so the one under way goes on. It does not wait for the server's echo."""
        await self.peek("speak", text=text, to=to)

    async def catch_up(self) -> bool:
        """Waits until the server has read all that this body sent, and its answers so far have come."""
        return await self._confirmed("catch_up")

    async def wait(self, ticks: int, *until: Happening) -> None:
        """Waits that long, or until one of those things happens."""
        await self._do("wait", ticks=ticks, until=until)
