"""What the colony has built or begun, so that anybody can use it or finish it, and nobody digs through it."""

import math
from collections import Counter
from collections.abc import Iterable

from pydantic import BaseModel, Field, PrivateAttr

from node_bridge.bot.stacks import Stack
from node_bridge.bot.traders import Offer
from node_bridge.types import OVERWORLD, Cell, Point
from primitives.base.cell_set import CellSet
from primitives.shared.house_rules import HouseRules
from primitives.shared.out_of_reach import OutOfReach
from primitives.shared.scaffold import Scaffold

Box = tuple[Cell, Cell]

FIELD, PEN = "field", "pen"
NEARBY = 96
"""A site or chest of the colony's is worth the walk from this far."""


def in_box(box: Box, cell: Cell) -> bool:
    return all(low <= n <= high for low, n, high in zip(box[0], cell, box[1], strict=True))


class Site(BaseModel):
    """`low` and `high` are its corners. `inside` is a cell to stand in, where it has an inside."""

    blueprint: str
    low: Cell
    high: Cell
    inside: Cell | None = None
    encloses: bool = False
    """Whether it keeps monsters out once its shell stands."""
    lacking: dict[str, int] = {}
    """What it still needed when somebody last looked."""
    plants: int = 0
    """How many stood in it then, if it is a field."""
    too_dark: list[Cell] = []
    """The plots in which the server took no seed, for their shade. They are tried again once a torch stands by."""
    beds: int = 0
    """How many its blueprint has places for."""
    shell_done: bool = False
    finished: bool = False
    begun: bool = False
    """Until somebody has worked on it, it gives way to any other plan."""
    adopted: bool = False
    """Farmland that was found, not laid out in rows."""
    origin: Cell | None = None
    turn: int = 0
    """Where its blueprint's `@` lies, and by how many quarters it is turned."""
    design: str | None = None
    """Its blueprint, packed, unless that is a built-in one. A file may change, and a call's is kept nowhere else."""
    _crew: object = PrivateAttr(None)

    @property
    def crew(self) -> object:
        """Those at work on it just now, as steps/crew.py keeps them."""
        return self._crew

    @crew.setter
    def crew(self, crew: object) -> None:
        self._crew = crew

    def holds(self, cell: Cell) -> bool:
        return in_box((self.low, self.high), cell)

    def distance(self, point: Point) -> float:
        return math.hypot(
            *(max(low - n, 0, n - high - 1) for low, n, high in zip(self.low, point, self.high, strict=True))
        )


class Chest(BaseModel):
    """As it was when last opened."""

    cell: Cell
    contents: dict[str, int]
    free_slots: int
    precious: list[Stack] = []
    """Those of its stacks that may be asked for by their own names. They are counted in `contents` too."""
    seen: int = 0
    """The tick."""


def held_in(chests: Iterable[Chest]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for chest in chests:
        counts.update(chest.contents)
    return counts


class FurnaceLoad(BaseModel):
    """What a cook put into a furnace and has not taken out. Once nobody claims the furnace, it is anybody's."""

    cell: Cell
    cook: str
    input: str
    result: str
    count: int


class Preserve(BaseModel):
    """A square that the server protects, from the bottom of the world to the top."""

    centre: Cell
    radius: int
    of_spawn: bool

    @property
    def box(self) -> Box:
        x, _, z = self.centre
        return (x - self.radius, -64, z - self.radius), (x + self.radius, 319, z + self.radius)

    def holds(self, cell: Cell) -> bool:
        return max(abs(cell[0] - self.centre[0]), abs(cell[2] - self.centre[2])) <= self.radius


class Sites(BaseModel):
    """Shared by a colony's residents. `placed` are the single blocks that they set down.

    Each dimension has its own. The overworld's holds the others, which `of` gives.
    """

    sites: list[Site] = []
    placed: set[Cell] = set()
    scaffold: Scaffold = Field(default_factory=Scaffold)
    """Part of `placed`."""
    dug: CellSet = Field(default_factory=CellSet, exclude=True)
    """Hollows that are known to be no cave."""
    chests: list[Chest] = []
    barren: bool = False
    """The land is known to give no food."""
    invited: bool = False
    """Guests may use their host's containers, beds and fields, as a companion may on its owner's orders."""
    batches: list[FurnaceLoad] = []
    preserves: list[Preserve] = Field(default_factory=list, exclude=True)
    """Not saved, since a server's owner may lift them."""
    elsewhere: dict[str, "Sites"] = {}
    _out_of_reach: OutOfReach = PrivateAttr(default_factory=OutOfReach)
    _offers: dict[int, list[Offer]] = PrivateAttr(default_factory=dict)
    _rules: HouseRules = PrivateAttr(default_factory=HouseRules)
    _dimension: str = PrivateAttr(OVERWORLD)

    @property
    def rules(self) -> HouseRules:
        """The same in every dimension. Not saved: whoever sets them keeps them."""
        return self._rules

    @property
    def offers(self) -> dict[int, list[Offer]]:
        """What each villager offered when last asked. Not saved, since a server numbers its creatures anew."""
        return self._offers

    @property
    def out_of_reach(self) -> OutOfReach:
        """Not saved, since it is forgotten within minutes."""
        return self._out_of_reach

    def of(self, dimension: str) -> "Sites":
        if dimension == OVERWORLD:
            return self
        sites = self.elsewhere.get(dimension) or self.elsewhere.setdefault(dimension, Sites())
        sites.invited, sites._rules, sites._dimension = self.invited, self._rules, dimension
        return sites

    def find(self, blueprint: str) -> tuple[str, Site] | None:
        """One of that blueprint in any dimension, with the dimension."""
        everywhere = {OVERWORLD: self, **self.elsewhere}.items()
        return next(((name, s) for name, each in everywhere for s in each.sites if s.blueprint == blueprint), None)

    def blueprints(self) -> list[str]:
        """Of the sites in every dimension."""
        return [site.blueprint for each in (self, *self.elsewhere.values()) for site in each.sites]

    def near(self, point: Point, radius: float) -> list[Site]:
        """Nearest first."""
        return sorted((s for s in self.sites if s.distance(point) <= radius), key=lambda site: site.distance(point))

    def owns(self, cell: Cell) -> bool:
        return cell in self.placed or any(site.holds(cell) for site in self.sites)

    def has_made(self, cell: Cell) -> bool:
        """Whether the block there is the colony's own work: set down, or sown or tilled in a field that it laid out."""
        fields = (site for site in self.sites if site.blueprint == FIELD and not site.adopted)
        above = (cell[0], cell[1] + 1, cell[2])
        return cell in self.placed or any(site.holds(cell) or site.holds(above) for site in fields)

    def stock(self) -> dict[str, int]:
        """What the chests held when last opened, most first."""
        return dict(held_in(self.chests).most_common())

    def precious(self) -> list[Stack]:
        return [stack for chest in self.chests for stack in chest.precious]

    def chest(self, cell: Cell) -> Chest | None:
        return next((chest for chest in self.chests if chest.cell == cell), None)

    def forget_chest(self, cell: Cell) -> None:
        self.chests = [chest for chest in self.chests if chest.cell != cell]

    def forget_batch(self, cell: Cell) -> None:
        self.batches = [batch for batch in self.batches if batch.cell != cell]

    def preserve_at(self, cell: Cell) -> Preserve | None:
        return next((preserve for preserve in self.preserves if preserve.holds(cell)), None)

    def keep_out_of(self, preserve: Preserve) -> None:
        """Sites that reach into it can never be finished, and are given up."""
        self.preserves = [preserve, *(other for other in self.preserves if other != preserve)]
        self.preserves.sort(key=lambda each: -each.radius)

        def reaches_in(site: Site) -> bool:
            return any(
                preserve.holds((x, 0, z)) for x in (site.low[0], site.high[0]) for z in (site.low[2], site.high[2])
            )

        self.sites[:] = [site for site in self.sites if site.shell_done or not reaches_in(site)]

    def found_open(self, cell: Cell) -> None:
        self.preserves = [preserve for preserve in self.preserves if not preserve.holds(cell)]

    def spares(self, cell: Cell) -> bool:
        """Whether it is in one of the `spared` boxes."""
        return self.is_taken(cell) or self.rules.at(cell, self._dimension, "dig") is not None

    def is_taken(self, cell: Cell) -> bool:
        """By the colony's own work, or by the server."""
        under_site = any(site.holds((cell[0], cell[1] + 1, cell[2])) for site in self.sites)
        return self.owns(cell) or under_site or self.preserve_at(cell) is not None

    def spared(self, near: Point, radius: float = NEARBY, *, trapped: bool = False) -> list[Box]:
        """What must not be dug: each site with the ground under it, each single block, and what is protected.

        Whoever is `trapped` may dig the ground of a site whose shell does not stand yet.
        """
        sites = (site for site in self.sites if site.distance(near) <= radius and (site.shell_done or not trapped))
        boxes = [((site.low[0], site.low[1] - 1, site.low[2]), site.high) for site in sites]
        boxes += [preserve.box for preserve in self.preserves] + self.rules.undug(self._dimension)
        return boxes + [(cell, cell) for cell in self.placed if math.dist(cell, near) <= radius]
