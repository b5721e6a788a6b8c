from node_bridge.bot.senses import Drop
from primitives.base.outcome import Blocked, call
from primitives.base.words import counted
from primitives.contract.action import Action, Verdict
from primitives.contract.tool import Name, Tool
from primitives.knowledge.meals import is_food
from primitives.steps.fetching import fetch_all
from primitives.steps.naming import label, meant
from primitives.steps.pockets import no_room, room_for

_ANYTHING_WITHIN, _NAMED_WITHIN = 16, 32


class PickUp(Tool):
    """Walk to dropped items and pick them up: those of one kind within 32 blocks, or all within 16."""

    item: Name | None = None

    async def perform(self, act: Action) -> None:
        lying = {drop.item for drop in act.senses.drops}
        match = meant(act.book, self.item, lying.__contains__) if self.item else None
        if match:
            act.resolved(item=label(match))
        radius = _NAMED_WITHIN if match else _ANYTHING_WITHIN
        near = [drop for drop in act.senses.drops if act.senses.distance(drop.position) <= radius]
        drops = [drop for drop in near if match is None or drop.item in match.names]
        if not drops:
            step = call("collect", item=label(match), count=1) if match else None
            raise Blocked("not_found", f"No {label(match) if match else 'item'} lies within {radius} blocks.", step)
        await pick_up(act, drops)


async def pick_up(act: Action, drops: list[Drop]) -> None:
    mine = [drop for drop in drops if not act.rival(drop.id)]
    if not mine:
        raise Blocked("taken", f"{act.rival(drops[0].id)} is already fetching the {drops[0].item}.")
    if not any(room_for(act.book, act.senses, drop.item) for drop in mine):
        raise no_room(act.senses, mine[0].item)
    for drop in mine:
        act.claim(drop.id)
    act.feeds = any(is_food(act.book, drop.item) for drop in mine)
    items = {drop.item for drop in mine}

    async def got() -> Verdict:
        gains = {item: count for item, count in act.changes().items() if item in items and count > 0}
        everything = all(gains.get(item, 0) >= sum(d.count for d in mine if d.item == item) for item in items)
        return Verdict(everything, f"Picked up {counted(gains)}." if gains else "", bool(gains))

    await act.begin(got)
    if trouble := await fetch_all(act, mine):
        raise trouble
