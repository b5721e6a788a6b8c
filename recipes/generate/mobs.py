"""Living mobs, and what an adult drops when a player kills it without Looting.

minecraft-data has their sizes, but no health, and its loot has no real odds (its sheep drop no wool).
"""

from recipes.generate.pools import Pool, between, exactly
from recipes.generate.upstream import Row, Upstream

# Mobs not listed have 20. Where health varies (horses, llamas) this is a typical value; slimes are the smallest size.
_HEALTH = {
    1: "creaking slime magma_cube",
    3: "cod salmon pufferfish tropical_fish rabbit",
    4: "chicken snow_golem",
    6: "bat parrot tadpole",
    8: "sheep wolf silverfish endermite",
    10: "cow pig mooshroom bee cat ocelot fox frog goat dolphin squid glow_squid ghast",
    12: "armadillo cave_spider copper_golem",
    14: "axolotl sniffer vex",
    15: "skeleton_horse zombie_horse nautilus zombie_nautilus",
    16: "spider bogged piglin parched",
    22: "horse donkey mule llama trader_llama",
    24: "evoker pillager vindicator",
    26: "witch",
    30: "breeze guardian polar_bear shulker turtle",
    32: "camel camel_husk illusioner",
    40: "enderman hoglin zoglin",
    50: "piglin_brute",
    80: "elder_guardian",
    100: "giant iron_golem ravager",
    200: "ender_dragon",
    300: "wither",
    500: "warden",
}
_HEALTH_OF = {name: health for health, names in _HEALTH.items() for name in names.split()}

_FLESH = between("rotten_flesh", 0, 2)
_LEATHER = between("leather", 0, 2)
_BONES = between("bone", 0, 2)
_ARCHER = [between("arrow", 0, 2), _BONES]
_POCKETS = [drop for item in ("iron_ingot", "carrot", "potato") for drop in exactly(item, chance=0.025 / 3)]
_DROPS: dict[str, list[Pool]] = {
    "sheep": [between("mutton", 1, 2), exactly("white_wool")],
    "cow mooshroom": [_LEATHER, between("beef", 1, 3)],
    "pig": [between("porkchop", 1, 3)],
    "chicken": [between("feather", 0, 2), exactly("chicken")],
    "rabbit": [between("rabbit_hide", 0, 1), exactly("rabbit"), exactly("rabbit_foot", chance=0.1)],
    "horse donkey mule llama trader_llama": [_LEATHER],
    **{
        fish: [exactly(fish), exactly("bone_meal", chance=0.05)]
        for fish in ("cod", "salmon", "pufferfish", "tropical_fish")
    },
    "squid": [between("ink_sac", 1, 3)],
    "glow_squid": [between("glow_ink_sac", 1, 3)],
    "dolphin": [between("cod", 0, 1)],
    "turtle": [between("seagrass", 0, 2)],
    "cat": [between("string", 0, 2)],
    "parrot": [between("feather", 1, 2)],
    "panda": [exactly("bamboo")],
    "strider": [between("string", 2, 5)],
    "hoglin": [between("porkchop", 2, 4), between("leather", 0, 1)],
    "iron_golem": [between("poppy", 0, 2), between("iron_ingot", 3, 5)],
    "snow_golem": [between("snowball", 0, 15)],
    "zombie husk zombie_villager": [_FLESH, _POCKETS],
    "drowned": [_FLESH, exactly("copper_ingot", chance=0.11)],
    "zombie_horse": [_FLESH],
    "zoglin": [between("rotten_flesh", 1, 3)],
    "zombified_piglin": [between("rotten_flesh", 0, 1), between("gold_nugget", 0, 1), exactly("gold_ingot", 1, 0.025)],
    "skeleton": _ARCHER,
    "stray bogged parched": [*_ARCHER, between("tipped_arrow", 0, 1)],
    "skeleton_horse": [_BONES],
    "wither_skeleton": [between("coal", -1, 1), _BONES, exactly("wither_skeleton_skull", chance=0.025)],
    "spider cave_spider": [between("string", 0, 2), between("spider_eye", -1, 1)],
    "creeper": [between("gunpowder", 0, 2)],
    "ghast": [between("ghast_tear", 0, 1), between("gunpowder", 0, 2)],
    "enderman": [between("ender_pearl", 0, 1)],
    "blaze": [between("blaze_rod", 0, 1)],
    "breeze": [between("breeze_rod", 1, 2)],
    "slime": [between("slime_ball", 0, 2)],
    "phantom": [between("phantom_membrane", 0, 1)],
    "guardian elder_guardian": [between("prismarine_shard", 0, 2)],
    "shulker": [exactly("shulker_shell", chance=0.5)],
    "witch": [between("redstone", 4, 8)],
    "vindicator": [between("emerald", 0, 1)],
    "evoker": [exactly("totem_of_undying"), between("emerald", 0, 1)],
    "ravager": [exactly("saddle")],
    "warden": [exactly("sculk_catalyst")],
    "wither": [exactly("nether_star")],
}
_DROPS_OF = {name: pools for names, pools in _DROPS.items() for name in names.split()}

_NOT_MOBS = {"player", "armor_stand", "mannequin"}
_HARMLESS = {"skeleton_horse", "zombie_horse", "strider", "camel_husk"}  # minecraft-data files them as hostile.


def mob_table(upstream: Upstream) -> dict[str, Row]:
    table = {}
    for entity in upstream.read("entities"):
        name = entity["name"]
        if "health" not in entity["metadataKeys"] or name in _NOT_MOBS:
            continue
        entry = {"health": _HEALTH_OF.get(name, 20), "width": entity["width"], "height": entity["height"]}
        if entity["category"] == "Hostile mobs" and name not in _HARMLESS:
            entry["hostile"] = True
        table[name] = entry | {"drops": _DROPS_OF.get(name, [])}
    return table
