from collections.abc import Iterable, Mapping

from node_bridge.bot.events import Swallowed
from primitives.base.outcome import Blocked, Call, Effect
from primitives.contract.context import Context, Verdict, unanswered
from primitives.contract.evidence import Arg, Reports
from primitives.contract.tool import Tool
from primitives.knowledge.meals import FULL, best_food, is_food, next_meal
from primitives.knowledge.pledged_goods import last_meal, withheld
from primitives.steps.name_types import CarriedItemName
from primitives.steps.naming import label, named
from primitives.steps.pockets import hold
from recipes import Book


class Eat(Tool, name="eat", group="survival"):
    """Eat one piece of food.

    Without `item`, it is the most filling food that you carry and that has no side effect. Cooked meat gives about
    three times what raw meat does.

    Done means that it is eaten.
    """

    summary = "Eat once, by default your best food. Cooking triples meat."
    evidence = Reports("ate", item=Arg("item"))
    outlasts = ("starving", "hungry", "dusk", "spoken_to")
    phrases = ("eat [something|everything|up]", "eat {item}")
    for_food = True

    item: CarriedItemName | None = None

    def also_uses(self, book: Book, have: Mapping[str, int], next_step: Call | None) -> Iterable[str]:
        return () if self.item else (item for item in have if is_food(book, item))

    async def perform(self, ctx: Context) -> None:
        ctx.withheld = withheld(ctx.board, ctx.book, ctx.body.name, ctx.before, eating=True)
        ctx.meant = ctx.meant or last_meal(ctx.book, ctx.before)
        item = self._choose(ctx)
        food = ctx.book.items[item].food
        if food is None:
            raise Blocked("impossible", f"{item} is not food.")
        if ctx.senses.food >= FULL and not food.always:
            raise Blocked("not_hungry", "You are full, and cannot eat.")

        async def eaten() -> Verdict:
            if not ctx.heard(Swallowed):
                return Verdict(False, "")
            ctx.effects.append(Effect(kind="ate", what=item))
            return Verdict(True, f"Ate {item}; food is {ctx.senses.food} of {FULL}.")

        await ctx.begin(eaten)
        await hold(ctx, item)
        if not await ctx.body.consume(food.ticks):
            raise unanswered(f"eating {item}")

    def _choose(self, ctx: Context) -> str:
        have = ctx.senses.inventory
        match = named(ctx.book, self.item) if self.item else None
        if match and not match.family and (have[match.names[0]] or not ctx.book.items[match.names[0]].food):
            ctx.resolved(item=match.names[0])
            return match.names[0]
        anything = match is None or match.family == "food"
        item = best_food(ctx.book, {name: n for name, n in have.items() if anything or (match and name in match.names)})
        if item is None:
            advice, step = next_meal(ctx.book, ctx.senses, ctx.known_sites)
            raise Blocked("missing_items", f"You have no {label(match) if match else 'food'}. {advice}", step)
        ctx.resolved(item=item)
        return item
