"""What vanilla's overworld holds, what the recipe book makes of that, and a stage with the makings of one item.

The list is written from the game and not from what bots can do, and nothing here asks the planner. It leaves out what
is only found in loot chests or bought, such as smithing templates, and what needs the Nether or the End.
"""

import itertools
import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal

from colony.drills.scene import Scene
from recipes import Book
from recipes.materials import TREES

Layout = Literal[
    "heap", "hedge", "plant", "hive", "tall", "field", "shore", "pond", "wall", "tree", "animal", "monster", "none"
]


@dataclass(frozen=True)
class Origin:
    layout: Layout
    what: str = ""
    """A block with its states, or a creature."""
    each: float = 1
    """What one can be counted on for."""
    on: str = ""
    needs: tuple[str, ...] = ()
    """Items without which it yields nothing. A pickaxe of wood or stone goes without saying."""
    takes: str = ""
    """An item of which one is used up for each."""


def _all(layout: Layout, names: str, **more: Any) -> dict[str, Origin]:
    return {name: Origin(layout, name, **more) for name in names.split()}


_IRON, _SHEARS = ("iron_pickaxe",), ("shears",)
RAW: dict[str, Origin] = {
    **{f"{tree}_log": Origin("tree", tree, 4) for tree in TREES},
    **{f"stripped_{tree}_log": Origin("none", takes=f"{tree}_log") for tree in TREES},
    "stripped_bamboo_block": Origin("none", takes="bamboo_block"),
    "cobblestone": Origin("heap", "stone"),
    "cobbled_deepslate": Origin("heap", "deepslate"),
    **_all("heap", "dirt sand red_sand granite diorite andesite tuff mud moss_block pale_moss_block mangrove_roots"),
    **_all("heap", "pumpkin terracotta magma_block smooth_basalt prismarine wet_sponge ice"),
    **_all("heap", "exposed_copper weathered_copper oxidized_copper"),
    **{
        f"{age}_copper_{thing}": Origin("none", takes=f"copper_{thing}")
        for age in ("exposed", "weathered", "oxidized")
        for thing in ("door", "trapdoor")
    },
    "gravel": Origin("heap", "gravel", 0.7),
    "flint": Origin("heap", "gravel", 0.03),
    "clay_ball": Origin("heap", "clay", 4),
    "snowball": Origin("heap", "snow_block", 4),
    "coal": Origin("heap", "coal_ore"),
    "raw_iron": Origin("heap", "iron_ore"),
    "raw_copper": Origin("heap", "copper_ore", 2),
    "lapis_lazuli": Origin("heap", "lapis_ore", 4),
    "raw_gold": Origin("heap", "gold_ore", needs=_IRON),
    "redstone": Origin("heap", "redstone_ore", 4, needs=_IRON),
    "diamond": Origin("heap", "diamond_ore", needs=_IRON),
    "emerald": Origin("heap", "emerald_ore", needs=_IRON),
    "obsidian": Origin("heap", "obsidian", needs=("diamond_pickaxe",)),
    "melon_slice": Origin("heap", "melon", 3),
    "carved_pumpkin": Origin("heap", "pumpkin", needs=_SHEARS),
    "prismarine_crystals": Origin("heap", "sea_lantern", 2),
    "honeycomb": Origin("hive", "bee_nest[honey_level=5]", 3, needs=_SHEARS),
    "honey_bottle": Origin("hive", "bee_nest[honey_level=5]", takes="glass_bottle"),
    "sculk_sensor": Origin("heap", "sculk_sensor"),
    "amethyst_shard": Origin("plant", "amethyst_cluster", 2, "amethyst_block"),
    "pointed_dripstone": Origin("plant", "pointed_dripstone", on="stone"),
    "resin_clump": Origin("plant", "resin_clump[down=true]", on="stone"),
    "string": Origin("plant", "cobweb"),
    **_all("plant", "dandelion poppy blue_orchid allium azure_bluet oxeye_daisy cornflower lily_of_the_valley"),
    **_all("plant", "red_tulip orange_tulip white_tulip pink_tulip pink_petals open_eyeblossom closed_eyeblossom"),
    "bamboo": Origin("plant", "bamboo", 2),
    **_all("plant", "brown_mushroom red_mushroom", on="podzol"),
    **_all("plant", "cactus", on="sand"),
    **_all("tall", "sunflower lilac rose_bush peony"),
    "wheat": Origin("field", "wheat[age=7]"),
    "carrot": Origin("field", "carrots[age=7]"),
    "potato": Origin("field", "potatoes[age=7]"),
    "beetroot": Origin("field", "beetroots[age=3]"),
    "sugar_cane": Origin("shore", "sugar_cane", 2),
    **_all("pond", "kelp sea_pickle"),
    "water_bucket": Origin("pond", "water", takes="bucket"),
    "cocoa_beans": Origin("wall", "cocoa[age=2,facing=north]", 3, "jungle_log"),
    "vine": Origin("wall", "vine[north=true]", on="stone", needs=_SHEARS),
    "apple": Origin("hedge", "oak_leaves[persistent=true]", 0.005),
    "white_wool": Origin("animal", "sheep"),
    **{meat: Origin("animal", mob) for mob, meat in {"cow": "beef", "pig": "porkchop", "sheep": "mutton"}.items()},
    **_all("animal", "chicken rabbit cod salmon"),
    "leather": Origin("animal", "cow", 0.5),
    "feather": Origin("animal", "chicken", 0.5),
    "rabbit_hide": Origin("animal", "rabbit", 0.25),
    "ink_sac": Origin("animal", "squid"),
    "glow_ink_sac": Origin("animal", "glow_squid"),
    "milk_bucket": Origin("animal", "cow", 9, takes="bucket"),
    "egg": Origin("animal", "chicken", 0.25),
    "turtle_scute": Origin("animal", "turtle"),
    "armadillo_scute": Origin("animal", "armadillo", needs=("brush",)),
    "bone": Origin("monster", "skeleton", 0.5),
    "gunpowder": Origin("monster", "creeper", 0.5),
    "spider_eye": Origin("monster", "spider", 0.15),
    "slime_ball": Origin("monster", "slime", 0.6),
    "ender_pearl": Origin("monster", "enderman", 0.3),
    "prismarine_shard": Origin("monster", "guardian", 0.6),
    "breeze_rod": Origin("monster", "breeze"),
    "nautilus_shell": Origin("monster", "drowned"),
}
_SMELTED_A_LOG = 4
_FOR_TOOLS = {"oak_log": 8, "cobblestone": 20}
_SPARE = 3
_STALKS = ("sugar_cane", "bamboo")
_SEEN_FROM = 9
_MOST_CREATURES = 24


@dataclass(frozen=True)
class _Making:
    cost: float
    count: int
    inputs: tuple[str, ...]
    smelted: bool = False


@cache
def _makings(book: Book) -> dict[str, _Making]:
    """For all that can be made, a way that takes few raw materials. Each uses only what was found before it."""
    recipes = [(r.result, r.count, r.ingredients, False) for made in book.crafting.values() for r in made]
    recipes += [(r.result, 1, (r.input,), True) for r in book.cooking if r.station == "furnace"]
    cost = {item: 1 / min(origin.each, 1) + n / 1000 for n, (item, origin) in enumerate(RAW.items())}
    cost |= {item: cost[item] + 8 for item, origin in RAW.items() if origin.layout in ("monster", "none")}
    best: dict[str, _Making] = {}
    for _ in range(len(recipes)):
        before = dict(best)
        for result, count, cells, smelted in recipes:
            inputs = tuple(min(cell, key=lambda item: cost.get(item, math.inf)) for cell in cells)
            price = sum(cost.get(item, math.inf) for item in inputs) / count + 0.01
            if price < (best[result].cost if result in best else math.inf) and result not in inputs:
                best[result] = _Making(price, count, inputs, smelted)
                cost |= {} if result in RAW else {result: price}
        if best == before:
            break
    return best


def makeable(book: Book) -> list[str]:
    """Every item that some recipe makes, by any number of steps, from the raw materials."""
    return sorted(_makings(book))


def raw_for(book: Book, item: str, count: int = 1) -> Counter[str]:
    """Enough for that many, with the tools that it takes and the fuel."""
    raw, tools, wanted = Counter[str](), set[str](), [(item, count)]
    while wanted:
        item, count = wanted.pop()
        if origin := RAW.get(item):
            raw[item] += count
            wanted += [(tool, 1) for tool in origin.needs if tool not in tools]
            wanted += [(origin.takes, count)] if origin.takes else []
            wanted += [("campfire", math.ceil(count / origin.each))] if origin.layout == "hive" else []
            tools.update(origin.needs)
        else:
            making = _makings(book)[item]
            times = math.ceil(count / making.count)
            wanted += [(each, cells * times) for each, cells in Counter(making.inputs).items()]
            raw["oak_log"] += math.ceil(count / _SMELTED_A_LOG) * making.smelted
    return +raw


def stage_for(book: Book, item: str) -> Scene:
    """Each material has a patch of its own round a resident with empty hands. No creature moves."""
    raw = raw_for(book, item) + Counter(_FOR_TOOLS)
    blocks: list[dict[str, Any]] = []
    entities: list[dict[str, Any]] = []
    patches, lairs = _patches(), _lairs()
    for origin, count in ((RAW[name], count) for name, count in raw.items() if RAW[name].layout != "none"):
        number = math.ceil((count + _SPARE) / origin.each)
        if origin.layout == "monster":
            for x, z in itertools.islice(lairs, min(number, _MOST_CREATURES)):
                entities.append({"kind": origin.what, "at": [x, 64, z], "still": True})
                blocks.append(_box("stone", x, 67, z))  # Against the sun.
        elif origin.layout == "animal":
            spots = _spaced(*next(patches), min(number, _MOST_CREATURES), 2)
            entities += [{"kind": origin.what, "at": [x, 64, z], "still": True} for x, z in spots]
        else:
            blocks += _laid_out(origin, number, *next(patches))
    step = {"who": "Ada", "tool": "obtain", "args": {"item": item}}
    residents = [{"name": "Ada", "at": [0, 64, 0]}]
    return Scene.model_validate(
        {"name": item, "blocks": blocks, "entities": entities, "residents": residents, "steps": [step]}
    )


def _patches() -> Iterator[tuple[int, int]]:
    """Their middles, nearest first."""
    cells = itertools.product(range(-2, 3), repeat=2)
    return ((_SEEN_FROM * x, _SEEN_FROM * z) for x, z in sorted(cells, key=lambda c: math.hypot(*c)) if x or z)


def _lairs() -> Iterator[tuple[int, int]]:
    """Too far from the patches and from each other to be a menace there."""
    ring = (7 * turn * math.tau / _MOST_CREATURES for turn in range(_MOST_CREATURES))
    return ((round(36 * math.cos(angle)), round(36 * math.sin(angle))) for angle in ring)


def _spaced(x: int, z: int, number: int, gap: int) -> list[tuple[int, int]]:
    side = math.ceil(math.sqrt(number))
    offsets = [gap * n - gap * (side - 1) // 2 for n in range(side)]
    return [(x + dx, z + dz) for dx in offsets for dz in offsets][:number]


def _box(block: str, x: int, y: int, z: int, wide: int = 0, high: int = 1) -> dict[str, Any]:
    return {"block": block, "at": [x - wide, y, z - wide], "to": [x + wide, y + high - 1, z + wide]}


def _laid_out(origin: Origin, number: int, x: int, z: int) -> Iterator[dict[str, Any]]:
    what, wide = origin.what, min(3, math.ceil((math.sqrt(number) - 1) / 2))
    layers = math.ceil(number / (2 * wide + 1) ** 2)
    match origin.layout:
        case "heap":
            yield _box(what, x, 64, z, wide, layers)
        case "hedge":
            yield _box(what, 34, 64, 0, 12, 2)
        case "field":
            yield _box("farmland[moisture=7]", x, 63, z, wide)
            yield _box(what, x, 64, z, wide)
        case "pond":
            yield _box("water", x, 63, z, wide + 1)
            yield _box(what, x, 63, z, wide)
        case "tree":
            for a, b in (spots := _spaced(x, z, number, 3)):
                yield _box(f"{what}_leaves[distance=1]", a, 67, b, 1, 2)
            yield from (_box(f"{what}_log", a, 64, b, 0, 4) for a, b in spots)
        case _:
            for a, b in _spaced(x, z, number, 1 if number > 16 and origin.layout == "plant" else 2):
                yield from _one_plant(origin, a, b)


def _one_plant(origin: Origin, x: int, z: int) -> Iterator[dict[str, Any]]:
    if origin.on:
        yield _box(origin.on, x, 64, z - 1) if origin.layout == "wall" else _box(origin.on, x, 63, z)
    if origin.layout == "shore":
        yield _box("water", x + 1, 63, z)
    if origin.layout == "hive":
        yield _box(origin.what, x, 66, z)
    elif origin.layout == "tall":
        yield from (_box(f"{origin.what}[half={half}]", x, y, z) for y, half in ((64, "lower"), (65, "upper")))
    else:
        yield _box(origin.what, x, 64, z, 0, 3 if origin.what in _STALKS else 1)
