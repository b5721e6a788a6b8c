"""How each block is dug."""

from recipes.generate.drops import block_drops
from recipes.generate.upstream import Row, Upstream
from recipes.materials import TOOL_MATERIALS

# Keyed by the parts of minecraft-data's `material`, its spelling included.
_SPEEDS: dict[str, dict[str, float]] = {
    "coweb": {"shears": 15, "sword": 15},
    "leaves": {"shears": 15, "sword": 1.5},
    "wool": {"shears": 5},
    "vine_or_glow_lichen": {"shears": 2},
    "plant": {"sword": 1.5},
    "gourd": {"sword": 1.5},
    "sword_instantly_mines": {"sword": 3.4028235e38},
}
_FLUIDS = {"water", "lava", "bubble_column"}  # They have a hardness, yet cannot be dug.
_REPLACEABLE = {
    *("air", "cave_air", "void_air", "structure_void", "light", "water", "lava", "bubble_column", "fire", "soul_fire"),
    *("short_grass", "tall_grass", "fern", "large_fern", "dead_bush", "seagrass", "tall_seagrass", "snow", "vine"),
    *("glow_lichen", "resin_clump", "hanging_roots", "warped_roots", "crimson_roots", "nether_sprouts"),
    *("bush", "short_dry_grass", "tall_dry_grass", "leaf_litter"),
}


def block_table(upstream: Upstream) -> dict[str, Row]:
    table = {}
    for name, block in upstream.blocks.items():
        entry = {
            "tool": _tool(upstream, block),
            "speeds": _speeds(block),
            "needs": _needs(upstream, block),
            "replaceable": name in _REPLACEABLE,
            "solid": block["boundingBox"] == "block",
        }
        hardness = block["hardness"] if block["diggable"] and name not in _FLUIDS else -1
        present = {field: value for field, value in entry.items() if value}
        table[name] = {"hardness": hardness, **present, **block_drops(upstream, block)}
    return table


def _tool(upstream: Upstream, block: Row) -> str | None:
    # Every block that needs more than a wooden pickaxe has lost its real material to this one.
    if block["material"] == "incorrect_for_wooden_tool":
        return "pickaxe"
    if block["name"] == "bamboo":
        return "axe"
    if block["name"] == "pink_petals" and not upstream.since("1.21.5"):
        return "hoe"
    kind: str = block["material"].partition("mineable/")[2]
    return kind or None


def _speeds(block: Row) -> dict[str, float]:
    return {kind: speed for part in block["material"].split(";") for kind, speed in _SPEEDS.get(part, {}).items()}


def _needs(upstream: Upstream, block: Row) -> Row | None:
    tools = [upstream.item_names[int(item)].rpartition("_") for item in block.get("harvestTools", ())]
    if not tools:
        return None
    return {
        "kinds": sorted({kind for _, _, kind in tools}),
        "tier": min(TOOL_MATERIALS[material].tier if material else 0 for material, _, _ in tools),
    }
