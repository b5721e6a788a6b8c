"""What may cut an action short: one table, most urgent first. Each row has its own hysteresis."""

from collections.abc import Callable
from dataclasses import dataclass

from node_bridge.bot.events import Breathless, Chat, Died, DimensionChanged, Event, Gone, Hurt, Menace, Pulse, Vitals
from node_bridge.bot.senses import DAY, Senses
from primitives.base.daylight import DUSK, NIGHT
from primitives.base.dimensions import title
from primitives.base.outcome import Code
from primitives.base.words import quoted
from primitives.contract.context import Context
from primitives.contract.tool import OUTLASTABLE
from primitives.knowledge.danger import menacing
from primitives.knowledge.meals import FED, HUNGRY, best_food

_CALM_TICKS = 100
_BLOW_TICKS = 15
_RELIT_TICKS = 15
_LAST_HEALTH = 8


@dataclass(frozen=True)
class Interrupt:
    code: Code
    message: str
    rank: int
    """Lower is more urgent."""

    def spares(self, ctx: Context) -> bool:
        if self.code == "changed_dimension":
            return ctx.crossing
        return self.code in OUTLASTABLE and (ctx.tool.carries_on(self.code, ctx) or _busy_with(self.code, ctx))


class Watch:
    """Reads one resident's news for interrupts. `announcement` gives a scenario's new words to it, once."""

    def __init__(
        self, is_addressed: Callable[[Chat], bool], announcement: Callable[[], str | None], senses: Senses
    ) -> None:
        self._is_addressed, self._announcement = is_addressed, announcement
        self._hungry = senses.food <= HUNGRY
        self._dusk_of, self._days = (senses.time - DUSK) // DAY, senses.days
        self._last_blow = self._last_burn = self._last_word = -2 * _CALM_TICKS
        self.told_starving = False
        """Starvation has interrupted since the last meal, so the mind knows."""

    def read(self, event: Event) -> Interrupt | None:
        for rank, (code, notice) in enumerate(_TABLE):
            if message := notice(self, event):
                return Interrupt(code, message, rank)
        return None

    def _died(self, event: Event) -> str | None:
        return f"You died: {quoted(event.message, 120)}." if isinstance(event, Died) else None

    def _disconnected(self, event: Event) -> str | None:
        return f"You are off the server: {quoted(event.reason, 120)}." if isinstance(event, Gone) else None

    def _changed_dimension(self, event: Event) -> str | None:
        if not isinstance(event, DimensionChanged):
            return None
        self._days = event.days
        return f"You have left {title(event.left)}, and are in {title(event.entered)}."

    def _drowning(self, event: Event) -> str | None:
        gasping = isinstance(event, Breathless) or (isinstance(event, Hurt) and event.cause == "drown")
        return "You are under water and running out of air." if gasping else None

    def _burning(self, event: Event) -> str | None:
        if not isinstance(event, Hurt) or event.cause not in ("lava", "in_fire", "on_fire", "hot_floor"):
            return None
        # Flames on the back go out by themselves, and once is enough to be told of them. They hurt every 20
        # ticks: any oftener, the body is standing in fire, whatever the server calls the damage.
        last, self._last_burn = self._last_burn, event.tick
        known = event.cause == "on_fire" and _RELIT_TICKS <= event.tick - last <= _CALM_TICKS
        return None if known else "You are burning."

    def _suffocating(self, event: Event) -> str | None:
        if isinstance(event, Hurt) and event.cause == "freeze":
            return "You are sunk in powder snow and freezing."
        return "You are buried and suffocating." if isinstance(event, Hurt) and event.cause == "in_wall" else None

    def _threatened(self, event: Event) -> str | None:
        if isinstance(event, Menace) and menacing(event, event.distance, event.time):
            return f"A {event.mob} is {event.distance:.0f} blocks away."
        return None

    def _attacked(self, event: Event) -> str | None:
        if not isinstance(event, Hurt) or event.by is None or event.tick - self._last_blow < _BLOW_TICKS:
            return None
        self._last_blow = event.tick
        return f"{event.by} is attacking you."

    def _starving(self, event: Event) -> str | None:
        # Every time: whoever carries on regardless is dead in 80 seconds.
        return "You are starving and losing health." if isinstance(event, Hurt) and event.cause == "starve" else None

    def _went_hungry(self, event: Event) -> str | None:
        if not isinstance(event, Vitals):
            return None
        self.told_starving &= event.food == 0
        was, self._hungry = self._hungry, event.food <= HUNGRY or (self._hungry and event.food < FED)
        return f"You are hungry (food {event.food} of 20)." if self._hungry and not was else None

    def _dusk(self, event: Event) -> str | None:
        if not isinstance(event, Pulse) or not self._days:
            return None
        was, self._dusk_of = self._dusk_of, (event.time - DUSK) // DAY
        return "The sun is setting." if self._dusk_of > was and DUSK <= event.time % DAY < NIGHT.stop else None

    def _spoken_to(self, event: Event) -> str | None:
        if not isinstance(event, Chat) or event.tick - self._last_word < _CALM_TICKS or not self._is_addressed(event):
            return None
        self._last_word = event.tick
        return f"{event.speaker} said to you: {quoted(event.text, 120)}."

    def _announced(self, event: Event) -> str | None:
        text = self._announcement() if isinstance(event, Pulse) else None
        return text and f"There is news: {quoted(text, 120)}."


def _busy_with(interrupt: Code, ctx: Context) -> bool:
    """Whatever the tool, a call that is dealing with a danger or with hunger is not interrupted to be told of it."""
    match interrupt:
        case "attacked" | "threatened":
            return ctx.fighting
        case "hungry":
            return ctx.feeds or ctx.fighting
        case "starving":
            return (ctx.feeds or ctx.fighting) and not _must_eat_now(ctx)
    return False


def _must_eat_now(ctx: Context) -> bool:
    """A better meal is worth some health, but not the last of it to somebody with food at hand."""
    vitals = ctx.heard(Vitals)
    weak = (vitals[-1].health if vitals else ctx.senses.health) <= _LAST_HEALTH
    return weak and bool(ctx.food_at_hand or best_food(ctx.book, ctx.senses.inventory))


_TABLE: tuple[tuple[Code, Callable[[Watch, Event], str | None]], ...] = (
    ("died", Watch._died),
    ("disconnected", Watch._disconnected),
    ("changed_dimension", Watch._changed_dimension),
    ("drowning", Watch._drowning),
    ("burning", Watch._burning),
    ("suffocating", Watch._suffocating),
    ("attacked", Watch._attacked),
    ("threatened", Watch._threatened),
    ("starving", Watch._starving),
    ("hungry", Watch._went_hungry),
    ("dusk", Watch._dusk),
    ("spoken_to", Watch._spoken_to),
    ("spoken_to", Watch._announced),
)
