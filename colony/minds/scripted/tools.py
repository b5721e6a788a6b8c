"""From bare hands to a stone pickaxe, sword and axe."""

from collections.abc import Iterator

from colony.minds.mind import Decision
from colony.minds.scripted.knowledge import do, fetch_wood, holding, holding_any, planks, search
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
        if planks(view) < _FIRST_PLANKS:
            yield from fetch_wood(view, (_FIRST_PLANKS - planks(view)) // 4 + 2, "wood for the first tools")
        if not planks(view):
            return
        yield do("craft", "stone needs a pickaxe", item="wooden_pickaxe")
    tool, needed = next(iter(lacking.items()))
    if stone < needed:
        count = needed if tool == "stone_pickaxe" else sum(lacking.values()) + _FURNACE
        yield do("collect", f"stone for a {tool}", item="cobblestone", count=count - stone)
    elif planks(view) < 6:
        yield from fetch_wood(view, 3, "wood for sticks and a table")
    else:
        yield do("craft", "stone tools", item=tool)
    yield from search(view, "no luck with tools here")
