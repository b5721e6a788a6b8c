"""Take on the jobs that suit one's role, and make the goods. `handing` delivers them."""

from collections.abc import Iterator

from colony.minds.mind import Decision
from colony.minds.scripted import goods, larder, roles, torches
from colony.minds.scripted.knowledge import MEAT, do, fetch_wood, holding, planks
from colony.minds.view import Job, View

_MOST_JOBS = 2
_AHEAD = 6
"""Goods are made for this many jobs at once, since requesters come home together."""
_TO_ORDER = {"food": "hunter", "torch": "keeper", "log": "farmer"}
_INGOTS = {"iron_sword": 2, "iron_axe": 3, "iron_pickaxe": 3}
_TOO_HURT = 6
_TORCHES_EACH = 14


def left(job: Job) -> int:
    return job.count - job.delivered


def open_to(view: View) -> list[Job]:
    """One's own work first."""
    return [job for job in view.jobs if job.requester != view.name and job.worker in (view.name, None)]


def demand(view: View, item: str) -> int:
    """How many to have in hand for others."""
    return sum([left(job) for job in open_to(view) if job.item == item][:_AHEAD])


def _can_do(view: View, job: Job) -> bool:
    fit = view.health > _TOO_HURT and _TO_ORDER.get(job.item) in roles.of(view)
    return fit or goods.spare(view, job.item) >= left(job) or _can_forge(view, job)


def _can_forge(view: View, job: Job) -> bool:
    """A miner's own tools come first, and their armour after."""
    equipped = "miner" in roles.of(view) and {"iron_pickaxe", "iron_sword"} <= view.inventory.keys()
    return equipped and job.item in _INGOTS and holding(view, ["iron_ingot"]) >= _INGOTS[job.item] * left(job)


def take_on(view: View) -> Iterator[Decision]:
    """A dead worker's jobs are open again, and are taken like any other."""
    mine = [job for job in view.jobs if job.worker == view.name]
    for job in mine:
        if not _can_do(view, job):
            if job.item in goods.TRADED:
                yield do("hand_over", "I cannot finish it", job=job.id)
        elif _can_forge(view, job) and goods.spare(view, job.item) < left(job) and view.cover < 4:
            if planks(view) < 6:
                yield from fetch_wood(view, 2, "wood for handles")
            yield do("craft", f"{job.requester} asked for it", item=job.item, count=left(job))
    for job in open_to(view) if len(mine) < _MOST_JOBS else ():
        # Goods in hand, and ingots, are promised only once.
        promised = job.item not in _TO_ORDER and any(other.item not in _TO_ORDER for other in mine)
        if job.worker is None and not promised and _can_do(view, job):
            yield do("accept", f"{job.requester} needs {job.item}", job=job.id)


def stock_torches(view: View) -> Iterator[Decision]:
    """For the miners' orders of the next morning."""
    miners = sum("miner" in roles.of(view, name) for name in roles.adults(view) if name != view.name)
    if goods.carried(view, "torch") < _TORCHES_EACH * miners:
        yield from torches.get(view, _TORCHES_EACH * miners)


def produce(view: View) -> Iterator[Decision]:
    for item, role in _TO_ORDER.items():
        wanted = goods.kept(item) + demand(view, item)
        if role not in roles.of(view) or not demand(view, item) or goods.carried(view, item) >= wanted:
            continue
        if item == "torch":
            yield from torches.get(view, wanted)
        elif item == "log":
            yield from fetch_wood(view, wanted - goods.carried(view, item), "wood for the miners")
        elif goods.carried(view, item) + holding(view, MEAT.values()) >= wanted:
            yield from larder.cook(view, at_least=1)
        else:
            yield from larder.stock(view, enough=wanted)
