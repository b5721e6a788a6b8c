"""What a bot can tell of animals that are kept: their mood, what keeps them in, and where they can be led."""

from node_bridge.bot.senses import cell_of
from node_bridge.types import Cell, Message, Point


class Mood(Message):
    """As far as this bot has seen. `resting` is the ticks until it can breed again, after having the `young`."""

    in_love: bool
    resting: int
    young: int | None
    led: bool
    """It is on this bot's lead."""


class Enclosure(Message):
    """The cells that an animal could stand in, were the `gates` shut."""

    cells: frozenset[Cell]
    gates: tuple[Cell, ...]

    def holds(self, point: Point) -> bool:
        """Also somebody in mid-jump, or pressed against the fence. Nobody in a gateway."""
        x, y, z = point
        corners = (cell_of((x + dx, y + dy, z + dz)) for dx in (-0.3, 0.3) for dz in (-0.3, 0.3) for dy in (0.2, -1))
        return not self.cells.isdisjoint(corners) and not self.in_gateway(point)

    def in_gateway(self, point: Point, margin: float = 0.56) -> bool:
        x, y, z = point
        return any(max(abs(x - gx - 0.5), abs(z - gz - 0.5)) < margin and abs(y - gy) < 2 for gx, gy, gz in self.gates)


class Gateway(Message):
    """A gate on the way, the cell before it, and where to stand so that those who follow come through."""

    cell: Cell
    outside: Cell
    beyond: Cell


class HerdWay(Message):
    """`cells` lead as far as the first `gate`. The whole way has its `end` so many blocks `short` of the goal."""

    cells: tuple[Cell, ...]
    gate: Gateway | None
    end: Cell
    short: float
    all: bool
    """Every cell that the animal can get to was tried."""
