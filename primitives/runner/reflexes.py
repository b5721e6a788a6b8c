"""What a resident does without asking its mind."""

from collections.abc import Iterator

from node_bridge.bot.events import Event, Hurt
from node_bridge.bot.senses import Senses
from primitives.base.outcome import Call, Outcome, call
from primitives.knowledge.danger import can_win, menaces
from primitives.knowledge.meals import HUNGRY, best_food
from recipes import Book

LOW_AIR = 200
_CHARGE, _ARM = 9, 4
_CORNERED = {"skeleton": 15, "creeper": 0}
"""Within this a foe that cannot be fled from is fought: a bow's range, and for most, arm's length."""
_GRUDGE_TICKS = 100
_RETRY_TICKS = 100


class Reflexes:
    """One that has just failed is passed over for a while, so that the next, or the mind, gets its turn."""

    def __init__(self, book: Book) -> None:
        self._book = book
        self._blow: Hurt | None = None
        self._resting: dict[str, int] = {}

    def hear(self, event: Event) -> None:
        if isinstance(event, Hurt) and event.by:
            self._blow = event
            self._resting.pop(str(call("attack", target=event.by)), None)

    def due(self, senses: Senses) -> tuple[Call, str] | None:
        """The call that cannot wait for a decision, and why."""
        return next((urge for urge in self._urges(senses) if senses.tick >= self._resting.get(str(urge[0]), 0)), None)

    def came_of(self, tried: Call, outcome: Outcome, tick: int) -> None:
        # A foe that somebody else killed, or that was left for a nearer one, is no reason to stop fighting.
        futile = outcome.code in ("unreachable", "vanished") or outcome.status in ("refused", "failed")
        if outcome.ticks == 0 or (futile and (tried.tool != "attack" or outcome.code not in ("taken", "not_safe"))):
            self._resting[str(tried)] = tick + _RETRY_TICKS

    def _urges(self, senses: Senses) -> Iterator[tuple[Call, str]]:
        if senses.health <= 0:
            return
        if senses.burning or senses.stuck_in in ("fire", "block") or (senses.stuck_in and senses.air <= LOW_AIR):
            yield call("flee"), "in mortal danger"
        if senses.food == 0 and senses.health <= 4 and (food := best_food(self._book, senses.inventory)):
            yield call("eat", item=food), "starving to death"
        attacker = self._blow.by if self._blow and senses.tick - self._blow.tick < _GRUDGE_TICKS else None
        if foes := menaces(senses, attacker):
            foe = foes[0]
            if foe.kind == "phantom":
                yield call("shelter"), "phantoms overhead"
            # A skeleton that is still far off is cheaper to leave than to run at.
            aloof = foe.kind == "skeleton" and senses.distance(foe.position) > _CHARGE
            # Somebody too hungry to sprint is bitten all the way.
            caught = foe.kind == "spider" and senses.food <= HUNGRY and senses.distance(foe.position) < _ARM
            if (can_win(self._book, senses, foe) and not aloof) or (caught and not foe.marks):
                yield call("attack", target=foe.kind), f"a {foe.kind} is close"
            yield call("flee"), f"a {foe.kind} is close"
            if senses.distance(foe.position) < _CORNERED.get(foe.kind, _ARM) and not foe.marks:
                yield call("attack", target=foe.kind), "cornered"
        if senses.food == 0 and (food := best_food(self._book, senses.inventory)):
            yield call("eat", item=food), "starving"
