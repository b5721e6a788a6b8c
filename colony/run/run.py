"""A colony from first login to summary."""

import asyncio
import contextlib
import functools
import time
from collections.abc import Callable, Iterable
from typing import Any

from colony.analysis import provenance
from colony.analysis.summary import Tally
from colony.errors import BadInput
from colony.ledger import events
from colony.ledger.file import SUMMARY, Ledger, continued_ledger, new_ledger, read_ledger
from colony.llm.budget import Budget
from colony.llm.gateway import Gateway
from colony.llm.secrets import redact
from colony.llm.silence import Silence
from colony.llm.spending import NAME as SPENDING
from colony.llm.spending import Spending
from colony.resident import families
from colony.resident.colony_state import ColonyState
from colony.resident.hosting import Hosting
from colony.resident.mind_costs import MindCosts, reports_usage
from colony.resident.recording import land
from colony.resident.recording.manifest import conclude, manifest
from colony.run import arrange
from colony.run.aid import OutsideAid
from colony.run.aim import aim_of
from colony.run.director import Director
from colony.run.generations import Generations, life_rules, why_no_births
from colony.run.interventions import Interventions
from colony.run.judge import is_met
from colony.run.roster import Roster
from colony.run.saving.resuming import Past
from colony.run.saving.saver import Saver
from colony.run.saving.start import keep_start
from colony.run.settings import Settings
from colony.run.teams import Teams
from colony.scenario.asking import prompt_hash
from colony.servers.layout import Layout
from colony.servers.login import Login
from colony.servers.save_report import reporting_losses
from node_bridge.bot.senses import DAY
from node_bridge.errors import ShardLost
from node_bridge.process.runtime import Runtime
from primitives.steps.naming import place_name
from recipes import load_book

_RECALLED = provenance.KINDS | land.KINDS | families.KINDS


class Run:
    """With a `past`, it goes on from that save. `readers` are shown each event as it is recorded."""

    hosting: Hosting
    teams: Teams
    _generations: Generations
    _opened_at: int
    _land_recorder: land.LandRecorder

    def __init__(
        self,
        settings: Settings,
        runtime: Runtime,
        tell: Callable[[str], None],
        gateway: Gateway | None = None,
        past: Past | None = None,
        readers: Iterable[Callable[[events.Event], None]] = (),
    ) -> None:
        self._readers = readers
        self.ledger: Ledger | None = None
        """While it plays."""
        self.settings, self._runtime, self._tell, self._gateway, self._past = settings, runtime, tell, gateway, past
        self.tally = past.tally if past else Tally()
        own = {each.username for each in settings.scenario.residents if settings.scenario.mind_of(each)}
        deciders = {part.name: part.mind.name for part in settings.parts if part.name in own}
        self.silence = Silence(deciders | {part.name: part.endpoint.model for part in settings.parts if part.endpoint})
        self._first_time = past.save.first_time if past else None
        self._cpu_offset = (past.save.cpu_seconds if past else 0) - time.process_time()
        self._ending: tuple[str, str | None] | None = None
        self._in_haste = False
        self._budget = gateway.budget if gateway else Budget(settings.scenario.budget, self._record)
        self._memories = dict(past.save.memories) if past else {}
        self._roster = Roster(settings, self._memories, MindCosts(self._budget, self._record), tell)

    def end(self, why: str, detail: str | None = None) -> None:
        """Residents finish settling what they were doing, and `play` returns."""
        self._ending = self._ending or (why, detail)
        if why not in ("completed", "goal_met") and not self._in_haste:
            self._in_haste = True
            if self.ledger and self.ledger.count > 1:
                self._record(events.CutShort(tick=self.tally.tick, why=why))
        if self._in_haste and self._gateway:
            self._gateway.stop()
        self._roster.stop(in_haste=self._in_haste)

    async def play(self) -> dict[str, Any]:
        """Gives the summary, which is also left in the run's folder."""
        settings, folder = self.settings, self.settings.folder
        book = continued_ledger(folder, self.tally.wall, self._tell) if self._past else new_ledger(folder, self._tell)
        with book as ledger:
            ledger.readers += [self.tally.add, self._watch_the_sun, lambda _: self._watch_the_disk(ledger)]
            ledger.readers += [self._warn_of_unreadable, self._watch_the_goal, self.silence.add, *self._readers]
            self.ledger = ledger
            self._opened_at = ledger.record(self._opening())
            (folder / SUMMARY).unlink(missing_ok=True)
            cpu = None
            try:
                async with contextlib.AsyncExitStack() as stack:
                    layout = Layout(stack, self._runtime, folder, settings.speed)
                    await self._inhabit(stack, layout, ledger)
                    cpu = await self._cpu_seconds(layout)
            except ShardLost as lost:
                self._ending = ("crashed", str(lost))
            finally:
                self.ledger = None
                if self._gateway:
                    self._gateway.stop()
            why, detail = self._ending or ("disconnected" if self.tally.living else "all_dead", None)
            return conclude(folder, ledger, self.tally, why, detail, cpu)

    def _opening(self) -> events.Manifest | events.Resumed:
        settings, scenario, past = self.settings, self.settings.scenario, self._past
        endpoints = {part.name: part.endpoint for part in settings.parts if part.endpoint}
        team_goals = {team.name: team.goal.says for team in scenario.teams if team.goal}
        opening = manifest(
            settings.target,
            settings.speed,
            {part.name: part.mind.name for part in settings.parts},
            {each.username: each.team for each in scenario.residents},
            days=scenario.days,
            scenario=scenario.name,
            goal=scenario.goal.says if scenario.goal else " ".join(map(": ".join, team_goals.items())) or None,
            team_goals=team_goals,
            difficulty=scenario.world.difficulty,
            aid=scenario.offered_aid and scenario.offered_aid.reserve,
            think_ticks=settings.thinking.ticks,
            tools=sorted(settings.thinking.tools or settings.tools.offered(births=not why_no_births(scenario))),
            life=life_rules(scenario),
            models={name: endpoint.model for name, endpoint in endpoints.items()},
            prices={each.model: each.rates.model_dump(exclude_none=True) for each in endpoints.values() if each.rates},
            reasoning={part.name: part.reasoning for part in settings.parts if part.reasoning},
            temperatures={name: each.temperature for name, each in endpoints.items() if each.temperature is not None},
            prompts={name: prompt_hash(each.prompt) for name, each in endpoints.items() if each.prompt},
            prompt_texts={prompt_hash(each.prompt): redact(each.prompt) for each in endpoints.values() if each.prompt},
        )
        if past is None:
            return opening
        return events.Resumed(
            tick=past.save.tick, saved_seq=past.save.seq, undone_cost_usd=past.undone_cost_usd, manifest=opening
        )

    async def _inhabit(self, stack: contextlib.AsyncExitStack, layout: Layout, ledger: Ledger) -> None:
        settings, save = self.settings, self._past.save if self._past else None
        saved_world = save.world_in(settings.folder) if save else None
        address, world = await settings.target.open(layout, settings.folder, saved_world)
        await stack.enter_async_context(reporting_losses(world, self._tell, ledger))
        login = Login(address, settings.target.version, self._tell)
        scenario, book = settings.scenario, load_book(login.version)
        state = ColonyState(book, ledger, world, scenario.reflexes, settings.thinking, scenario.guests, scenario.pvp)
        state.tools = settings.tools
        hosting = self.hosting = Hosting(layout, login, state, self._tell)
        console = self._open_console(stack, state)
        generations = self._generations = Generations(settings, hosting, console, self.tally, self._roster)
        stack.push_async_callback(generations.births.close)
        self.teams = Teams(hosting, scenario, self.tally.plot)
        self._roster.stack, self._roster.hosting_of = stack, self.teams.hosting_of
        if world:
            # Or its residents would go on knocking at a world that is gone.
            world.shard.lost.add_done_callback(self._world_lost)
            stack.callback(world.shard.lost.remove_done_callback, self._world_lost)
        self._land_recorder = land.LandRecorder(state, self._roster.bodies, real_time=not settings.speed.stepped)
        if save:
            for event in read_ledger(settings.folder, lambda line: line.kind in _RECALLED):
                state.provenance.add(event)
                self._land_recorder.add(event)
                generations.recall(event)
            state.sites, state.board = save.sites, save.board
            state.deaths |= save.deaths
            for team, own in self.teams.states.items():
                own.sites, own.board = save.teams[team].sites, save.teams[team].board
            await generations.bring_back()
        else:
            await self._found(stack, hosting, console)
        spending = self._open_accounts(ledger)
        if self._ending or self._first_time is None:
            return
        if world and settings.speed.stepped:
            keep_start(settings, self._opened_at, save, self._tell)
        for each in self.teams.states_of(None):
            each.aim = functools.partial(aim_of, settings.scenario, self.tally, self._first_time, each.role)
        await generations.begin(self._first_time)
        director = Director(console, settings.scenario, state, self.tally, self._first_time)
        if world is None and not settings.target.home:
            await self._live(director)
            return
        saver = Saver(
            settings,
            world,
            state,
            self._memories,
            spending,
            self._first_time,
            lambda: self._cpu_seconds(layout),
            self._tell,
            teams=self.teams.states,
        )
        await saver.during(lambda: self._live(director))

    def _open_accounts(self, ledger: Ledger) -> Spending:
        """Only once residents have joined, since a run that never started leaves nothing in its folder."""
        earlier = self._past.spending if self._past else Spending()
        if self._gateway:
            self._gateway.record_with(self._record, self.tally.tick)
            self._gateway.transcript.keep_in(self.settings.folder, lambda: ledger.count)
        elif not any(reports_usage(part.mind) for part in self.settings.parts):
            return earlier
        self._budget.keep_in(self.settings.folder / SPENDING, None if self._gateway else earlier)
        return self._budget.spending

    def _record(self, event: events.Event) -> None:
        """For what comes by the wall clock, such as a bill. Readers that act in the game are not woken by it."""
        if self.ledger:
            self.ledger.record_aside(event)
            for reader in (self.tally.add, *self._readers):
                reader(event)

    def _world_lost(self, lost: asyncio.Future[str]) -> None:
        self.end("crashed", lost.result())

    def _open_console(self, stack: contextlib.AsyncExitStack, state: ColonyState) -> Interventions:
        """Also tells the colony what the scenario has in store."""
        scenario, server = self.settings.scenario, state.world or self.settings.rcon
        console = Interventions(server, f"Scenario {scenario.name or ''}".strip(), state.ledger, self.tally)
        stack.push_async_callback(console.close)
        if aid := scenario.offered_aid:
            seed = self.settings.target.seed
            state.aid = OutsideAid(aid, seed, console, state.ledger, self.tally, state.intervening)
        return console

    async def _found(self, stack: contextlib.AsyncExitStack, hosting: Hosting, console: Interventions) -> None:
        scenario, bodies = self.settings.scenario, {}
        founders = {each.username: each for each in scenario.residents}
        if self.settings.target.server and not self.settings.target.home:
            await stack.enter_async_context(arrange.settings_put_back(console, scenario, hosting.state, self._tell))
        await arrange.lay_out(console, scenario, self.teams)
        await self._refuse_if_met(console)
        for part in self.settings.parts:
            if self._ending:
                return
            body = bodies[part.name] = (await self._roster.admit(part.name)).resident.body
            for places in (scenario.places, *(each.places for each in scenario.private_to(founders[part.name]))):
                self._memories[part.name].places |= {place_name(name): cell for name, cell in places.items()}
            await arrange.equip(console, body, part.kit)
            if self._first_time is None:
                self._first_time = body.senses.time - body.senses.time % 100
        await arrange.take_places(console, scenario, self.teams, bodies)
        await self._refuse_if_met(console)

    async def _refuse_if_met(self, console: Interventions) -> None:
        for team in self.settings.scenario.goals:
            if await is_met(console, self.settings.scenario, team, self.tally, 0):
                whose = f"The goal of {team}" if team else "The scenario's goal"
                raise BadInput(f"{whose} is met before anybody has done anything. Check its blocks, and the kits.")

    async def _live(self, director: Director) -> None:
        async with self._land_recorder.surveying(), director.directing(self._tell), self._generations.passing():
            await self._roster.live(self._generations.births.under_way, lambda: self.end("crashed"))

    async def _cpu_seconds(self, layout: Layout) -> float:
        return round(await layout.cpu_seconds() + time.process_time() + self._cpu_offset, 1)

    def _watch_the_disk(self, ledger: Ledger) -> None:
        if ledger.overflowed and not self._ending:
            self.end("disk_full", "Make room, and go on from the last save with --resume.")

    def _warn_of_unreadable(self, event: events.Event) -> None:
        if isinstance(event, events.Unreadable):
            self._tell(event.message)

    def _watch_the_goal(self, event: events.Event) -> None:
        if isinstance(event, events.GoalMet):
            self.end("goal_met")

    def _watch_the_sun(self, event: events.Event) -> None:
        if self._ending or self._first_time is None or not isinstance(event, events.Whereabouts):
            return
        if event.time >= self._first_time + (ticks := self.settings.scenario.ticks):
            self.end("completed", "The goal's time was up." if ticks < self.settings.scenario.days * DAY else None)
