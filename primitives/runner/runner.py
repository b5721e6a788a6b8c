"""Carries one resident's tool calls out: under a deadline and interrupts, always settled, always verified."""

import asyncio
import contextlib
import logging
import math
from collections.abc import Awaitable, Callable, Iterator, Sequence

from node_bridge.bot.body import Body
from node_bridge.bot.events import Event, Pulse
from node_bridge.bot.senses import GRID
from node_bridge.errors import Disconnected, ShardLost
from node_bridge.types import Cell
from primitives.base.outcome import Blocked, Call, Code, Effect, LogLine, Outcome, Status, call
from primitives.contract.context import Context, Means, Verdict, unanswered
from primitives.contract.loop_guard import LoopGuard
from primitives.knowledge.danger import can_win, menaces
from primitives.knowledge.game_modes import require
from primitives.knowledge.meals import next_meal
from primitives.knowledge.pledged_goods import blame_pledge, for_a_meal, withheld
from primitives.runner.interrupts import Interrupt, Watch
from primitives.runner.losses import losses
from primitives.shared.aid import AidGiver
from primitives.shared.board.changes import Change
from primitives.shared.board.jobs import Board
from primitives.shared.claims import Claims
from primitives.shared.sites import Sites
from primitives.shared.trail import Trail
from primitives.toolset import Toolset
from recipes import Book

_log = logging.getLogger(__name__)
_STOPPED = Interrupt("stopped", "You were told to stop.", -1, lambda _: False)
_DEAD = Interrupt("died", "You died.", -1, lambda _: False)
_LOST = ("disconnected", "bridge_lost")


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
        places: dict[str, Cell],
        *,
        careful: bool,
        pvp: bool,
        aid: AidGiver | None,
    ) -> None:
        self.body, self.book, self.tools = body, book, tools
        body.guest = careful
        self.trail = Trail(body.name)
        self.on_note: Callable[[LogLine], None] = lambda _: None
        self.on_board: Callable[[Sequence[Change]], None] = lambda _: None
        self.latest: Context | None = None
        """The action that is running, or else the last one."""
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
            self.trail,
            self._noted,
            self._announced,
            aid,
        )
        self._watch = Watch(body.name, body.senses)
        self._ctx: Context | None = None
        self._steps: asyncio.Task[None] | None = None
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

    def alerts(self) -> list[Interrupt]:
        """The interrupts since this was last asked, most urgent first, whether or not they cut anything short."""
        alerts, self._alerts = self._alerts, {}
        return sorted(alerts.values(), key=lambda alert: alert.rank)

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
            self._means.trail.visit(event.position)
        if interrupt := self._watch.read(event):
            self._alerts[interrupt.code] = interrupt
            self._interrupt(interrupt)
            on_alert(interrupt, event.tick)
        elif event.tick > self._due:
            self._interrupt(Interrupt("timed_out", "It took far longer than it should.", 99, lambda _: False))

    def _interrupt(self, interrupt: Interrupt) -> None:
        if self._ctx is None or interrupt.spares(self._ctx):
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

    async def run(self, wish: Call, first: Callable[[], Awaitable[None]]) -> Outcome:
        """`first` is awaited before anything else, but already within reach of `stop` and the interrupts."""
        ctx = self._ctx = self.latest = Context(wish, self._means)
        self._cut, self._early, verdict = None, [], Verdict(False, "")
        try:
            with self.body.attended():
                blocked = await self._attempt(ctx, first)
                ctx.trouble = blocked.at if blocked else None
                if not blocked or blocked.code not in _LOST:
                    # The bot's own physics runs ahead of a far server, which may yet undo a step.
                    caught_up = await self.body.catch_up()
                    await self._settle(ctx)
                    verdict = await ctx.promise() if ctx.promise else verdict
                    if verdict.kept and self.tools.parse(wish).walks and not (caught_up or await self.body.catch_up()):
                        verdict, blocked = Verdict(False, ""), unanswered("where you are")
                return await self._conclude(ctx, verdict, blocked)
        except Exception as error:
            return _outcome(ctx, "failed", "", _explain(ctx, error))
        finally:
            self._ctx, self._due = None, math.inf
            ctx.promise, ctx.tidy_up = None, []  # They refer to the action, which would wait for the cycle collector.
            self._means.claims.release(self.body.name)

    async def _attempt(self, ctx: Context, first: Callable[[], Awaitable[None]]) -> Blocked | None:
        self._steps = asyncio.create_task(self._perform(ctx, first))
        try:
            await self._steps
        except asyncio.CancelledError:
            if self._cut is None:
                raise
        except Exception as error:
            return _explain(ctx, error)
        finally:
            self._steps = None
        return None

    async def _perform(self, ctx: Context, first: Callable[[], Awaitable[None]]) -> None:
        await first()
        ctx.before = await self.body.look()
        ctx.withheld = withheld(ctx.board, self.book, self.body.name, ctx.before, eating=ctx.call.tool == "eat")
        tool = self.tools.parse(ctx.call)
        ctx.arguments = tool.model_dump(exclude_none=True)
        if ctx.before.health <= 0:
            raise Blocked("died", "You are dead.")
        require(ctx.before, tool.modes)
        self._due = ctx.before.tick + tool.deadline
        # Exploring is the way to a meal only for somebody who has been told so and has nothing better to do.
        ctx.feeds = self._watch.told_starving and ctx.call.tool == self._next_meal(ctx)[1].tool == "explore"
        asyncio.get_running_loop().call_soon(self._hear_early)
        await tool.perform(ctx)

    async def _settle(self, ctx: Context) -> None:
        if ctx.senses.health <= 0:
            return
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
            return _outcome(ctx, "interrupted", "", self._cut_short(ctx, death))
        if verdict.kept:
            self._means.guard.forgive(ctx.key)
            return _outcome(ctx, "done", verdict.message, None)
        if self._cut and not blocked:
            blocked = self._cut_short(ctx, self._cut)
            if blocked.code != "timed_out":
                return _outcome(ctx, "interrupted", verdict.message, blocked)
        blocked = blocked or Blocked("unconfirmed", "Every step was taken, but the server does not show the result.")
        if ctx.withheld:
            asked = Call(tool=ctx.call.tool, args=ctx.arguments)
            blocked = blame_pledge(ctx.board, self.book, self.body.name, self.body.senses, asked, blocked)
        if verdict.partly:
            self._means.guard.forgive(ctx.key)
            return _outcome(ctx, "partial", verdict.message, blocked)
        if blocked.code in _LOST:
            return _outcome(ctx, "failed", "", blocked)
        tried = ctx.promise is not None
        # The guard would not notice that a pledge has been released, and the dead can change nothing.
        if not (tried and blocked.code == "pledged") and blocked.code != "died":
            blocked = await self._means.guard.record(ctx.key, blocked, self.body, tried=tried)
        return _outcome(ctx, "failed" if tried or blocked.fault == "engine" else "refused", verdict.message, blocked)

    def _next_meal(self, ctx: Context) -> tuple[str, Call]:
        return next_meal(self.book, for_a_meal(ctx.board, self.book, self.body.name, self.body.senses), ctx.sites)

    def _cut_short(self, ctx: Context, interrupt: Interrupt) -> Blocked:
        message = f"{ctx.call.tool} was cut short. {interrupt.message}"
        if interrupt.code not in ("starving", "hungry"):
            return Blocked(interrupt.code, message, _way_out(ctx, interrupt.code))
        self._watch.told_starving |= interrupt.code == "starving"
        advice, step = self._next_meal(ctx)
        return Blocked(interrupt.code, f"{message} {advice}", step)


def _way_out(ctx: Context, code: Code) -> Call | None:
    if code in ("attacked", "threatened") and (foes := menaces(ctx.senses)):
        if foes[0].kind == "phantom":
            return call("shelter")
        return call("attack", target=foes[0].kind) if can_win(ctx.book, ctx.senses, foes[0]) else call("flee")
    return {
        "drowning": call("flee"),
        "burning": call("flee"),
        "suffocating": call("flee"),
        "dusk": call("shelter"),
    }.get(code)


def _explain(ctx: Context, error: Exception) -> Blocked:
    if isinstance(error, Blocked):
        return error
    if isinstance(error, Disconnected):
        return Blocked("disconnected", f"You are off the server ({error}).")
    if isinstance(error, ShardLost):
        return Blocked("bridge_lost", str(error))
    _log.error("%s hit a bug in %s", ctx.body.name, ctx.call, exc_info=error)
    return Blocked("bug", f"A bug in colony-bridge: {type(error).__name__}: {error}")


def _inventory_effects(ctx: Context) -> Iterator[Effect]:
    """Whatever was walked over on the way to a table was not made at it."""
    for item, change in ctx.changes().items():
        if change < 0:
            yield Effect(kind="lost", what=item, count=-change)
            continue
        found = min(change, ctx.picked_up(item))
        if found:
            yield Effect(kind="gained", what=item, count=found, picked_up=True)
        if change > found:
            yield Effect(kind="gained", what=item, count=change - found)


def _outcome(ctx: Context, status: Status, achieved: str, blocked: Blocked | None) -> Outcome:
    effects = [*ctx.effects, *_inventory_effects(ctx)]
    if ctx.senses.cell != ctx.before.cell:
        effects.append(Effect(kind="moved", at=ctx.senses.cell))
    cost = losses(ctx) if ctx.promise and ctx.senses.health > 0 else ""
    return Outcome(
        status=status,
        code=blocked.code if blocked else None,
        fault=blocked.fault if blocked else None,
        message=" ".join(filter(None, (achieved.strip(), blocked.message if blocked else "", cost))),
        next_step=blocked.next_step if blocked else None,
        blame=blocked.blame if blocked else None,
        effects=tuple(effects),
        log=tuple(ctx.log),
        ticks=ctx.senses.tick - ctx.before.tick,
    )
