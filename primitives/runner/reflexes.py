"""What a resident does without asking its mind."""

from collections.abc import Iterator

from node_bridge.bot.events import Event, Hurt
from node_bridge.bot.senses import Senses
from primitives.base.outcome import Call, Outcome, call
from primitives.knowledge.danger import answer_to, can_win, last_resort, menaces, swoops
from primitives.knowledge.meals import best_food
from recipes import Book

LOW_AIR = 200
_FIREPROOF_SECONDS = 15
"""Flames from lava take this long to go out."""
_RETRY_TICKS = 100


class Reflexes:
    """One that has just failed is passed over for a while, so that the next, or the mind, gets its turn."""

    def __init__(self, book: Book) -> None:
        self._book = book
        self._resting: dict[str, int] = {}

    def hear(self, event: Event) -> None:
        if isinstance(event, Hurt) and event.by:
            self._resting.pop(str(call("attack", target=event.by)), None)

    def due(self, senses: Senses) -> tuple[Call, str] | None:
        """The call that cannot wait for a decision, and why."""
        return next((urge for urge in self._urges(senses) if not self.rests(urge[0], senses.tick)), None)

    def rests(self, reflex: Call, tick: int) -> bool:
        return tick < self._resting.get(str(reflex), 0)

    def came_of(self, tried: Call, outcome: Outcome, tick: int) -> None:
        # A foe that somebody else killed, or that was left for a nearer one, is no reason to stop fighting.
        futile = outcome.code in ("unreachable", "vanished") or outcome.status in ("refused", "failed")
        if outcome.ticks == 0 or (futile and (tried.tool != "attack" or outcome.code not in ("taken", "not_safe"))):
            self._resting[str(tried)] = tick + _RETRY_TICKS

    def _urges(self, senses: Senses) -> Iterator[tuple[Call, str]]:
        if senses.health <= 0:
            return
        burning = senses.burning and not _fireproof(senses)
        if burning or senses.stuck_in in ("fire", "block", "snow") or (senses.stuck_in and senses.air <= LOW_AIR):
            yield call("flee"), "in mortal danger"
        if senses.food == 0 and senses.health <= 4 and (food := best_food(self._book, senses.usable)):
            yield call("eat", item=food), "starving to death"
        if foes := menaces(senses):
            foe = foes[0]
            why = f"a {foe.kind} is close"
            yield answer_to(self._book, senses, foe), why
            if swoops(foe.kind) and can_win(self._book, senses, foe):
                yield call("attack", target=foe.kind), why
            yield call("flee"), why
            if fight := last_resort(senses, foe):
                yield fight, "cornered"
        if senses.food == 0 and (food := best_food(self._book, senses.usable)):
            yield call("eat", item=food), "starving"


def _fireproof(senses: Senses) -> bool:
    left = (effect.seconds for effect in senses.effects if effect.name == "fire_resistance")
    return any(seconds is None or seconds > _FIREPROOF_SECONDS for seconds in left)
