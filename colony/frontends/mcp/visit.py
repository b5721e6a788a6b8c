"""The resident's stay in its world, which begins in the background and goes on between calls."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from typing import TYPE_CHECKING

from colony.errors import BadInput
from colony.frontends.mcp.news import News
from node_bridge.errors import BridgeError, SetupError

if TYPE_CHECKING:
    from colony.resident.bot import Bot

Tell = Callable[[str], None]
Joining = Callable[[Tell], AbstractAsyncContextManager["Bot"]]

_log = logging.getLogger(__name__)
_REFLEX_SECONDS = 0.25
_REST_SECONDS = 5


class Visit:
    """`joining` opens the world and gives the bot. In `real_time` the bot looks after itself between calls."""

    _staying: asyncio.Task[None]

    def __init__(self, joining: Joining, news: News, tell: Tell, *, real_time: bool) -> None:
        self._joining, self._news, self._tell, self._real_time = joining, news, tell, real_time
        self._leaving, self._tried = asyncio.Event(), asyncio.Event()
        self.bot: Bot | None = None
        self.failure: Exception | None = None
        """Of the latest try at joining."""
        self.last_word = ""
        """What a person was last told, such as how far an install has got."""

    def begin(self) -> None:
        self.failure, self.last_word = None, ""
        self._tried.clear()
        self._staying = asyncio.create_task(self._stay())

    async def joined(self) -> "Bot | None":
        """None if it cannot join. It tries again first, since a client is often started before the game."""
        if self.failure and not self._leaving.is_set():
            self.begin()
        await self._tried.wait()
        return self.bot

    async def end(self, *, at_once: bool = False) -> None:
        """Unless `at_once`, a join that is under way is finished first, and so is its install."""
        self._leaving.set()
        if at_once and not self._tried.is_set():
            self._staying.cancel()
        await asyncio.wait([self._staying])

    def _told(self, line: str) -> None:
        self.last_word = line.strip()
        self._tell(line)

    async def _stay(self) -> None:
        try:
            async with self._joining(self._told) as bot:
                self._news.follow(bot)
                self.bot = bot
                self._tried.set()
                watching = asyncio.create_task(self._keep_watch(bot))
                try:
                    await self._leaving.wait()
                finally:
                    bot.stop()
                    watching.cancel()
        except Exception as error:
            if isinstance(error, BadInput | SetupError | BridgeError):
                self._tell(f"Cannot play: {error}")
            else:
                _log.exception("The world could not be opened or closed")
            self.bot, self.failure = None, error
        finally:
            self._tried.set()

    async def _keep_watch(self, bot: "Bot") -> None:
        """Taking a turn also respawns and reconnects."""
        while self._real_time:
            await asyncio.sleep(_REFLEX_SECONDS)
            try:
                await bot.react()
            except BridgeError:
                continue  # The next call reports it.
            except Exception:
                _log.exception("A reflex failed")
                await asyncio.sleep(_REST_SECONDS)
