"""What goods are worth, in whole coins, from the recipe graph of the run's version."""

from collections.abc import Mapping
from functools import cache
from math import ceil, sqrt

from recipes import Book, sources
from recipes.nature import abundance
from recipes.ways import Way, graph_of

_RAW = 20
"""For what is met every day, always drops, and needs no tool."""
_RUBBLE, _SPOIL = 10, 4
"""For what comes by the way, while digging or cutting something else."""
RUBBLES = ("cobblestone", "cobbled_deepslate", "granite", "diorite", "andesite", "tuff")
SPOILS = ("dirt", "sand", "red_sand", "gravel", "rotten_flesh")
_HANDFULS = ("sweet_berries", "glow_berries", "melon_slice", "kelp")
"""They grow in few places, but are had there for the picking."""
_SCARCEST = 4
_CRAFTED, _SMELTED, _EQUIPMENT = 125, 200, 250
"""What a product is worth, in per cent of its inputs."""
STATIONS = frozenset({"crafting_table", "furnace", "smoker", "blast_furnace", "stonecutter", "anvil", "smithing_table"})


def is_equipment(book: Book, item: str) -> bool:
    """A tool, a weapon or armour."""
    entry = book.items.get(item)
    return entry is not None and entry.stack == 1 and bool(entry.tool or entry.weapon or entry.wear)


@cache
def prices(book: Book) -> Mapping[str, int]:
    """Each by the cheapest usual way to it. What cannot be had from nature is left out, and is worth nothing."""
    graph = graph_of(book)
    known = {item: _of_raw(book, item) for item in book.items if sources(book, item) and not graph.usual_ways(item)}
    ways = [(way, _markup(book, way)) for item in book.items for way in graph.usual_ways(item)]
    settled = False
    while not settled:
        settled = True
        for way, markup in ways:
            costs = [cells * min((known[n] for n in names if n in known), default=0) for names, cells in way.inputs]
            offer = -(-sum(costs) * markup // (100 * way.count))
            if all(costs) and offer < known.get(way.result, offer + 1):
                known[way.result], settled = offer, False
    return known


@cache
def in_a_cycle(book: Book, product: str, ingredient: str) -> bool:
    """Whether the ingredient can be had back from the product: ingots and blocks, wheat and hay, dyed wool."""
    return product in graph_of(book).feeders((ingredient,))


def _markup(book: Book, way: Way) -> int:
    if any(in_a_cycle(book, way.result, names[0]) for names, _ in way.inputs):
        return 100
    if way.result in STATIONS or is_equipment(book, way.result):
        return _EQUIPMENT
    return _SMELTED if way.smelts else _CRAFTED


def _of_raw(book: Book, item: str) -> int:
    found = sources(book, item)
    if item in RUBBLES or item in _HANDFULS:
        return _RUBBLE
    if item in SPOILS or item.endswith(("_seeds", "_sapling")):
        return _SPOIL
    needs = book.blocks[found[0].name].needs if found[0].kind == "block" else None
    scarcity = min(1 / sqrt(abundance(found[0])), _SCARCEST)
    return ceil(_RAW * scarcity * int(3 ** (needs.tier if needs else 0)))
