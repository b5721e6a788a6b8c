from node_bridge.senses import Creature
from primitives.action import Action, Verdict
from primitives.meals import MEAT
from primitives.naming import creature_in_sight
from primitives.outcome import Blocked, call
from primitives.steps.fetching import fetch_all
from primitives.steps.hunting import kill
from primitives.tool import Name, Tool
from primitives.words import counted


class Attack(Tool):
    """Kill the nearest creature of a kind, such as "cow" or "black sheep", and gather its drops."""

    target: Name

    async def perform(self, act: Action) -> None:
        prey = self._prey(act)
        act.claim(prey.id)
        act.fighting = prey.hostile
        act.feeds = prey.kind in MEAT
        gathered = False

        async def killed() -> Verdict:
            dead = any(effect.kind == "killed" for effect in act.effects)
            got = counted({item: count for item, count in act.changes().items() if count > 0})
            return Verdict(dead and gathered, f"Killed the {prey.label} and picked up {got}." if dead else "", dead)

        await act.begin(killed)
        if trouble := await fetch_all(act, await kill(act, prey)):
            raise trouble
        gathered = True

    def _prey(self, act: Action) -> Creature:
        seen = creature_in_sight(act, self.target)
        if seen[0].hostile:
            return min(seen, key=lambda monster: (not monster.visible, act.senses.distance(monster.position)))
        free = next((creature for creature in seen if not act.rival(creature.id)), None)
        if free is None:
            raise Blocked("taken", f"{act.rival(seen[0].id)} is already after the {seen[0].label}.", call("explore"))
        return free
