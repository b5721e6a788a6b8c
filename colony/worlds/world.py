"""A world from its start to its summary, and the bots that join it."""

import asyncio
import contextlib
import tempfile
from collections.abc import AsyncIterator, Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

from colony.analysis.summary import Tally
from colony.drills.runner import staged
from colony.drills.stage import Stage
from colony.errors import BadInput
from colony.ledger import events
from colony.ledger.file import Ledger, new_ledger
from colony.resident.bot import Bot
from colony.resident.colony_state import ColonyState
from colony.resident.hosting import Hosting
from colony.resident.memory import Memory
from colony.resident.recording.land import LandRecorder
from colony.resident.recording.manifest import conclude
from colony.servers.layout import Layout
from colony.servers.login import Login
from colony.servers.save_report import reporting_losses
from colony.servers.target import default_folder
from colony.worlds.founders import LateManifest
from colony.worlds.options import WorldOptions, check_choice, check_name
from node_bridge.bot.body import Body
from node_bridge.bot.session import Auth
from node_bridge.errors import ShardLost
from node_bridge.process.link import start_bridge
from recipes import load_book


class OpenWorld:
    """The embedded world or somebody's server. Its bots share claims, sites, a job board and one ledger."""

    def __init__(self, options: WorldOptions, hosting: Hosting, bots: dict[str, Bot], stage: Stage | None) -> None:
        self._options, self.hosting, self.stage = options, hosting, stage
        self._bots = list(bots.values())
        self._unclaimed = dict(bots)
        self._joining: set[str] = set()
        self._closed = False
        self.ending: tuple[str, str | None] | None = None
        """Why it ended, and any detail, for the ledger."""
        self.summary: dict[str, Any] | None = None
        """Once it has closed, if it kept a ledger."""

    @property
    def address(self) -> str:
        """HOST:PORT, which a Minecraft client can join too."""
        return str(self.hosting.login.address)

    @property
    def bots(self) -> dict[str, Bot]:
        """Those that have joined and not left, by name."""
        return {bot.name: bot for bot in self._bots if bot.joined and not bot.stopped}

    async def join(self, name: str, *, auth: Auth = "offline") -> Bot:
        """A new bot, or the scene's resident of that name. It leaves when the world closes, if not before."""
        check_name("`name`", name)
        check_choice("auth", auth, "offline", "microsoft")
        if auth == "microsoft" and self.hosting.state.world:
            raise BadInput('auth="microsoft" goes with `server`. The embedded world checks no accounts.')
        if self._closed:
            raise BadInput("This world has closed. Join it inside its `async with`.")
        if bot := self._unclaimed.pop(name, None):
            bot.keep_events()
            return bot
        if name.lower() in self._joining | {other.lower() for other in self.bots}:
            raise BadInput(f"{name} has joined this world already. Choose another name.")
        bot = self.add(name, auth=auth)
        bot.keep_events()
        self._joining.add(name.lower())
        try:
            await bot.join()
        finally:
            self._joining.discard(name.lower())
        return bot

    def add(
        self, name: str, memory: Memory | None = None, *, auth: Auth = "offline", leaving: asyncio.Event | None = None
    ) -> Bot:
        """A bot that has yet to `join`. It remembers a server from one visit to the next."""
        options, hosting = self._options, self.hosting
        if memory is None and options.target.server:
            memory = Memory.open(default_folder(), options.target.key, name, hosting.tell)
        conduct: dict[str, Any] = {"reconnects": options.reconnects, "respawns": options.respawns}
        self._bots.append(bot := Bot(hosting, name, len(self._bots), memory, auth=auth, leaving=leaving, **conduct))
        return bot

    async def command(self, text: str) -> str:
        """Runs a command of the embedded server, such as `give Ada oak_log 4`, and gives its answer.

        The ledger records it as an intervention.
        """
        state = self.hosting.state
        if state.world is None:
            raise BadInput("Only the embedded world takes commands from here. Use that server's console or RCON.")
        if not isinstance(text, str):
            raise BadInput(f"A command is text, not {text!r:.60}.")
        answer = await state.world.command(text.removeprefix("/"))
        tick = max((body.senses.tick for body in self._bodies()), default=0)
        state.ledger.record(events.Intervention(tick=tick, command=text))
        return answer

    def _bodies(self) -> list[Body]:
        return [bot.resident.body for bot in self._bots if bot.online and bot.alive]

    @contextlib.asynccontextmanager
    async def _inhabited(self) -> AsyncIterator[None]:
        async with contextlib.AsyncExitStack() as stack:
            stack.push_async_callback(lambda: asyncio.gather(*(bot.leave() for bot in self._bots)))
            if self._options.folder:
                land = LandRecorder(self.hosting.state, self._bodies, real_time=not self._options.speed.stepped)
                await stack.enter_async_context(land.surveying())
            self.hosting.feed.ignore_present_tasks()
            try:
                yield
            finally:
                self._closed = True
                await asyncio.gather(*(bot.settle() for bot in self._bots))


@contextlib.asynccontextmanager
async def opened(
    options: WorldOptions,
    tell: Callable[[str], None],
    opening: events.Manifest | None = None,
    readers: Iterable[Callable[[events.Event], None]] = (),
) -> AsyncIterator[OpenWorld]:
    """`opening` is the ledger's first event, and `readers` are shown each. An empty roster is filled in later."""
    runtime = await start_bridge(tell)
    tally, world, ending = Tally(), None, ("completed", "")
    with _ledger(options.folder, tell) as (folder, ledger):
        late = LateManifest(ledger, opening, tally.add) if options.folder and opening and not opening.roster else None
        ledger.readers += [tally.add, *readers] if options.folder and not late else readers
        if opening:
            ledger.record(opening)
        try:
            async with contextlib.AsyncExitStack() as stack:
                # Node processes end last, even those begun later, so that a bot can tidy up and log out.
                processes = await stack.enter_async_context(contextlib.AsyncExitStack())
                world = await _start(stack, Layout(processes, runtime, folder, options.speed), options, ledger, tell)
                await stack.enter_async_context(world._inhabited())
                yield world
        except BaseException as error:
            detail = str(error) if isinstance(error, ShardLost) else ""
            ending = "crashed" if isinstance(error, Exception) else "interrupted", detail
            raise
        finally:
            if late:
                late.close()
            # A world that nobody joined leaves no ledger to keep the next try out of its folder.
            if options.folder and world and tally.residents:
                world.summary = conclude(folder, ledger, tally, *(world.ending or (ending[0], ending[1] or None)))


@contextlib.contextmanager
def _ledger(folder: Path | None, tell: Callable[[str], None]) -> Iterator[tuple[Path, Ledger]]:
    if folder:
        with new_ledger(folder, tell) as ledger:
            yield folder, ledger
    else:
        with tempfile.TemporaryDirectory(prefix="colony-", ignore_cleanup_errors=True) as logs:
            yield Path(logs), Ledger()


async def _start(
    stack: contextlib.AsyncExitStack, layout: Layout, options: WorldOptions, ledger: Ledger, tell: Callable[[str], None]
) -> OpenWorld:
    target = options.target
    if options.scene:
        staging = staged(
            layout, options.scene, target.seed, target.version, options.tools, ledger, tell, options.reconnects
        )
        bots, stage = await stack.enter_async_context(staging)
        return OpenWorld(options, next(iter(bots.values())).hosting, bots, stage)
    address, world = await target.open(layout, options.folder)
    if world:
        stack.push_async_callback(world.stop)  # Which writes the rest of its journal.
    await stack.enter_async_context(reporting_losses(world, tell, ledger))
    book = load_book(target.version)
    state = ColonyState(book, ledger, world, thinking=options.thinking, careful=options.guest, tools=options.tools)
    return OpenWorld(options, Hosting(layout, Login(address, target.version, tell), state, tell), {}, None)
