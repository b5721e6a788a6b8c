"""From a view to a call: the mind answers in the background, its answer is checked, and another steps in if need be."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import dataclass, field

from pydantic_core import from_json, to_json

from colony.errors import NoDecision
from colony.ledger.events import Origin
from colony.minds.mind import Decision, Mind
from colony.minds.scripted import ScriptedMind
from colony.minds.view import View
from colony.resident.memory import NOTE_LENGTH
from node_bridge.bot.body import Body
from primitives.base.outcome import Call
from primitives.base.words import printable

_log = logging.getLogger(__name__)

THINK_SECONDS = 2


@dataclass(frozen=True)
class Thinking:
    """On the stepped clock every decision takes `ticks`, and then the world waits for it. In real time they are 0.

    Without a `fallback`, a resident whose mind fails stands and waits. Without `tools`, all are on offer.
    Where it is `repeatable`, nothing at all happens while an answer is overdue, so its latency changes nothing.
    """

    ticks: int = 0
    fallback: Mind | None = field(default_factory=ScriptedMind)
    stale_ticks: int = 600
    tools: frozenset[str] | None = None
    repeatable: bool = False
    before_call: Callable[[str], None] = lambda _: None
    """Is told a resident's name just before each of its calls but those of a goal. It may raise `TakenOver`."""


class TakenOver(Exception):
    """The resident's mind is set aside, and the call is not made. Its life in the run lasts until it is `released`."""

    def __init__(self, released: asyncio.Event) -> None:
        self.released = released


class Unusable(NoDecision):
    """The mind did answer, with a call that cannot be made."""

    def __init__(self, why: str, detail: str, choice: "Choice") -> None:
        super().__init__(why, detail)
        self.choice = choice


@dataclass(frozen=True)
class Choice:
    call: Call
    source: Origin
    reason: str = ""
    note: str | None = None

    @classmethod
    def of(cls, decision: Decision, mind: str, fallback_for: str | None = None) -> "Choice":
        """`fallback_for` is why that mind decided in place of the resident's own."""
        source = Origin(name=mind, kind="direct" if fallback_for is None else "fallback", why=fallback_for)
        note = None if decision.note is None else printable(decision.note)[:NOTE_LENGTH]
        return cls(Call(tool=decision.tool, args=decision.args), source, decision.reason, note)


async def think(mind: Mind, view: View, body: Body, thinking: Thinking) -> Decision:
    answer = asyncio.create_task(_ask(mind, view))
    answer.add_done_callback(lambda done: done.cancelled() or done.exception())
    try:
        if thinking.ticks:
            await body.wait(thinking.ticks)
        if thinking.repeatable:
            await body.hold_for(answer)
        decision = await answer
    finally:
        answer.cancel()
    age = (await body.look()).tick - view.tick
    if age > thinking.stale_ticks + thinking.ticks:
        raise NoDecision("stale", f"the answer came after {age // 20} game seconds")
    return decision


async def _ask(mind: Mind, view: View) -> Decision:
    try:
        decision = Decision.model_validate(await mind.decide(view))
        # As the ledger will have them, and so a replay. What it cannot hold raises here, and not later.
        return decision.model_copy(update={"args": from_json(to_json(decision.args, inf_nan_mode="strings"))})
    except NoDecision:
        raise
    except Exception as error:
        _log.exception("%s's mind raised an exception", view.name)
        raise NoDecision("mind_error", f"{type(error).__name__}: {error}") from error


async def fall_back(view: View, thinking: Thinking, failure: NoDecision) -> Choice:
    if thinking.fallback is None:
        waiting = Origin(name="waiting", kind="waiting", why=failure.why)
        return Choice(Call(tool="wait", args={"seconds": 5}), waiting, failure.detail)
    return Choice.of(await thinking.fallback.decide(view), thinking.fallback.name, failure.why)
