"""Checks a mind's call before anything is done: against the tool's schema, then against what the resident knows."""

from collections.abc import Collection

from primitives.base.outcome import Blocked, Call
from primitives.base.words import listed
from primitives.contract.arguments import KnownNames
from primitives.toolset import Toolset


def validate(wish: Call, tools: Toolset, known: KnownNames, offered: Collection[str] | None) -> None:
    """Raises `Blocked` for a call that means nothing. One that is merely not possible now is the tool's to refuse."""
    tool = tools.parse(wish)
    if offered is not None and tool.tool_name not in offered:
        raise Blocked("unknown_tool", f"{wish.tool} is not on offer here. There is {listed(sorted(offered))}.")
    for meaning, text in tool.names():
        meaning.validate(text, known)
