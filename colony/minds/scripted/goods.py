"""What a resident carries of the things that jobs name, and how much of it others may have."""

from colony.minds.scripted import bed, roles
from colony.minds.scripted.knowledge import is_ready_food
from colony.minds.view import View

TRADED = ("white_wool", "food", "torch", "log", "coal", "raw_iron", "iron_sword", "iron_axe")
"""Standing in for a model, the script gives up none of the model's jobs for other things."""
ORE_ORDER = 5
_KEPT = {"food": 3, "log": 2, "iron_sword": 1, "iron_pickaxe": 1, "stone_pickaxe": 1, "cobblestone": 16}
_MADE_BY = {
    "food": ("hunter", "farmer"),
    "torch": ("keeper",),
    "log": ("farmer",),
    "coal": ("miner",),
    "cobblestone": ("miner",),
    "raw_iron": ("miner",),
    "iron_sword": ("miner",),
    "iron_axe": ("miner",),
    "iron_pickaxe": ("miner",),
}


def _stacks(view: View, goods: str) -> dict[str, int]:
    """Of "food", only meals."""
    return {
        item: count
        for item, count in view.inventory.items()
        if (is_ready_food(item) if goods == "food" else f"_{item}".endswith(f"_{goods}"))
    }


def carried(view: View, goods: str) -> int:
    return sum(_stacks(view, goods).values())


def most_of(view: View, goods: str) -> tuple[str, int]:
    return max(_stacks(view, goods).items(), key=lambda stack: stack[1])


def kept(goods: str) -> int:
    return _KEPT.get(goods, 0)


def spare(view: View, goods: str) -> int:
    """Nobody parts with what they would have to ask for in turn."""
    if goods == "stone_pickaxe":
        return max(0, carried(view, goods) - kept(goods))
    mine = bed.has_one(view) if goods.endswith("wool") else roles.of(view).intersection(_MADE_BY.get(goods, ()))
    return max(0, carried(view, goods) - kept(goods)) if mine else 0
