"""The one way in which a bot logs in."""

import asyncio
import contextlib
from collections.abc import Callable

from colony.errors import BadInput
from colony.servers.kicks import Kick, explain
from node_bridge.bot.body import Body
from node_bridge.bot.events import Event
from node_bridge.bot.session import Auth
from node_bridge.errors import Disconnected
from node_bridge.process.shard import Shard
from node_bridge.types import Address

# Paper lets one login in per address every 4 s, and a refused try restarts the wait. An owner may have set more.
THROTTLE_PAUSES = (4.5, 10.5, 21.0)


class Refused(Disconnected, BadInput):
    """A login failed. Left uncaught, it ends the command with its message."""

    def __init__(self, name: str, address: Address, kick: Kick) -> None:
        super().__init__(f"{name} could not join {address}. {kick}")
        self.kick = kick


class Login:
    """Bots on one server share a gate. Nobody waits until the server has turned a login away for coming too soon."""

    def __init__(self, address: Address, version: str, tell: Callable[[str], None] = lambda _: None) -> None:
        self.address, self.version, self._tell = address, version, tell
        self._pause = 0.0
        self._last_try = float("-inf")
        self._turn = asyncio.Lock()

    async def join(
        self, shard: Shard, name: str, auth: Auth = "offline", listener: Callable[[Event], None] = lambda _: None
    ) -> Body:
        """`listener` hears the news of the login."""
        loop = asyncio.get_running_loop()
        while True:
            pause = self._pause
            async with self._turn if pause else contextlib.nullcontext():
                if pause:
                    pause = self._pause
                    await asyncio.sleep(self._last_try + pause - loop.time())
                try:
                    return await Body.join(shard, name, self.address, self.version, auth, listener)
                except Disconnected as refused:
                    kick = explain(refused)
                    if kick.kind != "throttled" or not self._slow_down(pause):
                        raise Refused(name, self.address, kick) from None
                finally:
                    self._last_try = loop.time()

    def _slow_down(self, too_short: float) -> bool:
        longer = next((pause for pause in THROTTLE_PAUSES if pause > too_short), None)
        if longer and longer > self._pause:
            self._pause = longer
            self._tell(f"{self.address} throttles logins, so they will be {longer:g} s apart.")
        return longer is not None
