"""What blocks drop, without Fortune or Silk Touch.

minecraft-data is right where a block always drops one item. Its loot tables are from 1.20 and have no real odds, so
everything that depends on chance, state or shears is a rule here.
"""

from collections.abc import Iterator
from itertools import combinations

from recipes.generate.pools import Pool, between, binomial, exactly
from recipes.generate.upstream import Row, Upstream

_COUNTED = {
    "bookshelf": exactly("book", 3),
    "campfire": exactly("charcoal", 2),
    "clay": exactly("clay_ball", 4),
    "snow_block": exactly("snowball", 4),
    "ender_chest": exactly("obsidian", 8),
    "amethyst_cluster": exactly("amethyst_shard", 4),
    "chorus_flower": exactly("chorus_flower"),
    "chorus_plant": between("chorus_fruit", 0, 1),
    "copper_ore": between("raw_copper", 2, 5),
    "lapis_ore": between("lapis_lazuli", 4, 9),
    "redstone_ore": between("redstone", 4, 5),
    "nether_gold_ore": between("gold_nugget", 2, 6),
    "glowstone": between("glowstone_dust", 2, 4),
    "sea_lantern": between("prismarine_crystals", 2, 3),
    "melon": between("melon_slice", 3, 7),
    "creaking_heart": between("resin_clump", 1, 3),
    "dead_bush": between("stick", 0, 2),
    "brown_mushroom_block": between("brown_mushroom", -6, 2),
    "red_mushroom_block": between("red_mushroom", -6, 2),
    "gravel": exactly("flint", chance=0.1) + exactly("gravel", chance=0.9),
    "gilded_blackstone": between("gold_nugget", 2, 5, chance=0.1) + exactly("gilded_blackstone", chance=0.9),
    **{grass: exactly("wheat_seeds", chance=0.125) for grass in ("short_grass", "fern", "tall_grass", "large_fern")},
    **{f"attached_{gourd}_stem": binomial(f"{gourd}_seeds", 3, 8 / 15) for gourd in ("melon", "pumpkin")},
    **{
        f"{vines}{part}": exactly(vines, chance=0.33)
        for vines in ("weeping_vines", "twisting_vines")
        for part in ("", "_plant")
    },
}

_SHEARED = {
    "tall_grass": exactly("short_grass", 2),
    "large_fern": exactly("fern", 2),
    "tall_seagrass": exactly("seagrass", 2),
    "weeping_vines_plant": exactly("weeping_vines"),
    "twisting_vines_plant": exactly("twisting_vines"),
    **{
        name: exactly(name)
        for name in (
            *("cobweb", "short_grass", "fern", "dead_bush", "seagrass", "vine", "glow_lichen", "nether_sprouts"),
            *("weeping_vines", "twisting_vines", "small_dripleaf", "hanging_roots", "pale_hanging_moss"),
            *("bush", "short_dry_grass", "tall_dry_grass"),
        )
    },
}

_CROPS = {  # ripe age, harvest, seed
    "wheat": (7, "wheat", "wheat_seeds"),
    "carrots": (7, "carrot", "carrot"),
    "potatoes": (7, "potato", "potato"),
    "beetroots": (3, "beetroot", "beetroot_seeds"),
}
_TALL_FLOWERS = {"sunflower", "lilac", "rose_bush", "peony", "pitcher_plant"}
_DROPS_ITSELF_WHEN = {
    "tnt": ("unstable", "false"),
    "mangrove_propagule": ("age", "4"),
    "pale_moss_carpet": ("bottom", "true"),
}
_CLUSTERS = ("candles", "pickles", "flower_amount", "segment_amount")
_FACES = ("down", "up", "north", "south", "west", "east")


def block_drops(upstream: Upstream, block: Row) -> Row:
    """The `drops`, `shears` and `states` of a block's entry."""
    name = block["name"]
    if name.endswith("_leaves"):
        return {"drops": list(_leaves(upstream, name.removesuffix("_leaves"))), "shears": [exactly(name)]}
    if only := _dropping_state(name):
        return {"drops": [], "states": [_when(dict([only]), exactly(name))]}
    counted = _COUNTED.get(name.removeprefix("deepslate_"))
    listed = [exactly(upstream.item_names[item]) for item in block["drops"] if upstream.item_names[item] != "air"]
    entry: Row = {"drops": [counted] if counted else listed}
    if name in _SHEARED:
        entry["shears"] = [_SHEARED[name]]
    if states := [*_growth(name), *_heaps(upstream, block)]:
        entry["states"] = states
    return entry


def _when(state: dict[str, object], *pools: Pool) -> Row:
    return {"state": {key: str(value) for key, value in state.items()}, "drops": list(pools)}


def _dropping_state(name: str) -> tuple[str, str] | None:
    """Two-cell blocks drop from one half only, and a few others in one state only."""
    if name.endswith("_bed"):
        return "part", "head"
    if name.endswith("_door") or name in _TALL_FLOWERS:
        return "half", "lower"
    return _DROPS_ITSELF_WHEN.get(name)


def _leaves(upstream: Upstream, tree: str) -> Iterator[Pool]:
    sapling = tree if tree.endswith("azalea") else f"{tree}_sapling"
    if sapling in upstream.items:
        yield exactly(sapling, chance=0.025 if tree == "jungle" else 0.05)
    yield between("stick", 1, 2, chance=0.02)
    if tree in ("oak", "dark_oak"):
        yield exactly("apple", chance=0.005)


def _growth(name: str) -> Iterator[Row]:
    if name in _CROPS:
        age, harvest, seed = _CROPS[name]
        blight = [exactly("poisonous_potato", chance=0.02)] if name == "potatoes" else []
        yield _when({"age": age}, exactly(harvest), binomial(seed, 3, 4 / 7, plus=1), *blight)
    elif name in ("melon_stem", "pumpkin_stem"):
        for age in range(8):
            yield _when({"age": age}, binomial(name.replace("stem", "seeds"), 3, (age + 1) / 15))
    elif name == "sweet_berry_bush":
        for age in (2, 3):
            yield _when({"age": age}, between("sweet_berries", age - 1, age))
    elif name == "nether_wart":
        yield _when({"age": 3}, between(name, 2, 4))
    elif name == "cocoa":
        yield _when({"age": 2}, exactly("cocoa_beans", 3))
    elif name == "pitcher_crop":
        yield _when({"half": "upper"})
        yield _when({"age": 4}, exactly("pitcher_plant"))
    elif name.startswith("cave_vines"):
        yield _when({"berries": "true"}, exactly("glow_berries"))
    elif name == "composter":
        yield _when({"level": 8}, exactly(name), exactly("bone_meal"))
    elif name == "decorated_pot":
        yield _when({"cracked": "true"})


def _heaps(upstream: Upstream, block: Row) -> Iterator[Row]:
    """Blocks that hold several items in one cell."""
    name = block["name"]
    # In 1.21.4 a double slab of resin bricks gives back only one.
    if name.endswith("_slab") and (name != "resin_brick_slab" or upstream.since("1.21.5")):
        yield _when({"type": "double"}, exactly(name, 2))
    elif name == "snow":
        for layers in range(1, 9):
            yield _when({"layers": layers}, exactly("snowball", layers))
    elif name == "resin_clump":
        for count in range(len(_FACES), 0, -1):
            for faces in combinations(_FACES, count):
                yield _when(dict.fromkeys(faces, "true"), exactly(name, count))
    for state in block["states"]:
        if state["name"] in _CLUSTERS:
            for count in (2, 3, 4):
                yield _when({state["name"]: count}, exactly(name, count))
