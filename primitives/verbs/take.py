from collections import Counter
from dataclasses import dataclass
from typing import Annotated

from node_bridge.bot.stacks import Stack, count_items
from node_bridge.types import Cell
from primitives.base.outcome import Blocked, call
from primitives.contract.arguments import Count, Height, KnownNames, Level, Name, position
from primitives.contract.context import Context
from primitives.contract.evidence import XYZ, Arg, Reports
from primitives.contract.tool import Tool
from primitives.knowledge.containers import CHEST
from primitives.knowledge.meals import is_food
from primitives.knowledge.precious import asked_for, described
from primitives.knowledge.recipe_advice import first_step
from primitives.knowledge.valuables import ordinary
from primitives.shared.sites import Chest
from primitives.steps import chests, stations
from primitives.steps.making_room import can_make_room, make_room
from primitives.steps.name_types import MeansItem
from primitives.steps.naming import label, meant
from primitives.steps.pockets import no_room
from recipes import Match, choose, plan


@dataclass(frozen=True)
class MeansStored(MeansItem):
    """An item, or a precious stack that has been seen in a chest, by its own name."""

    def resolve(self, text: str, known: KnownNames) -> str:
        return text if asked_for(known.book, text, known.stored) else super().resolve(text, known)


def _may_hold(chest: Chest | None, match: Match) -> bool:
    return chest is None or any(name in chest.contents for name in match.names)


class Take(Tool, name="take", group="storage"):
    """Take an item out of the chests nearby.

    Without `count`, it is up to one stack. You go straight to a chest that is known to hold it, and otherwise open
    one after another. If they lack the item, the outcome says what they do hold. With a position it is only that
    chest, by either half, or that barrel, shulker box, trapped chest or hopper. What is enchanted or named comes out
    last, unless you ask for it by its name or as in "enchanted sword", having seen it there.

    Done means that your inventory has that many more, and the chests that many fewer.
    """

    summary = "Take an item (by default a stack) from chests nearby, or at a position."
    evidence = Reports("took", at_least=Arg("count"), item=Arg("item"), at=XYZ)
    phrases = ("(take|get|fetch) [{count}] {item} (from|out of) [the|a|my|that|this] (chest|chests|barrel|storage)",)

    item: Annotated[Name, MeansStored(as_written=True)]
    count: Count | None = None
    x: Level | None = None
    y: Height | None = None
    z: Level | None = None

    async def perform(self, ctx: Context) -> None:
        like = asked_for(ctx.book, self.item, ctx.known_sites.precious())
        match = Match((like.item,)) if like else meant(ctx.book, self.item, ctx.known_sites.stock().get)
        match = ordinary(match) if ctx.sites.invited else match
        ctx.resolved(item=label(match))
        ctx.feeds = all(is_food(ctx.book, name) for name in match.names)
        ctx.needed.update(match.names)
        if not any(can_make_room(ctx, name) for name in match.names):
            raise no_room(ctx.senses, label(match))
        cell = position(self.x, self.y, self.z)
        cells = [await chests.named(ctx, cell)] if cell else await chests.nearby(ctx)
        barred = {each: rule for each in cells if (rule := chests.rule_against_taking(ctx, each))}
        cells = [each for each in cells if each not in barred]
        stored = (rule for each, rule in barred.items() if _may_hold(ctx.known_sites.chest(each), match))
        rule = next(stored, None) if cells else next(iter(barred.values()), None)
        if not cells:
            ctx.rules.check(rule)
            raise self._not_there(ctx, match, chests.none_near(ctx))
        await ctx.begin(chests.promise(ctx, self.count or 1, "Took", "from"))
        try:
            await self._search(ctx, cells, match, like)
        except Blocked as lack:
            if rule is None or lack.code != "not_found":
                raise
            ctx.rules.cited = rule
            message = f"{rule.hindrance('one chest')} {lack.message}"
            raise Blocked(lack.code, message, lack.next_step) from None

    async def _search(self, ctx: Context, cells: list[Cell], match: Match, like: Stack | None = None) -> None:
        def promising(chest: Chest | None) -> bool:
            return any(map(like.same_as, chest.precious)) if chest and like else _may_hold(chest, match)

        trouble, searched, untried = None, [], set(cells)
        for cell in chests.in_turn(ctx, cells, promising, taking=True):
            untried.remove(cell)
            try:
                searched.append(await self._take_from(ctx, cell, match, like))
            except Blocked as blocked:
                if not chests.is_passed_over(blocked):
                    raise
                ctx.note(blocked.message)
                trouble = trouble or blocked
            if chests.moved(ctx).total() >= (self.count or 1):
                return None
        # Only now is it known whether the "iron" in the chests is ingots or raw.
        other = match if like else meant(ctx.book, self.item, lambda name: any(name in held for held in searched))
        other = ordinary(other) if ctx.sites.invited else other
        if not chests.moved(ctx) and other != match and any(name in held for held in searched for name in other.names):
            ctx.resolved(item=label(other))
            return await self._search(ctx, cells, other)
        if trouble and not searched:
            raise trouble
        where = f"the chest{'s' * (len(searched) > 1)}"
        if len(searched) < len(cells):
            where = f"the {len(searched)} of {len(cells)} chests that you opened"
        lack = f"There is no {'more ' * bool(chests.moved(ctx))}{described(like) if like else label(match)} in {where}."
        message = f"{lack} {chests.holdings(searched)} {trouble or ''}".strip()
        if any(promising(ctx.known_sites.chest(cell)) for cell in untried):
            left = self.count and self.count - chests.moved(ctx).total()
            again = call("take", item=self.item, **({"count": left} if left else {}))
            raise Blocked("not_found", f"{message} The same call goes on with the others.", again)
        if self.x is not None and any(chests.stock(ctx)[name] for name in match.names):
            raise Blocked("not_found", f"{message} Another chest has some.", call("take", item=label(match)))
        raise self._not_there(ctx, match, message)

    async def _take_from(self, ctx: Context, cell: Cell, match: Match, like: Stack | None) -> Counter[str]:
        """Gives what is left there."""
        async with chests.opened(ctx, cell):
            there = [name for name in match.names if chests.contents(ctx, like)[name]]
            there = [name for name in there if not ctx.rules.about("items", [name])]
            for name in there if self.count else there[:1]:
                wanted = (self.count or ctx.book.items[name].stack) - chests.moved(ctx).total()
                if ctx.sites.invited and match.family:  # A vague word never means the host's precious things.
                    slots = stations.own_slots(ctx, CHEST).slots
                    wanted = min(wanted, count_items(each for each in slots if each and not each.precious)[name])
                    if not wanted:
                        continue
                await make_room(ctx, name, min(wanted, chests.contents(ctx, like)[name]))
                taken = await chests.move(ctx, cell, name, wanted, into=False, like=like)
                if taken < wanted and chests.contents(ctx, like)[name]:
                    raise no_room(ctx.senses, name)
            return chests.contents(ctx)

    def _not_there(self, ctx: Context, match: Match, message: str) -> Blocked:
        have, count = ctx.senses.inventory, (self.count or 1) - chests.moved(ctx).total()
        way = plan(ctx.book, choose(ctx.book, match, count, have), count, have)
        return Blocked("not_found", message, first_step(ctx.book, way))
