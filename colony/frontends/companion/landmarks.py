"""Where "the pond", "the house", "the furnace" or "Eve" is, by what is remembered or in sight, and where to stand."""

import itertools
import math
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from colony.frontends.companion.wishes import CannotError, Relation
from colony.resident.resident import Resident
from node_bridge.bot.blocks import Region
from node_bridge.bot.senses import cell_of
from node_bridge.bot.sights import blocks_in
from node_bridge.types import Cell, Point
from primitives.base.geometry import DOWN, LEVEL, UP, beside
from primitives.base.words import coordinates, quoted
from primitives.contract.arguments import KnownNames
from primitives.knowledge.surroundings import SIGHT
from primitives.shared.sites import in_box
from primitives.steps.naming import creatures_named, maybe_named, place_name
from recipes import Book, Kind, wild

_CROP = r"(?:(?:wheat|carrot|potato|beetroot|melon|pumpkin) )?"
_PEN = r"(?:(?P<stock>\w+) )?(?:pen|paddock|pasture|enclosure|coop)s?|animals|livestock"
_HOUSE = r"house|home|base|hut|cabin|camp"
# What players call it, a block that marks it, and the fewest blocks that make one.
_FEATURES = (
    (r"pond|lake|river|sea|ocean|water|pool|shore", r"water", 4),
    (rf"{_CROP}(?:field|farm)s?|crops|garden", r"farmland", 1),
    (_PEN, r".+_fence(_gate)?", 8),
    (_HOUSE, r".+_(door|bed)", 8),
    (r"trees?|forest|woods", r"(?!stripped).+_log", 1),
)
_SPREAD, _RISE, _MARGIN, _MOST_JUDGED = 16, 6, 3, 6
_AROUND = tuple((x, y, z) for x, y, z in itertools.product((-1, 0, 1), repeat=3) if x or y or z)


@dataclass(frozen=True)
class Landmark:
    low: Cell
    high: Cell
    door: Cell | None = None

    @property
    def cell(self) -> Cell:
        (x, y, z), (to_x, _, to_z) = self.low, self.high
        return (x + to_x) // 2, self.door[1] if self.door else y, (z + to_z) // 2

    def gap(self, point: Point) -> float:
        """On the map: 0 over or under it."""
        return math.hypot(*(max(self.low[n] - point[n], 0, point[n] - self.high[n]) for n in (0, 2)))


def is_feature(words: str) -> bool:
    """Something that no block or creature is called."""
    return any(re.fullmatch(called, place_name(words)) for called, _, _ in _FEATURES)


def is_landmark(words: str, known: KnownNames) -> bool:
    """Whether the words could name one. It may yet be out of sight."""
    name = place_name(words)
    if coordinates(words) or is_feature(name) or name in ("me", "us", *known.places):
        return True
    people = (each.casefold() for each in known.senses.players)
    return words in people or any(is_called(known.book, name, kind) for kind in ("block", "mob"))


def is_called(book: Book, name: str, kind: Kind) -> bool:
    """Stricter than the tools, to which "a bit" is a rabbit and a village a villager."""
    match, last = maybe_named(book, name, kind), name.rpartition(" ")[2]
    if match is None:
        return False
    endings = {each.rpartition("_")[2] for each in (*match.names, match.family or "")}
    return last in ("dog", "dogs", "wolves") or bool({last, last.removesuffix("s"), last.removesuffix("es")} & endings)


async def locate(resident: Resident, words: str, speaker: str) -> Landmark:
    """A remembered place comes first, and of things in sight the nearest. Raises `CannotError`."""
    senses, book, name = resident.body.senses, resident.state.book, place_name(words)
    places = resident.memory.places_in(senses.dimension)
    if position := coordinates(words):
        x, y, z = position
        return _point((x, senses.cell[1] if y is None else y, z))
    if name in places:
        return _point(places[name])
    if name in places.everywhere:
        raise CannotError(f"{quoted(name)} is in another dimension.")
    who = speaker if name in ("me", "us") else next((p for p in senses.players if p.casefold() == words), None)
    if who:
        if seen := next((each for each in senses.creatures if each.name == who), None):
            return _point(cell_of(seen.position))
        raise CannotError(f"I cannot see {'you' if who == speaker else who}, so I cannot tell where that is.")
    for called, marker, least in _FEATURES:
        if said := re.fullmatch(called, name):
            if found := await _feature(resident, said, marker, least):
                return found
            if called == _HOUSE and "home" in places:
                return _point(places["home"])
    sites = resident.state.sites.of(senses.dimension).near(senses.position, math.inf)
    if site := next((each for each in sites if each.blueprint == name), None):
        return Landmark(site.low, site.high)
    if (creatures := creatures_named(book, senses, name)) and creatures[1]:
        return _point(cell_of(creatures[1][0].position))
    blocks = None if is_feature(name) else maybe_named(book, name, "block")
    if blocks and (near := await resident.body.find(blocks.names, SIGHT)):
        return _point(near[0].cell)
    raise CannotError(
        f'I see no {name}, so I cannot tell where that is. Stand there and say "remember this as {name}".'
    )


def _point(cell: Cell) -> Landmark:
    return Landmark(cell, cell)


async def _feature(resident: Resident, said: re.Match[str], marker: str, least: int) -> Landmark | None:
    """The nearest body of such blocks. A house is all that is built on to its door, and "the cow pen" holds a cow."""
    body, book, is_house = resident.body, resident.state.book, said.re.pattern == _HOUSE
    names, nature = {name for name in book.blocks if re.fullmatch(marker, name)}, wild(book)
    stock = creatures_named(book, body.senses, said.groupdict().get("stock") or "animal")
    herd = [cell_of(each.position) for each in stock[1]] if stock and said.re.pattern == _PEN else []

    def belongs(name: str) -> bool:
        built = name not in nature and not re.search(r"air$|fence|^unloaded$|^water$", name)
        return built if is_house else name in names

    judged: set[Cell] = set()
    found: list[Landmark] = []
    for seed in await body.find(names, SIGHT, height=8, each=256):
        if seed.cell in judged:
            continue
        reach = (_SPREAD, _RISE, _SPREAD)
        region = await blocks_in(body, beside(seed.cell, reach, -1), beside(seed.cell, reach))
        judged |= (cells := joined(seed.cell, lambda cell: belongs(region[cell].name)))  # noqa: B023
        if len(cells) >= least:
            doors = (cell for cell in cells if region[cell].name.endswith("_door"))
            found.append(box_round(cells, min(doors, key=lambda cell: cell[1], default=None)))
            if not herd or any(not found[-1].gap(each) for each in herd):
                return found[-1]
            if len(found) >= _MOST_JUDGED:
                break
    return found[0] if found else None


def joined(seed: Cell, belongs: Callable[[Cell], bool], sides: Iterable[Cell] = _AROUND) -> set[Cell]:
    cells, edge = {seed}, [seed]
    while edge:
        cell = edge.pop()
        new = [each for side in sides if (each := beside(cell, side)) not in cells and belongs(each)]
        cells.update(new)
        edge += new
    return cells


def box_round(cells: Iterable[Cell], door: Cell | None = None) -> Landmark:
    xs, ys, zs = zip(*cells, strict=True)
    return Landmark((min(xs), min(ys), min(zs)), (max(xs), max(ys), max(zs)), door)


async def spot_at(resident: Resident, mark: Landmark, relation: Relation, viewer: Point) -> Cell:
    """Free, dry ground. A house has its front at its door, and anything else towards the `viewer`."""
    margin = (_MARGIN, _MARGIN, _MARGIN)
    low, high = beside(mark.low, margin, -1), beside(mark.high, margin)
    region = await blocks_in(resident.body, low, high)
    if not region[mark.cell].loaded:
        return mark.cell
    taken = {cell_of(each.position) for each in resident.body.senses.creatures}
    cells = itertools.product(*(range(start, end + 1) for start, end in zip(low, high, strict=True)))
    free = [(x, y, z) for x, y, z in cells if _is_free(region, (x, y, z)) and (x, y, z) not in taken]
    level = mark.door[1] if mark.door else mark.high[1] if region[mark.cell].liquid_water else mark.low[1]
    inner = [cell for cell in free if in_box((mark.low, mark.high), cell)]
    if relation in ("in", "around") and inner:
        return min(inner, key=lambda cell: math.dist(cell, mark.cell))
    if not (outer := [cell for cell in free if mark.gap(cell)]):
        raise CannotError("I see no free ground there.")
    (x, y, z), front = mark.cell, mark.door or viewer
    towards = (2 * x - front[0], y, 2 * z - front[2]) if relation == "behind" else front
    return min(outer, key=lambda cell: (mark.gap(cell) + abs(cell[1] - level), math.dist(cell, towards)))


def _is_free(region: Region, cell: Cell) -> bool:
    """Not on a field, and not before a door or a gate."""
    feet, floor = region[cell], region[beside(cell, DOWN)]
    if not (floor.full and (feet.air or feet.name in ("short_grass", "fern", "snow"))) or floor.harmful:
        return False
    return region[beside(cell, UP)].air and not any(region[beside(cell, side)].hinged for side in LEVEL)
