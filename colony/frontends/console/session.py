"""The residents at a console, whoever types."""

import contextlib
import functools
import signal
from asyncio import get_running_loop
from collections.abc import Callable, Iterator, Sequence

from colony.drills.stage import Stage
from colony.errors import BadInput
from colony.ledger.events import Acted
from colony.resident.bot import Bot
from node_bridge.bot.events import Event
from node_bridge.errors import Disconnected
from primitives.base.outcome import Call, LogLine
from primitives.base.words import listed, quoted

# What passes many times a second whether or not anything happens.
_CHATTER = (
    *("out:position", "flying", "look", "tick_end", "keep_alive", "update_time", "chunk", "light"),
    *("entity_move", "entity_head", "entity_velocity", "entity_position", "entity_teleport", "sound"),
    *("bundle", "client_command", "statistics"),
)


class ConsoleSession:
    """Use within `listening()`. Nothing is done unasked: reflexes do not run by themselves."""

    def __init__(self, bots: dict[str, Bot], name: str, stage: Stage | None) -> None:
        self._bots, self.stage = bots, stage
        # They last, since a bot at the console does not log in again.
        self.residents = {each: bot.resident for each, bot in bots.items()}
        self.resident = self.residents[name]
        self.on_step: Callable[[str, LogLine], None] = lambda name, line: None
        self.on_news: Callable[[str, Event], None] = lambda name, event: None
        self.on_idle_interrupt: Callable[[], None] = lambda: None
        self._filter: tuple[list[str], list[str]] = [], []
        self._running = 0

    @contextlib.contextmanager
    def listening(self) -> Iterator[None]:
        """Within this, Ctrl-C ends the running calls and not the program."""
        loop = get_running_loop()
        with contextlib.ExitStack() as stack:
            for name, resident in self.residents.items():
                resident.on_step = functools.partial(self._step, name)
                stack.enter_context(resident.body.listening(functools.partial(self._news, name)))
            before = signal.signal(signal.SIGINT, lambda *_: loop.call_soon_threadsafe(self._interrupt))
            stack.callback(signal.signal, signal.SIGINT, before)
            yield

    def _step(self, name: str, line: LogLine) -> None:
        self.on_step(name, line)

    def _news(self, name: str, event: Event) -> None:
        self.on_news(name, event)

    def _interrupt(self) -> None:
        if not self._running:
            self.on_idle_interrupt()
        for resident in self.residents.values():
            resident.halt()

    async def act(self, call: Call, who: str | None = None) -> Acted:
        self._running += 1
        try:
            return await self._bots[who or self.resident.name].carry_out(call, "console")
        finally:
            self._running -= 1

    def next_recorded(self) -> tuple[Call, str | None] | None:
        """In a replay, the call that the run made next, and who made it."""
        return None

    async def become(self, name: str) -> None:
        """The trace goes along."""
        resident = next((each for each in self.residents.values() if each.name.lower() == name.lower()), None)
        if resident is None:
            raise BadInput(f"There is no resident {quoted(name)}, only {listed(self.residents)}.")
        if resident is not self.resident:
            left, self.resident = self.resident, resident
            with contextlib.suppress(Disconnected):
                await left.body.trace([])
            await resident.body.trace(*self._filter)

    async def trace(self, words: Sequence[str]) -> str:
        """Sets the filter, and says it. A word is part of a packet's name; `-word` leaves those out."""
        only = [word for word in words if not word.startswith("-") and word not in ("on", "off", "all")]
        without = [word[1:] for word in words if word.startswith("-") and word[1:]]
        quiet = not only and "all" not in words
        self._filter = ([], []) if "off" in words else (only or [""], [*without, *(_CHATTER if quiet else ())])
        await self.resident.body.trace(*self._filter)
        if "off" in words:
            return "The trace is off."
        which = f"packets with {listed(map(quoted, only), 'or')} in their names" if only else "all packets"
        but = [*map(quoted, without), *(["movement, chunks and timekeeping"] if quiet else [])]
        return f"Tracing {which}{f', but for {listed(but)}' if but else ''}."
