"""It eats what it carries. When very hungry it hunts what is in sight, unless told to stay; it never roams."""

from colony.frontends.companion.duty import Duty, Habit
from primitives.knowledge.meals import HUNGRY, best_food, next_meal

_PECKISH = 14
_RETRY_TICKS = 600


class Eat(Habit):
    async def take_turn(self, duty: Duty) -> bool:
        senses = duty.senses
        if senses.food > (HUNGRY if duty.orders else _PECKISH) or not duty.is_due(self):
            return False
        meal = next_meal(duty.book, senses)[1]
        if not best_food(duty.book, senses.usable):
            if senses.food > HUNGRY:
                return False
            if duty.staying or meal.tool == "explore":
                duty.back_off(self, _RETRY_TICKS // 3)
                await duty.voice.complain("I am very hungry and have no food.")
                return True
        work = duty.resident.act(meal, "scripted", "hungry")
        if (await duty.run(work, duty.not_stopped)).outcome.status in ("refused", "failed"):
            duty.back_off(self, _RETRY_TICKS)
        return True
