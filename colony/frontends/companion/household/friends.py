"""The players whom the owner has named, and who may give orders too. Each is known by UUID."""

from collections.abc import Callable
from functools import partial

from colony.frontends.companion.household.line import Line
from colony.frontends.companion.owner import Owner
from colony.frontends.companion.wishes import CannotError, Note
from colony.resident.memory import Memory
from node_bridge.bot.events import Chat
from primitives.base.words import listed

MOST_FRIENDS = 8
_NAME = r"(?!(?:me|you|us|it|this|that|he|she|him|her|them|everyone|everybody|anyone|who)\b)([\w*-]{1,17})"
_NAMING = (
    rf"(?:listen to|obey|take orders from|add friend) {_NAME}|{_NAME} is (?:my|a|our|your) friend"
    rf"|add {_NAME} as (?:a )?friend|do (?:what|whatever|as) {_NAME} (?:says|tells you)"
    rf"|{_NAME} (?:can|may) (?:also )?(?:give you orders|tell you what to do|command you)"
)
_OBEY = r"(?:listen to|obey|take (?:orders|commands) from)"
_ONLY = rf"(?:from now on )?(?:only {_OBEY}|{_OBEY} only) (?:me(?: and {_NAME})?|{_NAME} and me)(?: from now on)?"
_DROPPING = (
    rf"(?:(?:stop|quit) (?:listening to|obeying|trusting|taking orders from)|unfriend|remove friend"
    rf"|(?:do not|never) (?:listen to|obey|trust|take orders from)) {_NAME}(?: any ?more)?"
    rf"|{_NAME} (?:is not|isn't|is no longer) (?:my|a|our|your) friend(?: any ?more)?"
)
_LIST = r"(?:who are|list) (?:your|my|our) friends|friends|whom? do you (?:listen to|obey)"


class Friend(Owner):
    """Under whatever name the server now has for them."""

    def __init__(self, name: str, key: str) -> None:
        super().__init__(name, lambda _: None)
        self.key = key

    def _recognise(self, name: str, key: str) -> bool:
        if key == self.key:
            self.name, self.present = name, True
        return key == self.key


class Friends:
    def __init__(self, on_parting: Callable[[Friend], None]) -> None:
        self._on_parting = on_parting
        self._by_key: dict[str, Friend] = {}

    def recall(self, memory: Memory) -> None:
        self._by_key = {key: self._by_key.get(key) or Friend(name, key) for key, name in memory.friends.items()}

    def speaker_of(self, chat: Chat) -> Friend | None:
        return next((friend for friend in self._by_key.values() if friend.spoke(chat)), None)

    def hear(self, line: Line) -> Note | None:
        if line.fits(_LIST):
            names = [friend.name for friend in self._by_key.values()]
            return Note(f"I obey {line.owner.name}, and {f'also {listed(names)}' if names else 'nobody else'}.")
        if "?" in line.text:
            return None
        if found := line.fits(_DROPPING):
            return line.unless_owner("say who my friends are") or self._drop(line, found[1] or found[2])
        if found := line.fits(_ONLY):
            only = partial(self._keep_only, line, found[1] or found[2])
            return line.unless_owner("say who my friends are") or Note(later=only)
        if found := line.fits(_NAMING):
            name = next(filter(None, found.groups()))
            return line.unless_owner("say who my friends are") or Note(later=partial(self._add, line, name))
        return None

    async def _add(self, line: Line, typed: str) -> str:
        """Never a name that is merely like it. Of two that differ in case, only the one that was typed."""
        memory, online = line.resident.memory, await line.resident.body.uuids()
        alike = [name for name in online if name.casefold() == typed]
        if len(alike) > 1 and len(alike := [name for name in alike if name in line.text]) != 1:
            raise CannotError("Several players have that name. Write it in the very case that your friend has.")
        if not alike:
            raise CannotError(f"Nobody called {typed} is in the game. Name a friend while they are here.")
        if (name := alike[0]) in (line.owner.name, line.resident.name):
            raise CannotError(f"{name} is {'you' if name == line.owner.name else 'my own name'}.")
        if online[name] not in memory.friends and len(memory.friends) >= MOST_FRIENDS:
            raise CannotError(f"I listen to {MOST_FRIENDS} friends at most. Have me stop listening to one first.")
        memory.friends[online[name]] = name
        memory.save()
        self.recall(memory)
        return f'I will take orders from {name} too, within your rules. "Stop listening to {name}" ends that.'

    async def _keep_only(self, line: Line, typed: str | None) -> str:
        names = {friend.name.casefold() for friend in self._by_key.values()}
        added = [await self._add(line, typed)] if typed and typed not in names else []
        dropped = [self._drop(line, name).words for name in sorted(names - {typed})]
        return " ".join([*added, *dropped, "I obey nobody else." if typed else "I obey only you."])

    def _drop(self, line: Line, typed: str) -> Note:
        memory = line.resident.memory
        parting = [friend for friend in self._by_key.values() if friend.name.casefold() == typed]
        if not parting:
            return Note(f"I have no friend called {typed}.", refused=True)
        for friend in parting:
            del memory.friends[friend.key]
            self._on_parting(friend)
        memory.save()
        self.recall(memory)
        return Note(f"I no longer listen to {listed(friend.name for friend in parting)}.")
