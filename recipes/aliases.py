"""Everyday and old names. Each points at a real name or a family, and is ignored where that does not exist."""

from recipes.families import Kind
from recipes.materials import MEATS, TREES

# Single words that mean the same wherever they stand.
SYNONYMS = {
    "grey": "gray",
    "lightgrey": "lightgray",
    "golden": "gold",
    "wooden": "wood",
    "armour": "armor",
    "cobble": "cobblestone",
    "pick": "pickaxe",
    "ax": "axe",
    "hatch": "trapdoor",
    "hatchet": "axe",
    "spade": "shovel",
    "cap": "helmet",
    "tunic": "chestplate",
    "pant": "legging",
    "pork": "porkchop",
    "uncooked": "raw",
    "roast": "cooked",
    "roasted": "cooked",
}

_THINGS = {
    "log": ("wood", "tree", "timber", "lumber", "trunk", "tree_trunk", "tree_log"),
    **{f"{tree}_log": (tree, f"{tree}_tree") for tree in TREES},
    "crafting_table": ("workbench", "table", "crafting_bench", "craft_table", "work_table"),
    "enchanting_table": ("enchantment_table",),
    "furnace": ("oven", "stove"),
    "short_grass": ("grass",),
    "sugar_cane": ("reeds",),
    "cobweb": ("web", "spider_web"),
    "lily_pad": ("waterlily",),
    "poppy": ("rose",),
    "hay_block": ("hay", "hay_bale"),
    "terracotta": ("hardened_clay",),
    "dirt_path": ("grass_path",),
    "spawner": ("mob_spawner", "monster_spawner"),
    "fence_gate": ("gate",),
    "lapis_ore": ("lapis_lazuli_ore",),
    "lapis_block": ("lapis_lazuli_block",),
    "nether_quartz_ore": ("quartz_ore",),
    "light_gray_wool": ("silver_wool",),
    "repeater": ("redstone_repeater",),
    "comparator": ("redstone_comparator",),
}
_ITEMS = {
    **{meat: (f"raw_{meat}", f"{meat}_meat") for meat in MEATS},
    "cooked_beef": ("steak", "cooked_steak", "beef_steak"),
    "beef": ("raw_beef", "raw_steak", "cow_meat"),
    "mutton": ("raw_mutton", "lamb", "sheep_meat"),
    "fish": ("raw_fish",),
    "potato": ("raw_potato",),
    "baked_potato": ("cooked_potato",),
    "mushroom_stew": ("mushroom_soup",),
    "melon_slice": ("watermelon_slice",),
    "iron_ingot": ("iron",),
    "gold_ingot": ("gold", "gold_bar"),
    "copper_ingot": ("copper",),
    "lapis_lazuli": ("lapis",),
    "redstone": ("redstone_dust",),
    "quartz": ("nether_quartz",),
    "ender_eye": ("eye_of_ender",),
    "writable_book": ("book_and_quill",),
    "experience_bottle": ("bottle_o_enchanting", "xp_bottle"),
    "glass_bottle": ("bottle", "empty_bottle"),
    "bucket": ("empty_bucket",),
    "milk_bucket": ("milk",),
    **{f"{block}_bucket": (block,) for block in ("water", "lava", "powder_snow")},
    "lead": ("leash",),
    "shears": ("scissors",),
    "fishing_rod": ("fishing_pole",),
}
_BLOCKS = {
    **{f"{ore}_ore": (ore,) for ore in ("coal", "iron", "gold", "copper", "diamond", "emerald", "redstone")},
    "lapis_ore": ("lapis", "lapis_lazuli", "lapis_lazuli_ore"),
    "sweet_berry_bush": ("berry_bush",),
}
_MOBS = {
    "animal": ("livestock", "farm_animal", "passive_mob"),
    "monster": ("hostile", "hostile_mob", "enemy"),
    "cow": ("cattle",),
    "chicken": ("hen",),
    "rabbit": ("bunny",),
    "wolf": ("dog",),
    "mooshroom": ("mushroom_cow",),
    "snow_golem": ("snowman",),
    "zombified_piglin": ("zombie_pigman", "pigman"),
}

ALIASES: dict[Kind, dict[str, tuple[str, ...]]] = {"item": _THINGS | _ITEMS, "block": _THINGS | _BLOCKS, "mob": _MOBS}
