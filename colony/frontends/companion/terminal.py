"""Orders typed at the terminal, or piped in."""

import asyncio
import contextlib
import threading
from collections.abc import Callable

from colony.errors import BadInput
from colony.frontends.standard_input import check_line, input_lines


def read_orders(order: Callable[[str], object], ended: Callable[[], None], tell: Callable[[str], None]) -> None:
    """Calls back on the running loop: for each line, and once when the input ends."""
    loop = asyncio.get_running_loop()

    def take(line: str) -> None:
        try:
            check_line(line)
        except BadInput as wrong:
            tell(f"An order is left out. {wrong}")
        else:
            order(line)

    def read() -> None:
        with contextlib.suppress(RuntimeError):  # The event loop has closed: nobody listens any more.
            for line in filter(None, map(str.strip, input_lines())):
                loop.call_soon_threadsafe(take, line)
            loop.call_soon_threadsafe(ended)

    threading.Thread(target=read, name="terminal", daemon=True).start()
