"""What residents live by: the tools in their hands, their meals and their reserves."""

from collections import Counter
from collections.abc import Mapping

from colony.analysis.score.estate import Estate
from colony.analysis.score.evidence import Count, Figure
from colony.analysis.score.goods import is_supply
from colony.analysis.score.output import Output
from colony.analysis.score.people import People
from colony.ledger import events
from primitives.knowledge.meals import is_meal
from recipes.materials import TOOL_KINDS, TOOL_MATERIALS

TIERS = {f"{name}_{kind}": material.tier for name, material in TOOL_MATERIALS.items() for kind in TOOL_KINDS}
_STONE_OR_BETTER = frozenset(tool for tool, tier in TIERS.items() if tier >= TOOL_MATERIALS["stone"].tier)
_CARRIED_FOR_ONE = 20
"""So many coins in pockets count as one in a chest. Only a rich colony does without a common store."""


class Living:
    """No more of an item counts than the colony has made of it, which leaves kits out."""

    def __init__(self, output: Output, estate: Estate, people: People) -> None:
        self._output, self._estate, self._people = output, estate, people
        self.meals_eaten = Count()
        self._diners: dict[str, int] = {}
        self._eaten: Counter[str] = Counter()
        self._carried: dict[str, events.Items] = {}

    def carry(self, event: events.Items) -> None:
        self._carried[event.actor or ""] = event

    def die(self, name: str) -> None:
        self._carried.pop(name, None)

    def eat(self, event: events.Ate) -> None:
        if is_meal(event.item) and self._eaten[event.item] < self._output.count(event.item):
            self._eaten[event.item] += 1
            self.meals_eaten.add(1, event.seq)
            self._diners.setdefault(event.actor or "", event.seq)

    @property
    def tool_holders(self) -> Figure:
        holders = self._holders({tool: self._output.count(tool) for tool in _STONE_OR_BETTER}, {})
        return Figure(len(holders), holders.values())

    @property
    def provided(self) -> Figure:
        """Those who have eaten a meal or carry one, and one more of the living for each meal in a chest."""
        left = {meal: self._output.count(meal) - self._eaten[meal] for meal in self._output.first_meals}
        fed = self._diners | self._holders(left, self._diners)
        stored = {meal: self._estate.stored[meal] for meal in left if meal in self._estate.stored}
        waiting = sum(min(left[meal], count.value) for meal, count in stored.items())
        others = min(waiting, len(self._people.living.keys() - fed.keys()))
        return Figure(len(fed) + others, [*fed.values(), *(seq for n in stored.values() for seq in n.events[-1:])])

    @property
    def reserves(self) -> Figure:
        """The supplies in chests and, once a chest stands, a part of those that are carried."""
        output, stores, stored = self._output, self._estate.stores, self._estate.stored
        if not self._estate.standing("chest").value:
            return stores
        carried: Counter[str] = Counter()
        for event in self._carried.values():
            carried.update(event.inventory)
        worth = sum(
            min(count, max(0, output.count(item) - stored.get(item, Count()).value)) * output.prices.get(item, 0)
            for item, count in carried.items()
            if is_supply(output.book, item)
        )
        part = worth // _CARRIED_FOR_ONE
        return Figure(stores.value + part, [*stores.events, *(event.seq for event in self._carried.values() if part)])

    def _holders(self, left: dict[str, int], but: Mapping[str, int]) -> dict[str, int]:
        """Each takes one out of what is `left`."""
        holders = {}
        for name, event in self._carried.items():
            if name not in but and (item := min((i for i in event.inventory if left.get(i, 0) > 0), default=None)):
                left[item] -= 1
                holders[name] = event.seq
        return holders
