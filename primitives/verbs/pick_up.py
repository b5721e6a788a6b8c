from node_bridge.bot.senses import Drop
from primitives.base.outcome import Blocked, call
from primitives.base.words import counted
from primitives.contract.context import Context, Verdict
from primitives.contract.evidence import Arg, Gained
from primitives.contract.tool import Tool
from primitives.knowledge.meals import is_food
from primitives.steps.fetching import fetch_all
from primitives.steps.making_room import can_make_room
from primitives.steps.name_types import LooseItemName
from primitives.steps.naming import label, meant
from primitives.steps.pockets import no_room

_ANYTHING_WITHIN, _NAMED_WITHIN = 16, 32


class PickUp(Tool, name="pick_up", group="gathering"):
    """Walk to dropped items and pick them up: those of one kind within 32 blocks, or without `item` all within 16.

    Done means that every such drop is in your inventory.
    """

    summary = "Pick up drops: one kind within 32 blocks, or all within 16."
    evidence = Gained(Arg("item"), by="picked_up")
    phrases = (
        "pick up [something|everything|this|that|these]",
        "pick (it|this|that|these|them|everything) up",
        "(pick up|collect) [all] [the|my|that|those|these] (items|drops|stuff|loot)",
        "take (this|these)",
        "pick up {item}",
    )

    item: LooseItemName | None = None

    async def perform(self, ctx: Context) -> None:
        lying = {drop.item for drop in ctx.senses.drops}
        match = meant(ctx.book, self.item, lying.__contains__) if self.item else None
        if match:
            ctx.resolved(item=label(match))
        radius = _NAMED_WITHIN if match else _ANYTHING_WITHIN
        near = [drop for drop in ctx.senses.drops if ctx.senses.distance(drop.position) <= radius]
        ctx.needed.update(match.names if match else ())
        drops = [drop for drop in near if (drop.item in match.names if match else not ctx.rubble.was_thrown(drop.id))]
        if not drops:
            step = call("collect", item=label(match), count=1) if match else None
            raise Blocked("not_found", f"No {label(match) if match else 'item'} lies within {radius} blocks.", step)
        await pick_up(ctx, drops)


async def pick_up(ctx: Context, drops: list[Drop]) -> None:
    mine = [drop for drop in drops if not ctx.rival(drop.id)]
    if not mine:
        raise Blocked("taken", f"{ctx.as_seen(ctx.rival(drops[0].id))} is already fetching the {drops[0].item}.")
    if not any(can_make_room(ctx, drop.item) for drop in mine):
        raise no_room(ctx.senses, mine[0].item)
    for drop in mine:
        ctx.claim(drop.id)
    ctx.feeds = any(is_food(ctx.book, drop.item) for drop in mine)
    items = {drop.item for drop in mine}

    async def got() -> Verdict:
        gains = {item: count for item, count in ctx.changes().items() if item in items and count > 0}
        everything = all(gains.get(item, 0) >= sum(d.count for d in mine if d.item == item) for item in items)
        return Verdict(everything, f"Picked up {counted(gains)}." if gains else "", bool(gains))

    await ctx.begin(got)
    if trouble := await fetch_all(ctx, mine):
        raise trouble
