"""Answers every request in time, however long its work takes.

Only a call that has begun can answer `working`, and no other begins until that one is over. So there is never more than
one to wait on, and nothing starts after its client has been answered.
"""

import asyncio
import math
import time
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Any

from colony.frontends.mcp import KEEP_WAITING, STOP, VIEW
from colony.frontends.mcp.answers import Answer
from colony.frontends.mcp.news import News
from colony.frontends.mcp.visit import Visit
from colony.frontends.mcp.work import Work, not_joined, off_the_server
from node_bridge.errors import BridgeError
from primitives.base.outcome import Call, call

Progress = Callable[[str], Awaitable[None]]

_CHECK_SECONDS = 0.25
_BEAT_SECONDS = 3
_OWNER_SECONDS = 2
"""How long the owner's words wait for a call to end, before it answers `working`."""


class Calls:
    """Each request is answered within `seconds`."""

    def __init__(self, visit: Visit, news: News, seconds: float) -> None:
        self._visit, self._news, self._seconds = visit, news, seconds
        self._under_way: list[Work] = []
        self._long: Work | None = None
        """The call that answered `working`, until another is made."""
        self._long_told = False

    async def answer(self, asked: Call, progress: Progress) -> Answer:
        if asked.tool in (KEEP_WAITING, STOP) and asked.args:
            return Answer("refused", f"{asked.tool} takes no arguments.", "bad_arguments", "mind", call(asked.tool))
        if asked.tool == VIEW:
            return await self._view(progress)
        if asked.tool in (KEEP_WAITING, STOP):
            return await self._wait_on(progress, stop=asked.tool == STOP)
        return await self._act(asked, progress)

    def news(self) -> dict[str, list[str]]:
        self._tell_of_long()
        return self._news.take()

    @property
    def _busy(self) -> Work | None:
        return self._long if self._long and not self._long.task.done() else None

    def _tell_of_long(self) -> None:
        if self._long and self._long.task.done() and not self._long_told:
            self._long_told = True
            self._news.add(f"{self._long.name} has ended. {self._long.answer.text()}")

    async def _act(self, asked: Call, progress: Progress) -> Answer:
        if self._busy:
            return self._not_begun(asked)
        self._tell_of_long()
        self._long, self._news.in_call = None, True
        self._under_way.append(work := Work(self._visit, asked))
        work.task.add_done_callback(lambda _: self._over(work))
        try:
            await self._wait(work.task, progress, work)
        except asyncio.CancelledError:
            work.stop()
            raise
        if work.task.done():
            return work.answer
        if not work.begun:
            work.stop()
            return self._not_begun(asked)
        self._long, self._long_told = work, False
        return _working(work)

    def _over(self, work: Work) -> None:
        self._under_way.remove(work)
        self._news.in_call = bool(self._under_way)

    async def _wait_on(self, progress: Progress, *, stop: bool) -> Answer:
        """To cancel this request ends only the waiting."""
        work = next(iter(self._under_way), self._long)
        if work is None:
            return Answer("refused", "No call is working.", "not_working", "mind")
        if stop:
            for each in self._under_way:
                each.stop()
        await self._wait(work.task, progress, work)
        if work.task.done():
            self._long_told |= work is self._long
            return replace(work.answer, call=work.name)
        return _working(work) if work.begun else self._not_begun(work.call)

    async def _view(self, progress: Progress) -> Answer:
        looking = asyncio.create_task(self._look(list(self._under_way)))
        try:
            await self._wait(looking, progress)
            return looking.result() if looking.done() else self._not_begun(call(VIEW))
        finally:
            looking.cancel()

    async def _look(self, earlier: list[Work]) -> Answer:
        """After the calls that were sent before it, but not after one that is known to be long, nor a reflex."""
        while (ahead := [work.task for work in earlier if not work.task.done()]) and not self._busy:
            await asyncio.wait(ahead, timeout=_CHECK_SECONDS)
        if (bot := await self._visit.joined()) is None:
            return not_joined(self._visit)
        try:
            view = await (bot.resident.view() if bot.connected and bot.alive else bot.view())
        except BridgeError as error:
            return off_the_server(error)
        if work := self._busy:
            return replace(_working(work), message=f"{_working(work).message}\n{view.text()}")
        return Answer("done", view.text())

    async def _wait(self, task: asyncio.Task[Any], progress: Progress, work: Work | None = None) -> None:
        """Until the task is done or it is time to answer. Progress is repeated, as clients give a silent call up."""
        last_beat, reported = time.monotonic(), ""
        due, owner_due = last_beat + self._seconds, math.inf
        while (left := min(due, owner_due) - time.monotonic()) > 0:
            await asyncio.wait([task], timeout=min(left, _CHECK_SECONDS))
            if task.done() or (work and not work.begun and self._busy):
                return
            now, report = time.monotonic(), work.report if work else ""
            if work and work.begun and self._news.owner_spoke:
                owner_due = min(owner_due, now + _OWNER_SECONDS)
            if report != reported or now - last_beat >= min(_BEAT_SECONDS, self._seconds / 4):
                last_beat, reported = now, report
                await progress(report or (work.how_far if work and work.begun else self._hold_up()[1]))

    def _hold_up(self) -> tuple[str, str]:
        """Why a call cannot begin, as a code and in words."""
        bot, word = self._visit.bot, self._visit.last_word
        if bot is None:
            return "joining", f"You are still joining the world. {word}".strip()
        if not bot.connected:
            return "disconnected", f"You are off the server, and trying to get back. {word}".strip()
        if work := next((work for work in self._under_way if work.begun), None):
            return "busy", f"{work.name} is still working ({work.how_far})."
        return "busy", "You are busy with a reflex, or respawning."

    def _not_begun(self, asked: Call) -> Answer:
        code, why = self._hold_up()
        if self._busy:
            message = f"This call was not begun. {why} Wait for that one or `{STOP}` it, then call again."
            return Answer("refused", message, code, "mind", call(KEEP_WAITING))
        return Answer("refused", f"This call was not begun. {why} Call again.", code, "world", asked)


def _working(work: Work) -> Answer:
    message = (
        f"{work.name} is still working, and has no result yet ({work.how_far}). "
        f"Call `{KEEP_WAITING}` for its result, or `{STOP}` to halt it."
    )
    return Answer("working", message, next_step=call(KEEP_WAITING), call=work.name)
