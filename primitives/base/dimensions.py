"""What dimensions are called."""

from node_bridge.types import NETHER, OVERWORLD
from primitives.base.words import quoted

BY_PLAIN_NAME = {"overworld": OVERWORLD, "nether": NETHER, "end": "the_end"}
PORTAL_NAMES = ("portal", "nether portal")
_TITLES = {OVERWORLD: "the overworld", NETHER: "the Nether", "the_end": "the End"}


def title(dimension: str) -> str:
    """A server may give its own dimensions any name."""
    return _TITLES.get(dimension) or f"the dimension {quoted(dimension, 40)}"


def unless_overworld(dimension: str) -> str:
    """To follow a position, as in "3,64,0 in the Nether"."""
    return "" if dimension == OVERWORLD else f" in {title(dimension)}"
