"""What residents live by: the tools in their hands, the meals they eat, and each day's food and metal."""

from collections import Counter, deque
from functools import cache

from colony.analysis.score.evidence import Count, Figure
from colony.analysis.score.output import Output
from colony.ledger import events
from primitives.knowledge.meals import is_meal
from recipes import Book
from recipes.materials import TOOL_KINDS, TOOL_MATERIALS

TIERS = {f"{name}_{kind}": material.tier for name, material in TOOL_MATERIALS.items() for kind in TOOL_KINDS}
IRON_TOOLS = tuple(f"iron_{kind}" for kind in TOOL_KINDS)
_STONE_OR_BETTER = frozenset(tool for tool, tier in TIERS.items() if tier >= TOOL_MATERIALS["stone"].tier)


class Day:
    """Food is in thirds of a hunger point, since three wheat make a loaf."""

    def __init__(self) -> None:
        self.ingots, self.harvested, self.eaten = Count(), Count(), Count()


class Living:
    def __init__(self, output: Output) -> None:
        self._output = output
        self.meals_eaten = Count()
        self.diners: dict[str, int] = {}
        self.today = Day()
        self.last_days: deque[Day] = deque(maxlen=2)
        self._eaten: Counter[str] = Counter()
        self._tools: dict[str, tuple[frozenset[str], int]] = {}

    def carry(self, event: events.Items) -> None:
        name, tools = event.actor or "", _STONE_OR_BETTER.intersection(event.inventory)
        if name not in self._tools or self._tools[name][0] != tools:
            self._tools[name] = (tools, event.seq)

    def die(self, name: str) -> None:
        self._tools.pop(name, None)

    def produce(self, item: str, count: int, seq: int, harvested: bool) -> None:
        if harvested:
            self.today.harvested.add(count * _nourishment(self._output.book, item), seq)

    def smelt(self, event: events.Contents) -> None:
        ingots = sum(count for item, count in event.changes.items() if count > 0 and item.endswith("_ingot"))
        self.today.ingots.add(ingots, event.seq)

    def eat(self, event: events.Ate) -> None:
        self.today.eaten.add(_nourishment(self._output.book, event.item), event.seq)
        if is_meal(event.item) and self._eaten[event.item] < self._output.made[event.item].value:
            self._eaten[event.item] += 1
            self.meals_eaten.add(1, event.seq)
            self.diners.setdefault(event.actor or "", event.seq)

    def dawn(self) -> None:
        self.last_days.append(self.today)
        self.today = Day()

    @property
    def tool_holders(self) -> Figure:
        """No more of them hold a kind of tool than the colony has made of it, which leaves kits out."""
        claimed: dict[str, int] = {}
        seqs = []
        for tools, seq in self._tools.values():
            for tool in sorted(tools):
                if claimed.get(tool, 0) < self._output.count(tool):
                    claimed[tool] = claimed.get(tool, 0) + 1
                    seqs.append(seq)
                    break
        return Figure(len(seqs), seqs)


@cache
def _nourishment(book: Book, item: str) -> int:
    entry = book.items.get("bread" if item == "wheat" else item)
    points = entry.food.points if entry and entry.food else 0
    return points if item == "wheat" else 3 * points
