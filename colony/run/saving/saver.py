"""Saves a run every game minute and after each death, with the world and the colony at the same moment."""

import asyncio
import itertools
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from pathlib import Path

from colony.ledger import events
from colony.llm.spending import Spending
from colony.resident.colony_state import ColonyState
from colony.resident.memory import Memory
from colony.run.saving.save import Save, TeamSave, digest, discard_save, save_folder
from colony.run.settings import Settings
from node_bridge.errors import BridgeError, ShardLost
from node_bridge.process.held_files import delete
from node_bridge.server.world import World

_EVERY_TICKS = 1200
_TRIES = 5


@dataclass
class Saver:
    """`memories` are everybody's, the dead too. `cpu_seconds` gives what the whole run has used."""

    settings: Settings
    world: World | None
    """None for a vanilla server that was started for the run."""
    state: ColonyState
    memories: dict[str, Memory]
    spending: Spending
    first_time: int
    cpu_seconds: Callable[[], Awaitable[float]]
    tell: Callable[[str], None]
    teams: dict[str, ColonyState] = field(default_factory=dict)
    _due: asyncio.Event = field(default_factory=asyncio.Event)
    _wanted: bool = False
    """A save waits while a gift is in the air or not booked: a resume would keep the goods and lose the delivery."""
    _last_tick: int = 0
    _last_time: int = 0
    _trouble_told: bool = False

    async def during(self, living: Callable[[], Awaitable[None]]) -> None:
        """Saves before, while and, unless it raises, after `living` runs."""
        if self.world is None:
            await self._once_after(living)
            return
        await self._save()
        self.state.ledger.readers.append(self._notice)
        life = asyncio.ensure_future(living())
        life.add_done_callback(lambda _: self._due.set())
        try:
            while await self._due.wait() and not life.done():
                self._due.clear()
                await self._save()
        finally:
            life.cancel()
            await asyncio.gather(life, return_exceptions=True)
        life.result()
        await self._save()

    async def _once_after(self, living: Callable[[], Awaitable[None]]) -> None:
        """Vanilla's world cannot go back to a save of ours, so one is good only until the world next moves."""
        discard_save(self.settings.folder)
        self.state.ledger.readers.append(self._read_clock)
        await living()
        await self._save()

    @property
    def _unbooked(self) -> bool:
        return any(state.board.unbooked for state in (self.state, *self.teams.values()))

    def _read_clock(self, event: events.Event) -> None:
        self._last_tick = max(self._last_tick, event.tick)
        if isinstance(event, events.Whereabouts):
            self._last_time = event.time

    def _notice(self, event: events.Event) -> None:
        if isinstance(event, events.Death) or event.tick >= self._last_tick + _EVERY_TICKS:
            self._last_tick, self._wanted = event.tick, True
        if self._wanted and not self._unbooked:
            self._wanted = False
            self._due.set()

    async def _save(self) -> None:
        """A run that cannot be saved goes on, and says so once each time that this begins."""
        trouble = "the world and the colony disagree about who has died."
        try:
            for _ in range(_TRIES):
                async with self.state.intervening:
                    saved = await self._try()
                if saved:
                    if self._trouble_told:
                        self.tell("The run is being saved again.")
                    self._trouble_told = False
                    return
                await asyncio.sleep(0.1)
        except ShardLost:
            raise
        except (OSError, BridgeError) as error:
            trouble = getattr(error, "strerror", None) or str(error)
        if not self._trouble_told:
            self.tell(f"The run goes on, but could not be saved: {trouble}")
        self._trouble_told = True

    async def _try(self) -> bool:
        """False if it should be tried again at once."""
        state, folder = self.state, save_folder(self.settings.folder)
        folder.mkdir(exist_ok=True)
        names = (folder / f"world-{number}.json.gz" for number in itertools.count(state.ledger.count))
        path = next(name for name in names if not name.exists())
        cpu_seconds = await self.cpu_seconds()
        if self.world is None:
            self._write(self._last_tick, max(self._last_time, self.first_time), cpu_seconds)
            return True
        moment = await self.world.save(path)
        if self._unbooked:
            delete(path)
            self._wanted = True
            return True
        # Nothing below waits, so no resident moves on. In real time, though, news of a death may be on its way.
        if moment.dead & self.memories.keys() != state.deaths.keys():
            delete(path)
            return False
        self._last_tick = moment.tick
        try:
            self._write(moment.tick, moment.time, cpu_seconds, path)
        except OSError:
            delete(path)
            raise
        return True

    def _write(self, tick: int, time: int, cpu_seconds: float, world: Path | None = None) -> None:
        state = self.state
        state.ledger.sync()
        founders = [events.Member(name=each.username, team=each.team) for each in self.settings.scenario.residents]
        Save(
            scenario=self.settings.scenario,
            seq=state.ledger.count - 1,
            tick=tick,
            time=time,
            first_time=self.first_time,
            cpu_seconds=cpu_seconds,
            world_file=world.name if world else None,
            world_sha256=digest(world) if world else None,
            roster=founders + (state.families.kinship.born_members(state.teams) if state.families else []),
            memories=self.memories,
            sites=state.sites,
            board=state.board,
            teams={team: TeamSave(sites=own.sites, board=own.board) for team, own in self.teams.items()},
            deaths=state.deaths,
            spending=self.spending,
        ).write(self.settings.folder)
