"""From bare hands to a stone pickaxe, sword and axe."""

from collections.abc import Iterator

from colony.minds.mind import Decision
from colony.minds.scripted.knowledge import do, fetch_wood, holding, holding_any, planks, search, sees_wood
from colony.minds.view import View

_KIT = {"stone_pickaxe": 3, "stone_sword": 2, "stone_axe": 3}
_FURNACE = 8
# A table, a pickaxe, the sticks for the kit and a second table.
_FIRST_PLANKS = 18


def get(view: View) -> Iterator[Decision]:
    lacking = {tool: stone for tool, stone in _KIT.items() if not holding(view, [tool, tool.replace("stone", "iron")])}
    if not lacking:
        return
    stone = holding(view, ["cobblestone"])
    if not holding_any(view, "_pickaxe") and stone < _KIT["stone_pickaxe"]:
        if planks(view) < _FIRST_PLANKS and _needs_wood(view, "wooden_pickaxe"):
            yield from fetch_wood(view, (_FIRST_PLANKS - planks(view)) // 4 + 2, "wood for the first tools")
        if "wooden_pickaxe" not in view.craftable and planks(view) < _FIRST_PLANKS:
            return
        yield do("craft", "stone needs a pickaxe", item="wooden_pickaxe")
    tool, needed = next(iter(lacking.items()))
    if tool != "stone_pickaxe" and not (sees_wood(view) or planks(view) >= 6 or tool in view.craftable):
        return  # A roof and food matter more than a search for its handle.
    if stone < needed:
        count = needed if tool == "stone_pickaxe" else sum(lacking.values()) + _FURNACE
        yield do("collect", f"stone for a {tool}", item="cobblestone", count=count - stone)
    else:
        if planks(view) < 6 and _needs_wood(view, tool):
            yield from fetch_wood(view, 3, "wood for sticks and a table")
        if planks(view) >= 6 or tool in view.craftable:
            yield do("craft", "stone tools", item=tool)
    yield from search(view, "no luck with tools here")


def _needs_wood(view: View, tool: str) -> bool:
    """Wood to spare is worth felling a tree for, but not worth a search."""
    return sees_wood(view) or tool not in view.craftable
