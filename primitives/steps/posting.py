"""What the board's tools share: their arguments, and the one way in which they change it."""

import re
from collections.abc import Callable
from typing import Annotated

from pydantic import BeforeValidator, Field

from primitives.contract.arguments import Count, no_bool
from primitives.contract.context import Context, Verdict
from primitives.shared.board.changes import Change
from primitives.shared.board.jobs import MOST_ITEMS, Board
from primitives.shared.board.wording import told


def _number(value: object) -> object:
    """Minds write "job 3" and "#3"."""
    found = re.fullmatch(r"(?i)\s*(?:job)?[\s_#]*([0-9]{1,9})\s*", value) if isinstance(value, str) else None
    return found[1] if found else no_bool(value)


JobNumber = Annotated[int, Field(ge=1, le=10**9), BeforeValidator(_number)]
Amount = Annotated[Count, Field(le=MOST_ITEMS)]


async def post(ctx: Context, operation: Callable[[Board], list[Change]]) -> None:
    """The operation is first tried on a copy, so that its refusal comes before the promise."""
    operation(ctx.board.model_copy(deep=True))
    changes: list[Change] = []

    async def posted() -> Verdict:
        return Verdict(bool(changes), told(ctx.body.name, changes))

    await ctx.begin(posted)
    changes += operation(ctx.board)
    ctx.announce(changes)
