"""What a resident knows of its chances, and how hard each raw material therefore is to come by."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from functools import lru_cache

from node_bridge.bot.species import species_of
from node_bridge.types import OVERWORLD
from primitives.base.dimensions import title
from primitives.base.words import listed, sentence
from primitives.knowledge.crops import CROPS
from recipes import Book, Source, describe_sources, sources
from recipes.habitats import depth_of, dimensions_of
from recipes.handwork import FISH, LAVA, handwork_for
from recipes.materials import SHEEP_COLOURS
from recipes.nature import is_everyday
from recipes.ways import graph_of

UNDERFOOT = ("cobblestone", "dirt")
"""In the overworld, nobody has to look for these."""
_LONG_ODDS = 0.05


class Ease(IntEnum):
    AT_HAND = 0
    """It has been seen, or is dug for."""
    COMMON = 1
    RARE = 2
    NEVER = 3


@dataclass(frozen=True)
class Known:
    have: Mapping[str, int]
    seen: Mapping[str, Source] = field(default_factory=dict)
    """By raw material, nearest first: a source of it that is in sight or remembered."""
    stored: Mapping[str, int] = field(default_factory=dict)
    """In the chests nearby."""
    stations: tuple[str, ...] = ()
    """The crafting table and the furnace, if one is near."""
    dimension: str = OVERWORLD
    peaceful: bool = False
    deep: bool = False
    """It is down a mine, from where the way up is long."""
    frugal: bool = False
    """Something that was only nice to have could not be got, so no more is tried."""
    first: Mapping[str, int] = field(default_factory=dict)
    """How many of each a failed call has said must be held before it can go on."""


def origins(book: Book, item: str) -> tuple[Source, ...]:
    """The sources that are worth going to, best first. Nobody hunts zombies for their carrots."""
    if handwork := handwork_for(item):
        return (handwork.at,) if handwork.at else ()
    found = (*sources(book, item), *[LAVA] * (item == "obsidian"))
    best = max((min(source.expected, 1) for source in found), default=0)
    # Seeds fall from ripe wheat far oftener than from grass, but wheat takes seeds.
    return tuple(source for source in found if source.expected >= best / 10)


def tunnel_depth(book: Book, known: Known, item: str) -> int | None:
    """How far down it has to be dug for. None if it has been seen, or is not got by tunnelling."""
    if item in known.seen or known.dimension != OVERWORLD:
        return None
    return next((depth for source in origins(book, item) if (depth := depth_of(source.name)) is not None), None)


def source_for(book: Book, known: Known, item: str) -> Source | None:
    """The one that has been seen, or else the best of those that a search could turn up."""
    return known.seen.get(item) or next((s for s in origins(book, item) if not _why_not(book, known, s)), None)


def is_crop(source: Source | None) -> bool:
    return source is not None and source.kind == "block" and source.name in CROPS


def ease_of(book: Book, known: Known, item: str) -> Ease:
    source = source_for(book, known, item)
    if source is None:
        return Ease.NEVER
    if source.expected < _LONG_ODDS:
        return Ease.RARE
    dug_for = known.dimension == OVERWORLD and (item in UNDERFOOT or tunnel_depth(book, known, item) is not None)
    if item in known.seen or dug_for:
        return Ease.AT_HAND
    monster = source.kind == "mob" and book.mobs[source.name].hostile
    return Ease.COMMON if is_everyday(source) and not monster else Ease.RARE


def why_never(book: Book, known: Known, item: str) -> str:
    if item.endswith("_ore") and (drops := book.blocks[item].drops):
        return f"Mining it gives {drops[0][0].item}, so ask for that."
    reason = next(filter(None, (_why_not(book, known, source) for source in origins(book, item))), None)
    return " ".join(filter(None, (sentence(describe_sources(book, item)), reason)))


def _why_not(book: Book, known: Known, source: Source) -> str | None:
    homes = dimensions_of(source)
    if not homes:
        return f"No {source.name} occurs by itself."
    if known.dimension not in homes:
        return f"That is found in {listed(map(title, homes))}, and you are in {title(known.dimension)}."
    if source.colour and source.colour not in SHEEP_COLOURS:
        return f"You see no {source.colour} sheep."
    if source.kind == "mob" and book.mobs[source.name].hostile:
        species = species_of(source.name)
        if known.peaceful:
            return "This world is peaceful, so it has no monsters."
        if species.neutral or species.response != "fight":
            return f"You hunt no {source.name} for its drops: it is too dangerous."
    return None


@lru_cache(maxsize=64)
def raw_materials(book: Book, items: tuple[str, ...]) -> tuple[str, ...]:
    """All that is found in the world and could go into one of the items, by any way."""
    found: set[str] = set()
    fresh: Iterable[str] = items
    while fresh:
        found |= (feeders := graph_of(book).feeders(tuple(sorted(fresh))))
        fresh = {each for item in feeders for each in _for_handwork(item) if each and each in book.items} - found
    return tuple(sorted(item for item in found if origins(book, item)))


def _for_handwork(item: str) -> tuple[str | None, ...]:
    if work := handwork_for(item):
        return work.takes, *work.tools
    return ("water_bucket", "fishing_rod") if item in (*FISH, "obsidian") else ()
