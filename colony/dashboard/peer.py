"""Whose program is at the other end of a connection on loopback. Linux tells; other systems do not."""

import contextlib
import os
import sys
from pathlib import Path

_ROOT = 0


def is_another_account(client_port: int, server_port: int) -> bool:
    if sys.platform != "linux":
        return False
    ends = f":{client_port:04X}", f":{server_port:04X}"
    # A program can reach an IPv4 address through an IPv6 socket.
    for table in ("/proc/net/tcp", "/proc/net/tcp6"):
        with contextlib.suppress(OSError):
            for row in Path(table).read_text(encoding="ascii").splitlines()[1:]:
                _, local, remote, _, _, _, _, owner, *_ = row.split()
                if (local[-5:], remote[-5:]) == ends and int(owner) not in (_ROOT, os.geteuid()):
                    return True
    return False
