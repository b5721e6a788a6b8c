"""Who the owner is. A name is trusted once, to learn the UUID, which is remembered for that server."""

import uuid
from collections.abc import Callable, Mapping

from colony.resident.memory import Memory
from node_bridge.bot.events import Chat


class Owner:
    """`name` is what the server calls them, or else what was typed."""

    def __init__(self, name: str, tell: Callable[[str], None]) -> None:
        self.name = self._typed = name
        self.present = False
        self.whispers = False
        """They whispered their last order."""
        self.memory = Memory()
        self._tell = tell
        self._told_of: set[str] = set()
        self._told_of_relay = False

    def look_among(self, uuids: Mapping[str, str]) -> None:
        """`uuids` are of all who are online, by name."""
        self.present = any(self._recognise(*player) for player in uuids.items())

    def spoke(self, chat: Chat) -> bool:
        if chat.uuid is not None:
            return self._recognise(chat.speaker, chat.uuid)
        if chat.speaker == self.name and not self._told_of_relay:
            self._told_of_relay = True
            self._tell(
                f"A line in {self.name}'s name is not obeyed: the server did not say who sent it. "
                f"If it was you, try {'open chat' if chat.whisper else 'a whisper (/msg)'}."
            )
        return False

    def _recognise(self, name: str, key: str) -> bool:
        alike, owners = name.casefold() == self._typed.casefold(), self.memory.owners
        if self._typed not in owners and (name == self._typed or (alike and _is_account(key))):
            owners[self._typed] = key
            self.memory.save()
        if owners.get(self._typed) == key:
            self.name, self.present = name, True
            return True
        if alike and key not in self._told_of:
            self._told_of.add(key)
            self._tell(self._why_not(name))
        return False

    def _why_not(self, name: str) -> str:
        if name != self._typed:
            return (
                f"{name} is not obeyed: on this server that is another player than {self._typed}. "
                f"If it is you, start again with --owner {name}."
            )
        return (
            f"{name} is not obeyed: it is not the account that had this name before. "
            f'If it is you, stop the companion and take "owners" out of {self.memory.path}.'
        )


def _is_account(key: str) -> bool:
    """Mojang's accounts have random UUIDs, and names that are unique in any case. Others' are made from the name."""
    return uuid.UUID(key).version == 4
