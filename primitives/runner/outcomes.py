"""From the way a call ended to its outcome."""

import asyncio
import logging
import traceback
from collections.abc import Iterator
from pathlib import Path

from node_bridge.errors import Disconnected, ShardLost
from primitives.base.outcome import CODES, Blocked, Call, Effect, Outcome, Status
from primitives.base.words import clipped, printable
from primitives.contract.context import Context
from primitives.runner.losses import losses
from primitives.steps.making_room import thrown_away

_log = logging.getLogger(__name__)
_OURS = Path(__file__).resolve().parents[2]
LOST = ("disconnected", "bridge_lost")


def error_of(steps: "asyncio.Task[object]") -> BaseException | None:
    """What a finished task raised."""
    return asyncio.CancelledError("it was cancelled") if steps.cancelled() else steps.exception()


def explain(ctx: Context, error: BaseException) -> Blocked:
    if isinstance(error, Blocked):
        if error.code in CODES and isinstance(error.message, str) and isinstance(error.next_step, Call | None):
            return error
        wrong = TypeError(
            f"Blocked takes a code such as 'impossible', a message and perhaps a Call, not {error.code!r}"
        )
        error = wrong.with_traceback(error.__traceback__)
    if isinstance(error, Disconnected):
        return Blocked("disconnected", f"You are off the server ({error}).")
    if isinstance(error, ShardLost):
        return Blocked("bridge_lost", str(error))
    what = f"{type(error).__name__}: {error}"
    if ctx.built_in:
        _log.error("%s hit a bug in %s", ctx.body.name, ctx.call, exc_info=error)
        return Blocked("bug", f"A bug in colony-bridge: {what}")
    _log.error("%s's call %s raised an exception", ctx.body.name, ctx.call, exc_info=error)
    return Blocked("tool_error", f"{ctx.call.tool} raised {clipped(printable(what), 300)}{_place(error)}.")


def _place(error: BaseException) -> str:
    """The outermost line that is not ours, which is in the tool's `perform`."""
    ours = tuple(str(_OURS / package) for package in ("colony/resident", "primitives"))
    frames = (frame for frame in traceback.extract_tb(error.__traceback__) if not frame.filename.startswith(ours))
    return next((f" ({Path(frame.filename).name}, line {frame.lineno})" for frame in frames), "")


def unproven(ctx: Context) -> Blocked:
    """For a call that met no obstacle, and yet is not done."""
    if ctx.promise or ctx.built_in:
        return own_fault(ctx, Blocked("unconfirmed", "Every step was taken, but the server does not show the result."))
    return Blocked("tool_error", f"{ctx.call.tool} neither returned a string nor made a promise with ctx.begin.")


def own_fault(ctx: Context, blocked: Blocked) -> Blocked:
    """What would be the engine's fault in a built-in tool is a user's tool's own."""
    if blocked.fault == "engine" and not ctx.built_in:
        blocked.fault = "tool"
    return blocked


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


def outcome_of(ctx: Context, status: Status, achieved: str, blocked: Blocked | None) -> Outcome:
    thrown = (Effect(kind="dropped", what=item, count=count) for item, count in thrown_away(ctx).items())
    effects = [*ctx.effects, *thrown, *_inventory_effects(ctx)]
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
