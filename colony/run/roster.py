"""Everybody who has lived in a run, with their minds and memories, and the bots of the living."""

import asyncio
import contextlib
import functools
import inspect
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace

from colony.errors import BadInput
from colony.ledger import events
from colony.minds.mind import Mind
from colony.resident.bot import Bot
from colony.resident.hosting import Hosting
from colony.resident.memory import Memory
from colony.resident.mind_costs import MindCosts
from colony.run.births import Welcome
from colony.run.settings import ResidentSpec, Settings
from node_bridge.bot.body import Body
from primitives.base.words import quoted
from primitives.shared.own_knowledge import OwnKnowledge


def mind_like(parent: ResidentSpec, *, shared: bool = False) -> Mind:
    """A child's. It is a new one wherever that can be made without losing how the parent's was set up.

    A mind that is `shared` by several founders is meant to know of all its residents.
    """
    mind = parent.mind
    try:
        if callable(offspring := getattr(mind, "offspring", None)):
            made: Mind = offspring()
        elif parent.new_mind:
            made = parent.new_mind()
        elif shared or inspect.signature(type(mind)).parameters:
            return mind
        else:
            made = type(mind)()
        if getattr(made, "name", None) != mind.name:
            object.__setattr__(made, "name", mind.name)  # It may be frozen.
    except Exception as error:
        raise BadInput(f"No mind like {parent.name}'s could be made: {quoted(repr(error), 300)}.") from None
    return made


class Roster:
    """`hosting_of` and `stack`, with which the bots leave, must be set before anybody joins."""

    hosting_of: Callable[[str], Hosting]
    stack: contextlib.AsyncExitStack

    def __init__(
        self, settings: Settings, memories: dict[str, Memory], costs: MindCosts, tell: Callable[[str], None]
    ) -> None:
        self._settings, self.memories, self._costs, self._tell = settings, memories, costs, tell
        self.specs = {part.name: part for part in settings.parts}
        """The dead too, since a child that is brought back takes its mind from theirs."""
        self.on_birth: Callable[[Body], Awaitable[None]] = lambda _: asyncio.sleep(0)
        self._bots: dict[str, Bot] = {}
        self._lives: list[asyncio.Task[None]] = []
        self._crashed: Callable[[], None] = lambda: None
        self._stopped = self._in_haste = False

    def stop(self, *, in_haste: bool) -> None:
        """In haste, no mind is waited for over a diary."""
        self._stopped, self._in_haste = True, in_haste
        for bot in self._bots.values():
            bot.stop()
            if in_haste:
                bot.resident.diary_writer.put_down()

    @property
    def bots(self) -> list[Bot]:
        return list(self._bots.values())

    def bodies(self) -> list[Body]:
        return [bot.resident.body for bot in self._bots.values() if bot.alive and bot.online]

    def body_of(self, name: str) -> Body:
        return self._bots[name].resident.body

    def recall(self, born: events.Born) -> None:
        """Of a child from before the save."""
        name = born.actor or ""
        self.specs[name] = self._child(name, born.takes_after or born.parents[0])

    def _child(self, name: str, takes_after: str) -> ResidentSpec:
        """It keeps to its parent's tools, since those are what their mind was made for."""
        parent, state = self.specs[takes_after], self.hosting_of(takes_after).state
        if takes_after in state.roles:
            state.roles[name] = replace(state.common_role, tools=state.roles[takes_after].tools)
        shared = sum(part.mind is parent.mind for part in self._settings.parts) > 1
        return replace(parent, name=name, mind=mind_like(parent, shared=shared), persona="", kit={})

    def expect(self, name: str, takes_after: str) -> Welcome:
        # Not the file's memory: that is of a namesake in an earlier run, or of a birth that a resume undid.
        memory = self._open_memory(name, Memory(knowledge=OwnKnowledge()))
        return functools.partial(self._welcome, self._child(name, takes_after), memory)

    async def _welcome(self, spec: ResidentSpec, memory: Memory, body: Body) -> None:
        self.specs[spec.name], self.memories[spec.name] = spec, memory
        await (bot := self._bot(spec.name)).adopt(body)
        self._enrol(bot)
        self._lives.append(asyncio.create_task(self._live_one(bot)))
        await self.on_birth(body)

    async def admit(self, name: str) -> Bot:
        self.memories[name] = self._open_memory(name, self.memories.get(name))
        await (bot := self._bot(name)).join()
        self._enrol(bot)
        return bot

    def _open_memory(self, name: str, saved: Memory | None) -> Memory:
        folder, place = self._settings.target.memories(self._settings.folder)
        return Memory.open(folder, place, name, self._tell, saved)

    def _bot(self, name: str) -> Bot:
        number, persona = list(self.specs).index(name), self.specs[name].persona
        return Bot(self.hosting_of(name), name, number, self.memories[name], persona=persona, respawns=False)

    def _enrol(self, bot: Bot) -> None:
        self.stack.push_async_callback(bot.leave)
        self._bots[bot.name] = bot
        if self._stopped:
            bot.stop()

    async def live(self, births: Sequence[asyncio.Task[None]], crashed: Callable[[], None]) -> None:
        """Until everybody is stopped, dead or gone, and no child is on its way. Only then is a failure raised."""
        self._crashed = crashed
        self._lives += [asyncio.create_task(self._live_one(bot)) for bot in self._bots.values()]
        while going_on := [task for task in (*self._lives, *births) if not task.done()]:
            await asyncio.gather(*going_on, return_exceptions=True)
        for life in self._lives:
            life.result()

    async def _live_one(self, bot: Bot) -> None:
        mind = self._costs.metered(self.specs[bot.name].mind)
        try:
            try:
                await bot.play(lambda resident: resident.live(mind))
            finally:
                if not bot.alive:
                    # A player on the death screen keeps the night from being slept away.
                    await bot.resident.body.leave()
                await bot.resident.write_diary(mind if bot.alive and not self._in_haste else None)
        except BaseException:
            self._crashed()
            raise
