"""Carries one resident's tool calls out: under a deadline and interrupts, always settled, always verified."""

import asyncio
import contextlib
import math
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterator, Sequence
from typing import Any, NamedTuple

from node_bridge.bot.body import Body
from node_bridge.bot.events import Chat, DimensionChanged, Event, Pulse
from node_bridge.bot.senses import GRID
from primitives.base.outcome import Blocked, Call, Code, LogLine, Outcome, call
from primitives.contract.context import Caller, Context, Means, Verdict, unanswered
from primitives.contract.loop_guard import LoopGuard
from primitives.knowledge.danger import answer_to, menaces
from primitives.knowledge.game_modes import require
from primitives.knowledge.meals import next_meal
from primitives.knowledge.pledged_goods import blame_pledge, for_a_meal, withheld
from primitives.knowledge.precious import blame_precious
from primitives.runner.interrupts import Interrupt, Watch
from primitives.runner.outcomes import LOST, error_of, explain, outcome_of, own_fault, unproven
from primitives.runner.wanted_items import wanted_items
from primitives.shared.aid import AidGiver
from primitives.shared.board.changes import Change
from primitives.shared.board.jobs import Board
from primitives.shared.claims import Claims
from primitives.shared.families import FamilyRegister
from primitives.shared.own_knowledge import OwnKnowledge
from primitives.shared.places import Places
from primitives.shared.rubble import Rubble
from primitives.shared.sites import Sites
from primitives.shared.trail import Trail
from primitives.steps import childhood
from primitives.steps.dressing import free_off_hand, save_worn_gear
from primitives.steps.keeping_rules import blame_rule, check_named_items
from primitives.steps.making_room import rubble_gained
from primitives.steps.name_types import MeansPerson, carried_names, precious_meant
from primitives.steps.portals import arrive, step_out
from primitives.steps.scaffold_removal import ending_on_the_ground
from primitives.toolset import Toolset
from recipes import Book

_STOPPED = Interrupt("stopped", "You were told to stop.", -1)
_DEAD = Interrupt("died", "You died.", -1)


class Handover(NamedTuple):
    """A call that has turned out to be a goal. Its `steps` are still running, and are the caller's to finish."""

    ctx: Context
    steps: "asyncio.Task[object]"


class Runner:
    """Use within `watching()`. One call runs at a time."""

    def __init__(
        self,
        body: Body,
        book: Book,
        tools: Toolset,
        claims: Claims,
        sites: Sites,
        board: Board,
        places: Places,
        *,
        careful: bool,
        pvp: bool,
        aid: AidGiver | None,
        rubble: Rubble,
        is_addressed: Callable[[Chat], bool],
        announcement: Callable[[], str | None],
        knowledge: OwnKnowledge | None,
        families: FamilyRegister | None = None,
    ) -> None:
        self.body, self.book, self.tools = body, book, tools
        body.guest = careful
        body.vet = lambda job, args: childhood.vet(self.latest, job, args)
        body.spared = lambda: (
            childhood.spared(families, body, book) or sites.rules.spared("creatures"),
            sites.rules.spared("items"),
            sites.rules.entrusted(None),
        )
        self.trails: defaultdict[str, Trail] = defaultdict(lambda: Trail(body.name))
        claims.enter(body.name, body.dimension)
        self.on_note: Callable[[LogLine], None] = lambda _: None
        self.on_board: Callable[[Sequence[Change]], None] = lambda _: None
        self.latest: Context | None = None
        """The action that is running, or else the last one."""
        self.unheeded: set[Code] = set()
        """Interrupts that somebody else deals with, so that they cut nothing short and alert nobody."""
        self._means = Means(
            body,
            book,
            claims,
            sites,
            board,
            places,
            careful,
            pvp,
            LoopGuard(),
            self.trails,
            self._noted,
            self._announced,
            aid,
            rubble,
            knowledge,
            families,
        )
        self._watch = Watch(is_addressed, announcement, body.senses)
        self._ctx: Context | None = None
        self._steps: asyncio.Task[object] | None = None
        self._due = math.inf
        self._cut: Interrupt | None = None
        self._early: list[Interrupt] | None = None
        """Those that came before the call could say whether it deals with them, as a flight does with a threat."""
        self._alerts: dict[str, Interrupt] = {}

    @contextlib.contextmanager
    def watching(self, on_alert: Callable[[Interrupt, int], None]) -> Iterator[None]:
        """`on_alert` hears of every interrupt and its tick, whether or not a call is running."""
        with self.body.listening(lambda event: self._hear(event, on_alert)):
            yield

    def alerts(self, *, keep: bool = False) -> list[Interrupt]:
        """The interrupts since they were last taken, most urgent first, whether or not they cut anything short."""
        alerts, self._alerts = self._alerts, self._alerts if keep else {}
        return sorted(alerts.values(), key=lambda alert: alert.rank)

    @property
    def running(self) -> Context | None:
        """The call that has the body. Never a goal."""
        return self._ctx

    def stop(self) -> None:
        """Ends the running call, which still settles and reports."""
        self._interrupt(_STOPPED)

    def _noted(self, line: LogLine) -> None:
        self.on_note(line)

    def _announced(self, changes: Sequence[Change]) -> None:
        self.on_board(changes)

    def _hear(self, event: Event, on_alert: Callable[[Interrupt, int], None]) -> None:
        if self._ctx:
            self._ctx.hear(event)
        if isinstance(event, Pulse):
            self.trails[self.body.dimension].visit(event.position)
        elif isinstance(event, DimensionChanged):
            self._means.claims.enter(self.body.name, event.entered)
            self._means.guard.forgive_all()
        if (interrupt := self._watch.read(event)) and interrupt.code not in self.unheeded:
            self._alerts[interrupt.code] = interrupt
            self._interrupt(interrupt)
            on_alert(interrupt, event.tick)
        elif self._ctx and event.tick > self._due + self._ctx.extra_ticks:
            self._interrupt(Interrupt("timed_out", "It took far longer than it should.", 99))

    def _interrupt(self, interrupt: Interrupt) -> None:
        if self._ctx is None or self._ctx.is_goal or interrupt.spares(self._ctx):
            return
        if self._early is not None and interrupt is not _STOPPED:
            self._early.append(interrupt)
            return
        if self._cut is None or interrupt.rank < self._cut.rank:
            self._cut = interrupt
        if self._steps:
            self._steps.cancel()

    def _hear_early(self) -> None:
        early, self._early = self._early, None
        for interrupt in early or ():
            self._interrupt(interrupt)

    async def run(self, wish: Call, first: Callable[[], Awaitable[None]], caller: Caller) -> Outcome | Handover:
        """`first` is awaited before anything else, but already within reach of `stop` and the interrupts."""
        ctx = self._ctx = self.latest = Context(wish, self.tools.called(wish.tool), self._means, caller)
        self._cut, self._early, verdict = None, [], Verdict(False, "")
        try:
            with self.body.attended():
                steps = await self._attempt(ctx, first, caller)
                if ctx.is_goal:
                    return Handover(ctx, steps)
                error = None if self._cut and steps.cancelled() else error_of(steps)
                blocked = explain(ctx, error) if error else None
                if not (error or steps.cancelled()) and isinstance(said := steps.result(), str):
                    verdict = Verdict(True, said)
                ctx.trouble = blocked.at if blocked else None
                if not blocked or blocked.code not in LOST:
                    # The bot's own physics runs ahead of a far server, which may yet undo a step.
                    caught_up = await self.body.catch_up()
                    if self.body.dimension != ctx.dimension:
                        # Its promise and its tidying up are about a place that it is no longer in.
                        ctx.tidy_up, verdict, blocked = [], Verdict(False, ""), None if self._cut else blocked
                    await self._settle(ctx)
                    if self.body.dimension == ctx.dimension:
                        verdict = await ctx.judge(verdict)
                    if verdict.kept and ctx.tool.walks and not (caught_up or await self.body.catch_up()):
                        verdict, blocked = Verdict(False, ""), unanswered("where you are")
                return await self._conclude(ctx, verdict, blocked)
        except Exception as error:
            return outcome_of(ctx, "failed", "", explain(ctx, error))
        finally:
            self._ctx, self._due = None, math.inf
            if not ctx.is_goal:
                ctx.rubble.recount(self.body.senses.inventory, rubble_gained(ctx))
                ctx.promise, ctx.tidy_up = None, []  # They refer to it, so it would wait for the cycle collector.
            self._means.claims.release(self.body.name)

    async def _attempt(
        self, ctx: Context, first: Callable[[], Awaitable[None]], caller: Caller
    ) -> "asyncio.Task[object]":
        """Returns once the steps have ended, or have called another tool."""
        steps = self._steps = asyncio.create_task(self._perform(ctx, first))
        either: list[asyncio.Future[Any]] = [steps, caller.called]
        try:
            await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
        except asyncio.CancelledError:
            steps.cancel()
            await asyncio.wait([steps])
            raise
        finally:
            self._steps = None
        return steps

    async def _perform(self, ctx: Context, first: Callable[[], Awaitable[None]]) -> object:
        if self.body.just_arrived:
            await arrive(ctx)
        await first()
        ctx.before = await self.body.look()
        ctx.withheld = withheld(ctx.board, self.book, self.body.name, ctx.before)
        self._means.guard.under((tuple(ctx.rules.rules), ctx.rules.granted))
        ctx.entrusted = ctx.rules.entrusted(ctx.call)
        ctx.rubble.recount(ctx.before.inventory)
        tool = self.tools.parse(ctx.call)
        ctx.built_in = tool.is_built_in()
        ctx.arguments = tool.model_dump(exclude_none=True)
        if ctx.before.health <= 0:
            raise Blocked("died", "You are dead.")
        require(ctx.before, tool.modes)
        self._due = ctx.before.tick + tool.deadline
        if await save_worn_gear(ctx) | await free_off_hand(ctx, carried_names(tool.names(), self.book)):
            ctx.before = self.body.senses
        check_named_items(ctx, tool)
        ctx.meant = precious_meant(tool.names(), ctx.known)
        tool = ctx.parsed = tool.with_exact_names(ctx.known)
        ctx.resolved(**tool.model_dump(exclude_none=True))
        ctx.people |= {name for meaning, name in tool.names() if isinstance(meaning, MeansPerson)}
        ctx.told_starving = self._watch.told_starving
        asyncio.get_running_loop().call_soon(self._hear_early)
        try:
            return await ending_on_the_ground(ctx, lambda: tool.perform(ctx))
        except SystemExit as error:  # It would end the event loop, and every resident with it.
            raise RuntimeError("it called sys.exit()").with_traceback(error.__traceback__) from None

    async def _settle(self, ctx: Context) -> None:
        if ctx.senses.health <= 0:
            return
        await (arrive(ctx) if self.body.just_arrived else step_out(ctx))
        for step in reversed(ctx.tidy_up):
            try:
                await step()
            except Blocked as blocked:
                ctx.note(f"while settling: {blocked.message}")
        senses = ctx.senses
        if ctx.clicked or senses.window or senses.cursor or any(senses.slots[slot] for slot in GRID):
            await self.body.close_window()

    async def _conclude(self, ctx: Context, verdict: Verdict, blocked: Blocked | None) -> Outcome:
        if ctx.promise and ctx.senses.health <= 0:
            # Whatever else came true, the dead have got away from nothing.
            death = self._cut if self._cut and self._cut.code == "died" else _DEAD
            return outcome_of(ctx, "interrupted", "", self._cut_short(ctx, death))
        if verdict.kept:
            self._means.guard.forgive(ctx.key)
            return outcome_of(ctx, "done", verdict.message, None).model_copy(update={"next_step": verdict.next_step})
        if self._cut and not blocked:
            blocked = own_fault(ctx, self._cut_short(ctx, self._cut))
            if blocked.code != "timed_out":
                return outcome_of(ctx, "interrupted", verdict.message, blocked)
        blocked = blocked or unproven(ctx)
        if ctx.withheld:
            wanted = wanted_items(self.tools, ctx, blocked.next_step)
            blocked = blame_pledge(ctx.board, self.body.name, wanted, blocked)
        if ctx.senses.spared_items or ctx.entrusted:
            blocked = blame_rule(ctx, wanted_items(self.tools, ctx, blocked.next_step), blocked)
        if ctx.senses.precious:
            wanted = wanted_items(self.tools, ctx, blocked.next_step)
            named = set(carried_names(ctx.parsed.names(), self.book)) if ctx.parsed else ()
            blocked = blame_precious(self.book, ctx.senses, wanted, named, blocked)
        if verdict.partly:
            self._means.guard.forgive(ctx.key)
            return outcome_of(ctx, "partial", verdict.message, blocked)
        if blocked.code in LOST:
            return outcome_of(ctx, "failed", "", blocked)
        tried = ctx.promise is not None
        # The guard would not notice that a pledge has been released, and the dead can change nothing.
        if not (tried and blocked.code == "pledged") and blocked.code != "died":
            blocked = await self._means.guard.record(ctx.key, blocked, self.body, tried=tried)
        return outcome_of(
            ctx, "failed" if tried or blocked.fault in ("engine", "tool") else "refused", verdict.message, blocked
        )

    def _cut_short(self, ctx: Context, interrupt: Interrupt) -> Blocked:
        message = f"{ctx.call.tool} was cut short. {interrupt.message}"
        if interrupt.code not in ("starving", "hungry"):
            return Blocked(interrupt.code, message, _way_out(ctx, interrupt.code))
        self._watch.told_starving |= interrupt.code == "starving"
        advice, step = next_meal(
            self.book, for_a_meal(ctx.board, self.book, self.body.name, self.body.senses), ctx.known_sites
        )
        return Blocked(interrupt.code, f"{message} {advice}", step)


def _way_out(ctx: Context, code: Code) -> Call | None:
    if code in ("attacked", "threatened") and (foes := menaces(ctx.senses)):
        return answer_to(ctx.book, ctx.senses, foes[0])
    return {
        "drowning": call("flee"),
        "burning": call("flee"),
        "suffocating": call("flee"),
        "dusk": call("shelter"),
    }.get(code)
