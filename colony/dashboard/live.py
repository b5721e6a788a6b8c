"""The dashboard of a run that is going on.

The run only holds the socket. The first visitor starts a process that serves it and follows the ledger's file, so an
unwatched run pays nothing, and a watched one shares no lock or loop with its watchers.
"""

import asyncio
import contextlib
import socket
import subprocess
import sys
from collections.abc import AsyncIterator, Callable
from pathlib import Path

from colony.dashboard.port import address_of, listen
from colony.errors import BadInput
from node_bridge.process.environment import python_environment

_PARTING_SECONDS = 5


@contextlib.asynccontextmanager
async def dashboard_beside(run: Path, tell: Callable[[str], None]) -> AsyncIterator[None]:
    """Whatever goes wrong with it, the run goes on."""
    loop = asyncio.get_running_loop()
    child: subprocess.Popen[bytes] | None = None
    listener = None

    def first_visit(listener: socket.socket) -> None:
        nonlocal child
        loop.remove_reader(listener)
        with listener:
            try:
                child = _start(run, listener)
            except OSError as error:
                tell(f"The dashboard could not start: {error.strerror}. The run goes on.")

    try:
        listener = listen()
        loop.add_reader(listener, first_visit, listener)
        tell(f"Watch it at {address_of(listener)}")
    except (BadInput, NotImplementedError):
        tell(f"No dashboard can be served beside this run. Try `colony watch {run}`.")
    try:
        yield
    finally:
        if listener and listener.fileno() >= 0:
            with listener, contextlib.suppress(NotImplementedError):
                loop.remove_reader(listener)
        if child:
            await asyncio.to_thread(_part_with, child)


def _start(run: Path, listener: socket.socket) -> subprocess.Popen[bytes]:
    # -P keeps a user's own recipes.py off the path. In a session of its own, it is spared the terminal's Ctrl-C.
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "colony.dashboard.server", str(run), str(listener.fileno())],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        env=python_environment(),
        pass_fds=[listener.fileno()],
        start_new_session=True,
    )


def _part_with(child: subprocess.Popen[bytes]) -> None:
    try:
        child.communicate(timeout=_PARTING_SECONDS)
    except subprocess.TimeoutExpired:
        child.kill()
        child.wait()
