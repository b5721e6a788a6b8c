"""Ask on the board for what another role makes, before it runs out; offer a reward; withdraw what is not needed."""

from collections.abc import Iterator
from dataclasses import dataclass

from colony.minds.mind import Decision
from colony.minds.scripted import bed, roles
from colony.minds.scripted.goods import ORE_ORDER, TRADED, carried, most_of
from colony.minds.scripted.knowledge import building, do, holding, stage_lacks
from colony.minds.view import View

MOST_REQUESTS = 3
_MEALS_TO_SPARE = 7


@dataclass(frozen=True)
class _Want:
    """Asked for while fewer than `low` are carried, and withdrawn at `plenty`."""

    item: str
    count: int
    low: int
    plenty: int
    why: str


def _wants(view: View) -> Iterator[_Want]:
    mine = roles.of(view)
    if not bed.has_one(view):
        yield _Want("white_wool", 3 - carried(view, "white_wool"), 3, 3, "wool for a bed")
    if not mine & {"hunter", "farmer"}:
        yield _Want("food", 3, 3, 8, "no time to hunt")
    if "miner" in mine:
        if "keeper" not in mine:
            yield _Want("torch", 16, 15, 32, "torches for the next trip down")
        if "farmer" not in mine:
            yield _Want("log", 4, 3, 10, "wood for handles and fuel")
        return
    if "waterer" not in mine and stage_lacks(view, "jobs", "pairs", "job_days"):
        yield _Want("raw_iron", ORE_ORDER, 1, ORE_ORDER, "I have time to smelt")
    yield _Want("iron_sword" if "hunter" in mine else "iron_axe", 1, 1, 1, "a better tool for my work")
    if "keeper" in mine:
        yield _Want("coal", 10, 1, 12, "coal for the miners' torches")


def ask(view: View) -> Iterator[Decision]:
    """Not before the house stands: until then everybody has the same work, and there is nowhere to meet."""
    house = building(view, "house")
    if not house or not house.shell_done:
        return
    wants = {want.item: want for want in _wants(view)} if view.neighbours else {}
    asked = {job.item: job for job in view.jobs if job.requester == view.name}
    for item, job in asked.items():
        if item in TRADED and (item not in wants or carried(view, item) >= wants[item].plenty):
            yield do("cancel", "no longer needed", job=job.id)
        elif job.worker and not view.held_back and (reward := _reward(view, item)):
            yield do("pledge", f"for {job.worker}'s trouble", job=job.id, item=reward[0], count=reward[1])
    for item, want in wants.items():
        if item not in asked and len(asked) < MOST_REQUESTS and carried(view, item) < want.low:
            yield do("request", want.why, item=item, count=want.count)


def _reward(view: View, item: str) -> tuple[str, int] | None:
    """What the resident's own work leaves over."""
    mine = roles.of(view)
    if "miner" in mine and holding(view, ["iron_ingot"]) and {"iron_pickaxe", "iron_sword"} <= view.inventory.keys():
        return "iron_ingot", 1
    if "hunter" in mine and item != "food" and carried(view, "food") >= _MEALS_TO_SPARE:
        meal, count = most_of(view, "food")
        return meal, min(2, count)
    return None
