from collections.abc import Collection

from node_bridge.bot.senses import ARMOUR, HOTBAR, OFF_HAND, OFF_HAND_GEAR
from primitives.base.outcome import Blocked, Effect
from primitives.base.words import listed, quoted
from primitives.contract.context import Context, Verdict
from primitives.contract.evidence import Arg, Reports
from primitives.contract.tool import Tool
from primitives.knowledge.armour import best_pieces, binds
from primitives.knowledge.precious import asked_for, described, handle
from primitives.steps.dressing import put_on
from primitives.steps.name_types import CarriedItemName
from primitives.steps.naming import carried, named
from primitives.steps.pockets import hold, stacks_of


class Equip(Tool, name="equip", group="survival"):
    """Put on armour, take a shield in the off hand, or hold an item. The other tools pick what they need by themselves.

    "armor" is the best set that you have, and "helmet" the best helmet, by material, enchantments and wear. A piece
    with a curse of binding is put on only if you name it so. You raise a shield by yourself when a blow is coming.

    Done means that the item is held, or worn if it is armour.
    """

    summary = "Wear armor or a shield; hold an item. Tools pick their own."
    evidence = Reports("equipped", item=Arg("item"))
    phrases = ("(equip|hold|wear|wield|put on|switch to) {item}", "put {item} on", "(gear|suit|armor) up {item=armor}")

    item: CarriedItemName

    async def perform(self, ctx: Context) -> None:
        names = named(ctx.book, self.item).names
        if all(ctx.book.items[name].wear for name in names):
            await _wear(ctx, self.item, names)
        elif names[0] in OFF_HAND_GEAR:
            await _take_in_off_hand(ctx, names[0])
        else:
            await _take_in_hand(ctx, carried(ctx, _strongest(ctx, names) or self.item))


def _strongest(ctx: Context, names: Collection[str]) -> str | None:
    """Holding it costs nothing, so "sword" is the best one."""
    tiers = {name: tool.tier for name in names if ctx.senses.inventory[name] and (tool := ctx.book.items[name].tool)}
    return max(tiers, key=tiers.__getitem__, default=None)


def _equipped(ctx: Context, items: Collection[str], message: str) -> Verdict:
    ctx.effects += [Effect(kind="equipped", what=item) for item in items]
    return Verdict(True, message)


def _is_in(ctx: Context, slot: int, item: str) -> bool:
    stack = ctx.senses.slots[slot]
    return bool(stack and stack.item == item and (not ctx.meant or ctx.meant.same_as(stack)))


async def _take_in_hand(ctx: Context, item: str) -> None:
    async def held() -> Verdict:
        there = _is_in(ctx, HOTBAR[ctx.senses.hand], item)
        return _equipped(ctx, [item], f"Holding {item}.") if there else Verdict(False, "")

    await ctx.begin(held)
    await hold(ctx, item)


async def _take_in_off_hand(ctx: Context, item: str) -> None:
    def there() -> bool:
        return _is_in(ctx, OFF_HAND, item)

    async def held() -> Verdict:
        return _equipped(ctx, [item], f"Holding {item} in your off hand.") if there() else Verdict(False, "")

    if not there():
        carried(ctx, item)
    await ctx.begin(held)
    if not there():
        await put_on(ctx, stacks_of(ctx.senses, item)[0][0], OFF_HAND)


async def _wear(ctx: Context, text: str, names: Collection[str]) -> None:
    senses = ctx.senses
    singled_out = asked_for(ctx.book, str(ctx.call.args["item"]), senses.precious.values())
    best = best_pieces(ctx.book, senses, names, cursed=singled_out is not None)
    if not best:
        if cursed := next((stack for stack in senses.precious.values() if stack.item in names and binds(stack)), None):
            message = f"Your {described(cursed)} could never be taken off. To wear it all the same, name it as"
            raise Blocked("not_safe", f"{message} {quoted(handle(ctx.book, cursed), 64)}.")
        raise Blocked("missing_items", f"You have no {carried(ctx, text)} that is fit to wear.")
    stuck = [part for part, slot in best.items() if slot != ARMOUR[part] and binds(senses.slots[ARMOUR[part]])]
    curse = f" A curse of binding keeps on what you wear on your {listed(stuck)}." if stuck else ""
    chosen = {slot: senses.slots[best[part]] for part, slot in ARMOUR.items() if part in best and part not in stuck}
    wanted = {slot: stack for slot, stack in chosen.items() if stack}
    if not wanted:
        raise Blocked("impossible", curse.strip())

    async def worn() -> Verdict:
        on = [stack.item for slot, stack in wanted.items() if stack.same_as(ctx.senses.slots[slot])]
        if len(on) < len(wanted):
            return Verdict(False, "")
        return _equipped(ctx, on, f"Wearing {listed(on)}.{curse}")

    await ctx.begin(worn)
    for part, source in best.items():
        if ARMOUR[part] in wanted and source != ARMOUR[part]:
            await put_on(ctx, source, ARMOUR[part])
