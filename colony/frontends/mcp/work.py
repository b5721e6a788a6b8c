"""One call of a tool, which may outlast the request that made it."""

import asyncio
import time
from typing import TYPE_CHECKING

from colony.frontends.mcp.answers import Answer, totals
from colony.frontends.mcp.visit import Visit
from node_bridge.errors import BridgeError
from primitives.base.outcome import Call
from primitives.base.words import clipped, printable

if TYPE_CHECKING:
    from colony.resident.resident import Resident

_COUNTED = ("gained", "broke", "placed", "killed", "stored", "took", "tilled", "picked", "bred", "gave")


class Work:
    def __init__(self, visit: Visit, call: Call) -> None:
        self._visit, self.call = visit, call
        self.name = clipped(printable(str(call)), 120)
        self._resident: Resident | None = None
        self._began = 0.0
        self.stopped = False
        self.task = asyncio.create_task(self._carry_out())

    @property
    def begun(self) -> bool:
        return self._resident is not None

    @property
    def answer(self) -> Answer:
        """Once the task is done."""
        return self._never_begun if self.task.cancelled() else self.task.result()

    @property
    def report(self) -> str:
        """A goal's own word on where it has got to."""
        return self._resident.progress if self._resident else ""

    @property
    def how_far(self) -> str:
        ctx = self._resident.latest if self._resident else None
        step = ""
        if ctx:
            counts = (f"{e.kind} {e.count} {e.what}" for e in totals(ctx.effects) if e.kind in _COUNTED and e.what)
            step = ctx.progress or ", ".join(counts) or (ctx.log[-1].text if ctx.log else "")
        parts = (f"{time.monotonic() - self._began:.0f} s so far", self.report, step)
        return clipped(printable("; ".join(dict.fromkeys(filter(None, parts)))), 300)

    def stop(self) -> None:
        """One that has begun still tidies up and has an outcome."""
        self.stopped = True
        if not self.begun:
            self.task.cancel()
        elif self._visit.bot and not self.task.done():
            self._visit.bot.halt()

    @property
    def _never_begun(self) -> Answer:
        return Answer("interrupted", f"{self.name} was stopped before it began.", "stopped")

    async def _carry_out(self) -> Answer:
        if (bot := await self._visit.joined()) is None:
            return not_joined(self._visit)

        async def act(resident: "Resident") -> Answer:
            if self.stopped:
                return self._never_begun
            self._resident, self._began = resident, time.monotonic()
            outcome = bot.outcome_of(await resident.act(self.call, "mcp"))
            if outcome.code == "starving":
                await resident.react()
            return Answer.of(outcome)

        try:
            return await bot.in_turn(act)
        except BridgeError as error:
            return off_the_server(error)


def not_joined(visit: Visit) -> Answer:
    message = f"You could not join the world, so nothing was done. {visit.failure} The next call tries again."
    return Answer("failed", message, "not_joined", "world")


def off_the_server(error: BridgeError) -> Answer:
    return Answer("failed", f"You are off the server: {error}", "disconnected", "world")
