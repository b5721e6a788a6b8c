"""Fetching what the owner dropped at their death, and handing it back."""

import contextlib
import math
from collections import Counter
from collections.abc import Iterator, Mapping

from colony.frontends.companion.duty import Duty
from colony.frontends.companion.owner import Owner
from colony.frontends.companion.speech import in_first_person
from colony.frontends.companion.standing.deaths import DESPAWN_TICKS
from colony.frontends.companion.standing.guarding import monsters_near
from colony.frontends.companion.standing.keeper import IN_VIEW, Keeper, Report, Step
from colony.resident.standing_orders import OwnersDeath, StandingOrder
from node_bridge.bot.senses import CARRIED, Creature, Drop, cell_of
from node_bridge.bot.stacks import Stack
from node_bridge.types import Cell
from primitives.base.dimensions import unless_overworld
from primitives.base.geometry import middle
from primitives.base.outcome import Call, Outcome, call
from primitives.base.words import at, clipped, counted
from primitives.knowledge.danger import can_win
from primitives.knowledge.precious import asked_for, handle

_SCATTER, _DANGER_WITHIN, _CLOSE = 8, 12, 6
_LANDING_TICKS = 40
_TRIES = 2
_KINDS = 4
_LONGEST_NAME = 64


class Things(Keeper):
    """One for each death."""

    every, patience = 10, 100

    def __init__(self, duty: Duty, death: OwnersDeath, owner: Owner) -> None:
        super().__init__(duty, StandingOrder(kind="things"))
        self.death, self._owner = death, owner  # While it follows a friend, `duty.owner` is the friend.
        self._given: Counter[str] = Counter()
        self._failures, self._hitch = 0, ""

    async def next_step(self) -> Step:
        if not self.death.wanted:
            return None
        return self._handing_over() if self.death.searched else self._searching()

    @contextlib.contextmanager
    def making(self, made: Call) -> Iterator[None]:
        """The owner's "never touch my diamonds" does not keep their own from them."""
        rules = self.duty.resident.state.sites.rules
        rules.excused = frozenset(self.death.haul if made.tool == "give" else ())
        try:
            yield
        finally:
            rules.excused = frozenset()

    def still_wanted(self) -> bool:
        return self.death.searched or not self._dangers()

    def trouble(self, why: str, kind: str | None) -> Report:
        what = "hand your things over" if self.death.searched else "get to your things"
        return Report(f"I cannot {what} yet. {why}", "handing" if self.death.searched else kind or "failed")

    def _dangers(self) -> list[Creature]:
        senses, death = self.duty.senses, self.death
        if not death.cell or death.dimension != senses.dimension:
            return []
        foes = monsters_near(senses, middle(death.cell), _DANGER_WITHIN)
        return [foe for foe in foes if not can_win(self.duty.book, senses, foe)]

    def _lying(self, cell: Cell, radius: float) -> list[Drop]:
        senses = self.duty.senses
        drops = senses.drops if senses.dimension == self.death.dimension else ()
        return [drop for drop in drops if math.dist(drop.position, middle(cell)) <= radius]

    def _searching(self) -> Step:
        death, senses = self.death, self.duty.senses
        if death.cell is None:
            return self._give_up('I did not see where you died. Say "get my stuff at" and the x y z.')
        if 0 <= senses.tick - death.tick < _LANDING_TICKS:
            return call("wait", seconds=1)
        if not death.exact and (drops := self._lying(death.cell, IN_VIEW)) and not self._way(IN_VIEW):
            heap = max(drops, key=lambda drop: len(self._lying(cell_of(drop.position), _SCATTER / 2)))
            death.cell, death.exact = cell_of(heap.position), True
        where, lying = at(death.cell) + unless_overworld(death.dimension), self._lying(death.cell, _SCATTER)
        if death.peril and not lying:
            return self._give_up(f"You died in {death.peril}, and I see nothing left to fetch.")
        if dangers := self._dangers():
            why = f"It is not safe at {where}: {counted(Counter(foe.kind for foe in dangers))}."
            late = senses.tick - death.tick > DESPAWN_TICKS and self.told
            return self._give_up(why) if late else self.trouble(why, "not_safe")
        if self._failures < _TRIES:
            # From near by, `pick_up` finds its own way, also to a spot on which nobody can stand.
            way = self._way(_CLOSE if lying or not death.exact else _DANGER_WITHIN)
            if way and not (lying and self._failures):
                return way
            if lying:
                return call("pick_up")
        death.searched = True
        left: Counter[str] = Counter()
        for drop in lying:
            left[drop.item] += drop.count
        if left:
            rest = f"Still lying there: {_brief(left)}. {self._hitch}"
        else:
            rest = f"I could not get there. {self._hitch}" if self._way(IN_VIEW) else "I see nothing more there."
        if death.haul:
            rest += "" if self._sees_owner() else " I keep it until I see you."
            return Report(f"I picked up {_brief(death.haul)} at {where}. {rest}", "left" if left else None)
        guess = "" if death.exact else ", where I looked for your things"
        return self._give_up(f"I got nothing at {where}{guess}. {rest.replace(' more', '')}")

    def _way(self, within: float) -> Call | None:
        return self.way_to(self.death.cell, self.death.dimension, within) if self.death.cell else None

    def _give_up(self, why: str) -> Report:
        self.death.searched, self.death.wanted = True, bool(self.death.haul)
        return Report(why, why)

    def _sees_owner(self) -> bool:
        return self._owner.present and any(each.name == self._owner.name for each in self.duty.senses.creatures)

    def _handing_over(self) -> Step:
        death, owner = self.death, self._owner
        if not self._sees_owner():
            return None
        for item, count in death.haul.items():
            if gift := self._gift(item, count):
                return call("give", to=owner.name, item=gift[0], count=gift[1])
        given, gone, self._given = self._given, death.haul, Counter()
        death.haul, death.wanted = {}, False
        words = [f"Gave you back {_brief(given)}."] if given else []
        words += [f"I have used up or lost {_brief(gone)}."] if gone else []
        return Report(" ".join(words), "gone" if gone else None) if words else None

    def _gift(self, item: str, count: int) -> tuple[str, int] | None:
        """What to call the next of the owner's stacks of that item, and how many. The precious ones go first."""
        stacks = [stack for stack in self.duty.senses.slots[CARRIED.start :] if stack and stack.item == item]
        precious = [stack for stack in stacks if stack.precious]
        for stack in precious:
            if sum(map(stack.same_as, precious)) > sum(map(stack.same_as, self.death.own)):
                return self._name_of(stack), min(count, stack.count)
        plain = min(count, sum(stack.count for stack in stacks if not stack.precious))
        return (item, plain) if plain else None

    def _name_of(self, stack: Stack) -> str:
        """One that no other carried stack answers to first."""
        book, carried = self.duty.book, self.duty.senses.precious.values()
        names = [handle(book, stack), *(f"{name} {level} {stack.item}" for name, level in stack.enchantments)]
        fitting = (name for name in names if len(name) <= _LONGEST_NAME)
        return next((name for name in fitting if stack.same_as(asked_for(book, name, carried))), names[0])

    def came_of(self, made: Call, outcome: Outcome) -> Report | None:
        for effect in outcome.effects:
            if effect.kind == "gave" and effect.what:
                gift = Counter({effect.what: effect.count or 0})
                self._given += gift
                self.death.haul = dict(Counter(self.death.haul) - gift)
        report = super().came_of(made, outcome) if made.tool != "wait" else None
        if report is None or self.death.searched:
            return report
        self._failures += outcome.status != "partial"
        if outcome.code != "repeated_failure":
            self._hitch = clipped(in_first_person(outcome.message), 100)
        return None


def _brief(items: Mapping[str, int]) -> str:
    if len(items) <= _KINDS + 1:
        return counted(dict(Counter(items).most_common()))
    return counted({**dict(Counter(items).most_common(_KINDS)), "more kinds": len(items) - _KINDS})
