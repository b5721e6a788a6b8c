"""Writes down each change to the chest or furnace that one resident has open."""

from collections import Counter
from collections.abc import Callable, Mapping

from colony.ledger.events import Contents, Reason, Stowing
from colony.resident.recording.amounts import difference, total
from node_bridge.bot.stacks import Window, count_items
from node_bridge.types import Cell
from recipes import Book


class OpenContainer:
    """`record` is given each new entry, to put the time on. `moved` is told the resident's side of it."""

    def __init__(
        self,
        book: Book,
        at: Cell,
        window: Window,
        known: Contents | None,
        record: Callable[[Contents], None],
        moved: Callable[[Reason, dict[str, int], Contents], None],
    ) -> None:
        self.at, self._book, self._record, self._moved = at, book, record, moved
        self._last = known or Contents(tick=0, at=at, items={}, block="furnace" if window.is_furnace else "chest")
        self._inside = count_items(window.slots)
        """What it shows. A furnace's differs from its last entry by what it has smelted since."""
        if known is None or self._inside != known.items:
            self._write(self._own_doing(self._inside), difference(self._inside, self._last.items))

    def tend(self, window: Window, changes: dict[str, int], *, clicked: bool) -> dict[str, int]:
        """Books those of an inventory's changes that went in or came out, and gives the others."""
        inside = count_items(window.slots)
        if not clicked:
            moved = {}
        elif window.is_furnace:
            moved = changes  # Fuel may be burnt before any snapshot shows it.
        else:
            shown = difference(inside, self._inside)
            moved = {item: n for item, n in changes.items() if n * shown.get(item, 0) < 0}
        if stored := {item: n for item, n in moved.items() if n < 0}:
            self._moved("stored", stored, self._last)
            self._write("stored", difference({}, stored))
        self._inside = inside
        if taken := {item: n for item, n in moved.items() if n > 0}:
            self._catch_up(inside + Counter(taken))
            self._write("taken", difference({}, taken))
            self._moved("taken", taken, self._last)
        return difference(changes, moved)

    def close(self) -> None:
        self._catch_up(self._inside)

    def _own_doing(self, inside: Mapping[str, int]) -> Stowing:
        """A furnace has smelted if it holds more only of what can be made of what it has less of."""
        if self._last.block != "furnace":
            return "found"
        changes = difference(inside, self._last.items)
        made: Counter[str] = Counter()
        for item, change in changes.items():
            made.update({recipe.result: max(0, -change) for recipe in self._book.cooking_of(item)})
        return "smelted" if changes and all(n <= made[item] for item, n in changes.items()) else "found"

    def _catch_up(self, inside: Mapping[str, int]) -> None:
        if changes := difference(inside, self._last.items):
            self._write(self._own_doing(inside), changes)

    def _write(self, reason: Stowing, changes: dict[str, int]) -> None:
        items = total(self._last.items, changes)
        self._last = Contents(tick=0, at=self.at, block=self._last.block, reason=reason, changes=changes, items=items)
        self._record(self._last)
