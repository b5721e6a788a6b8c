"""What grows in a field, by the name of its block."""

FRUIT = {"pumpkin_stem": "pumpkin", "melon_stem": "melon"}
"""A stem stays, and sets its fruit on the ground beside it."""
SEEDS = {
    **{"wheat": "wheat_seeds", "carrots": "carrot", "potatoes": "potato", "beetroots": "beetroot_seeds"},
    **{stem: f"{fruit}_seeds" for stem, fruit in FRUIT.items()},
}
PRODUCE = {
    **{"wheat": "wheat", "carrots": "carrot", "potatoes": "potato", "beetroots": "beetroot"},
    **{"pumpkin_stem": "pumpkin", "melon_stem": "melon_slice"},
}
CROPS = (*SEEDS, *(f"attached_{stem}" for stem in FRUIT))
ORIGINS = {
    "wheat": "They come from short_grass, about 1 in 8, and from ripe wheat.",
    "beetroots": "They come from ripe beetroots, which grow in villages.",
    **dict.fromkeys(("carrots", "potatoes"), "They grow in villages, and a zombie rarely drops one."),
    **{stem: f"They are crafted from a {PRODUCE[stem]}." for stem in FRUIT},
}
"""Of the seeds."""


def plain(crop: str) -> str:
    """As a player would call it."""
    return FRUIT.get(crop, crop)
