"""From bare hands to a stone pickaxe, sword and axe."""

from collections.abc import Iterator

from colony.minds.mind import Decision
from colony.minds.scripted import goods, wants
from colony.minds.scripted.knowledge import do, fetch_wood, holding, holding_any, planks, search, sees_wood
from colony.minds.view import View

_KIT = {"stone_pickaxe": 3, "stone_sword": 2, "stone_axe": 3}
_PICKAXE = "stone_pickaxe"
_FURNACE = 8
# A table, a pickaxe, the sticks for the kit and a second table.
_FIRST_PLANKS = 18


def _share(view: View) -> Iterator[Decision]:
    """A first pickaxe takes three logs, and one made for somebody else two sticks. So the woodless ask for theirs."""
    jobs = [job for job in view.jobs if job.item == _PICKAXE]
    asked = next((job for job in jobs if job.requester == view.name), None)
    if not holding_any(view, "_pickaxe"):
        if not asked and view.neighbours and view.buildings and not sees_wood(view) and not planks(view):
            own = [job for job in view.jobs if job.requester == view.name]
            if len(own) < wants.MOST_REQUESTS:
                yield do("request", "no wood for a pickaxe", item=_PICKAXE, count=1)
            elif least := next((job for job in own if job.item in goods.TRADED and job.item != "food"), None):
                yield do("cancel", "a pickaxe comes first", job=least.id)
    elif asked:
        yield do("cancel", "no longer needed", job=asked.id)
    elif holding(view, [_PICKAXE]) == 1 and (planks(view) >= 2 or holding(view, ["stick"]) >= 2):
        if any(job.worker == view.name for job in jobs):
            if (short := _KIT[_PICKAXE] - holding(view, ["cobblestone"])) > 0:
                yield do("collect", "stone for a teammate's pickaxe", item="cobblestone", count=short)
            yield do("craft", "a pickaxe for a teammate", item=_PICKAXE)
        elif (job := next((job for job in jobs if not job.worker), None)) and view.cover < 4:
            yield do("accept", f"{job.requester} has no wood", job=job.id)


def get(view: View) -> Iterator[Decision]:
    yield from _share(view)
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
