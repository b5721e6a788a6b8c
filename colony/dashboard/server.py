"""Serves one run. As a program, it is the process that `beside` starts."""

import contextlib
import os
import signal
import socket
import sys
import threading
import time
from pathlib import Path

import uvicorn

from colony.dashboard.replay import Replay
from colony.dashboard.routes import Routes
from colony.errors import BadInput

_LAST_POLL_SECONDS, _LAST_FETCH_SECONDS = 2.5, 1


def server_of(site: Routes) -> uvicorn.Server:
    config = uvicorn.Config(
        site.app(),
        log_config=None,
        log_level="error",
        access_log=False,
        lifespan="off",
        ws="none",
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=2,
    )
    return uvicorn.Server(config)


def serve(run: Path, listener: socket.socket) -> None:
    """Until Ctrl-C or SIGTERM. The ledger is read while the page loads; if it cannot be, that is raised."""
    site = Routes(Replay(run))
    server = server_of(site)
    troubles: list[BadInput] = []

    def read_ahead() -> None:
        try:
            site.read_ahead()
        except BadInput as trouble:
            troubles.append(trouble)
            server.should_exit = True

    # Once it has stopped, uvicorn passes the signal on to the handler that it found.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: setattr(server, "should_exit", True))
    threading.Thread(target=read_ahead, daemon=True).start()
    server.run([listener])
    if troubles:
        raise troubles[0]


def _serve_beside(run: Path, listener: socket.socket) -> None:
    """Until standard input ends, and an open page has had the time to fetch the ending."""
    site = Routes(Replay(run, attended=True))

    def end_with_the_run() -> None:
        sys.stdin.buffer.read()
        if site.told_the_end.wait(_LAST_POLL_SECONDS):
            time.sleep(_LAST_FETCH_SECONDS)
        os._exit(0)

    if sys.platform != "win32":
        with contextlib.suppress(OSError):
            os.nice(5)
    threading.Thread(target=end_with_the_run, daemon=True).start()
    server_of(site).run([listener])


if __name__ == "__main__":
    _serve_beside(Path(sys.argv[1]), socket.socket(fileno=int(sys.argv[2])))
