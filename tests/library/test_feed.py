"""The events that wait for a program which may never read them."""

import asyncio
import tracemalloc

from colony.ledger.events import Acted
from colony.ledger.file import Ledger
from colony.resident.feed import EventFeed
from primitives.base.outcome import Outcome, call


def acted(argument):
    outcome = Outcome(
        status="done", code=None, fault=None, message="Waited.", next_step=None, effects=(), log=(), ticks=20
    )
    return Acted(tick=1, actor="Ada", call=call("wait", seconds=argument), outcome=outcome, contradictions=[])


def test_unread_events_take_little_memory_and_come_back_whole():
    ledger = Ledger()
    feed = EventFeed(ledger, stepped=False)
    feed.begin("Ada")
    tracemalloc.start()
    for seconds in range(200):
        ledger.record(acted(seconds))
    size = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    ledger.record(plain := acted((1, 2)))
    ledger.record(odd := acted(lambda: 1))
    feed.end("Ada")

    async def read():
        return [event async for event in feed.read("Ada")]

    assert size < 200 * 1200
    assert asyncio.run(read())[200:] == [plain, odd]
