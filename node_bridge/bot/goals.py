"""Where a trip should end, and how it did."""

from typing import Literal

from node_bridge.types import Cell, Message, Point


class Near(Message):
    """Within a level distance of a cell's middle, and within `height` up or down; at any height without one."""

    kind: Literal["near"] = "near"
    cell: Cell
    within: float
    height: float | None
    outdoors: bool = False
    """A cave under the place will not do, unless the walk begins underground."""


class Reach(Message):
    """Able to see and touch one of the cells, standing not on it, under what it holds up, or in `clear_of`."""

    kind: Literal["reach"] = "reach"
    cells: tuple[Cell, ...]
    clear_of: tuple[Cell, ...] = ()
    within: float = 4.5
    work: int = 20
    """The ticks that it takes on land. If every cell is under water, the dive is planned with air for that."""


class Away(Message):
    """At least `beyond` from a point on one level axis, and in none of `clear_of`."""

    kind: Literal["away"] = "away"
    point: Point
    beyond: float
    clear_of: tuple[Cell, ...] = ()


class ToCreature(Message):
    kind: Literal["creature"] = "creature"
    id: int
    within: float


class Behind(Message):
    """Near a leader's meeting point and in sight of it, not in a doorway or on a ladder. It sprints while it lags."""

    kind: Literal["behind"] = "behind"
    id: int
    within: float
    outside_pens: bool


class ToDrop(Message):
    """With the drop inside the pickup box."""

    kind: Literal["drop"] = "drop"
    id: int
    underfoot: bool = False
    """Right on top of it."""


class Safety(Message):
    """On dry, harmless ground, and from each of some creatures `beyond` away."""

    kind: Literal["safety"] = "safety"
    ids: tuple[int, ...]
    beyond: float
    hiding: bool = False
    """Half that distance will do, out of their sight."""


class Shore(Message):
    kind: Literal["shore"] = "shore"


class Sky(Message):
    kind: Literal["sky"] = "sky"


class Surface(Message):
    """On land under the open sky, and not at the bottom of a pit, a shaft or a ravine."""

    kind: Literal["surface"] = "surface"


Goal = Near | Reach | Away | Safety | Shore | Sky | Surface | ToCreature | Behind | ToDrop


class Work(Message):
    """What a trip may do where walking finds no way. It may then also leap, fall and dig downwards."""

    blocks: int
    """How many it may set down."""
    diggable: dict[str, int]
    scaffold: tuple[Cell, ...]
    timed: dict[str, int]
    """The ticks to dig that scaffold, and the logs of a tree that is climbed down."""
    wild: tuple[str, ...]
    yard: tuple[Cell, Cell] | None = None
    """A builder's own site, in which it may set blocks down though it is spared."""
    kept_free: tuple[Cell, ...] = ()
    unhurt: bool = False
    """It takes no fall that costs health."""


class Obstacle(Message):
    """The first thing that a way would need. `size` is a width or a height, and `blocks` is for the whole way."""

    kind: Literal[
        "gap",
        "lava",
        "height",
        "drop",
        "trap",
        "built",
        "spared",
        "grounds",
        "holds",
        "block",
        "edge",
        "one_way",
        "no_scaffold",
    ]
    at: Cell
    block: str = ""
    size: int = 0
    blocks: int = 0
    harm: int = 0


class Leg(Message):
    """Of a journey."""

    cell: Cell
    launch: Cell | None = None
    """Where to set the boat down, if the leg is over water."""
    lands: bool = False
    """Whether that water ends at `cell`."""


class Trip(Message):
    """`blocked` asks for `digs` to be dug, which may be scaffold left `behind`, or for a block to be set in `place`,
    `against` another. With `no_path`, `enclosed` says that every way out on foot was tried."""

    ended: Literal["arrived", "blocked", "no_path", "stalled", "timed_out", "gone"]
    reached: Cell | None = None
    digs: tuple[Cell, ...] = ()
    nearest: Cell | None = None
    enclosed: bool = False
    behind: bool = False
    place: Cell | None = None
    against: Cell | None = None
    obstacle: Obstacle | None = None
