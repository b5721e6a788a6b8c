from collections import Counter
from collections.abc import Iterable, Mapping
from typing import ClassVar

from primitives.base.outcome import Blocked, Call, call
from primitives.base.words import counted, listed, sentence
from primitives.contract.arguments import Count
from primitives.contract.context import Context
from primitives.contract.evidence import Arg, Gained
from primitives.contract.tool import Tool
from primitives.knowledge.meals import is_food
from primitives.knowledge.pledged_goods import ingredients
from primitives.knowledge.recipe_advice import first_step
from primitives.steps import campfires, furnaces
from primitives.steps.name_types import LooseItemName
from primitives.steps.naming import label, meant
from primitives.steps.pockets import spare_count
from recipes import Book, CookingRecipe, Match, choose_fuel, describe_sources, plan

_MOST = 64


class Smelt(Tool, name="smelt", group="crafting", aliases=["cook"]):
    """Cook food or smelt ore, named by the input or the product. `cook` is another name for this tool.

    You find, set down or make a furnace, pick the fuel, wait 10 seconds for each item and take the result. A smoker or
    a blast furnace that takes the item is used too, and is twice as fast. With no furnace at hand or no fuel, food goes
    on a lit campfire, four pieces in 30 seconds.

    Without `count`, it is all that you carry and have fuel for, and 64 at most. What is to be smelted is not used to
    make a table or a furnace, and the product is not burnt as fuel. After `plan`, or a `craft` that sent you here, you
    burn what that plan can spare. If you are cut short, you take the food and the fuel back out of a furnace. You also
    finish a batch whose cook has died or left.

    Done means that the product is in your inventory.
    """

    summary = (
        "Cook food or smelt ore (by default all), named by input or product. Finds or makes a furnace; 10 s an item."
    )
    evidence = Gained(at_least=Arg("count"), by="smelted")
    deadline: ClassVar[int] = 3600 + 200 * _MOST
    phrases = ("(cook|smelt) [{count}] {item}", "cook (everything|it all|something) {item=food}")
    diary_verb = "cooked or smelted"

    item: LooseItemName
    count: Count | None = None

    def also_uses(self, book: Book, have: Mapping[str, int], next_step: Call | None) -> Iterable[str]:
        if next_step and "wood" in next_step.args.values():  # It was told to fetch fuel.
            yield from (item for item in have if book.items[item].fuel)
        yield from ingredients(book, self.item, self.count or 1, have)

    async def perform(self, ctx: Context) -> None:
        book, have = ctx.book, ctx.senses.inventory
        match = meant(book, self.item, lambda name: any(map(have.get, _recipes(book, Match((name,)), have))))
        if match.names[0].endswith("_ore") and not any(map(have.get, match.names)):
            match = meant(book, self.item, lambda name: name.startswith("raw_"))  # What mining it gives.
        recipes = _recipes(book, match, have)
        if not recipes:
            raise Blocked("impossible", f"A furnace neither takes nor makes {label(match)}.")
        if self.count and self.count > _MOST:
            raise Blocked(
                "bad_arguments", f"A furnace takes {_MOST} at a time.", call("smelt", item=self.item, count=_MOST)
            )
        ctx.resolved(item=label(match))
        ctx.feeds = all(is_food(book, recipe.result) for recipe in recipes.values())
        ctx.food_at_hand = ctx.feeds
        verb = "Cooked" if ctx.feeds else "Smelted"
        left = furnaces.left_behind(ctx.known_sites, ctx.claims, ctx.body.name, ctx.senses)
        batch = next((batch for batch in left if batch.input in recipes), None)
        if batch and (self.count == batch.count or not (self.count or any(have[item] for item in recipes))):
            await ctx.begin(ctx.gain({batch.result}, batch.count, verb, made=True))
            await furnaces.take_over(ctx, batch, recipes[batch.input])
            return
        loads = self._loads(ctx, recipes)
        products = {recipes[item].result for item in loads}
        fire = await campfires.find(ctx) if campfires.cooks_all(book, loads) else None
        hearth = await _furnace_at_hand(ctx, loads, recipes) if fire else None
        if fire and not hearth:
            roast = campfires.Roast(ctx, loads)
            await ctx.begin(roast.promise())
            await roast.cook(fire)
            return
        if self.count is None and not hearth:
            # Some of it may be needed for the furnace itself.
            spare = (await furnaces.prepare(ctx, _first(loads, 1))).left
            loads = _as_far_as_fuel_goes(book, loads & spare, recipes, furnaces.fuel_in(spare, products))
        hearth = hearth or await furnaces.prepare(ctx, loads)
        ticks = sum(count * recipes[item].ticks for item, count in loads.items())
        if not hearth.found and choose_fuel(book, ticks, furnaces.fuel_in(hearth.left - loads, products)) is None:
            raise furnaces.no_fuel(ticks, products)
        await ctx.begin(ctx.gain(products, loads.total(), verb, made=True))
        await furnaces.cook(ctx, hearth, {item: (count, recipes[item]) for item, count in loads.items()})

    def _loads(self, ctx: Context, recipes: Mapping[str, CookingRecipe]) -> Counter[str]:
        have = ctx.senses.inventory
        held = +Counter({item: spare_count(ctx.senses, item) for item in recipes})
        if held.total() < (self.count or 1):
            item = held.most_common(1)[0][0] if held else _easiest(ctx.book, recipes)
            gap = (self.count or 1) - held.total()
            status = f"You have only {counted(held)}" if held else f"You have no {listed(list(recipes)[:3], 'or')}"
            message = f"{status}: {gap} more needed. {sentence(describe_sources(ctx.book, item))}"
            raise Blocked("missing_items", message, first_step(ctx.book, plan(ctx.book, item, gap, have)))
        return _first(held, self.count or _MOST)


async def _furnace_at_hand(
    ctx: Context, loads: Counter[str], recipes: Mapping[str, CookingRecipe]
) -> furnaces.Hearth | None:
    """One that need not be made, with fuel for all of it. Any other is more trouble than a campfire."""
    try:
        hearth = await furnaces.prepare(ctx, loads)
    except Blocked:
        return None
    at_hand = hearth.found or ctx.senses.inventory[hearth.own or ""]
    ticks = sum(count * recipes[item].ticks for item, count in loads.items())
    return hearth if at_hand and choose_fuel(ctx.book, ticks, hearth.left) else None


def _first(items: Counter[str], count: int) -> Counter[str]:
    return Counter([item for item, held in items.most_common() for _ in range(held)][:count])


def _easiest(book: Book, recipes: Mapping[str, CookingRecipe]) -> str:
    return next((item for item in recipes if item.startswith("raw_") or item == "oak_log"), next(iter(recipes)))


def _recipes(book: Book, match: Match, have: Mapping[str, int]) -> dict[str, CookingRecipe]:
    """By input. A name is read as the product, unless only reading it as the input fits what is carried."""
    making = {item: r for name in match.names for r in book.cooking_for(name) for item in r.input}
    using = {name: r for name in match.names for r in book.cooking_of(name)}
    # Melting tools down for nuggets is never what was meant, unless the tool was named.
    making = {item: r for item, r in making.items() if book.items[item].stack > 1}
    return next((reading for reading in (making, using) if any(have.get(item) for item in reading)), making or using)


def _as_far_as_fuel_goes(
    book: Book, loads: Counter[str], recipes: Mapping[str, CookingRecipe], have: Counter[str]
) -> Counter[str]:
    for count in range(loads.total(), 0, -1):
        fewer = _first(loads, count)
        if choose_fuel(book, sum(n * recipes[item].ticks for item, n in fewer.items()), have - fewer) is not None:
            return fewer
    return loads
