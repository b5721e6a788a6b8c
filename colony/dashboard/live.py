"""The dashboard of a run that is going on.

The run only holds the socket. The first visitor starts a process that serves it and follows the ledger's file, so an
unwatched run pays nothing, and a watched one shares no lock or loop with its watchers.
"""

import asyncio
import contextlib
import selectors
import socket
import subprocess
import sys
from collections.abc import AsyncIterator, Callable
from pathlib import Path
from typing import Any

from colony.dashboard.port import address_of, listen
from colony.errors import BadInput
from node_bridge.process.apart import APART
from node_bridge.process.environment import python_environment

_POLL_SECONDS = 0.1
_PARTING_SECONDS = 5


@contextlib.asynccontextmanager
async def dashboard_beside(run: Path, tell: Callable[[str], None]) -> AsyncIterator[None]:
    """Whatever goes wrong with it, the run goes on."""
    child: subprocess.Popen[bytes] | None = None

    async def start_at_first_visit(listener: socket.socket) -> None:
        nonlocal child
        with listener:
            try:
                await _visited(listener)
                child = _start(run, listener)
            except OSError as error:
                tell(f"The dashboard could not start: {error.strerror}. The run goes on.")

    try:
        listener = listen()
    except BadInput:
        listener = None
    if listener is None:
        tell(f"No dashboard can be served beside this run. Try `colony watch {run}`.")
        yield
        return
    with listener:
        tell(f"Watch it at {address_of(listener)}")
        waiting = asyncio.create_task(start_at_first_visit(listener))
        try:
            yield
        finally:
            waiting.cancel()
            await asyncio.wait([waiting])
            if child:
                await asyncio.to_thread(_part_with, child)


async def _visited(listener: socket.socket) -> None:
    """Leaves the visitor in the socket's queue. It polls, since Windows' event loop has no `add_reader`."""
    with selectors.DefaultSelector() as selector:
        selector.register(listener, selectors.EVENT_READ)
        while not selector.select(0):
            await asyncio.sleep(_POLL_SECONDS)


def _start(run: Path, listener: socket.socket) -> subprocess.Popen[bytes]:
    # -P keeps a user's own recipes.py off the path.
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "colony.dashboard.server", str(run), str(listener.fileno())],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        env=python_environment(),
        **_inheriting(listener),
        **APART,
    )


def _inheriting(listener: socket.socket) -> dict[str, Any]:
    """`Popen`'s options that give a child the socket, under the same number."""
    if sys.platform == "win32":
        from subprocess import STARTUPINFO

        # Not `socket.share`, which needs the child's id: a virtual environment's python.exe only starts the real one.
        listener.set_inheritable(True)
        return {"startupinfo": STARTUPINFO(lpAttributeList={"handle_list": [listener.fileno()]})}
    return {"pass_fds": [listener.fileno()]}


def _part_with(child: subprocess.Popen[bytes]) -> None:
    try:
        child.communicate(timeout=_PARTING_SECONDS)
    except subprocess.TimeoutExpired:
        child.kill()
        child.wait()
