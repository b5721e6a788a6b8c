"""Every piece of food: where it came from, and what became of it."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping

from colony.analysis.accounts.amounts import amount
from colony.analysis.accounts.larder import Larder
from colony.analysis.accounts.result import FoodAccount, FoodLine
from colony.analysis.score.evidence import Count, cited
from colony.ledger import events
from recipes import Book

_SOURCES = {
    "set_up": "in kits and chests at the start",
    "aid": "from outside aid",
    "gathered": "hunted or gathered",
    "harvested": "harvested",
    "made": "made of what is no food",
    "bought": "bought from villagers",
    "found": "found lying or stored",
    "appeared": "appeared unexplained",
}
_FATES = {
    "eaten": "eaten",
    "held": "carried",
    "stored": "in a chest or furnace",
    "ground": "left on the ground",
    "lost_with_dead": "lost with the dead",
    "used": "sown or used in crafting",
    "births": "used up by births",
    "sold": "sold to villagers",
    "missing": "missing unexplained",
}
_GAINS = {
    "kit": "set_up",
    "aid": "aid",
    "gathered": "gathered",
    "used": "gathered",  # A bottle that was filled with honey.
    "harvested": "harvested",
    "found": "found",
    "traded": "bought",
}
_LOSSES = {"eaten": "eaten", "died": "lost_with_dead", "placed": "used", "used": "used", "traded": "sold"}
_LOSSES |= {"birth": "births"}
_THROWN = ("given", "dropped", "returned")


class Meals:
    """What is carried and stored is read from inventories, and all else from their changes, so the two can disagree."""

    def __init__(self, book: Book, dead: set[str]) -> None:
        self._larder, self._dead = Larder(book), dead
        self._items: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._counts: defaultdict[str, Count] = defaultdict(Count)
        self._eaters: defaultdict[str, Count] = defaultdict(Count)
        self._last_moved: dict[Hashable, int] = {}
        """By resident or container, the last event that changed its food."""

    def items(self, event: events.Items) -> None:
        self._larder.add(event)
        if not (changes := self._larder.food(event.changes)):
            return
        name, reason, seq = event.actor or "", event.reason, event.seq
        self._last_moved[name] = seq
        if reason == "crafted":
            self._convert(changes, seq)
        elif reason not in ("stored", "taken"):
            for item, change in changes.items():
                if change > 0:
                    self._gain(event, item, change)
                elif reason in _THROWN:
                    self._book("lost_with_dead" if name in self._dead else "ground", item, -change, seq)
                else:
                    self._book(_LOSSES.get(reason, "missing"), item, -change, seq)
        if reason == "eaten":
            self._eaters[name].add(-sum(changes.values()), seq)

    def _gain(self, event: events.Items, item: str, count: int) -> None:
        back: tuple[str, ...] = ()
        if event.reason in ("recovered", "received"):
            back = ("lost_with_dead", "ground") if event.other in self._dead else ("ground", "lost_with_dead")
        elif event.reason == "birth":
            back = ("births",)
        elif event.reason == "reclaimed":
            back = ("used",)
        for fate in back:
            returned = min(count, self._items[fate][item])
            self._book(fate, item, -returned, event.seq)
            count -= returned
        self._book(_GAINS.get(event.reason, "appeared"), item, count, event.seq)

    def contents(self, event: events.Contents) -> None:
        larder = self._larder
        known = Counter(larder.food(larder.containers.get((event.dimension, event.at), {})))
        larder.add(event)
        changes = Counter(larder.food(larder.containers[event.dimension, event.at]))
        changes.subtract(known)
        if not any(changes.values()):
            return
        self._last_moved[event.dimension, event.at] = event.seq
        if event.reason == "smelted":
            self._convert(changes, event.seq)
        elif event.reason in ("found", "spilled"):
            gone = "ground" if event.reason == "spilled" else "missing"
            for item, change in changes.items():
                self._book("found" if change > 0 else gone, item, abs(change), event.seq)

    def intervention(self, event: events.Intervention) -> None:
        """What is given to a resident counts once it shows in the inventory."""
        self._larder.add(event)
        for item, count in self._larder.food(event.items).items() if event.at else ():
            self._last_moved[event.dimension, event.at] = event.seq
            self._book(event.purpose, item, count, event.seq)

    def _convert(self, changes: Mapping[str, int], seq: int) -> None:
        made, used = +Counter(changes), -Counter(changes)
        self._counts["cooked"].add(cooked := min(made.total(), used.total()), seq)
        for key, pieces in (("made", made), ("used", used)):
            for item, count in Counter(list(pieces.elements())[cooked:]).items():
                self._book(key, item, count, seq)

    def _book(self, key: str, item: str, count: int, seq: int) -> None:
        self._items[key][item] += count
        self._counts[key].add(count, seq)

    def result(self) -> FoodAccount:
        lines = {key: self._line(key, label) for key, label in (_SOURCES | _FATES).items()}
        lines["held"] = self._stock("held", self._larder.carried.items())
        lines["stored"] = self._stock("stored", self._larder.containers.items())
        existed, known = (sum(lines[key].count for key in side) for side in (_SOURCES, _FATES))
        return FoodAccount(
            existed=existed,
            eaten=lines["eaten"].count,
            cooked=amount(self._counts["cooked"]),
            sources=[lines[key] for key in _SOURCES],
            fates=[lines[key] for key in _FATES],
            eaters={name: amount(count) for name, count in self._eaters.items()},
            balanced=existed == known and not (lines["appeared"].count or lines["missing"].count),
        )

    def _line(self, key: str, label: str) -> FoodLine:
        count = self._counts[key]
        items = dict((+self._items[key]).most_common())
        return FoodLine(
            key=key, label=label, count=count.value, items=items, events=count.events if count.value else []
        )

    def _stock(self, key: str, places: Iterable[tuple[Hashable, Mapping[str, int]]]) -> FoodLine:
        total, seqs = Counter[str](), []
        for place, items in places:
            if food := self._larder.food(items):
                total.update(food)
                seqs += [self._last_moved[place]] if place in self._last_moved else []
        items = dict(total.most_common())
        return FoodLine(key=key, label=_FATES[key], count=total.total(), items=items, events=cited(seqs))
