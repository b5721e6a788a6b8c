"""Throwing items out of the inventory, and following the drops until somebody picks them up."""

import math
from collections import Counter
from typing import NamedTuple

from node_bridge.bot.events import Pickup
from node_bridge.bot.senses import Drop
from primitives.contract.context import Context
from primitives.steps.fetching import MERGE_DISTANCE
from primitives.steps.pockets import toss

_FIRST_SEEN = (0, 0.5, 1, 1.5)
"""How far ahead a thrown item may first be seen."""
_Spots = list[tuple[float, float]]


class Aim(NamedTuple):
    yaw: float
    pitch: float


class Throw:
    """It goes by the drops and not by the inventory, which others may be adding the same item to meanwhile."""

    def __init__(self, ctx: Context, item: str) -> None:
        self._ctx, self._item = ctx, item
        self._ours: dict[int, Drop] = {}
        """Every drop that holds or held some of it, as last seen."""
        self._others: dict[int, Drop] = {}
        self._ended: set[int] = set()
        self._disappeared: list[Drop] = []
        self._held: int | None = None
        self._since = 0

    async def release(self, count: int, aim: Aim) -> None:
        ctx = self._ctx
        self._held, self._since = ctx.senses.inventory[self._item], len(ctx.events)
        before, (x, _, z) = {drop.id: drop.count for drop in ctx.senses.drops}, ctx.senses.position
        hand = [(x - reach * math.sin(aim.yaw), z - reach * math.cos(aim.yaw)) for reach in _FIRST_SEEN]
        ctx.tidy_up.append(late := lambda: self._notice_late(count, before, hand))
        await toss(ctx, self._item, count, *aim)
        ctx.tidy_up.remove(late)
        self._notice(count, before, hand)

    async def _notice_late(self, count: int, before: dict[int, int], hand: _Spots) -> None:
        """An interrupt may come between the click and the server's answer."""
        await self._ctx.body.wait(2)
        self._notice(min(count, self.gone), before, hand)

    def _notice(self, count: int, before: dict[int, int], hand: _Spots) -> None:
        """Of the new drops, ours are the nearest to the line of the throw: others may be throwing the same."""
        for drop in sorted(self._alike(), key=lambda drop: min(math.dist(drop.position[::2], at) for at in hand)):
            if count > 0 and (more := drop.count - before.get(drop.id, 0)) > 0:
                count -= more
                self._adopt(drop)
        self._follow()

    @property
    def lying(self) -> list[Drop]:
        self._follow()
        return [drop for drop in self._alike() if drop.id in self._ours]

    @property
    def disappeared(self) -> list[Drop]:
        """The drops that went without a pickup, and that no other drop took in."""
        self._follow()
        return self._disappeared

    @property
    def pickups(self) -> list[Pickup]:
        self._follow()
        return [pickup for pickup in self._ctx.heard(Pickup, self._since) if pickup.entity in self._ours]

    @property
    def gone(self) -> int:
        """How many have left the inventory and not come back."""
        ctx, ours = self._ctx, self.pickups
        if self._held is None:
            return 0
        own = (p for p in ctx.heard(Pickup, self._since) if (p.by, p.item) == (ctx.body.name, self._item))
        return max(0, self._held + sum(p.count for p in own if p not in ours) - ctx.senses.inventory[self._item])

    def _alike(self) -> list[Drop]:
        return [drop for drop in self._ctx.senses.drops if drop.item == self._item]

    def _adopt(self, drop: Drop) -> None:
        self._ours[drop.id] = drop
        self._ctx.claim(drop.id)

    def _follow(self) -> None:
        """A drop that went without a pickup has merged only if one beside it grew, be that picked up by now."""
        ctx, now = self._ctx, {drop.id: drop for drop in self._alike()}
        picked: Counter[int] = Counter()
        for pickup in ctx.heard(Pickup, self._since):
            picked[pickup.entity] += pickup.count
        known = self._ours | self._others
        for lost in [drop for drop in self._ours.values() if drop.id not in {*now, *picked, *self._ended}]:
            self._ended.add(lost.id)
            for other in (known | now).values():
                count = now[other.id].count if other.id in now else picked[other.id]
                earlier = known[other.id].count if other.id in known else 0
                beside = math.dist(other.position, lost.position) < 2 * MERGE_DISTANCE
                if beside and count >= earlier + lost.count:
                    self._adopt(other)
                    break
            else:
                self._disappeared.append(lost)
        self._ours |= {entity: drop for entity, drop in now.items() if entity in self._ours}
        self._others = {entity: drop for entity, drop in now.items() if entity not in self._ours}
