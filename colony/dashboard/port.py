"""The dashboard's socket, which is only ever on loopback."""

import socket

from colony.errors import BadInput

USUAL_PORT = 8565


def listen(port: int | None = None) -> socket.socket:
    """Without a `port`, on the usual one, or on any that is free if that is taken."""
    try:
        return socket.create_server(("127.0.0.1", USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return listen(0)
        why = (error.strerror or "").partition(" (")[0]
        raise BadInput(f"Cannot serve the dashboard on port {port}: {why}. Choose another with --port.") from None


def address_of(listener: socket.socket) -> str:
    return f"http://127.0.0.1:{listener.getsockname()[1]}/"
