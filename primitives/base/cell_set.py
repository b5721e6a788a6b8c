"""A set of cells that stays small however long a colony digs: one bit for each, in cubes of 16."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from node_bridge.types import Cell


@dataclass
class CellSet:
    cubes: dict[Cell, int] = field(default_factory=dict)

    def add(self, cell: Cell) -> None:
        cube, place = _locate(cell)
        self.cubes[cube] = self.cubes.get(cube, 0) | 1 << place

    def update(self, cells: Iterable[Cell]) -> None:
        for cell in cells:
            self.add(cell)

    def __contains__(self, cell: Cell) -> bool:
        cube, place = _locate(cell)
        return bool(self.cubes.get(cube, 0) >> place & 1)

    def __iter__(self) -> Iterator[Cell]:
        for (x, y, z), bits in self.cubes.items():
            while bits:
                place = bits.bit_length() - 1
                bits ^= 1 << place
                yield 16 * x + (place & 15), 16 * y + (place >> 8), 16 * z + (place >> 4 & 15)


def _locate(cell: Cell) -> tuple[Cell, int]:
    x, y, z = cell
    return (x >> 4, y >> 4, z >> 4), (y & 15) << 8 | (z & 15) << 4 | x & 15
