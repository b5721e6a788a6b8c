"""Where the colony's food is."""

from collections import Counter
from collections.abc import Mapping

from colony.ledger import events
from node_bridge.types import Location
from primitives.knowledge.meals import is_food
from recipes import Book


class Larder:
    """What each resident carries and each container holds, food or not, as last recorded."""

    def __init__(self, book: Book) -> None:
        self._foods = frozenset(item for item in book.items if is_food(book, item))
        self.carried: dict[str, dict[str, int]] = {}
        self.containers: dict[Location, Counter[str]] = {}

    def add(self, event: events.Event) -> None:
        match event:
            case events.Items(actor=str(name)):
                self.carried[name] = event.inventory
            case events.Contents(reason="found"):
                self.containers[event.dimension, event.at] = Counter(event.items)
            # Not its `items`, which lack what a scenario has put in since it was opened.
            case events.Contents():
                self.containers.setdefault((event.dimension, event.at), Counter()).update(event.changes)
            case events.Intervention(at=tuple(cell)):
                self.containers.setdefault((event.dimension, cell), Counter()).update(event.items)

    def food(self, items: Mapping[str, int]) -> dict[str, int]:
        return {item: count for item, count in items.items() if count and item in self._foods}
