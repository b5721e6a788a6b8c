"""A program that stands between colony-bridge and Java, so that the world is saved however colony-bridge ends.

It runs the command in its arguments. When its own input ends, as it also does when the parent is killed, it tells the
server to stop. It imports nothing of ours.
"""

import contextlib
import os
import signal
import subprocess
import sys
import threading
from functools import partial

_SAVE_SECONDS, _TERMINATE_SECONDS = 120, 60


def _ask_to_end(server: "subprocess.Popen[bytes]") -> None:
    """Java runs its shutdown hooks, in which the server saves."""
    if sys.platform == "win32":
        # There `terminate` kills. This goes to our console, which is a hidden one that only we and Java are on.
        with contextlib.suppress(OSError):
            os.kill(0, signal.CTRL_C_EVENT)
    else:
        server.terminate()


def _stop_when_left(server: "subprocess.Popen[bytes]") -> None:
    assert server.stdin
    with contextlib.suppress(OSError):
        os.read(0, 1)
        server.stdin.write(b"stop\n")
    for seconds, insist in ((_SAVE_SECONDS, partial(_ask_to_end, server)), (_TERMINATE_SECONDS, server.kill)):
        try:
            server.wait(seconds)
        except subprocess.TimeoutExpired:
            insist()


def main() -> int:
    server = subprocess.Popen(sys.argv[1:], stdin=subprocess.PIPE, bufsize=0)
    signal.signal(signal.SIGTERM, lambda *_: _ask_to_end(server))
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Only now, or Java would inherit it.
    threading.Thread(target=_stop_when_left, args=(server,), daemon=True).start()
    status = server.wait()
    return 128 - status if status < 0 else status


if __name__ == "__main__":
    sys.exit(main())
