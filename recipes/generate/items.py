"""What each item does: burn, feed, dig, hit, be worn or be placed."""

from recipes.generate.upstream import Row, Upstream
from recipes.materials import ARMOUR_SLOTS, COLOURS, TOOL_KINDS, TOOL_MATERIALS, TREES, trunks

_WOODEN_FUEL = {
    1200: "boat chest_boat raft chest_raft",
    800: "hanging_sign",
    300: "planks stairs fence fence_gate trapdoor pressure_plate mosaic mosaic_stairs shelf",
    200: "door sign",
    150: "slab mosaic_slab",
    100: "button sapling",
}
_DYED_FUEL = {"banner": 300, "wool": 100, "carpet": 67}
_OTHER_FUEL = {
    20000: "lava_bucket",
    16000: "coal_block",
    4001: "dried_kelp_block",
    2400: "blaze_rod",
    1600: "coal charcoal",
    300: "barrel bookshelf bow cartography_table chest chiseled_bookshelf composter crafting_table crossbow "
    "daylight_detector fishing_rod fletching_table jukebox ladder lectern loom mangrove_roots note_block "
    "smithing_table trapped_chest",
    200: "wooden_pickaxe wooden_axe wooden_shovel wooden_hoe wooden_sword wooden_spear",
    100: "azalea flowering_azalea mangrove_propagule bowl dead_bush stick leaf_litter short_dry_grass tall_dry_grass",
    50: "bamboo scaffolding",
}

_REMAINDERS = {
    **dict.fromkeys(("water_bucket", "lava_bucket", "milk_bucket"), "bucket"),
    **dict.fromkeys(("dragon_breath", "honey_bottle"), "glass_bottle"),
}

_EATING_TICKS = {"dried_kelp": 16, "honey_bottle": 40}
_ALWAYS_EDIBLE = {"golden_apple", "enchanted_golden_apple", "chorus_fruit", "honey_bottle", "suspicious_stew"}
_FOOD_EFFECTS: dict[str, list[tuple[str, int, int, float]]] = {  # effect, ticks, level, chance
    "chicken": [("hunger", 600, 1, 0.3)],
    "rotten_flesh": [("hunger", 600, 1, 0.8)],
    "spider_eye": [("poison", 100, 1, 1)],
    "poisonous_potato": [("poison", 100, 1, 0.6)],
    "pufferfish": [("poison", 1200, 2, 1), ("hunger", 300, 3, 1), ("nausea", 300, 1, 1)],
    "golden_apple": [("regeneration", 100, 2, 1), ("absorption", 2400, 1, 1)],
    "enchanted_golden_apple": [
        ("regeneration", 400, 2, 1),
        ("resistance", 6000, 1, 1),
        ("fire_resistance", 6000, 1, 1),
        ("absorption", 2400, 4, 1),
    ],
}

# Damage and hits a second. These three add the material's bonus; axes and hoes are set one by one.
_BLADES = {"sword": (4, 1.6), "pickaxe": (2, 1.2), "shovel": (2.5, 1)}
_AXES = {
    "wooden": (7, 0.8),
    "stone": (9, 0.8),
    "iron": (9, 0.9),
    "diamond": (9, 1),
    "golden": (7, 1),
    "netherite": (10, 1),
    "copper": (9, 0.8),
}
# Spears are left out: they strike by a packet of their own, which no bot sends.
_OTHER_WEAPONS = {"trident": (9, 1.1), "mace": (6, 0.6)}

_WORN = {"elytra": "chest", "carved_pumpkin": "head"}
_PLACED_AS = {
    "wheat_seeds": "wheat",
    "beetroot_seeds": "beetroots",
    "carrot": "carrots",
    "potato": "potatoes",
    "melon_seeds": "melon_stem",
    "pumpkin_seeds": "pumpkin_stem",
    "torchflower_seeds": "torchflower_crop",
    "pitcher_pod": "pitcher_crop",
    "cocoa_beans": "cocoa",
    "sweet_berries": "sweet_berry_bush",
    "glow_berries": "cave_vines",
    "redstone": "redstone_wire",
    "string": "tripwire",
    "powder_snow_bucket": "powder_snow",
}
_NOT_PLACED = {"air", "wheat"}  # A block has the same name, but the item does not place it.


def item_table(upstream: Upstream) -> dict[str, Row]:
    fuels = _fuels()
    # No food has changed since 1.21.4, and after it minecraft-data multiplies each saturation by twice the points.
    # That list has the ids of an older version, so foods go by name, and the ominous bottle, no food since 1.21.2.
    listed = upstream.read("foods", "1.21.4")
    foods = {food["name"]: _food(food) for food in listed if food["name"] != "ominous_bottle"}
    table = {}
    for name, item in upstream.items.items():
        entry = {
            "stack": item["stackSize"],
            "fuel": fuels.get(name),
            "remainder": _REMAINDERS.get(name),
            "food": foods.get(name),
            "tool": _tool(item),
            "weapon": _weapon(name),
            "wear": _wear(name),
            "places": name if name in upstream.blocks and name not in _NOT_PLACED else _PLACED_AS.get(name),
        }
        table[name] = {field: value for field, value in entry.items() if value is not None}
    return table


def _fuels() -> dict[str, int]:
    fuels = {name: ticks for ticks, names in _OTHER_FUEL.items() for name in names.split()}
    for wood in (*TREES, "bamboo"):
        fuels |= dict.fromkeys(trunks(wood), 300)
        fuels |= {f"{wood}_{thing}": ticks for ticks, things in _WOODEN_FUEL.items() for thing in things.split()}
    return fuels | {f"{colour}_{thing}": ticks for colour in COLOURS for thing, ticks in _DYED_FUEL.items()}


def _food(food: Row) -> Row:
    name = food["name"]
    entry = {"points": food["foodPoints"], "saturation": food["saturation"], "ticks": _EATING_TICKS.get(name, 32)}
    if name in _ALWAYS_EDIBLE:
        entry["always"] = True
    if name.endswith(("_stew", "_soup", "_bottle")):
        entry["leaves"] = _REMAINDERS.get(name, "bowl")
    if name in _FOOD_EFFECTS:
        fields = ("effect", "ticks", "level", "chance")
        entry["effects"] = [dict(zip(fields, effect, strict=True)) for effect in _FOOD_EFFECTS[name]]
    return entry


def _tool(item: Row) -> Row | None:
    material, _, kind = item["name"].rpartition("_")
    if kind == "shears":
        tier, speed = 0, 1
    elif material in TOOL_MATERIALS and kind in TOOL_KINDS:
        # Swords and shears have no speed of their own: the blocks that they cut faster say so.
        tier, speed = TOOL_MATERIALS[material].tier, 1 if kind == "sword" else TOOL_MATERIALS[material].speed
    else:
        return None
    return {"kind": kind, "tier": tier, "speed": speed, "durability": item["maxDurability"]}


def _weapon(name: str) -> Row | None:
    material, _, kind = name.rpartition("_")
    if name in _OTHER_WEAPONS:
        return dict(zip(("damage", "speed"), _OTHER_WEAPONS[name], strict=True))
    if material not in TOOL_MATERIALS or kind not in TOOL_KINDS:
        return None
    bonus = TOOL_MATERIALS[material].damage_bonus
    if kind == "axe":
        return dict(zip(("damage", "speed"), _AXES[material], strict=True))
    if kind == "hoe":
        return {"damage": 1, "speed": min(bonus + 1, 4)}
    damage, speed = _BLADES[kind]
    return {"damage": damage + bonus, "speed": speed}


def _wear(name: str) -> str | None:
    last_word = name.rpartition("_")[2]
    return "head" if last_word in ("head", "skull") else ARMOUR_SLOTS.get(last_word) or _WORN.get(name)
