"""The steps of a plan."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from recipes.nature import Source


@dataclass(frozen=True, slots=True)
class Batch:
    grid: tuple[tuple[str | None, ...], ...]  # the item in each cell, trimmed
    times: int  # how often this grid is crafted; may be more than a cell can stack
    count: int  # the yield of one


@dataclass(frozen=True, slots=True)
class CraftStep:
    item: str
    batches: tuple[Batch, ...]

    @property
    def count(self) -> int:
        return sum(batch.times * batch.count for batch in self.batches)

    @property
    def needs_table(self) -> bool:
        return any(len(batch.grid) > 2 or len(batch.grid[0]) > 2 for batch in self.batches)

    @property
    def uses(self) -> dict[str, int]:
        used: Counter[str] = Counter()
        for batch in self.batches:
            for item in filter(None, (cell for row in batch.grid for cell in row)):
                used[item] += batch.times
        return dict(used)

    def describe(self) -> str:
        return f"craft {self.count} {self.item} from {_listed(self.uses)}{' at a table' if self.needs_table else ''}"


@dataclass(frozen=True, slots=True)
class SmeltStep:
    item: str
    count: int
    input: str  # as many as `count`
    fuel: dict[str, int]

    @property
    def uses(self) -> dict[str, int]:
        return dict(Counter(self.fuel) + Counter({self.input: self.count}))

    def describe(self) -> str:
        return f"smelt {self.count} {self.input} into {self.item}, burning {_listed(self.fuel)}"


@dataclass(frozen=True, slots=True)
class GatherStep:
    item: str
    count: int
    sources: tuple[Source, ...]
    tool: str | None  # the lowest tool that the best source needs, unless a fitting one is held

    @property
    def uses(self) -> dict[str, int]:
        return {}

    def describe(self) -> str:
        text = f"gather {self.count} {self.item}"
        if not self.sources:
            return f"{text} (no natural block or mob drops it)"
        best = self.sources[0]
        if best.kind == "mob" or best.name != self.item:
            text += f" from {best.colour} {best.name}" if best.colour else f" from {best.name}"
        return f"{text} (needs {self.tool})" if self.tool else text


Step = CraftStep | SmeltStep | GatherStep


def _listed(counts: Mapping[str, int]) -> str:
    *first, last = (f"{count} {item}" for item, count in counts.items())
    return f"{', '.join(first)} and {last}" if first else last
