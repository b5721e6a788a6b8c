"""It defends itself by reflex, and its owner, unless told to stay, against any monster that it sees closing in."""

import math

from colony.frontends.companion.duty import Duty, Habit
from node_bridge.bot.senses import Creature
from primitives.base.outcome import call
from primitives.knowledge.danger import can_win, menacing

_RETRY_TICKS = 100


class Defend(Habit):
    async def take_turn(self, duty: Duty) -> bool:
        if await duty.run(duty.resident.react(), duty.not_stopped):
            return True
        foe = _at_owner(duty) if duty.is_due(self) and not duty.staying else None
        if foe is None:
            return False
        fight = call("attack", target=f"{foe.kind} #{foe.id}")
        work = duty.resident.act(fight, "reflex", f"guarding {duty.owner.name}")
        if (await duty.run(work, duty.not_stopped)).outcome.status in ("refused", "failed"):
            duty.back_off(self, _RETRY_TICKS)
        return True


def _at_owner(duty: Duty) -> Creature | None:
    owner, senses = duty.seen_owner, duty.senses
    foes = (
        c
        for c in senses.creatures
        if owner and c.visible and menacing(c, math.dist(c.position, owner.position), senses.time)
    )
    return next((foe for foe in foes if can_win(duty.book, senses, foe)), None)
