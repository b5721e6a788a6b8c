"""Finds a world that was opened to LAN, by the announcement that its game sends every 1.5 s."""

import os
import re
import socket
import sys
import time
from ipaddress import AddressValueError, IPv4Address

from colony.errors import BadInput
from node_bridge.types import Address
from primitives.base.words import quoted

LAN = "lan"
GROUP, PORT = "224.0.2.60", 4445
# Long enough to hear each world twice, since a datagram can be lost.
LISTEN_SECONDS = 3.2
_MOST_LISTED = 8
_LONGEST_DATAGRAM = 2**16
# A world's name may itself hold these tags, so the port is the last one.
_ANNOUNCEMENT = re.compile(rb"\[MOTD\](.*)\[/MOTD\]\[AD\](\d{1,5})\[/AD\]", re.DOTALL)


class LanAddress(Address):
    """Of a world that announced itself. It has another port each time that it is opened."""


def find_lan_world() -> LanAddress:
    """Blocks while it listens. Anybody on the network can announce a world, so it never chooses among several."""
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as listener:
            _join_group(listener)
            worlds = _listen(listener)
    except OSError as error:
        raise BadInput(
            f"Could not listen for worlds opened to LAN ({error.strerror}). Check the network and "
            "COLONY_LAN_INTERFACE, or give the port that the game showed in chat, as in localhost:54321."
        ) from error
    if not worlds:
        raise BadInput(
            f"No world opened to LAN was heard in {LISTEN_SECONDS:.0f} s. In the game, press Esc and choose Open to "
            "LAN. If it is open, a firewall or VPN may hide it: give the port that the game showed in chat, as in "
            "localhost:54321."
        )
    if len(worlds) > 1:
        lines = [f"  {address}  {quoted(name)}" for address, name in list(worlds.items())[:_MOST_LISTED]]
        more = ["  and more"] if len(worlds) > _MOST_LISTED else []
        raise BadInput("\n".join(["Several worlds are open to LAN. Give the address of yours:", *sorted(lines), *more]))
    return next(iter(worlds))


def _join_group(listener: socket.socket) -> None:
    chosen = os.environ.get("COLONY_LAN_INTERFACE") or "0.0.0.0"  # The system's choice, as in the game.
    try:
        interface = IPv4Address(chosen)
    except AddressValueError:
        raise BadInput(
            f"COLONY_LAN_INTERFACE is one of this machine's IPv4 addresses, such as 192.168.1.5, not {quoted(chosen)}."
        ) from None
    # The game listens on this port too, while it shows its list of servers.
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    if sys.platform != "win32":
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, 1)
    # Bound to the group, it hears nothing that is sent straight to this machine. Windows does not allow that.
    listener.bind((str(interface) if sys.platform == "win32" else GROUP, PORT))
    listener.setsockopt(socket.IPPROTO_IP, socket.IP_ADD_MEMBERSHIP, IPv4Address(GROUP).packed + interface.packed)


def _listen(listener: socket.socket) -> dict[LanAddress, str]:
    """Each world's name, by its address. The host is whoever sent the announcement, whatever its text says."""
    worlds: dict[LanAddress, str] = {}
    deadline = time.monotonic() + LISTEN_SECONDS
    while len(worlds) <= _MOST_LISTED and (left := deadline - time.monotonic()) > 0:
        listener.settimeout(left)
        try:
            datagram, (host, _) = listener.recvfrom(_LONGEST_DATAGRAM)
        except TimeoutError:
            break
        if (match := _ANNOUNCEMENT.fullmatch(datagram)) and 0 < int(match[2]) < 65536:
            worlds[LanAddress(host, int(match[2]))] = match[1].decode(errors="replace")
    return worlds
