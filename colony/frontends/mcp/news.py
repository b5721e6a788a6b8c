"""What has happened that no call's outcome tells of, kept for the next result."""

import math
from collections import Counter, deque
from typing import TYPE_CHECKING

from colony.frontends.companion.owner import Owner
from colony.frontends.mcp.answers import Answer
from colony.ledger import events
from node_bridge.bot import events as heard
from primitives.base.words import at, clipped, printable, quoted

if TYPE_CHECKING:
    from colony.resident.bot import Bot

_MOST_LINES = 12
_MOST_SAID = 20
_LONGEST_SAID = 256
# These have lines of their own, or are somebody's words.
_TOLD_OTHERWISE = ("died", "disconnected", "spoken_to")


class News:
    def __init__(self, name: str, owner: Owner | None) -> None:
        self._name, self._owner = name, owner
        self._bot: Bot | None = None
        self._lines = Counter[str]()
        self._minor: set[str] = set()
        self._said: deque[str] = deque(maxlen=_MOST_SAID)
        self._left_out = self._unheard = 0
        self._reflexes: dict[int | None, str] = {}
        self._dead = self._away = False
        self.in_call = False
        """Then an interrupt is the call's to report."""

    @property
    def owner_spoke(self) -> bool:
        return bool(self._said)

    def follow(self, bot: "Bot") -> None:
        self._bot = bot
        if self._owner:
            self._owner.memory = bot.resident.memory
        bot.overhear(self._hear)

    def add(self, line: str, *, minor: bool = False) -> None:
        """Of too many lines, the oldest `minor` one goes first."""
        self._lines[line] += 1
        if minor:
            self._minor.add(line)
        if len(self._lines) > _MOST_LINES:
            oldest = min(self._lines, key=lambda each: each not in self._minor)
            self._left_out += self._lines.pop(oldest)
            self._minor.discard(oldest)

    def read(self, event: events.Event) -> None:
        """Is shown each event of the ledger."""
        if event.actor != self._name:
            return
        self._note_respawn()
        match event:
            case events.Decided() if event.origin.name == "reflex" and event.cause is None:
                self._reflexes[event.seq] = event.reason
            case events.Acted() if event.cause in self._reflexes:
                why, outcome = self._reflexes.pop(event.cause), Answer.of(event.outcome)
                self.add(f"Reflex ({why}): {event.call} {outcome.status}: {clipped(outcome.message, 200)}", minor=True)
            case events.Alerted() if not self.in_call and event.code not in _TOLD_OTHERWISE:
                self.add(event.message, minor=True)
            case events.Death():
                self._dead = True
                final = self._bot is not None and self._bot.resident.body.hardcore
                self.add(f"You died: {quoted(event.message, 120)}.{' This world is hardcore: it is final.' * final}")
            case events.Disconnection():
                self._away = True
                self.add(f"You lost the server: {quoted(event.reason, 120)}.")
            case events.Joined() if self._away:
                self._away = False
                self.add("You are back on the server.")

    def take(self) -> dict[str, list[str]]:
        """Each thing is told once."""
        self._note_respawn()
        lines = [line + f" ({count} times)" * (count > 1) for line, count in self._lines.items()]
        if self._left_out:
            lines.append(f"{self._left_out} earlier events are left out here. The ledger has them.")
        if self._unheard:
            lines.append(f"{self._unheard} earlier lines of your owner's are left out.")
        told = {"meanwhile": lines, "owner_said": list(self._said)}
        self._lines.clear()
        self._minor.clear()
        self._said.clear()
        self._left_out = self._unheard = 0
        return {key: each for key, each in told.items() if each}

    def _note_respawn(self) -> None:
        if self._dead and self._bot and self._bot.alive:
            self._dead = False
            self.add("You have respawned.")

    def _hear(self, event: heard.Event) -> None:
        if isinstance(event, heard.Died):
            x, y, z = map(math.floor, event.position)
            self.add(f"The place of your death is {at((x, y, z))}.")
        elif isinstance(event, heard.Dialog):
            self.add(f"The server showed a dialog, {event.title}, which you cannot answer.", minor=True)
        elif isinstance(event, heard.Chat) and self._owner and self._owner.spoke(event):
            self._unheard += len(self._said) == _MOST_SAID
            self._said.append(clipped(printable(event.text), _LONGEST_SAID))
