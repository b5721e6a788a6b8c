"""Who is about to use which cell, drop or creature, so that teammates keep off it."""

from node_bridge.types import Cell
from primitives.shared.scaffold import Scaffold

Thing = Cell | int
"""A cell, or an entity's id."""


class Claims:
    """Shared by a colony's residents. A claim ends with its action, however that ends."""

    def __init__(self) -> None:
        self._owners: dict[Thing, str] = {}
        self.scaffold = Scaffold()

    def rival(self, thing: Thing, name: str) -> str | None:
        """Who else has claimed it."""
        owner = self._owners.get(thing)
        return None if owner == name else owner

    def take(self, thing: Thing, name: str) -> bool:
        return self._owners.setdefault(thing, name) == name

    def give_up(self, thing: Thing, name: str) -> None:
        if self._owners.get(thing) == name:
            del self._owners[thing]

    def release(self, name: str) -> None:
        self._owners = {thing: owner for thing, owner in self._owners.items() if owner != name}

    def of_others(self, name: str) -> list[tuple[Thing, str]]:
        return [(thing, owner) for thing, owner in self._owners.items() if owner != name]

    def rival_cells(self, name: str) -> list[Cell]:
        return [thing for thing, owner in self._owners.items() if owner != name and isinstance(thing, tuple)]
