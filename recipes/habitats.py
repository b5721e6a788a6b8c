"""Where in the world a source is to be looked for."""

import re

from recipes.nature import Source

OVERWORLD, NETHER, END = "overworld", "the_nether", "the_end"

_NETHER = re.compile(
    r"(crimson|warped|nether|soul)_\w+|netherrack|(weeping|twisting)_vines\w*|(gilded_)?blackstone|basalt|glowstone"
    r"|shroomlight|ancient_debris|crying_obsidian|\w+_froglight"
    r"|blaze|ghast|magma_cube|wither_skeleton|hoglin|zoglin|piglin(_brute)?|zombified_piglin|strider"
)
_END = re.compile(r"end_stone|chorus_\w+|dragon_egg|shulker|ender_dragon")
_EVERYWHERE = {"gravel", "lava", "magma_block", "brown_mushroom", "red_mushroom", "skeleton", "enderman"}
# These are summoned, hatched or won, so no walk turns them up.
_NOWHERE = {"wither", "wither_rose", "heavy_core", "sniffer_egg", "illusioner", "giant"}
# Where each is common enough, and no deeper than need be.
_DEPTHS = {
    **{"coal_ore": 48, "copper_ore": 48, "iron_ore": 18, "lapis_ore": 0, "deepslate": -4},
    **{"gold_ore": -16, "redstone_ore": -52, "diamond_ore": -52},
}


def dimensions_of(source: Source) -> tuple[str, ...]:
    """Those in which it occurs by itself."""
    if source.name in _NOWHERE:
        return ()
    if source.name in _EVERYWHERE:
        return OVERWORLD, NETHER
    return (NETHER,) if _NETHER.fullmatch(source.name) else (END,) if _END.fullmatch(source.name) else (OVERWORLD,)


def depth_of(block: str) -> int | None:
    """The height at which to tunnel for it in the overworld. None if it is not worth a tunnel."""
    return _DEPTHS.get(block)
