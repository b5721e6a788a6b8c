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

_SAVE_SECONDS, _TERMINATE_SECONDS = 120, 60


def _stop_when_left(server: "subprocess.Popen[bytes]") -> None:
    assert server.stdin
    with contextlib.suppress(OSError):
        os.read(0, 1)
        server.stdin.write(b"stop\n")
    # The server also saves on SIGTERM.
    for seconds, insist in ((_SAVE_SECONDS, server.terminate), (_TERMINATE_SECONDS, server.kill)):
        try:
            server.wait(seconds)
        except subprocess.TimeoutExpired:
            insist()


def main() -> int:
    server = subprocess.Popen(sys.argv[1:], stdin=subprocess.PIPE, bufsize=0)
    signal.signal(signal.SIGTERM, lambda *_: server.terminate())
    threading.Thread(target=_stop_when_left, args=(server,), daemon=True).start()
    status = server.wait()
    return 128 - status if status < 0 else status


if __name__ == "__main__":
    sys.exit(main())
