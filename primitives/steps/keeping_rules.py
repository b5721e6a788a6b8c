"""Refusing a call for the sake of an item that a rule spares."""

from collections.abc import Iterable

from primitives.base.outcome import Blocked
from primitives.base.words import listed
from primitives.contract.context import Context
from primitives.contract.tool import Tool
from primitives.steps.name_types import MeansItem
from primitives.steps.naming import maybe_named


def check_named_items(ctx: Context, tool: Tool) -> None:
    """A family, such as "food", is refused only if all of it is spared."""
    if tool.informs or not (spared := ctx.rules.spared("items")):
        return
    for meaning, text in tool.names():
        match = maybe_named(ctx.book, text.partition("[")[0], "item") if isinstance(meaning, MeansItem) else None
        if match and spared.issuperset(match.names):
            ctx.rules.check(ctx.rules.about("items", match.names))


def blame_rule(ctx: Context, wanted: Iterable[str], blocked: Blocked) -> Blocked:
    """Where what is lacking is carried but spared or the host's, the refusal says so."""
    if blocked.code not in ("missing_items", "needs_tool"):
        return blocked
    carried = ctx.body.senses.inventory.keys() & wanted
    if rule := ctx.rules.about("items", carried):
        return ctx.rules.refusal(rule)
    if theirs := sorted(carried & ctx.entrusted.keys()):
        return Blocked(blocked.code, f"You carry {listed(theirs)} for your owner, to hand back.", blocked.next_step)
    return blocked
