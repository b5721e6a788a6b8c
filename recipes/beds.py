"""Sharing wool and dyes of several colours out between several beds.

The search takes one colour after another, and may dye wool that the next colour's bed needed as it was. Here the number
of beds of each colour is settled first, so that only the wool left over is dyed.
"""

from collections import Counter
from collections.abc import Mapping

from recipes.entries import Ingredient
from recipes.materials import COLOURS
from recipes.prices import Prices
from recipes.search import By, Draft, Picked, Search
from recipes.ways import Graph, Role, Way

_WOOL_IN_A_BED = 3
_STRING_IN_A_WOOL = 4
_MOST_BEDS = 36  # Beds do not stack, so no inventory holds more.


def share_out(
    graph: Graph, prices: Prices, stock: Mapping[str, int], beds: Ingredient, count: int, by: By
) -> tuple[Draft, Picked] | None:
    """A way to that many beds with nothing gathered, and the beds that it makes. `beds` is one colour, or all."""
    if count > _MOST_BEDS or not all(item.removesuffix("_bed") in COLOURS for item in beds):
        return None
    wool = Counter({colour: stock.get(f"{colour}_wool", 0) for colour in COLOURS})
    wool["white"] += stock.get("string", 0) // _STRING_IN_A_WOOL
    final = beds[0].removesuffix("_bed") if len(beds) == 1 else None
    held = sum(stock.get(f"{colour}_bed", 0) for colour in COLOURS) if final else 0
    most = min(count, wool.total() // _WOOL_IN_A_BED)
    if most + held < count:
        return None
    # A bed that is made in the final colour takes up to three of its dyes, and any other bed takes one.
    for direct in range(min(most, wool[final] // _WOOL_IN_A_BED), most + 1) if final else [0]:
        attempt = _Attempt(graph, Search(graph, prices), Draft(dict(stock)), wool, by)
        others = max(0, count - direct - held)
        if direct + others <= most and attempt.make(final, direct, others, count - direct if final else 0):
            made: Picked = {}
            attempt.draft.take(beds, count, made)
            return attempt.draft, made
    return None


class _Attempt:
    def __init__(self, graph: Graph, search: Search, draft: Draft, wool: Counter[str], by: By) -> None:
        self._graph, self._search, self.draft, self._wool, self._by = graph, search, draft, wool, by
        self._beds: Counter[str] = Counter()

    def make(self, final: str | None, direct: int, others: int, redyed: int) -> bool:
        """`direct` beds of the final colour and `others` of any other, and then `redyed` beds dyed the final one."""
        if final:
            self._beds[final] = direct
            if not self._set_dye_aside(final, self._to_dye(final, direct) + redyed):
                return False
        offers = [
            (self._to_dye(colour, nth + 1) - self._to_dye(colour, nth), colour)
            for colour in COLOURS
            for nth in range(others)
            if colour != final
        ]
        for dyes, colour in sorted(offers, key=lambda offer: offer[0]):
            if others and self._set_dye_aside(colour, dyes):
                self._beds[colour] += 1
                others -= 1
        if others or not self._spin() or not self._dye_wool():
            return False
        if not all(self._use(f"{colour}_bed", Role.USUAL, count) for colour, count in self._beds.items()):
            return False
        return not final or self._dye(final, "bed", redyed)

    def _to_dye(self, colour: str, beds: int) -> int:
        return max(0, _WOOL_IN_A_BED * beds - self._wool[colour])

    def _set_dye_aside(self, colour: str, count: int) -> bool:
        trial = self.draft.copy()
        if enough := self._search.supply(trial, (f"{colour}_dye",), count, self._by) is not None:
            self.draft.adopt(trial)
        return enough

    def _spin(self) -> bool:
        """Makes no more wool of string than the beds need."""
        held = {colour: self.draft.stock.get(f"{colour}_wool", 0) for colour in COLOURS}
        white = min(_WOOL_IN_A_BED * self._beds["white"], self._wool["white"]) - held["white"]
        short = _WOOL_IN_A_BED * self._beds.total() - sum(held.values())
        return self._use("white_wool", Role.FROM_HELD, max(0, white, short))

    def _dye_wool(self) -> bool:
        kept: Picked = {}
        lacking = {c: self.draft.take((f"{c}_wool",), _WOOL_IN_A_BED * beds, kept) for c, beds in self._beds.items()}
        for colour, count in lacking.items():
            if not self._dye(colour, "wool", count):
                return False
            self.draft.take((f"{colour}_wool",), count, kept)
        for item, count in kept.items():
            self.draft.add(item, count)
        return True

    def _dye(self, colour: str, thing: str, count: int) -> bool:
        """With dye that was set aside."""
        if count:
            self.draft.add(f"{colour}_dye", count)
        return self._use(f"{colour}_{thing}", Role.DYEING, count)

    def _use(self, item: str, role: Role, times: int) -> bool:
        return not times or self._search.use(self.draft, self._way(item, role), times)

    def _way(self, item: str, role: Role) -> Way:
        return next(way for way in self._graph.ways(item) if way.role is role)
