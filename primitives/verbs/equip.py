from node_bridge.bot.body import Click
from node_bridge.bot.senses import ARMOUR
from primitives.base.outcome import Effect
from primitives.contract.action import Action, Verdict
from primitives.contract.tool import Name, Tool
from primitives.steps.naming import carried, named
from primitives.steps.pockets import click, hold, stacks_of


class Equip(Tool):
    """Put on a piece of armour, or take an item in hand. The other tools pick their own."""

    item: Name

    async def perform(self, act: Action) -> None:
        names = named(act.book, self.item).names
        worn = next((name for name in names if name in act.senses.worn), None)
        item = worn if worn and not any(act.senses.inventory[name] for name in names) else carried(act, self.item)
        part = act.book.items[item].wear

        async def equipped() -> Verdict:
            if item not in (act.senses.worn if part else [act.senses.held]):
                return Verdict(False, "")
            act.effects.append(Effect(kind="equipped", what=item))
            return Verdict(True, f"{'Wearing' if part else 'Holding'} {item}.")

        await act.begin(equipped)
        if part is None:
            await hold(act, item)
        elif item not in act.senses.worn:
            slot = stacks_of(act.senses, item)[0][0]
            await click(act, [Click(slot), Click(ARMOUR[part]), Click(slot)])
