"""What a companion says while its hands are busy: that it has taken an order, answers, and how far it has got."""

import asyncio
from collections import deque
from collections.abc import Callable

from colony.frontends.companion.commands import OrderMind
from colony.frontends.companion.duty import Duty
from colony.frontends.companion.errand import Errand
from colony.frontends.companion.progress import news_of
from primitives.base.words import clipped

_SECOND = 20
_LONG_SECONDS = 5
_REPORT_SECONDS = 60
_LOOK_AGAIN_SECONDS = 10


class Asides:
    """`answer` and `report` run beside the loop. `settle` shows an answered order to the habits."""

    def __init__(self, duty: Duty, commands: OrderMind, settle: Callable[[Errand], None]) -> None:
        self._duty, self._commands, self._settle = duty, commands, settle
        self._owner = duty.owner
        self._asked: deque[Errand] = deque()
        self._posted = asyncio.Event()

    @property
    def backlog(self) -> int:
        return len(self._asked) + self._duty.voice.backlog

    @property
    def pending(self) -> bool:
        """An answer has yet to be worked out."""
        return bool(self._asked)

    def ask(self, errand: Errand) -> None:
        """Of one that takes only words."""
        self._asked.append(errand)
        self._posted.set()

    def reply(self, errand: Errand, text: str) -> None:
        """To whoever gave it, in the way in which they did."""
        self._duty.voice.post(text, (errand.friend or self._owner) if errand.whispered else None)

    async def answer(self) -> None:
        duty = self._duty
        while True:
            while not self._asked:
                self._posted.clear()
                await self._posted.wait()
            errand, view = self._asked[0], await duty.resident.glance()
            errand.start, asker = view, errand.friend or self._owner
            if errand.wish in ("status", "doing") and (work := duty.orders.first):
                so_far = duty.resident.progress or news_of(work, view, duty.resident)
                errand.aside = f'I am working on "{clipped(work.text, 60)}".{f" So far: {so_far}." * bool(so_far)}'
            elif errand.wish == "doing":
                errand.aside = duty.between_orders
            reply = str((await self._commands.decide(view, errand)).args["text"])
            self._settle(errand)
            errand.close(reply, view)
            asker.whispers = errand.whispered
            if not duty.orders and asker is duty.voice.listener:
                duty.voice.whispers = errand.whispered
            self.reply(errand, reply)
            self._asked.popleft()

    async def report(self) -> None:
        """To somebody who is waiting on an order: that it has been taken, if it lasts, and then any news."""
        duty, work, seconds, due, told = self._duty, None, 0, 0, ""
        while True:
            await duty.resident.body.pause(_SECOND)
            if work is not duty.orders.first:
                work, seconds, due, told = duty.orders.first, 0, _REPORT_SECONDS, ""
            seconds += 1
            if work is None or not work.live:
                continue
            if not work.announced and seconds > _LONG_SECONDS and not duty.orders.stopping:
                work.announced = True
                self.reply(work, f"On it: {work.text}")
            elif seconds >= due:
                news = news_of(work, await duty.resident.glance(), duty.resident)
                due = seconds + _LOOK_AGAIN_SECONDS
                if news and news != told and work is duty.orders.first:
                    due, told = seconds + _REPORT_SECONDS, news
                    self.reply(work, f'Still on "{clipped(work.text, 60)}": {news}.')
