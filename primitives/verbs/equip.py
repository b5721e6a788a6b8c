from node_bridge.bot.body import Click
from node_bridge.bot.senses import ARMOUR
from primitives.base.outcome import Effect
from primitives.contract.context import Context, Verdict
from primitives.contract.evidence import Arg, Reports
from primitives.contract.tool import Tool
from primitives.steps.name_types import CarriedItemName
from primitives.steps.naming import carried, named
from primitives.steps.pockets import click, hold, stacks_of


class Equip(Tool, name="equip", group="survival"):
    """Put on a piece of armour, or take an item in hand. The other tools pick what they need by themselves.

    Done means that the item is held, or worn if it is armour.
    """

    summary = "Wear armour, or hold an item. Other tools pick their own."
    evidence = Reports("equipped", item=Arg("item"))
    phrases = ("(equip|hold|wear) {item}",)

    item: CarriedItemName

    async def perform(self, ctx: Context) -> None:
        names = named(ctx.book, self.item).names
        worn = next((name for name in names if name in ctx.senses.worn), None)
        item = worn if worn and not any(ctx.senses.inventory[name] for name in names) else carried(ctx, self.item)
        part = ctx.book.items[item].wear

        async def equipped() -> Verdict:
            if item not in (ctx.senses.worn if part else [ctx.senses.held]):
                return Verdict(False, "")
            ctx.effects.append(Effect(kind="equipped", what=item))
            return Verdict(True, f"{'Wearing' if part else 'Holding'} {item}.")

        await ctx.begin(equipped)
        if part is None:
            await hold(ctx, item)
        elif item not in ctx.senses.worn:
            slot = stacks_of(ctx.senses, item)[0][0]
            await click(ctx, [Click(slot), Click(ARMOUR[part]), Click(slot)])
