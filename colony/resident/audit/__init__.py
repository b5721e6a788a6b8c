"""Holds an outcome against the embedded world's own account. It shares no reasoning with the primitives."""

import contextlib
from collections.abc import Collection
from typing import NamedTuple

from colony.resident.audit.account import JournalView
from colony.resident.audit.blame import concerns_others, false_blame
from colony.resident.audit.buildings import exposed, unbuilt
from colony.resident.audit.failures import false_failures
from colony.resident.audit.successes import contradictions
from node_bridge.server.world import Testimony, World
from primitives.base.outcome import Call, Outcome
from primitives.contract.context import Context
from recipes import Book, UnknownName, resolve


class Findings(NamedTuple):
    """Named as in the ledger. Each is None where there was no audit."""

    contradictions: list[str] | None = None
    false_failures: list[str] | None = None
    false_blame: list[str] | None = None


async def audit(world: World, ctx: Context, outcome: Outcome, before: Testimony) -> Findings:
    """`before` was taken as the action began."""
    name, call = ctx.body.name, ctx.call
    resolved = Call(tool=call.tool, args=ctx.arguments)
    receivers = [to for to in (resolved.args.get("to"), *(e.to for e in outcome.effects)) if isinstance(to, str)]
    entity = outcome.blame.entity if outcome.blame else None
    after = await world.witness(name, before.mark, receivers, entity=entity, everybody=concerns_others(outcome))
    denied = [*await unbuilt(world, outcome), *await exposed(world, call, outcome, after.player)]
    if before.player is None or after.player is None:
        return Findings(denied, [], [])
    account = JournalView(name, before.player, after.player, after.entries)
    # Under latency the world is ahead, and what it did after the outcome was made cannot be in it.
    ended = ctx.before.tick + outcome.ticks
    in_time = JournalView(
        name, before.player, after.player, tuple(deed for deed in after.entries if deed.tick <= ended)
    )
    # A call that did nothing has nothing to leave out, and its arguments may be anything.
    idle = ctx.begun is None and not ctx.log and not ctx.clicked
    return Findings(
        contradictions(call, outcome, account) + denied,
        [] if idle else false_failures(resolved, outcome, in_time, _items(ctx.book, resolved)),
        false_blame(name, outcome, after, {*ctx.before.players, *ctx.senses.players}),
    )


def _items(book: Book, call: Call) -> Collection[str]:
    with contextlib.suppress(UnknownName):
        return resolve(book, call.args["item"]).names if "item" in call.args else ()
    return ()
