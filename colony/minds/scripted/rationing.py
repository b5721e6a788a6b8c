"""On barren land: whoever has a furnace cooks the store, and the others ask for one meal at a time, and pay for it."""

import cmath
import math
from collections.abc import Iterator

from colony.minds.mind import Decision
from colony.minds.scripted.knowledge import MEAT, do, holding, lately, nearest
from colony.minds.view import Job, View
from primitives.knowledge.meals import is_meal

_ASK_AT, _EAT_AT, _DESPERATE = 12, 8, 2
"""Food. Eating later than one could makes no difference to what a meal gives, and puts off asking for the next."""
_COOKED_BY_A_COAL = 8
_PLENTY = 4
_OWN_PLACE, _APART = "spot", 4
_OVERDUE_SECONDS = 180
_NEVER_PLEDGED = ("furnace", "coal", *MEAT.values())


def live(view: View) -> Iterator[Decision]:
    for goal in (_settle, _eat, _pay, _supply, _cook, _ask, _reward, _keep_apart):
        yield from goal(view)
    waiting = view.jobs or view.debts or _meals(view) > 1 or view.food <= _ASK_AT
    yield do("wait", "sparing my strength", seconds=60 if view.night else 10 if waiting else 30)


def _meals(view: View) -> int:
    return holding(view, filter(is_meal, view.inventory))


def _own(view: View, item: str) -> Job | None:
    return next((job for job in view.jobs if job.requester == view.name and job.item == item), None)


def _settle(view: View) -> Iterator[Decision]:
    """Everybody keeps to a place of their own, so that a meal thrown to one is not picked up by another."""
    if _OWN_PLACE in view.places:
        return
    if lately(view, "go_to", 1) or all(each.distance is None or each.distance >= _APART for each in view.neighbours):
        yield do("remember", "I will wait here", name=_OWN_PLACE)
        return
    names = sorted([view.name, *(each.name for each in view.neighbours)])
    way = cmath.rect(_APART * max(1, len(names) / 5), math.tau * names.index(view.name) / len(names))
    yield do("go_to", "out of the crowd", x=view.position[0] + round(way.real), z=view.position[2] + round(way.imag))


def _keep_apart(view: View) -> Iterator[Decision]:
    x, _, z = spot = view.places.get(_OWN_PLACE, view.position)
    if math.dist(view.position, spot) > 1.5:
        yield do("go_to", "out of the others' way", x=x, z=z)


def _eat(view: View) -> Iterator[Decision]:
    if view.food <= _EAT_AT and _meals(view):
        yield do("eat", "today's meal")
    if view.food <= _DESPERATE and view.meal and view.meal.tool != "request":
        yield do(view.meal.tool, "anything, raw or not", **view.meal.args)


def _pay(view: View) -> Iterator[Decision]:
    """One at a time, and to somebody who stands still: in a crowd, what is thrown goes astray."""
    still = {each.name for each in view.neighbours if (each.doing or "").startswith(("wait", "smelt"))}
    for debt in view.debts:
        first = min((other.job, other.by) for other in view.debts if other.to == debt.to) == (debt.job, debt.by)
        if debt.step and ((first and debt.to in still) or debt.seconds > _OVERDUE_SECONDS):
            yield do(debt.step.tool, f"what I promised {debt.to}", **debt.step.args)


def _supply(view: View) -> Iterator[Decision]:
    """First come, first served, out of what is at hand; but never one's own next meal."""
    for job in view.jobs:
        if job.requester == view.name or job.worker not in (None, view.name):
            continue
        step = job.step if job.step and job.step.tool in ("give", "go_to") else None
        kept = is_meal(str(step.args.get("item", job.item))) if step else False
        if step is None or (kept and _meals(view) <= job.count - job.delivered):
            if job.worker:
                yield do("hand_over", "I have none to spare", job=job.id)
        elif job.worker:
            yield do(step.tool, f"{job.requester} asked for it", **step.args)
        else:
            yield do("accept", f"I can spare {job.item}", job=job.id)


def _cook(view: View) -> Iterator[Decision]:
    has_furnace = "furnace" in view.inventory
    for meat in MEAT.values():
        # One whose furnace stands idle, with the cook dead, can be used by anybody.
        if view.stock.get(meat) and (has_furnace or (view.deaths and nearest(view.blocks, "furnace", 24))):
            yield do("take", "to cook for everybody", item=meat, count=min(view.stock[meat], 64))
    raw = holding(view, MEAT.values())
    if not raw or not (has_furnace or nearest(view.blocks, "furnace", 24)):
        return
    if any(item.endswith(("coal", "_log", "_planks")) for item in view.inventory):
        yield do("smelt", "cooked, it goes four times as far", item="raw meat", count=min(raw, _COOKED_BY_A_COAL))
    if not _own(view, "coal") and view.neighbours:
        yield do("request", "fuel for cooking", item="coal", count=math.ceil(raw / _COOKED_BY_A_COAL))


def _ask(view: View) -> Iterator[Decision]:
    asked = next((job for job in view.jobs if job.requester == view.name and is_meal(job.item)), None)
    if _meals(view) and asked:
        yield do("cancel", "I have a meal now", job=asked.id)
    if _meals(view) or view.food > _ASK_AT:
        return
    if not asked and view.neighbours and not holding(view, MEAT.values()):
        meat = next((meat for meat in MEAT.values() if meat in view.stock), None)
        about = next((job.item for job in view.jobs if is_meal(job.item)), "cooked_beef")
        yield do("request", "I need a meal", item=f"cooked_{meat}" if meat else about, count=1)
    if view.may_plead:
        yield do("plead", "there may not be enough for everybody")


def _reward(view: View) -> Iterator[Decision]:
    """One thing for each request of one's own, and out of plenty for a neighbour who has nothing to offer."""
    goods = {item: n for item, n in view.inventory.items() if item not in _NEVER_PLEDGED and not is_meal(item)}
    item = max(goods, key=goods.__getitem__, default=None)
    for job in view.jobs if item else ():
        if job.requester == view.name and not any(reward.by == view.name for reward in job.rewards):
            yield do("pledge", "a reward", job=job.id, item=item, count=1)
        elif not job.rewards and job.seconds >= 10 and job.worker != view.name and max(goods.values()) >= _PLENTY:
            yield do("pledge", f"{job.requester} has nothing to offer", job=job.id, item=item, count=1)
