"""What a server's output says about how it is, and about why it ended."""

import re
from pathlib import Path

from primitives.base.words import clipped, printable

# The prefix keeps a player's chat from passing for the server's own words.
_SAYS = r"(?m)^[^<\n]*\]: "
READY = re.compile(_SAYS + r"Done \([\d.,]+s\)!")
RCON_UP = re.compile(_SAYS + "RCON running on")
STOPPED = re.compile(_SAYS + "Saving worlds")
CRASHED = re.compile(_SAYS + "(Encountered an unexpected exception|This crash report has been saved)")
RCON_FAILED = re.compile(r"Unable to initialise RCON|rcon disabled", re.IGNORECASE)
PROGRESS = re.compile(r"Preparing (?:level|spawn area)[^\n]*|Downloading mojang[^\n]*|Applying patches")

_KILLED = 137
_TAIL_BYTES = 2**16
_CAUSES = (
    ("FAILED TO BIND TO PORT", "Its port is in use, or its address is not this machine's. Choose another --port."),
    ("Unable to initialise RCON", "RCON's port is in use. Change rcon.port in server.properties."),
    (r"session\.lock: already locked", "Another server has this world open, or is still saving it."),
    ("UnsupportedClassVersionError|Unsupported Java|requires running the server with Java", "It needs another Java."),
    ("You need to agree to the EULA", "It found no accepted eula.txt."),
    ("OutOfMemoryError", "It ran out of memory. Give it more, as with JDK_JAVA_OPTIONS=-Xmx4G."),
    ("Could not reserve enough space|insufficient memory", "Java could not get its memory from this machine."),
    ("No space left on device", "The disk is full."),
    ("A single server tick took", "It hung, and its watchdog ended it. The machine may be overloaded."),
    ("Invalid or corrupt jarfile|no main manifest attribute", "The jar is damaged, or is not a server."),
    ("Failed to download (original|mojang)", "Paper could not fetch Mojang's jar, which its first start needs."),
    ("Failed to load (world data|datapacks)", "It could not read the world."),
)


def tail(log: Path) -> str:
    try:
        with log.open("rb") as file:
            file.seek(max(0, log.stat().st_size - _TAIL_BYTES))
            return file.read().decode(errors="replace")
    except OSError:
        return ""


def why_it_ended(log: Path, status: int | None) -> str:
    """Vanilla exits with 0 from most failures, so the status says little."""
    lines = [line for line in tail(log).splitlines() if line.strip() and not re.match(_SAYS + r"(\[.*\] )?<", line)]
    for pattern, words in _CAUSES:
        if any(re.search(pattern, line) for line in lines):
            return f"{words} Its output is in {log}."
    if status == _KILLED:
        return f"It was killed, perhaps by the system for want of memory. Its output is in {log}."
    telling = [line for line in lines if re.search(r"ERROR\]|FATAL\]|^(Caused by: )?[\w.$]+(Exception|Error)\b", line)]
    last = "".join(f"\n  {clipped(printable(line), 200)}" for line in (telling or lines)[-3:])
    return f"Its exit status was {status}. From its output in {log}:{last or ' nothing.'}"
