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

# As `java.util.Properties` has it: a comment, or else a key and a value, which a backslash carries over a line's end.
_ENTRY = re.compile(r"[ \t\f]*(?:[#!][^\r\n]*|((?:\\\r\n|\\.?|[^\\\r\n])*))(\r\n?|\n|\Z)", re.DOTALL)
_PAIR = re.compile(r"[ \t\f]*((?:\\.?|[^\\ \t\f=:])*)[ \t\f]*[=:]?[ \t\f]*(.*)", re.DOTALL)
_ESCAPE = re.compile(r"\\(?:u([0-9a-fA-F]{4})|(.?))", re.DOTALL)
_CONTROLS = {"t": "\t", "n": "\n", "r": "\r", "f": "\f"}


def read(content: bytes) -> dict[str, str]:
    """The server reads the file as UTF-8 if it is that, and otherwise as ISO 8859-1. We must see what it sees."""
    try:
        text = content.decode()
    except UnicodeDecodeError:
        text = content.decode("latin-1")
    pairs = (_pair(entry[1]) for entry in _ENTRY.finditer(text) if entry[1])
    return {key: value for key, value in pairs if key}


def amended(content: bytes, changes: Mapping[str, str]) -> bytes:
    """Every other line stays as it is, byte for byte, comments too."""

    def line_of(key: str) -> str:
        return f"{key}={_escaped(changes[key])}"

    def entry_of(entry: re.Match[str]) -> str:
        key = entry[1] and _pair(entry[1])[0]
        return line_of(key) + entry[2] if key in changes else entry[0]

    text, present = _ENTRY.sub(entry_of, content.decode("latin-1")), read(content)
    added = "".join(f"{line_of(key)}\n" for key in changes if key not in present)
    if added and text and (not text.endswith("\n") or text.rstrip("\r\n").endswith("\\")):
        text += "\n\n"  # The empty line also ends an entry that a backslash had carried on.
    return (text + added).encode("latin-1")


def _pair(entry: str) -> tuple[str, str]:
    pair = _PAIR.fullmatch(re.sub(r"\\(?:\r\n?|\n)[ \t\f]*", "", entry))
    assert pair, "it fits any text"
    return _unescaped(pair[1]), _unescaped(pair[2])


def _unescaped(text: str) -> str:
    units = _ESCAPE.sub(lambda m: chr(int(m[1], 16)) if m[1] else _CONTROLS.get(m[2], m[2]), text)
    return units.encode("utf-16", "surrogatepass").decode("utf-16", "replace")  # Java's escapes are UTF-16 units.


def _escaped(value: str) -> str:
    def as_units(found: re.Match[str]) -> str:
        return re.sub("....", r"\\u\g<0>", found[0].encode("utf-16-be", "surrogatepass").hex())

    return re.sub("[^ -~]", as_units, re.sub(r"([\\:=#!]|^ )", r"\\\1", value))
