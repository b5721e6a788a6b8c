"""A resident's diary: the bare facts since its last entry, and its mind's writing them up."""

import asyncio
import logging
from collections import Counter
from collections.abc import Awaitable, Callable

from colony.errors import NoDecision
from colony.ledger import events
from colony.minds.mind import Diarist, Mind
from colony.minds.view import View
from colony.resident.memory import DiaryEntry, Memory
from node_bridge.bot.senses import DAY, Senses
from primitives.base.outcome import Call, Outcome
from primitives.base.words import clipped, counted, printable

_log = logging.getLogger(__name__)
_LONGEST = 1000


class DayBook:
    def __init__(self) -> None:
        self._deeds: dict[str, Counter[str]] = {}

    def add(self, call: Call, outcome: Outcome, got: str) -> None:
        """`got` is the verb for the items that the call yielded."""
        for effect in outcome.effects:
            verb = {
                "gained": "picked up" if effect.picked_up else got,
                "ate": "ate",
                "gave": f"gave {effect.to}",
            }.get(effect.kind)
            if verb and effect.what:
                self._deeds.setdefault(verb, Counter())[effect.what] += effect.amount
        if outcome.status in ("refused", "failed"):
            self._deeds.setdefault("had", Counter())[f"failed {call.tool[:20]} ({outcome.code})"] += 1

    def close(self) -> str:
        """The facts in a few sentences. The next ones start afresh."""
        deeds, self._deeds = self._deeds, {}
        sentences = [f"I {verb} {counted(dict(things.most_common(6)))}." for verb, things in deeds.items()]
        return " ".join(sentences[:10]) or "I got nothing done."


class DiaryWriter:
    """Entries are written while the resident gets on with other things, unless `hold_for` makes the world wait."""

    def __init__(
        self,
        name: str,
        memory: Memory,
        record: Callable[[events.Event], int],
        hold_for: Callable[[asyncio.Future[None]], Awaitable[None]],
    ) -> None:
        self._name, self._memory, self._record, self._hold_for = name, memory, record, hold_for
        self.day_book = DayBook()
        self._writing: list[asyncio.Task[None]] = []

    def start(self, mind: Mind | None, senses: Senses, view: View | None) -> None:
        facts = " ".join([self.day_book.close(), *self._memory.hearing.close_diary()])
        entry = DiaryEntry(day=senses.time // DAY + 1, text=facts)

        async def reflect() -> None:
            if isinstance(mind, Diarist) and view:
                entry.text = clipped(printable(await mind.reflect(view, facts)), _LONGEST) or facts

        async def write() -> None:
            reflecting = asyncio.create_task(reflect())
            reflecting.add_done_callback(lambda done: done.cancelled() or done.exception())
            try:
                await self._hold_for(reflecting)
                await reflecting
            finally:
                reflecting.cancel()

        def keep(writing: asyncio.Task[None]) -> None:
            self._writing.remove(writing)
            if not writing.cancelled() and not isinstance(error := writing.exception(), NoDecision | None):
                _log.error("%s's mind raised an exception", self._name, exc_info=error)
            author = "facts" if mind is None or entry.text == facts else mind.name
            self._record(events.Diary(tick=senses.tick, actor=self._name, author=author, **dict(entry)))
            self._memory.diary.append(entry)
            self._memory.save()

        self._writing.append(writing := asyncio.create_task(write()))
        writing.add_done_callback(keep)

    async def finished(self) -> None:
        await asyncio.wait(self._writing)

    def put_down(self) -> None:
        """Entries that a mind is still writing become the bare facts."""
        for writing in self._writing:
            writing.cancel()
