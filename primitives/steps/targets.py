"""Choosing among targets of one kind, so that a second call does not set out for what the first could not reach."""

import contextlib
from collections.abc import Iterator, Sequence
from typing import TypeVar

from node_bridge.bot.blocks import Found
from node_bridge.bot.senses import Creature, Drop
from node_bridge.types import Point
from primitives.base.outcome import Blocked
from primitives.contract.context import Context
from primitives.knowledge.attempts import attempt_with
from primitives.shared.claims import Thing

Target = TypeVar("Target", Creature, Drop, Found)


def _thing(target: Creature | Drop | Found) -> tuple[Thing, Point]:
    return (target.cell, target.cell) if isinstance(target, Found) else (target.id, target.position)


def worth_trying(ctx: Context, targets: Sequence[Target]) -> list[Target]:
    attempt = attempt_with(ctx.book, ctx.senses)
    return [target for target in targets if not ctx.sites.out_of_reach.bars(*_thing(target), attempt)]


@contextlib.contextmanager
def trying(ctx: Context, targets: Sequence[Target]) -> Iterator[None]:
    """They are remembered if they turn out to be out of reach."""
    try:
        yield
    except Blocked as blocked:
        if blocked.code == "unreachable":
            ctx.sites.out_of_reach.add(map(_thing, targets), attempt_with(ctx.book, ctx.senses))
        raise
