from node_bridge.types import Cell
from primitives.base.outcome import Blocked, call
from primitives.contract.action import Action
from primitives.contract.tool import Count, Name, Tool
from primitives.knowledge.meals import is_food
from primitives.knowledge.recipe_advice import first_step
from primitives.shared.sites import Chest
from primitives.steps import chests
from primitives.steps.naming import label, meant
from primitives.steps.pockets import no_room, room_for
from recipes import Match, choose, plan


class Take(Tool):
    """Take an item out of the chests nearby; up to one stack unless you give a count. If they lack it, you learn what
    they do hold."""

    item: Name
    count: Count | None = None

    async def perform(self, act: Action) -> None:
        match = meant(act.book, self.item, act.sites.stock().get)
        act.resolved(item=label(match))
        act.feeds = all(is_food(act.book, name) for name in match.names)
        if not any(room_for(act.book, act.senses, name) for name in match.names):
            raise no_room(act.senses, label(match))
        cells = await chests.nearby(act)
        if not cells:
            raise self._not_there(act, match, chests.none_near(act))
        await act.begin(chests.promise(act, self.count or 1, "Took", "from"))
        await self._search(act, cells, match)

    async def _search(self, act: Action, cells: list[Cell], match: Match) -> None:
        def promising(chest: Chest | None) -> bool:
            return chest is None or any(name in chest.contents for name in match.names)

        trouble, searched, untried = None, [], set(cells)
        for cell in chests.in_turn(act, cells, promising):
            untried.remove(cell)
            try:
                await self._take_from(act, cell, match)
                searched.append(cell)
            except Blocked as blocked:
                if blocked.code not in chests.PASSED_OVER:
                    raise
                act.note(blocked.message)
                trouble = trouble or blocked
            if chests.moved(act).total() >= (self.count or 1):
                return None
        # Only now is it known whether the "iron" in the chests is ingots or raw.
        if not chests.moved(act) and (other := meant(act.book, self.item, act.sites.stock().get)) != match:
            act.resolved(item=label(other))
            return await self._search(act, cells, other)
        if trouble and not searched:
            raise trouble
        where = f"the chest{'s' * (len(searched) > 1)}"
        if len(searched) < len(cells):
            where = f"the {len(searched)} of {len(cells)} chests that you opened"
        lack = f"There is no {'more ' * bool(chests.moved(act))}{label(match)} in {where}."
        message = f"{lack} {chests.holdings(act, searched)} {trouble or ''}".strip()
        if any(promising(act.sites.chest(cell)) for cell in untried):
            left = self.count and self.count - chests.moved(act).total()
            again = call("take", item=self.item, **({"count": left} if left else {}))
            raise Blocked("not_found", f"{message} The same call goes on with the others.", again)
        raise self._not_there(act, match, message)

    async def _take_from(self, act: Action, cell: Cell, match: Match) -> None:
        async with chests.opened(act, cell):
            there = [name for name in match.names if chests.contents(act)[name]]
            for name in there if self.count else there[:1]:
                wanted = (self.count or act.book.items[name].stack) - chests.moved(act).total()
                if await chests.move(act, cell, name, wanted, into=False) < wanted and chests.contents(act)[name]:
                    raise no_room(act.senses, name)

    def _not_there(self, act: Action, match: Match, message: str) -> Blocked:
        have, count = act.senses.inventory, (self.count or 1) - chests.moved(act).total()
        way = plan(act.book, choose(act.book, match, count, have), count, have)
        return Blocked("not_found", message, first_step(act.book, way))
