"""From a view to a call: the mind answers in the background, its answer is checked, and another steps in if need be."""

import asyncio
import json
import logging
from dataclasses import dataclass, field

from pydantic_core import to_jsonable_python

from colony.errors import NoDecision
from colony.ledger.events import Origin
from colony.minds.mind import Decision, Mind
from colony.minds.scripted import ScriptedMind
from colony.minds.view import View
from node_bridge.bot.body import Body
from primitives.base.outcome import Call

_log = logging.getLogger(__name__)

THINK_SECONDS = 2


@dataclass(frozen=True)
class Thinking:
    """On the stepped clock every decision takes `ticks`, and then the world waits for it. In real time they are 0.

    Without a `fallback`, a resident whose mind fails stands and waits. Without `tools`, all are on offer.
    """

    ticks: int = 0
    fallback: Mind | None = field(default_factory=ScriptedMind)
    stale_ticks: int = 600
    tools: frozenset[str] | None = None


@dataclass(frozen=True)
class Choice:
    call: Call
    source: Origin
    reason: str = ""

    @classmethod
    def of(cls, decision: Decision, mind: str, fallback_for: str | None = None) -> "Choice":
        """`fallback_for` is why that mind decided in place of the resident's own."""
        source = Origin(name=mind, kind="direct" if fallback_for is None else "fallback", why=fallback_for)
        return cls(Call(tool=decision.tool, args=decision.args), source, decision.reason)


async def think(mind: Mind, view: View, body: Body, thinking: Thinking) -> Decision:
    answer = asyncio.create_task(_ask(mind, view))
    answer.add_done_callback(lambda done: done.cancelled() or done.exception())
    try:
        if thinking.ticks:
            await body.wait(thinking.ticks)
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
        json.dumps(decision.args, default=to_jsonable_python)  # Raises here, and not later in the ledger.
        return decision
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
