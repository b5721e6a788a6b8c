"""Who is about to use which cell, drop or creature, so that teammates keep off it."""

from collections import defaultdict

from node_bridge.types import OVERWORLD, Cell

Thing = Cell | int
"""A cell, or an entity's id."""


class Claims:
    """Shared by a colony's residents. A claim ends with its action, and holds only in its owner's dimension."""

    def __init__(self) -> None:
        self._dimensions: dict[str, str] = {}
        self._by_dimension: defaultdict[str, dict[Thing, str]] = defaultdict(dict)

    def _owners(self, name: str) -> dict[Thing, str]:
        return self._by_dimension[self._dimensions.get(name, OVERWORLD)]

    def enter(self, name: str, dimension: str) -> None:
        if dimension != self._dimensions.get(name, OVERWORLD):
            self.release(name)
            self._dimensions[name] = dimension

    def rival(self, thing: Thing, name: str) -> str | None:
        """Who else has claimed it."""
        owner = self._owners(name).get(thing)
        return None if owner == name else owner

    def take(self, thing: Thing, name: str) -> bool:
        return self._owners(name).setdefault(thing, name) == name

    def give_up(self, thing: Thing, name: str) -> None:
        if self._owners(name).get(thing) == name:
            del self._owners(name)[thing]

    def release(self, name: str) -> None:
        self._by_dimension[self._dimensions.get(name, OVERWORLD)] = dict(self.of_others(name))

    def of_others(self, name: str) -> list[tuple[Thing, str]]:
        return [(thing, owner) for thing, owner in self._owners(name).items() if owner != name]

    def rival_cells(self, name: str) -> list[Cell]:
        return [thing for thing, owner in self._owners(name).items() if owner != name and isinstance(thing, tuple)]
