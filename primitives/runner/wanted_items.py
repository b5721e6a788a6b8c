"""What a refused call would have used, judged by what it asked for and what it was told to get."""

import contextlib
from collections.abc import Iterator, Mapping

from primitives.base.outcome import Blocked, Call
from primitives.contract.context import Context
from primitives.contract.tool import Tool
from primitives.steps.name_types import MeansItem
from primitives.steps.naming import named
from primitives.toolset import Toolset
from recipes import Book


def wanted_items(tools: Toolset, ctx: Context, next_step: Call | None) -> Iterator[str]:
    have = ctx.body.senses.inventory
    with contextlib.suppress(Blocked):
        yield from _used(tools.parse(ctx.call).model_copy(update=_names(ctx)), ctx.book, have, next_step)
    with contextlib.suppress(Blocked):
        if next_step:
            yield from _used(tools.parse(next_step), ctx.book, have, None)


def _names(ctx: Context) -> dict[str, object]:
    """As the call resolved them."""
    return {name: ctx.arguments[name] for name in ctx.tool.meanings(MeansItem) if name in ctx.arguments}


def _used(tool: Tool, book: Book, have: Mapping[str, int], next_step: Call | None) -> Iterator[str]:
    for items in (named(book, text).names for meaning, text in tool.names() if isinstance(meaning, MeansItem)):
        yield from items
        if needed := book.items[items[0]].tool:
            yield from (
                item
                for item in have
                if item in book.items and (other := book.items[item].tool) and other.kind == needed.kind
            )
    yield from tool.also_uses(book, have, next_step)
