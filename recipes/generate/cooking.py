"""Cooking recipes, of which minecraft-data has none."""

from collections.abc import Iterator

from recipes.generate.upstream import Row, Upstream
from recipes.materials import ARMOUR_SLOTS, COLOURS, MEATS, TOOL_KINDS, TREES, trunks

_Rule = tuple[list[str], str, float]  # inputs, result, experience

_TICKS = {"furnace": 200, "smoker": 100, "blast_furnace": 100, "campfire": 600}

_ORES = {
    "iron": ("iron_ingot", 0.7),
    "gold": ("gold_ingot", 1.0),
    "copper": ("copper_ingot", 0.7),
    "coal": ("coal", 0.1),
    "diamond": ("diamond", 1.0),
    "emerald": ("emerald", 1.0),
    "lapis": ("lapis_lazuli", 0.2),
    "redstone": ("redstone", 0.7),
}
_MELTED = {"gold_nugget": ["golden"], "iron_nugget": ["iron", "chainmail"], "copper_nugget": ["copper"]}
_GEAR = (*TOOL_KINDS, *ARMOUR_SLOTS, "horse_armor", "spear", "nautilus_armor")
_CRACKED = ("stone_bricks", "deepslate_bricks", "deepslate_tiles", "nether_bricks", "polished_blackstone_bricks")
_SMOOTHED = ("stone", "sandstone", "red_sandstone", "basalt")
_FIRED = {
    "cobblestone": ("stone", 0.1),
    "cobbled_deepslate": ("deepslate", 0.1),
    "quartz_block": ("smooth_quartz", 0.1),
    "clay_ball": ("brick", 0.3),
    "clay": ("terracotta", 0.35),
    "netherrack": ("nether_brick", 0.1),
    "resin_clump": ("resin_brick", 0.1),
    "cactus": ("green_dye", 1.0),
    "sea_pickle": ("lime_dye", 0.1),
    "chorus_fruit": ("popped_chorus_fruit", 0.1),
    "wet_sponge": ("sponge", 0.15),
}


def cooking_table(upstream: Upstream) -> list[Row]:
    food, metal = list(_food()), list(_metal(upstream))
    stations = {"furnace": [*food, *metal, *_fired(upstream)], "smoker": food, "blast_furnace": metal, "campfire": food}
    return [
        {"station": station, "input": inputs, "result": result, "ticks": _TICKS[station], "xp": xp}
        for station, rules in stations.items()
        for inputs, result, xp in rules
    ]


def _food() -> Iterator[_Rule]:
    for meat in MEATS:
        yield [meat], f"cooked_{meat}", 0.35
    yield ["potato"], "baked_potato", 0.35
    yield ["kelp"], "dried_kelp", 0.1


def _metal(upstream: Upstream) -> Iterator[_Rule]:
    for ore, (result, xp) in _ORES.items():
        for form in (f"raw_{ore}", f"{ore}_ore", f"deepslate_{ore}_ore", f"nether_{ore}_ore"):
            if form in upstream.items:
                yield [form], result, xp
    yield ["nether_quartz_ore"], "quartz", 0.2
    yield ["ancient_debris"], "netherite_scrap", 2.0
    for nugget, materials in _MELTED.items():
        gear = (f"{material}_{kind}" for material in materials for kind in _GEAR)
        if nugget in upstream.items:
            yield [name for name in gear if name in upstream.items], nugget, 0.1


def _fired(upstream: Upstream) -> Iterator[_Rule]:
    if "leaf_litter" in upstream.items:
        yield [name for name in upstream.items if name.endswith("_leaves")], "leaf_litter", 0.1
    yield [trunk for tree in TREES for trunk in trunks(tree)], "charcoal", 0.15
    yield ["sand", "red_sand"], "glass", 0.1
    for name, (result, xp) in _FIRED.items():
        yield [name], result, xp
    for name in _CRACKED:
        yield [name], f"cracked_{name}", 0.1
    for name in _SMOOTHED:
        yield [name], f"smooth_{name}", 0.1
    for colour in COLOURS:
        yield [f"{colour}_terracotta"], f"{colour}_glazed_terracotta", 0.1
