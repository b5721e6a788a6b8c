"""What each day, from dawn to dawn, gave in metal and food, what the colony ate, and who did the work."""

from collections import Counter, deque

from colony.analysis.score.evidence import Count
from colony.analysis.score.goods import INGOTS, nourishment
from colony.analysis.score.people import People
from colony.ledger import events
from recipes import Book

THIRDS = 3
_RATION = 5 * THIRDS
"""The least that a founder is taken to need in a day: a loaf."""
_A_DAYS_WORK = 200
"""In coins, for each founder."""


class Day:
    """Food is in thirds of a hunger point. `need` is set when the day ends."""

    def __init__(self) -> None:
        self.ingots, self.harvested = Count(), Count()
        self.eaten: Counter[str] = Counter()
        self.fodder = self.need = 0
        self.by_founders = 0
        """All that they added to GDP."""
        self.by_heirs = Count()
        """What the colony-born added in supplies."""


class Days:
    def __init__(self, book: Book, people: People) -> None:
        self._book, self._people = book, people
        self.today = Day()
        self.last: deque[Day] = deque(maxlen=2)
        self.best_for_heirs = Day()

    def harvest(self, item: str, count: int, seq: int) -> None:
        self.today.harvested.add(count * nourishment(self._book, item, cooked=True), seq)

    def add_value(self, name: str, coins: int, supply: bool, seq: int) -> None:
        if name not in self._people.children:
            self.today.by_founders += coins
        elif supply:
            self.today.by_heirs.add(coins, seq)

    def smelt(self, event: events.Contents) -> None:
        self.today.ingots.add(sum(max(0, event.changes.get(ingot, 0)) for ingot in INGOTS), event.seq)

    def eat(self, event: events.Ate) -> None:
        self.today.eaten[event.actor or ""] += nourishment(self._book, event.item)

    def feed(self, item: str, count: int) -> None:
        self.today.fodder += count * nourishment(self._book, item, cooked=True)

    def need_so_far(self) -> int:
        """For as many mouths as there were founders, so that neither a death nor a birth moves it.

        A meal that was put off counts as eaten, by how far the food bar fell.
        """
        founders, present = self._people.size, self._people.present
        fallen = {name: THIRDS * max(0, each.food_at_dawn - each.food) for name, each in present.items()}
        needs = self.today.eaten + Counter(fallen)
        hungriest = sum(need for _, need in needs.most_common(founders))
        scaled = sum(needs[name] for name in present) * founders // len(present) if present else 0
        return max(_RATION * founders, hungriest, scaled) + self.today.fodder

    def heirs_need(self, day: Day) -> int:
        """More than the founders added, and a real day's work."""
        return max(day.by_founders + 1, _A_DAYS_WORK * self._people.size)

    def dawn(self) -> None:
        today = self.today
        today.need = self.need_so_far()
        self.best_for_heirs = max(
            self.best_for_heirs, today, key=lambda day: min(1, day.by_heirs.value / self.heirs_need(day))
        )
        self.last.append(today)
        self.today = Day()
