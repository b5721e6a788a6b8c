from node_bridge.bot.events import Swallowed
from primitives.base.outcome import Blocked, Effect
from primitives.contract.action import Action, Verdict, unanswered
from primitives.contract.tool import Name, Tool
from primitives.knowledge.meals import FULL, best_food, next_meal
from primitives.steps.naming import label, named
from primitives.steps.pockets import hold


class Eat(Tool):
    """Eat one piece of food: the best that you carry, unless you name one. Cooked meat gives thrice what raw does."""

    item: Name | None = None

    async def perform(self, act: Action) -> None:
        act.feeds = True
        item = self._choose(act)
        food = act.book.items[item].food
        if food is None:
            raise Blocked("impossible", f"{item} is not food.")
        if act.senses.food >= FULL and not food.always:
            raise Blocked("not_hungry", "You are full, and cannot eat.")

        async def eaten() -> Verdict:
            if not act.heard(Swallowed):
                return Verdict(False, "")
            act.effects.append(Effect(kind="ate", what=item))
            return Verdict(True, f"Ate {item}; food is {act.senses.food} of {FULL}.")

        await act.begin(eaten)
        await hold(act, item)
        if not await act.body.consume(food.ticks):
            raise unanswered(f"eating {item}")

    def _choose(self, act: Action) -> str:
        have = act.senses.inventory
        match = named(act.book, self.item) if self.item else None
        if match and not match.family and (have[match.names[0]] or not act.book.items[match.names[0]].food):
            act.resolved(item=match.names[0])
            return match.names[0]
        anything = match is None or match.family == "food"
        item = best_food(act.book, {name: n for name, n in have.items() if anything or (match and name in match.names)})
        if item is None:
            advice, step = next_meal(act.book, act.senses, act.sites)
            raise Blocked("missing_items", f"You have no {label(match) if match else 'food'}. {advice}", step)
        act.resolved(item=item)
        return item
