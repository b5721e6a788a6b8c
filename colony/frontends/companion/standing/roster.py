"""The standing orders that a companion holds: taking them, ending them, and giving each its turn."""

import math
from collections.abc import Callable

from colony.frontends.companion.duty import Duty, Habit
from colony.frontends.companion.errand import Errand
from colony.frontends.companion.speech import one_line
from colony.frontends.companion.standing.deaths import Deaths
from colony.frontends.companion.standing.field import Field, field_near
from colony.frontends.companion.standing.guarding import Escort, Post
from colony.frontends.companion.standing.keeper import IN_VIEW, Keeper, Report, Step, title
from colony.frontends.companion.standing.lights import Lights
from colony.frontends.companion.standing.things import Things
from colony.frontends.companion.wishes import Standing, Unclear
from colony.resident.memory import Memory
from colony.resident.standing_orders import Kind, StandingOrder
from node_bridge.bot.events import Event
from node_bridge.bot.senses import cell_of
from node_bridge.types import NETHER, Cell
from primitives.base.outcome import Call
from primitives.base.words import coordinates, listed

_KEEPERS: dict[Kind, Callable[[Duty, StandingOrder], Keeper]] = {
    "escort": Escort,
    "post": Post,
    "field": Field,
    "light": Lights,
}
"""The most urgent first. The owner's things come before them all."""
_MOST_HELD = 12
_SAME_PLACE = 8
_LINGER_TICKS = 200
"""After a direct order, so that "come" is not followed by its walking off at once."""
_LONGEST_WAIT = 6000
_MOST_CALLS = 100


class Roster(Habit):
    def __init__(self, duty: Duty) -> None:
        self._duty, self._owner, self._deaths = duty, duty.owner, Deaths(duty)
        self._keepers: list[Keeper] = []
        self._things: Things | None = None
        self._restored = False
        self._playing: tuple[Errand, Keeper | None, list[Report]] | None = None
        self._cutting_in: tuple[Errand, list[Errand]] | None = None
        """The fetch that a death put ahead of the orders that were waiting, and those orders."""

    @property
    def _memory(self) -> Memory:
        return self._duty.resident.memory

    @property
    def _held(self) -> list[StandingOrder]:
        """To guard the owner is to follow them, so the two begin and end together."""
        orders, duty = self._memory.standing_orders, self._duty
        if escort := next((order for order in orders if order.kind == "escort"), None):
            if not self._restored:
                duty.following = True
            elif not duty.following:
                orders.remove(escort)
                self._memory.save()
        self._restored = True
        return orders

    def _holds(self, kind: Kind) -> bool:
        return any(order.kind == kind for order in self._held)

    def hear(self, event: Event) -> None:
        if (death := self._deaths.hear(event)) and self._holds("things"):
            death.wanted, orders = True, self._duty.orders
            if orders and not orders.stopping:  # They may outlast the drops.
                errand = Errand("fetch your things", Standing("fetch", ("things",)), self._owner.name)
                errand.whispered, self._cutting_in = self._duty.voice.whispers, (errand, list(orders))
                errand.plain = True
                orders.cut_in(errand)

    def remark_on(self, errand: Errand) -> None:
        """Is shown each order as it is given, and adds to its answer. An order that ends others does so at once."""
        wish, words = errand.wish, ""
        if isinstance(wish, Standing) and wish.action == "list":
            words = self.summary() or "I have no standing orders."
        elif errand.friend:
            if isinstance(wish, Standing):
                errand.wish = Unclear(f"I take standing orders, and fetch things, only for {self._owner.name}.")
                errand.is_answer = True
        elif isinstance(wish, Standing) and wish.action == "end":
            words = self._end(wish)
        elif wish in ("stop", "stay", "follow") and (going := [o for o in self._held if o.cell and not o.paused]):
            words = f'Paused until you say "carry on": {listed(map(title, going))}.'
        elif wish == "doing":
            words = self.summary()
        errand.postscript = words

    def summary(self) -> str:
        titles = [title(order) + " (paused)" * order.paused for order in self._held]
        if (death := self._memory.owners_death) and death.wanted:
            titles.insert(0, "hand your things back" if death.searched else "fetch your things")
        return f"My standing orders: {'; '.join(titles)}." if titles else ""

    def settle_on(self, duty: Duty, errand: Errand) -> None:
        if errand.steps:
            duty.back_off(self, _LINGER_TICKS)
        if errand.friend:
            return
        if errand.wish in ("stop", "stay", "follow"):
            for order in self._held:
                order.paused = order.cell is not None
            if errand.wish != "follow":
                self._memory.standing_orders = [order for order in self._held if order.kind != "escort"]
                if death := self._memory.owners_death:
                    death.wanted = False
        elif errand.wish == "guard":
            self._hold(StandingOrder(kind="escort"))
        else:
            return
        self._memory.save()

    def _hold(self, new: StandingOrder) -> bool:
        """It guards one thing at a time. False if it holds too many."""

        def replaced(old: StandingOrder) -> bool:
            if {old.kind, new.kind} <= {"escort", "post"}:
                return True
            near = math.dist(old.cell, new.cell) < _SAME_PLACE if old.cell and new.cell else True
            return near and (old.kind, old.dimension) == (new.kind, new.dimension)

        kept = [order for order in self._held if not replaced(order)]
        if room := len(kept) < _MOST_HELD:
            self._memory.standing_orders = [*kept, new]
        return room

    def _end(self, wish: Standing) -> str:
        duty = self._duty
        ended = [o for o in self._held if o.kind in (wish.kinds or (o.kind,)) and wish.place in (None, o.place)]
        self._memory.standing_orders = [order for order in self._held if order not in ended]
        titles = list(map(title, ended))
        if any(order.kind == "escort" for order in ended):
            duty.following = False
        if (death := self._memory.owners_death) and death.wanted and "things" in (wish.kinds or ("things",)):
            death.wanted, titles = False, titles or ["fetch your things"]
        self._memory.save()
        dropped = duty.orders.drop(lambda errand: not errand.is_answer and wish.ends(errand.wish))
        words = [f"I will no longer {listed(titles, 'or')}."] if titles else []
        words += [f'I have dropped "{", ".join(errand.text for errand in dropped)}".'] if dropped else []
        return " ".join(words) or f"I had no such standing order. {self.summary()}".strip()

    async def carry_out(self, errand: Errand) -> None:
        """One step of an order that begins or resumes standing orders, or asks for the owner's things.

        If the companion is about to leave, as in a scene, the work that is due now is done before the answer."""
        duty, wish = self._duty, errand.wish
        assert isinstance(wish, Standing)
        if self._overtaken(errand):
            duty.orders.finish(errand)
            duty.orders.add(errand)
            self._cutting_in = None
            return
        duty.voice.whispers = errand.whispered
        if not self._playing or self._playing[0] is not errand:
            errand.start = await duty.resident.view()
            taken, report = await self._take(errand, wish)
            plays = wish.action == "fetch" or duty.last_orders
            self._playing = errand, taken if plays else None, [report] if report.text else []
        _, keeper, reports = self._playing
        if keeper and len(errand.steps) < _MOST_CALLS:
            step = await keeper.next_step() or keeper.at_rest()
            if isinstance(step, Call):
                step = await self._work(keeper, step, lambda: self._in_hand(errand), errand)
                if step is None:
                    return
            if step:
                reports.append(step)
                self._put_off(keeper, step)
                if not step.trouble or step.trouble == "left":
                    return
        if duty.orders.first is errand:
            await self._answer(errand, reports)

    def _overtaken(self, errand: Errand) -> bool:
        """By an order that was given after the death."""
        fetch, earlier = self._cutting_in or (None, [])
        return errand is fetch and any(each not in (fetch, *earlier) for each in self._duty.orders)

    def _in_hand(self, errand: Errand) -> bool:
        return self._duty.orders.first is errand and not self._overtaken(errand)

    async def _answer(self, errand: Errand, reports: list[Report]) -> None:
        self._duty.orders.finish(errand)
        self._memory.save()
        lines = [one_line(report.text) for report in reports] or ["I will hand your things over when I see you."]
        errand.reply, tried = " ".join(lines), any(step.outcome.status != "refused" for step in errand.steps)
        errand.status = ("failed" if tried else "refused") if any(report.trouble for report in reports) else "done"
        for line in lines:
            await self._duty.voice.say(line, privately=errand.whispered)

    async def _take(self, errand: Errand, wish: Standing) -> tuple[Keeper | None, Report]:
        duty = self._duty
        if wish.action == "resume":
            return None, self._resume()
        cell, dimension = self._place(errand, wish.place)
        if wish.action == "fetch":
            return self._fetch((cell, dimension) if wish.place else None)
        kind, named = wish.kinds[0], wish.place if wish.place in self._memory.places else None
        if kind == "light" and dimension == NETHER:
            return None, Report("In the Nether, monsters spawn by torchlight too.", "impossible")
        if kind == "field" and not wish.place:
            if (plot := await field_near(duty, cell)) is None:
                return None, Report('I see no field. Stand in it and tell me again, or say "farm".', "not_found")
            cell = plot
        order = StandingOrder(kind=kind)
        if kind != "things":
            order.cell, order.dimension, order.place = cell, dimension, named
        if not self._hold(order):
            return None, Report(f"I hold {_MOST_HELD} standing orders already. End one first.", "too_many")
        if order.cell:
            duty.staying, duty.following = False, self._holds("escort")
            duty.back_off(self, 0)
        keeper = next((each for each in self._active() if each.order is order), None)
        return keeper, Report(f"I will {title(order)}.")

    def _place(self, errand: Errand, name: str | None) -> tuple[Cell, str]:
        """Without a name it is where the speaker stands, or else where the companion does."""
        senses, places = self._duty.senses, self._memory.places_in(self._duty.senses.dimension)
        if name and name in places.everywhere:
            return places.everywhere[name], places.dimension_of(name)
        if name and (position := coordinates(name)):
            x, y, z = position
            return (x, senses.cell[1] if y is None else y, z), senses.dimension
        speaker = next((each for each in senses.creatures if each.name == errand.owner), None)
        return cell_of(speaker.position) if speaker else senses.cell, senses.dimension

    def _resume(self) -> Report:
        duty, death = self._duty, self._memory.owners_death
        if death and death.haul:
            death.wanted = True
        for order in self._held:
            order.paused = False
        if any(order.cell for order in self._held):
            duty.staying, duty.following = False, self._holds("escort")
            duty.back_off(self, 0)
        self._keepers = []  # So that whatever was put off is tried again.
        return Report(f"Carrying on. {held}" if (held := self.summary()) else "I have nothing to go on with.")

    def _fetch(self, place: tuple[Cell, str] | None) -> tuple[Keeper | None, Report]:
        death = self._deaths.note(self._duty.senses.tick, *place) if place else self._memory.owners_death
        if death is None:
            return None, Report('I know of no death of yours. Say "get my stuff at" and the x y z.', "not_found")
        death.wanted, death.searched = True, death.searched and bool(death.haul)
        self._things = Things(self._duty, death)
        return self._things, Report("")

    def _active(self) -> list[Keeper]:
        """Those that may work now, the most urgent first."""
        duty, death = self._duty, self._memory.owners_death
        old = {id(keeper.order): keeper for keeper in self._keepers}
        self._keepers = [
            old.get(id(order)) or make(duty, order)
            for kind, make in _KEEPERS.items()
            for order in self._held
            if order.kind == kind
        ]
        if death and death.wanted and not (self._things and self._things.death is death):
            self._things = Things(duty, death)
        things: list[Keeper] = [self._things] if self._things and death and death.wanted else []
        return things + [keeper for keeper in self._keepers if not keeper.order.paused and self._in_reach(keeper.order)]

    def _in_reach(self, order: StandingOrder) -> bool:
        """It does not leave the owner whom it follows."""
        duty = self._duty
        if not (order.cell and duty.following):
            return True
        owner = duty.seen_owner if order.dimension == duty.senses.dimension else None
        return owner is not None and math.dist(owner.position, order.cell) <= IN_VIEW

    async def take_turn(self, duty: Duty) -> bool:
        self._deaths.glance()
        lingering = not duty.is_due(self)
        keepers = [keeper for keeper in self._active() if not (lingering and keeper.order.kind in ("field", "light"))]
        for keeper in keepers:
            if duty.is_due(keeper) or keeper.lacked_with not in (None, duty.senses.inventory):
                keeper.lacked_with = None
                if await self._turn(keeper, await keeper.next_step()):
                    return True
                duty.back_off(keeper, keeper.every)
        for keeper in () if lingering else keepers:
            if duty.is_due((keeper, "rest")) and await self._turn(keeper, keeper.at_rest(), resting=True):
                return True
        return False

    async def _turn(self, keeper: Keeper, step: Step, *, resting: bool = False) -> bool:
        if step is None:
            return False
        if isinstance(step, Call):
            step = await self._work(keeper, step, lambda: self._duty.idle() and keeper in self._active())
        if step:
            news = step.trouble not in keeper.told
            self._put_off(keeper, step, resting=resting)
            if news:
                await self._duty.voice.say(step.text)
        return True

    async def _work(
        self, keeper: Keeper, made: Call, wanted: Callable[[], bool], errand: Errand | None = None
    ) -> Report | None:
        duty = self._duty
        work = duty.resident.act(made, "scripted", f"standing order: {title(keeper.order)}")
        acted = await duty.run(work, lambda: wanted() and keeper.still_wanted())
        if errand:
            errand.steps.append(acted)
        report = keeper.came_of(made, acted.outcome)
        self._memory.save()
        if not acted.outcome.ticks and duty.senses.health > 0:
            await duty.resident.body.wait(2)  # Calls that take no time must not hold the stepped clock.
        return report

    def _put_off(self, keeper: Keeper, report: Report, *, resting: bool = False) -> None:
        """A guard that cannot get back to its post still fights."""
        if report.trouble:
            keeper.told.add(report.trouble)
            wait = min(_LONGEST_WAIT, keeper.patience * 2 ** min(keeper.setbacks, 3))
            keeper.setbacks += 1
            self._duty.back_off((keeper, "rest") if resting else keeper, wait)
            if report.trouble in ("missing_items", "needs_tool", "inventory_full"):
                keeper.lacked_with = dict(self._duty.senses.inventory)
