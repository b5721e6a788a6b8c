"""What the companion's loop and its habits share. It outlasts a death or a lost connection."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Protocol, TypeVar

from colony.frontends.companion.errand import Errand
from colony.frontends.companion.orders import Orders
from colony.frontends.companion.owner import Owner
from colony.frontends.companion.voice import Voice
from colony.minds.view import View
from colony.resident.resident import Resident
from node_bridge.bot.senses import Creature, Senses
from primitives.base.outcome import Call
from primitives.contract.arguments import Meaning
from primitives.toolset import Toolset
from recipes import Book

T = TypeVar("T")

_WATCH_SECONDS = 0.05


class Duty:
    resident: Resident
    """Another after each reconnection, so it is not to be kept."""

    def __init__(self, book: Book, tools: Toolset, owner: Owner, tell: Callable[[str], None]) -> None:
        self.book, self.tools = book, tools
        self.owner = owner
        """A friend in the owner's place, while it follows them or takes a step of their order."""
        self.orders = Orders()
        self.voice = Voice(owner, tell, lambda: self.resident)
        self.leaving = asyncio.Event()
        self.last_orders = False
        """It leaves once no order is waiting."""
        self.following = self.staying = False
        self.made_way_at: int | None = None
        """The tick at which it last stepped out of its owner's way."""
        self.called_away = False
        """The owner has lain down, so the step in hand is halted for the habits to be asked."""
        self.last_order: Errand | None = None
        """The last that took more than words and has been answered."""
        self.last_walk: View | None = None
        """How things stood before the last order that took a step."""
        self._retry_at: dict[object, int] = {}

    @property
    def over(self) -> bool:
        return self.leaving.is_set() or (self.last_orders and not self.orders)

    @property
    def senses(self) -> Senses:
        return self.resident.body.senses

    @property
    def seen_owner(self) -> Creature | None:
        return next((c for c in self.senses.creatures if self.owner.present and c.name == self.owner.name), None)

    @property
    def between_orders(self) -> str:
        """What it is doing, for when no order is in hand."""
        running = self.resident.running
        if running and not self.is_for_owner(running.call) and not running.tool.private:
            return f"I am busy with this: {self.resident.state.doing.get(self.resident.name)}."
        if not self.following and any(each.cell and not each.paused for each in self.resident.memory.standing_orders):
            return "I am on duty."
        return "I am following you." if self.following else "I am waiting for an order."

    def is_for_owner(self, wanted: Call) -> bool:
        meanings = self.tools.called(wanted.tool).meanings(Meaning)
        people = (wanted.args.get(name) for name, meaning in meanings.items() if meaning.may_be_person)
        return self.owner.name.casefold() in (str(person).casefold() for person in people)

    def idle(self) -> bool:
        """What work between orders is wanted for."""
        return not self.orders and not self.over

    def not_stopped(self) -> bool:
        """What work that comes before orders is wanted for."""
        return not self.orders.stopping

    def back_off(self, habit: object, ticks: int) -> None:
        self._retry_at[habit] = self.senses.tick + ticks

    def is_due(self, habit: object) -> bool:
        """False while it is backing off."""
        return self.senses.tick >= self._retry_at.get(habit, 0)

    async def run(self, work: Awaitable[T], wanted: Callable[[], bool]) -> T:
        """Halts the work once it is no longer wanted, and waits for it to settle."""
        task = asyncio.ensure_future(work)
        try:
            while not (await asyncio.wait([task], timeout=_WATCH_SECONDS))[0]:
                if self.leaving.is_set() or not wanted():
                    self.resident.halt()
            return task.result()
        finally:
            task.cancel()


class Habit(Protocol):
    """Something that a companion does unasked, or goes on doing. The loop asks each in turn."""

    async def take_turn(self, duty: Duty) -> bool:
        """Does one short piece of work if any is due, and says whether it did. If so, the loop starts over."""

    def settle_on(self, duty: Duty, errand: Errand) -> None:
        """Is shown each order as it is answered: here a habit is taken up or laid down."""
        return
