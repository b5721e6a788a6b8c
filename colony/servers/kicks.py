"""Why a server turned a player away or threw one out, in plain words and with the cure."""

import re
from dataclasses import dataclass

from primitives.base.words import clipped, printable


@dataclass(frozen=True)
class Kick:
    """`lasting` if logging in again is pointless until somebody changes something."""

    kind: str
    words: str
    lasting: bool = False

    def __str__(self) -> str:
        return self.words


# Vanilla sends translation keys, which Mineflayer puts into English. Paper, Spigot and proxies send their own text.
_KNOWN = (
    # These three are the bot's own words. They come first, since they may quote the server's.
    (
        r"^the server sent the bot to ",
        Kick(
            "transfer",
            "The server told the bot to move to another address, and bots connect only where you send them. "
            "If you trust that address, name it with --server.",
            lasting=True,
        ),
    ),
    (
        r"^the server waits on a dialog",
        Kick(
            "dialog",
            "The server lets nobody in until a dialog is answered, and bots agree to nothing for you. "
            "Answer it once in the game under the bot's name, or have the server's owner exempt that name.",
            lasting=True,
        ),
    ),
    (
        r"^the server has a code of conduct",
        Kick(
            "code_of_conduct",
            "The server lets in only those who accept its code of conduct, and bots agree to nothing for you. "
            "Join it in the game to read the code. If you accept it for your bots, set "
            "COLONY_ACCEPT_CODE_OF_CONDUCT=1.",
            lasting=True,
        ),
    ),
    (
        r"connection throttled|logging in too fast|wait before reconnecting",
        Kick(
            "throttled",
            "The server takes only one login from an address every few seconds. "
            "Its owner can set connection-throttle to -1 in bukkit.yml.",
        ),
    ),
    (
        r"failed to verify username|unverified_username|not authenticated with|invalid session|authentication servers",
        Kick(
            "online_mode",
            "The server checks Microsoft accounts, and bots have none. Set online-mode=false in server.properties, "
            "only if strangers cannot reach it. A companion can sign in instead, with --auth microsoft.",
            lasting=True,
        ),
    ),
    (
        r"white-?listed|on the white-?list",
        Kick(
            "whitelist",
            "The name is not on the server's whitelist. Run `whitelist add NAME` there for each bot, "
            "or `whitelist off`.",
            lasting=True,
        ),
    ),
    (
        r"\bbanned\b",
        Kick("banned", "The name or its address is banned. Run `pardon NAME` or `pardon-ip` there.", lasting=True),
    ),
    (
        r"server is full|server_full",
        Kick(
            "full",
            "The server is full. Raise max-players in server.properties, or bring fewer bots. "
            "A world opened to LAN has no such file, and holds 8 players.",
        ),
    ),
    (
        r"incompatible client|outdated (client|server)|disconnect\.(incompatible|outdated)",
        Kick(
            "version",
            "The server runs another version of Minecraft. Name that version with --mc-version.",
            lasting=True,
        ),
    ),
    (
        r"ip forwarding|connect with velocity",
        Kick("proxy", "The server takes players only through its proxy. Join the proxy's address.", lasting=True),
    ),
    (
        r"requires? .{0,40}\b(neoforge|forge|fabric|mods)\b",
        Kick("mods", "The server needs a client with mods. Bots can join vanilla and Paper.", lasting=True),
    ),
    (
        r"another location|duplicate_login|name is already taken",
        Kick(
            "duplicate",
            "Somebody else is on the server under this name, perhaps another run. End that, or choose another name.",
            lasting=True,
        ),
    ),
    (
        r"already connected",
        Kick("lingering", "The proxy still holds a connection under this name. Wait, or end the run that uses it."),
    ),
    (
        r"\bspam|packet rate|too many packets",
        Kick(
            "spam",
            "The server took the bot's chat or packets for spam. Look for a plugin with a stricter limit than "
            "vanilla's, rate-limit in server.properties, or Paper's packet-limiter.",
        ),
    ),
    (
        r"chat message validation|chat_validation_failed|unacknowledged chat|too_many_pending_chats",
        Kick(
            "signed_chat",
            "The server and the bot disagree about which signed chat the bot has seen. That is a fault of "
            "colony-bridge, or of a plugin or proxy that alters chat. Joining again starts the count afresh.",
        ),
    ),
    (
        r"flying is not enabled|disconnect\.flying",
        Kick(
            "flying",
            "The server thought that the bot hung in the air, which lag can cause. "
            "Set allow-flight=true in server.properties.",
        ),
    ),
    (
        r"idle for too long|disconnect\.idling",
        Kick("idle", "The server removes players who stand still. Set player-idle-timeout=0 in server.properties."),
    ),
    (
        r"server closed|server is restarting|server_shutdown",
        Kick("shutdown", "The server was stopped. Start it again."),
    ),
    (
        r"timed out|ETIMEDOUT|keepAliveError|too long to log in|did not finish the login",
        Kick("timeout", "The connection went silent. The server, this machine or the network may be overloaded."),
    ),
    (
        r"ECONNREFUSED|EHOSTUNREACH|ENETUNREACH|ENOTFOUND",
        Kick("unreachable", "Nothing answers at that address. Start the server, or check the address."),
    ),
    (
        r"^connection closed|ECONNRESET|EPIPE",
        Kick("lost", "The connection ended without a reason. The server's log may have one."),
    ),
)

FROM_LAN = "kicked from a LAN world: "
"""How a reason begins if the server asked for an account and did without one. Such a host has no settings to change."""
_ON_LAN = {
    "full": "The world is full: one that is opened to LAN holds 8 players, its host among them. Bring fewer bots.",
    "spam": "The host's game took the bot's chat for spam. Have it say less.",
    "flying": "The host's game thought that the bot hung in the air, which lag can cause.",
    "idle": "The host's game removed the bot for standing still.",
    "shutdown": "The host left the world. Open it to LAN again, which may give it another port.",
}


def explain(reason: str | Exception) -> Kick:
    """`reason` is a `Disconnected` error or event's. The words end by quoting it."""
    text = clipped(printable(str(reason)), 200)
    for pattern, kick in _KNOWN:
        if re.search(pattern, text, re.IGNORECASE):
            words = _ON_LAN.get(kick.kind, kick.words) if FROM_LAN in text else kick.words
            return Kick(kick.kind, f"{words} ({text})", kick.lasting)
    return Kick("other", f"{text[:1].upper()}{text[1:].rstrip('.')}.")
