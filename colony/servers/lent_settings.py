"""Changes to the settings of somebody's server, which are put back afterwards."""

import contextlib
import re
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence

Run = Callable[[str], Awaitable[str]]
"""Gives a command's reply."""


async def rule_value(run: Run, name: str) -> str | None:
    """None if the server has no such game rule."""
    match = re.search(r"is currently set to: (\w+)$", await run(f"gamerule {name}"))
    return match[1] if match else None


@contextlib.asynccontextmanager
async def putting_back(run: Run, undo: Sequence[str], tell: Callable[[str], None]) -> AsyncIterator[None]:
    """Runs `undo` at the end. Its commands are told before anything changes, as a killed process can tell nothing."""
    left = list(undo)
    tell("Should this be killed, these commands put the server's settings back:\n  " + "\n  ".join(left))
    try:
        yield
    finally:
        try:
            while left:
                await run(left[0])
                left.pop(0)
        finally:
            if left:
                tell("The server's settings could not be put back. These commands do it:\n  " + "\n  ".join(left))
