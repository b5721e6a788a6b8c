"""A goal: a tool that is made of other tools. It stands above the runner, which carries out its calls one by one.

Every call starts in the runner. At its first `ctx.act` the runner lets go of it, and `Pursuit.follow` takes over.
"""

import asyncio
import contextlib
from collections import deque
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass, field

from colony.ledger.events import Acted
from colony.minds.view import View
from node_bridge.errors import Disconnected, ShardLost
from primitives.base.outcome import Blocked, Call, Code, Outcome, Status
from primitives.base.words import sentence
from primitives.contract.context import Context, Verdict
from primitives.runner.outcomes import LOST, error_of, explain, unproven
from primitives.runner.runner import Handover

MOST_DEPTH = 8
MOST_CALLS = 1000
"""Of a goal, with those of the goals within it."""
MOST_IDLE = 50
"""Calls and views in a row that take no game time. They would hold the stepped clock for everybody."""
_MOST_REFLEXES = 8
_CLEAN_UP_SECONDS = 5
_FINAL = ("died", *LOST)

Act = Callable[[Call, str], Awaitable[Acted]]
"""Takes a call and the reason for it."""


@dataclass
class Goals:
    """One resident's calls under way, the outermost first, and what they need of the resident."""

    react: Callable[[], Awaitable[bool]]
    view: Callable[[], Awaitable[View]]
    stop_runner: Callable[[], None]
    under_way: list["Pursuit"] = field(default_factory=list)

    @contextlib.contextmanager
    def starting(self, call: Call, act: Act) -> Iterator["Pursuit"]:
        """`act` carries out and records any call that this one makes."""
        self.under_way.append(pursuit := Pursuit(self, call, act))
        try:
            yield pursuit
        finally:
            self.under_way.remove(pursuit)
            pursuit.end("stopped", "It is over.")  # A task that the tool left running gets no more calls.

    @property
    def progress(self) -> str:
        """Where the outermost goal that says so has got to."""
        return next(filter(None, (pursuit.progress for pursuit in self.under_way)), "")

    def stop(self, depth: int = 0) -> None:
        """Stops the running call, and the goals from that depth inwards."""
        self.end("stopped", "You were told to stop.", depth)
        self.stop_runner()

    def end(self, code: Code, message: str, depth: int = 0) -> None:
        for pursuit in self.under_way[depth:]:
            pursuit.end(code, message)


class Pursuit:
    """What stands behind one call's `ctx.act` and `ctx.view`."""

    def __init__(self, goals: Goals, call: Call, act: Act) -> None:
        self._goals, self._call, self._act = goals, call, act
        self._depth = len(goals.under_way)
        self.called: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self.calls: list[Acted] = []
        self._passed_on = False
        """Whether it ended with the failure of its last call."""
        self._asked: deque[tuple[Call, asyncio.Future[Outcome]]] = deque()
        self._news = asyncio.Event()
        self._ending: Blocked | None = None
        self._count = self._idle = 0
        self.progress = ""
        """As of its latest call."""

    async def act(self, call: Call) -> Outcome:
        answer: asyncio.Future[Outcome] = asyncio.get_running_loop().create_future()
        self._asked.append((call, answer))
        self._news.set()
        if not self.called.done():
            self.called.set_result(None)
        if self._ending:
            answer.get_loop().call_soon(answer.cancel)
        return await answer

    async def view(self) -> View:
        if trouble := self._count_idle():
            raise trouble
        return await self._goals.view()

    def end(self, code: Code, message: str) -> None:
        self._ending = self._ending or Blocked(code, f"{self._call.tool} was cut short. {message}")
        self._news.set()

    def with_its_calls(self, acted: Acted) -> Acted:
        """A goal's end, for the ledger. Only its claim to be done is its own: its calls answer for their failures."""
        acted.calls, acted.passed_on = [each.seq for each in self.calls], self._passed_on
        acted.false_failures, acted.false_blame = acted.false_failures and [], acted.false_blame and []
        return acted

    def with_its_effects(self, acted: Acted) -> Acted:
        """A copy with those of its calls too, which the ledger has already."""
        if not self.calls:
            return acted
        effects = tuple(effect for each in (*self.calls, acted) for effect in each.outcome.effects)
        return acted.model_copy(update={"outcome": acted.outcome.model_copy(update={"effects": effects})})

    async def follow(self, handover: Handover) -> Outcome:
        """Makes the tool's calls until it returns or is ended. The outcome has none of their effects."""
        ctx, steps = handover
        steps.add_done_callback(lambda _: self._news.set())
        try:
            with ctx.body.listening(ctx.hear):
                while not (self._ending or steps.done()):
                    self._news.clear()
                    await (self._serve(ctx, *self._asked.popleft()) if self._asked else self._news.wait())
        finally:
            ending = None if steps.done() else self._ending
            self.end("stopped", "It is over.")
            steps.cancel()
            for _, answer in self._asked:
                answer.cancel()
            await asyncio.wait([steps], timeout=_CLEAN_UP_SECONDS)
        try:
            return await self._conclude(ctx, steps, ending)
        except Exception as error:
            return self._outcome(ctx, Verdict(False, ""), explain(ctx, error))
        finally:
            ctx.promise, ctx.tidy_up = None, []

    async def _serve(self, ctx: Context, call: Call, answer: asyncio.Future[Outcome]) -> None:
        if answer.cancelled():
            return
        outermost = self._goals.under_way[0]
        outermost._count += 1
        if self._depth + 1 >= MOST_DEPTH or outermost._count > MOST_CALLS:
            why = f"made {MOST_CALLS:,} calls" if self._depth + 1 < MOST_DEPTH else f"nested {MOST_DEPTH} tools deep"
            self._goals.end("tool_error", f"It {why}, which is the limit. Does {self._call.tool} ever end?")
            self._asked.append((call, answer))
            return

        def give_up(_: object) -> None:
            self._goals.stop(self._depth + 1)

        answer.add_done_callback(give_up)  # The tool has stopped waiting, as under `asyncio.timeout`.
        self.progress = ctx.progress
        try:
            acted = await self._act(call, ": ".join(filter(None, (f"for {self._call.tool}", ctx.progress))))
        finally:
            answer.remove_done_callback(give_up)
        self.calls.append(acted)
        outcome = acted.outcome
        ctx.note(f"{acted.call}: {outcome.status}{f' ({outcome.code})' * bool(outcome.code)}")
        if outcome.code in _FINAL:
            self._ending = self._ending or Blocked(outcome.code, outcome.message)
        # In real time a tick or two may pass during a refusal.
        if outcome.status != "refused" and outcome.ticks >= 2:
            self._idle = 0
        else:
            self._count_idle()
        await self._let_reflexes_act(ctx)
        if self._ending:
            self._asked.append((call, answer))  # To be cancelled with the rest.
        elif not answer.done():
            answer.set_result(outcome)

    async def _let_reflexes_act(self, ctx: Context) -> None:
        try:
            for _ in range(_MOST_REFLEXES):
                if self._ending or not await self._goals.react():
                    break
        except (Disconnected, ShardLost) as lost:
            self._ending = self._ending or explain(ctx, lost)

    def _count_idle(self) -> Blocked | None:
        self._idle += 1
        if self._idle >= MOST_IDLE:
            self._goals.end("tool_error", f"{self._call.tool} asked {MOST_IDLE} times in a row and took no game time.")
            return self._ending
        return None

    async def _conclude(self, ctx: Context, steps: "asyncio.Task[object]", ending: Blocked | None) -> Outcome:
        error = error_of(steps) if steps.done() else None
        if ending and ctx.progress:
            ending = Blocked(ending.code, f"{ending.message} It had got this far: {sentence(ctx.progress)}")
        blocked = ending or (explain(ctx, error) if error else None)
        said = None if blocked else steps.result()
        for outcome in (acted.outcome for acted in reversed(self.calls)):
            if outcome.code and said == outcome.message:
                # Returning a failed call's message passes the failure on. It is no claim to be done.
                said, blocked = None, Blocked(outcome.code, outcome.message, outcome.next_step)
        verdict = Verdict(isinstance(said, str), said if isinstance(said, str) else "")
        if not blocked or blocked.code not in _FINAL:
            for step in reversed(ctx.tidy_up):
                await step()
            verdict = await ctx.judge(verdict)
        return self._outcome(ctx, verdict, None if verdict.kept else blocked or unproven(ctx))

    def _outcome(self, ctx: Context, verdict: Verdict, blocked: Blocked | None) -> Outcome:
        last = self.calls[-1].outcome if self.calls else None
        cause = last if last and blocked and last.code == blocked.code else None
        self._passed_on = cause is not None
        return Outcome(
            status=self._status(verdict, blocked, cause),
            code=blocked.code if blocked else None,
            fault=cause.fault if cause else blocked.fault if blocked else None,
            message=" ".join(filter(None, (verdict.message.strip(), blocked.message if blocked else ""))),
            next_step=(blocked.next_step if blocked else None) or (cause.next_step if cause else None),
            effects=tuple(ctx.effects),
            log=tuple(ctx.log),
            ticks=ctx.senses.tick - ctx.before.tick,
        )

    def _status(self, verdict: Verdict, blocked: Blocked | None, cause: Outcome | None) -> Status:
        if blocked is None:
            return "done"
        if blocked.code in ("stopped", "died") or (cause and cause.status == "interrupted"):
            return "interrupted"
        if verdict.partly or (cause and cause.status == "partial"):
            return "partial"
        untried = all(acted.outcome.status == "refused" for acted in self.calls)
        return "refused" if untried and blocked.fault in ("mind", "world") and blocked.code not in LOST else "failed"
