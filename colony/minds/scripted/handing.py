"""Goods change hands only while the recipient stands still: the giver calls out, and the recipient stops."""

from collections.abc import Iterator

from colony.minds.mind import Decision
from colony.minds.scripted import goods, orders, roles
from colony.minds.scripted.knowledge import do, lately
from colony.minds.view import View
from node_bridge.bot.senses import DAY
from primitives.base.daylight import DUSK

_NEAR = 20
_THROW = 5
_STANDING = ("wait", "smelt")
_NOT_TO_BE_STOPPED = ("give", "flee", "attack", "shelter", "sleep", "collect raw_iron")
_CALM_BEYOND = 16
_TORCHES_FOR_A_DAY = 15
_HANDING_OUT = 1400
"""Ticks after dawn."""


def _calm(view: View) -> bool:
    return view.cover < 4 and (view.sheltered or all(threat.distance > _CALM_BEYOND for threat in view.threats))


def stand_apart(view: View, *givers: str) -> Iterator[Decision]:
    close = (each for each in view.neighbours if each.distance is not None and each.distance < 2)
    if any(each.name not in givers for each in close) and not lately(view, "step_aside", 2):
        yield do("step_aside", "in a huddle, nothing can be handed to anybody")


def receive(view: View) -> Iterator[Decision]:
    expecting = any(job.requester == view.name for job in view.jobs) or any(d.to == view.name for d in view.debts)
    if not expecting or not _calm(view):
        return
    coming = [each.name for each in view.neighbours if (each.doing or "").startswith(f"give {view.name} ")]
    called = any("said to you" in alert for alert in view.alerts)
    called |= any(deed.code == "spoken_to" for deed in view.recent[-1:])
    last = view.recent[-1].call.tool if view.recent else None
    # To step aside once a gift may be in the air is to miss it, and so is to walk on after stepping aside.
    if called or (coming and last != "wait"):
        yield from stand_apart(view, *coming)
    if coming or called or last == "step_aside":
        yield do("wait", "somebody has something for me", seconds=4 if called else 2)


def await_torches(view: View) -> Iterator[Decision]:
    """Miners meet the keeper in the morning, who by then has made a stock, unless seen to be at other work."""
    ordered = any(job.requester == view.name and job.item == "torch" for job in view.jobs)
    early = not _HANDING_OUT < view.time % DAY < DUSK
    near = (each for each in view.neighbours if each.distance is not None and each.distance <= _NEAR)
    keeper = next((each for each in near if "keeper" in roles.of(view, each.name)), None)
    free = keeper and not (keeper.doing or "").startswith(("smelt", "collect", "explore"))
    if ordered and early and free and goods.carried(view, "torch") < _TORCHES_FOR_A_DAY:
        yield from stand_apart(view)
        yield do("wait", "my torches are on their way", seconds=6)


def keep_out_of_the_way(view: View) -> Iterator[Decision]:
    """A thrown gift lies for two seconds, and then goes to whoever walks by, another giver too."""
    near = [each for each in view.neighbours if each.distance is not None and each.distance <= _THROW]
    gifts = {each.name: each.doing for each in near if each.doing and each.doing.startswith("give ")}
    if not gifts or not _calm(view):
        return
    at_elbow = tuple(f"give {each.name} " for each in near if (each.distance or 0) < 2)
    if any(gift.startswith(at_elbow) for gift in gifts.values()):
        yield from stand_apart(view, *gifts)
    if not lately(view, "wait", 1):
        yield do("wait", "letting a gift arrive", seconds=3)


def deliver(view: View) -> Iterator[Decision]:
    if not _calm(view):
        return
    for debt in view.debts:
        if debt.by == view.name:
            yield from _hand(view, debt.to, debt.item, debt.count, "the reward that I pledged")
    for job in orders.open_to(view):
        if goods.spare(view, job.item) >= orders.left(job):
            item, count = goods.most_of(view, job.item)
            yield from _hand(view, job.requester, item, min(count, orders.left(job)), f"job {job.id}")


def _hand(view: View, to: str, item: str, count: int, reason: str) -> Iterator[Decision]:
    them = next((each for each in view.neighbours if each.name == to), None)
    if not them or them.distance is None or them.distance > _NEAR:
        return
    doing, dealings = them.doing or "", [deed for deed in view.recent[-4:] if deed.call.args.get("to") == to]
    if any(deed.status != "done" for deed in dealings):
        return
    # Only distances are seen. Somebody else at the same one may be at their elbow, and a call makes them step aside.
    alone = all(each is them or each.distance != them.distance for each in view.neighbours)
    if (alone and doing.startswith(_STANDING)) or (dealings and dealings[-1] is view.recent[-1]):
        yield do("give", reason, to=to, item=item, count=count)
    elif not dealings and not doing.startswith(_NOT_TO_BE_STOPPED):
        yield do("say", reason, text=f"Stand still, I have {count} {item} for you.", to=to)
