"""Asks the residents' bodies every five seconds what they see, and records for the colony what is new in it."""

import asyncio
import contextlib
import functools
import logging
from collections.abc import AsyncIterator, Callable, Iterable

from colony.ledger import events
from colony.resident.colony_state import ColonyState
from colony.resident.recording.dimension import DimensionRecord
from node_bridge.bot.body import Body
from node_bridge.bot.sights import Sights, sights_of
from node_bridge.errors import BridgeError
from node_bridge.types import OVERWORLD

KINDS = frozenset({"tile", "surface", "enclosure"})
_log = logging.getLogger(__name__)
_PERIOD = 100
_LAG_TICKS = 600


class LandRecorder:
    """It remembers by reading the ledger. To go on from an earlier run, `add` its events of the `KINDS`."""

    def __init__(self, state: ColonyState, bodies: Callable[[], Iterable[Body]], *, real_time: bool) -> None:
        self._ledger, self._bodies, self._real_time = state.ledger, bodies, real_time
        self._record_of = functools.cache(functools.partial(DimensionRecord, state))
        self._mapped: str | None = None
        """The map is of one dimension: the first that was seen from above."""
        self._tick = self._round = 0
        self._due = asyncio.Event()
        self._ending = False
        self._timed: events.Whereabouts | None = None

    def add(self, event: events.Event) -> None:
        match event:
            case events.Whereabouts():
                if event.tick // _PERIOD > self._round or event.tick < self._tick - _PERIOD:
                    self._round = event.tick // _PERIOD
                    self._due.set()
                self._tick = event.tick
                if self._real_time:
                    self._time(event)
            case events.BlockChanged() | events.Tile() | events.Surface() | events.Enclosure():
                self._mapped = event.dimension if isinstance(event, events.Tile) else self._mapped
                self._record_of(event.dimension).add(event)

    @contextlib.asynccontextmanager
    async def surveying(self) -> AsyncIterator[None]:
        """From before anybody acts, and once more at the end."""
        self._ledger.readers.append(self.add)
        await self._survey()
        rounds = asyncio.create_task(self._keep_on())
        try:
            yield
            self._ending = True
            self._due.set()
            await rounds
        finally:
            rounds.cancel()

    async def _keep_on(self) -> None:
        while not self._ending:
            await self._due.wait()
            self._due.clear()
            await self._survey()
        await self._survey()

    def _time(self, now: events.Whereabouts) -> None:
        then = self._timed
        if then is None or abs(now.tick - then.tick) >= _LAG_TICKS:
            self._timed = now
            if then and now.tick > then.tick:
                seconds = round(now.wall - then.wall, 2)
                # Not from within the ledger's own call, or its readers would get the two out of order.
                lag = events.Lag(tick=now.tick, ticks=now.tick - then.tick, seconds=seconds)
                asyncio.get_running_loop().call_soon(self._ledger.record, lag)

    async def _survey(self) -> None:
        """A bug in the map must not end the run."""
        try:
            bodies = list(self._bodies())
            answers = await asyncio.gather(*map(_unless_lost, bodies))
            seen: dict[str, dict[Body, Sights]] = {}
            for body, sights in zip(bodies, answers, strict=True):
                if sights:
                    seen.setdefault(sights.dimension, {})[body] = sights
                    if self._mapped is None and any(chunk.columns for chunk in sights.chunks):
                        self._mapped = sights.dimension
            for name, by_body in seen.items():
                await self._record_of(name).record_news(by_body, mapped=name == (self._mapped or OVERWORLD))
        except Exception:
            _log.exception("The land could not be surveyed")


async def _unless_lost(body: Body) -> Sights | None:
    with contextlib.suppress(BridgeError):
        return await sights_of(body)
    return None
