"""Items that are neither dropped nor crafted, but got by using one thing on another, or by waiting."""

import re
from dataclasses import dataclass

from recipes.nature import Source

WATER, LAVA = Source("block", "water", 1), Source("block", "lava", 1)
_HIVE = Source("block", "bee_nest", 1)
FISH = ("cod", "salmon", "pufferfish", "tropical_fish")
"""What a rod catches, besides junk and treasure."""


@dataclass(frozen=True, slots=True)
class Handwork:
    takes: str | None = None
    """One is used up for each."""
    tools: tuple[str, ...] = ()
    """Items, or kinds of tool."""
    at: Source | None = None
    """What must be found in the world."""
    laid: bool = False
    """It turns up beside that by itself."""


_FIXED = {
    "water_bucket": Handwork("bucket", at=WATER),
    "lava_bucket": Handwork("bucket", at=LAVA),
    "powder_snow_bucket": Handwork("bucket", at=Source("block", "powder_snow", 1)),
    "milk_bucket": Handwork("bucket", at=Source("mob", "cow", 1)),
    "honey_bottle": Handwork("glass_bottle", at=_HIVE),
    "honeycomb": Handwork(tools=("shears",), at=_HIVE),
    "carved_pumpkin": Handwork("pumpkin", ("shears",)),
    "egg": Handwork(at=Source("mob", "chicken", 1), laid=True),
}


def handwork_for(item: str) -> Handwork | None:
    if barked := re.fullmatch(r"stripped_(\w+_(log|wood|stem|hyphae)|bamboo_block)", item):
        return Handwork(barked[1], ("axe",))
    if item.endswith("_concrete"):
        return Handwork(f"{item}_powder", ("pickaxe", "water_bucket"))
    return _FIXED.get(item)
