"""`server.properties`: what a colony needs in it, and Java's way of writing it."""

import re
from collections.abc import Mapping

# What vanilla takes a missing line to mean.
DEFAULTS = {
    "hardcore": "false",
    "difficulty": "easy",
    "gamemode": "survival",
    "online-mode": "true",
    "enforce-secure-profile": "true",
    "white-list": "false",
    "spawn-protection": "16",
    "pause-when-empty-seconds": "60",
    "player-idle-timeout": "0",
    "allow-flight": "false",
    "enable-rcon": "false",
    "max-players": "20",
    "server-ip": "",
    "server-port": "25565",
    "rcon.port": "25575",
    "rcon.password": "",
    "level-name": "world",
    "level-seed": "",
}
FOR_A_COLONY = {
    "hardcore": "true",
    "difficulty": "hard",
    "gamemode": "survival",
    "online-mode": "false",
    "enforce-secure-profile": "false",
    "white-list": "false",
    "spawn-protection": "0",
    "pause-when-empty-seconds": "0",
    "player-idle-timeout": "0",
    # It gives nobody wings. It only keeps a lagging server from kicking a bot that seems to hover.
    "allow-flight": "true",
    "enable-rcon": "true",
}

_LINE = re.compile(r"\s*([^\s#!=:][^\s=:]*)\s*[=:]?\s*(.*)")
_ESCAPE = re.compile(r"\\(?:u([0-9a-fA-F]{4})|(.))")


def read(text: str) -> dict[str, str]:
    lines = filter(None, map(_LINE.fullmatch, _lines(text)))
    return {line[1]: _ESCAPE.sub(lambda m: chr(int(m[1], 16)) if m[1] else m[2], line[2]) for line in lines}


def amended(text: str, changes: Mapping[str, str]) -> str:
    """Every other line stays as it is, comments too."""

    def line_of(key: str) -> str:
        return f"{key}=" + re.sub(r"([\\:=#!]|^ )", r"\\\1", changes[key])

    lines = [line_of(m[1]) if (m := _LINE.fullmatch(line)) and m[1] in changes else line for line in _lines(text)]
    return "".join(f"{line}\n" for line in (*lines, *(line_of(key) for key in changes if key not in read(text))))


def _lines(text: str) -> list[str]:
    return re.split(r"\r?\n", text.rstrip("\r\n")) if text else []
