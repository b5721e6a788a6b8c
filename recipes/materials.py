"""The game's recurring series: colours, woods and tool materials, commonest first."""

from typing import NamedTuple

# The six that sheep are born in lead, in the order of their odds.
COLOURS = (
    *("white", "black", "gray", "light_gray", "brown", "pink", "red", "yellow"),
    *("blue", "light_blue", "orange", "magenta", "purple", "green", "lime", "cyan"),
)
SHEEP_COLOURS = COLOURS[:6]
REDYED = ("wool", "bed", "carpet")  # A dye turns any colour of these into any other.

TREES = ("oak", "birch", "spruce", "jungle", "acacia", "dark_oak", "cherry", "mangrove", "pale_oak")
FUNGI = ("crimson", "warped")
WOODS = (*TREES, "bamboo", *FUNGI)

FURNACES = ("smoker", "blast_furnace", "furnace")  # The quicker first.
MEATS = ("beef", "porkchop", "mutton", "chicken", "salmon", "cod", "rabbit")
TOOL_KINDS = ("pickaxe", "axe", "shovel", "hoe", "sword")
ARMOUR_SLOTS = {"helmet": "head", "chestplate": "chest", "leggings": "legs", "boots": "feet"}


class ToolMaterial(NamedTuple):
    tier: int
    speed: int
    damage_bonus: int


TOOL_MATERIALS = {
    "wooden": ToolMaterial(0, 2, 0),
    "stone": ToolMaterial(1, 4, 1),
    "copper": ToolMaterial(1, 5, 1),  # From 1.21.9.
    "iron": ToolMaterial(2, 6, 2),
    "diamond": ToolMaterial(3, 8, 3),
    "golden": ToolMaterial(0, 12, 0),
    "netherite": ToolMaterial(4, 9, 4),
}


def trunks(wood: str) -> list[str]:
    """Every block that makes planks of this wood, the one that grows first."""
    if wood == "bamboo":
        forms = ["bamboo_block"]
    elif wood in FUNGI:
        forms = [f"{wood}_stem", f"{wood}_hyphae"]
    else:
        forms = [f"{wood}_log", f"{wood}_wood"]
    return forms + [f"stripped_{form}" for form in forms]
