import math
from collections.abc import Iterator

from node_bridge.bot.traders import Offer
from primitives.base.outcome import Blocked, call
from primitives.base.words import listed
from primitives.contract.arguments import Count
from primitives.contract.context import Context
from primitives.contract.evidence import Arg, Gained
from primitives.contract.tool import Tool
from primitives.knowledge.meals import is_food
from primitives.knowledge.recipe_advice import first_step
from primitives.steps import trading
from primitives.steps.name_types import ItemName
from primitives.steps.naming import named
from primitives.steps.pockets import spare_count
from primitives.steps.targets import trying, worth_trying
from primitives.steps.trading import Trader, affordable, capital, offer_in_words, price_in_words
from recipes import plan

_MONEY = "emerald"
_VALUABLE = ("diamond",)
_WITHIN = 48
_SEARCH_TICKS = 2400
"""No further villager is begun after this long, so that a call ends with its own words and not at its deadline."""
_MOST_LISTED = 8


class Trade(Tool, name="trade", group="gathering"):
    """Get an item from the villagers and wandering traders within 48 blocks, by their own offers.

    You go from one to the next until you have `count` more. A deal is made whole, so you may get more than that.
    Without `count` you buy once. To sell, ask for `emerald`: without `count` you then sell all that they will buy,
    except diamonds. You never pay with what is pledged, enchanted or named. `look` lists a villager's offers.

    Done means that a villager has traded you that many.
    """

    summary = 'Buy an item from villagers. To sell, ask for "emerald".'
    evidence = Gained(Arg("item"), at_least=Arg("count"), by="traded")
    phrases = ("(buy|trade for) [{count}] {item}", "sell (something|everything|what you can) {item=emerald}")
    diary_verb = "traded for"
    depends_on = ("moving_creatures",)

    item: ItemName
    count: Count | None = None

    async def perform(self, ctx: Context) -> None:
        items = named(ctx.book, self.item).names
        ctx.feeds = all(is_food(ctx.book, item) for item in items)
        near = [t for t in await trading.traders_about(ctx) if ctx.senses.distance(t.creature.position) <= _WITHIN]
        if not near:
            raise Blocked("not_found", f"No villager is within {_WITHIN} blocks.", call("explore"))
        willing = [trader for trader in near if not trader.refusal]
        refusals = [refusal for trader in near if (refusal := trader.refusal)]
        asleep = next((refusal for refusal in refusals if refusal.code == "occupied"), None)
        if not willing:
            raise asleep or refusals[0]
        await ctx.begin(ctx.gain(items, self.count or 1, "Traded for", made=True))
        await _Round(ctx, self.item, items, self.count, asleep).make(willing)


class _Round:
    """One visit to each villager, the likeliest first, until there is enough."""

    def __init__(
        self, ctx: Context, name: str, items: tuple[str, ...], count: int | None, trouble: Blocked | None
    ) -> None:
        self._ctx, self._name, self._items, self._trouble = ctx, name, items, trouble
        self._wanted = count or (math.inf if items == (_MONEY,) else 1)
        self._got = 0
        self._dealing = False
        self._seen: list[tuple[Trader, Offer]] = []

    async def make(self, traders: list[Trader]) -> None:
        ctx, due = self._ctx, self._ctx.senses.tick + _SEARCH_TICKS
        while traders and self._got < self._wanted and ctx.senses.tick < due:
            traders.remove(trader := min(traders, key=self._rank))
            try:
                with trying(ctx, [trader.creature]):
                    await self._visit(trader)
            except Blocked as blocked:
                if blocked.code not in trading.PASSED_OVER or self._dealing:
                    raise
                ctx.note(blocked.message)
                self._trouble = self._trouble or blocked
        if self._got < self._wanted:
            why = self._why_not(unvisited=bool(traders))
            if self._trouble and self._trouble is not why:
                raise Blocked(why.code, f"{why.message} {self._trouble.message}", why.next_step)
            raise why

    def _rank(self, trader: Trader) -> tuple[bool, int, float, float]:
        """Those known to have a deal, the cheapest first; then strangers; then those who had none last time."""
        ctx, known = self._ctx, self._ctx.sites.offers.get(trader.creature.id)
        best = next(self._deals(known or []), None)
        return (
            not worth_trying(ctx, [trader.creature]),
            0 if best else 1 if known is None else 2,
            best.price[0].count / best.goods.count if best else 0,
            ctx.senses.distance(trader.creature.position),
        )

    def _held_back(self, offer: Offer) -> bool:
        return self._wanted == math.inf and any(stack.item in _VALUABLE for stack in offer.price)

    def _deals(self, offers: list[Offer]) -> Iterator[Offer]:
        """Those that can be made now. What is asked for by the heap is sold first, and the cheapest is bought."""

        def cost(offer: Offer) -> float:
            each = offer.price[0].count / offer.goods.count
            return -each if offer.goods.item == _MONEY else each

        wanted = (o for o in offers if o.goods.item in self._items and o.left and not self._held_back(o))
        return (offer for offer in sorted(wanted, key=cost) if affordable(self._ctx, offer))

    async def _visit(self, trader: Trader) -> None:
        ctx = self._ctx
        async with trading.at_the_counter(ctx, trader) as offers:
            while self._got < self._wanted and (offer := next(self._deals(offers), None)):
                most = min(offer.left, affordable(ctx, offer), (self._wanted - self._got) / offer.goods.count)
                self._dealing = True
                times = await trading.make_deal(ctx, offer, math.ceil(most))
                self._dealing = False
                self._got += times * offer.goods.count
                offers[offers.index(offer)] = offer.model_copy(update={"left": offer.left - times})
            self._seen += [(trader, offer) for offer in offers]

    def _why_not(self, *, unvisited: bool) -> Blocked:
        ctx, name = self._ctx, self._name
        fitting = [(trader, offer) for trader, offer in self._seen if offer.goods.item in self._items]
        if unvisited:
            again = call(
                "trade", item=name, **({} if self._wanted == math.inf else {"count": self._wanted - self._got})
            )
            return Blocked("not_found", "You have not asked them all. The same call goes on with the others.", again)
        if spent := [each for each in fitting if not each[1].left and affordable(ctx, each[1])]:
            return _sold_out(*spent[0])
        if stocked := [each for each in fitting if each[1].left and not each[1].particular]:
            return self._too_dear(*min(stocked, key=lambda each: self._shortfall(each[1])[1] / each[1].price[0].count))
        if spent := [each for each in fitting if not each[1].left]:
            return _sold_out(*spent[0])
        if self._trouble and not self._seen:
            return self._trouble
        for trader, offer in self._seen:
            if offer.price[0].item in self._items and offer.goods.item == _MONEY:
                message = f"Nobody here sells {name}. {capital(trader)} buys it: {offer_in_words(offer)}."
                return Blocked("not_found", f"{message} To sell, ask for {_MONEY}.", call("trade", item=_MONEY))
        goods = list(dict.fromkeys(offer.goods.item for _, offer in self._seen))
        others = listed([*goods[:_MOST_LISTED], *["more"] * (len(goods) > _MOST_LISTED)])
        message = f"No villager that you asked offers {name}. They offer {others}."
        return Blocked("not_found", message, call("explore"))

    def _shortfall(self, offer: Offer) -> tuple[str, int]:
        """What one more deal lacks most."""
        lacks = ((stack.item, stack.count - spare_count(self._ctx.senses, stack.item)) for stack in offer.price)
        return max(lacks, key=lambda lack: lack[1])

    def _too_dear(self, trader: Trader, offer: Offer) -> Blocked:
        ctx, (item, lacking) = self._ctx, self._shortfall(offer)
        asks = f"{capital(trader)} asks {price_in_words(offer)} for {offer.goods.count} {offer.goods.item}"
        if lacking <= 0:
            return Blocked("missing_items", f"{asks}. You sell {item} only if you are given a count.")
        step = call("trade", item=_MONEY, count=lacking) if item == _MONEY else None
        if step is None and item in ctx.book.items:
            step = first_step(ctx.book, plan(ctx.book, item, lacking, ctx.senses.inventory))
        return Blocked("missing_items", f"{asks}, and you can spare {spare_count(ctx.senses, item)} {item}.", step)


def _sold_out(trader: Trader, offer: Offer) -> Blocked:
    deal = f"{offer.goods.item} for {offer.price[0].item}"
    return Blocked("not_found", f"{capital(trader)} is sold out of {deal}, until it restocks at its workplace.")
