"""What a companion makes of its owner's words about standing orders, and of their death."""

from collections import Counter

from colony.frontends.companion.duty import Duty, Habit
from colony.frontends.companion.errand import Errand
from colony.frontends.companion.landmarks import locate, spot_at
from colony.frontends.companion.speech import one_line
from colony.frontends.companion.standing.deaths import Deaths
from colony.frontends.companion.standing.field import field_near
from colony.frontends.companion.standing.held import MOST_HELD, Held
from colony.frontends.companion.standing.keeper import Keeper, Report, title
from colony.frontends.companion.standing.rounds import Rounds
from colony.frontends.companion.wishes import CannotError, Note, Standing, Wish
from colony.resident.memory import Memory
from colony.resident.standing_orders import StandingOrder
from node_bridge.bot.events import Event
from node_bridge.bot.senses import cell_of
from node_bridge.types import NETHER, Cell
from primitives.base.outcome import Call
from primitives.base.words import coordinates, listed

_LINGER_TICKS = 200
"""After a direct order, so that "come" is not followed by its walking off at once."""
_MOST_CALLS = 100
_PAUSING = ("stop", "stay", "follow")


class Roster(Habit):
    def __init__(self, duty: Duty) -> None:
        self._duty, self._owner, self._deaths = duty, duty.owner, Deaths(duty)
        self._held = Held(duty)
        self._rounds = Rounds(duty, self._held)
        self._playing: tuple[Errand, Keeper | None, list[Report]] | None = None
        self._cutting_in: tuple[Errand, list[Errand]] | None = None
        """The fetch that a death put ahead of the orders that were waiting, and those orders."""

    @property
    def _memory(self) -> Memory:
        return self._duty.resident.memory

    async def take_turn(self, duty: Duty) -> bool:
        self._deaths.glance()
        return await self._rounds.take_turn(lingering=not duty.is_due(self))

    def hear(self, event: Event) -> None:
        if (death := self._deaths.hear(event)) and self._held.has("things"):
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
            words = self._held.summary() or "I have no standing orders."
        elif errand.friend:
            if refusal := self._not_for_a_friend(wish):
                errand.wish, errand.is_answer, errand.plain = Note(refusal, refused=True), True, True
        elif isinstance(wish, Standing) and wish.action == "end":
            words = self._held.end(wish)
        elif wish in _PAUSING and (going := [o for o in self._held.orders if o.cell and not o.paused]):
            words = f'Paused until you say "carry on": {listed(map(title, going))}.'
        elif wish == "doing":
            words = self._held.summary()
        errand.postscript = words

    def _not_for_a_friend(self, wish: Wish) -> str | None:
        """A friend may lead it away from a field or its lights, which wait, but may not undo what the owner ordered."""
        if isinstance(wish, Standing):
            return f"I take standing orders, and fetch things, only for {self._owner.name}."
        going = {order.kind for order in self._held.orders if not order.paused} - {"things"}
        if (wish == "stay" and going) or (wish in ("follow", "guard") and going & {"escort", "post"}):
            return f"Only {self._owner.name} can call me off my standing orders."
        return None

    def settle_on(self, duty: Duty, errand: Errand) -> None:
        if errand.steps:
            duty.back_off(self, _LINGER_TICKS)
        if errand.friend:
            return
        if death := self._memory.owners_death:
            death.haul = dict(Counter(death.haul) - errand.handed_over)
        if errand.wish in _PAUSING:
            for order in self._held.orders:
                order.paused = order.cell is not None
            if errand.wish != "follow":
                self._memory.standing_orders = [order for order in self._held.orders if order.kind != "escort"]
                if death := self._memory.owners_death:
                    death.wanted = False
        elif errand.wish == "guard":
            self._held.add(StandingOrder(kind="escort"))
        else:
            return
        self._memory.save()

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
                step = await self._rounds.work(keeper, step, lambda: self._in_hand(errand), errand)
                if step is None:
                    return
            if step:
                reports.append(step)
                self._rounds.put_off(keeper, step)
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
        try:
            cell, dimension = await self._place(errand, wish.place)
        except CannotError as unknown:
            return None, Report(str(unknown), "not_found")
        if wish.action == "fetch":
            return self._fetch((cell, dimension) if wish.place else None)
        kind, named = wish.kinds[0], wish.place if wish.place in self._memory.places else None
        if kind != "things" and not wish.place and self._owner.present and not duty.seen_owner:
            return None, Report('I cannot see you, so I do not know where you mean. Say "come" first.', "not_found")
        if kind == "light" and dimension == NETHER:
            return None, Report("In the Nether, monsters spawn by torchlight too.", "impossible")
        if kind == "field" and not wish.place:
            if (plot := await field_near(duty, cell)) is None:
                return None, Report('I see no field. Stand in it and tell me again, or say "farm".', "not_found")
            cell = plot
        order = StandingOrder(kind=kind)
        if kind != "things":
            order.cell, order.dimension, order.place = cell, dimension, named
        if not self._held.add(order):
            return None, Report(f"I hold {MOST_HELD} standing orders already. End one first.", "too_many")
        if order.cell:
            duty.staying, duty.following = False, self._held.has("escort")
            duty.back_off(self, 0)
        keeper = next((each for each in self._rounds.active() if each.order is order), None)
        return keeper, Report(f"I will {title(order)}.")

    async def _place(self, errand: Errand, name: str | None) -> tuple[Cell, str]:
        """Without a name it is where the speaker stands, or else where the companion does."""
        senses, places = self._duty.senses, self._memory.places_in(self._duty.senses.dimension)
        if name and name in places.everywhere:
            return places.everywhere[name], places.dimension_of(name)
        if name and (position := coordinates(name)):
            x, y, z = position
            return (x, senses.cell[1] if y is None else y, z), senses.dimension
        if name:
            mark = await locate(self._duty.resident, name, errand.owner)
            return await spot_at(self._duty.resident, mark, "by", senses.position), senses.dimension
        speaker = next((each for each in senses.creatures if each.name == errand.owner), None)
        return cell_of(speaker.position) if speaker else senses.cell, senses.dimension

    def _resume(self) -> Report:
        duty, death = self._duty, self._memory.owners_death
        if death and death.haul:
            death.wanted = True
        for order in self._held.orders:
            order.paused = False
        if any(order.cell for order in self._held.orders):
            duty.staying, duty.following = False, self._held.has("escort")
            duty.back_off(self, 0)
        self._rounds.start_over()
        return Report(f"Carrying on. {held}" if (held := self._held.summary()) else "I have nothing to go on with.")

    def _fetch(self, place: tuple[Cell, str] | None) -> tuple[Keeper | None, Report]:
        death = self._deaths.note(self._duty.senses.tick, *place) if place else self._memory.owners_death
        if death is None:
            return None, Report('I know of no death of yours. Say "get my stuff at" and the x y z.', "not_found")
        death.wanted, death.searched = True, death.searched and bool(death.haul)
        return self._rounds.fetch(death), Report("")
