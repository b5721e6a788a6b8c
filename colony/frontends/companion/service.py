"""Whom a companion obeys, and in what order it does things. It outlasts a death or a lost connection."""

import asyncio
from collections import deque
from collections.abc import Callable
from functools import partial

from colony.frontends.companion import habits
from colony.frontends.companion.answers import note_question
from colony.frontends.companion.asides import Asides
from colony.frontends.companion.commands import OrderMind
from colony.frontends.companion.duty import Duty, Habit
from colony.frontends.companion.errand import Errand
from colony.frontends.companion.household.household import Household
from colony.frontends.companion.kills import Kills
from colony.frontends.companion.owner import Owner
from colony.frontends.companion.pointing import note_gaze
from colony.frontends.companion.reading.ear import Ear
from colony.frontends.companion.reading.parse_orders import understand
from colony.frontends.companion.remainder import doubt_about
from colony.frontends.companion.speech import one_line, with_wear
from colony.frontends.companion.standing.roster import Roster
from colony.frontends.companion.talk.chatter import chat_beside
from colony.frontends.companion.talk.conversation import Conversation, is_free
from colony.frontends.companion.ways import homeward, plan_the_way_back
from colony.frontends.companion.wishes import (
    QUESTIONS,
    SMALL_TALK,
    Forbidden,
    Goods,
    HowMany,
    Note,
    Pointed,
    Question,
    Several,
    Standing,
    Unclear,
    Wish,
)
from colony.ledger.events import Origin
from colony.minds.mind import Mind
from colony.minds.view import View
from colony.resident.resident import Resident
from colony.resident.thinking import Choice
from node_bridge.bot.events import Abed, Broke, Chat, Event
from primitives.base.outcome import Call, call
from primitives.base.words import clipped, printable
from primitives.contract.arguments import KnownNames
from primitives.contract.tool import Tool
from primitives.toolset import Toolset
from recipes import Book

_IDLE_TICKS = 2
_MOST_WAITING = 20
_LONGEST_ORDER = 256
_MODEL_STEPS = 30


class Service:
    """Without a `model`, plain commands decide. With one, they are its fallback."""

    def __init__(
        self, book: Book, owner: str, name: str, tell: Callable[[str], None], tools: Toolset | None = None
    ) -> None:
        self._tools = Toolset.built_in() if tools is None else tools
        self.owner, self._tell = Owner(owner, tell), tell
        self.duty = Duty(book, self._tools, self.owner, tell)
        self._orders, self.voice, self.leaving = self.duty.orders, self.duty.voice, self.duty.leaving
        self._before_orders, self._when_idle = habits.before_orders(), habits.when_idle()
        self._roster, self._kills = Roster(self.duty), Kills()
        self._when_idle.insert(0, self._roster)
        self._ear = Ear(self._tools, book, name, self.owner)
        self._household = Household(self.duty, self._ear)
        self.commands = OrderMind(book, lambda: self._current, self._tools)
        self.model: Mind | None = None
        self.conversation = Conversation(self.duty, self.commands, self._read, self._retake)
        self._early: deque[Callable[[], object]] = deque()
        self._current = Errand("", Unclear(), owner)
        self._asides = Asides(self.duty, self.commands, self._settle_on)
        self._known: Callable[[], KnownNames | None] = lambda: None

    def leave(self) -> None:
        self.leaving.set()

    def leave_when_done(self) -> None:
        self.duty.last_orders = True

    def order(
        self, text: str, *, addressed: bool = True, whispered: bool = False, live: bool = False, by: Owner | None = None
    ) -> list[Errand]:
        """A line that is not `addressed` may be meant for somebody else, and counts only if it is a plain command.

        One that is `live` has somebody waiting on it, who is told that a long order is taken and how it goes.
        """
        line, known = clipped(printable(text), _LONGEST_ORDER), self._known()
        if known is None:  # Names cannot be read before it has joined.
            self._early.append(partial(self.order, line, addressed=addressed, whispered=whispered, live=live))
            return []
        taken: list[Errand] = []
        addressed |= self.conversation.awaits_answer
        by = by or self.owner
        for part, wish in self._household.hear(line, by, addressed=addressed, guesses=self.model is None):
            if wish == Standing("resume") and by is self.owner:
                wish = self._go_on() or wish
            plain = isinstance(wish, str | HowMany | Forbidden | Note | Pointed | Question | Standing)
            plain &= not (self.model and wish in ("yes", "no"))
            errand = Errand(part, wish, by.name, whispered, plain=plain, live=live)
            errand.is_answer = self._is_answer(wish) and (plain or not self.model)
            self._household.note_on(errand, by)
            note_gaze(errand, self.duty)
            note_question(errand, self.duty)
            self.conversation.hear(errand)
            if wish == "stop" and not taken:
                self._orders.stop(errand, self.duty.senses.tick)
            elif len(self._orders) + self._asides.backlog >= _MOST_WAITING and not isinstance(wish, Forbidden | Note):
                self._tell(f"{_MOST_WAITING} orders are waiting already, so this one is left out: {part}")
                errand.status = "refused"
            else:
                self._queue(errand, first=all(each.is_answer for each in taken))
            self._roster.remark_on(errand)
            taken.append(errand)
        work = (each for each in taken if live and each in self._orders and not each.is_answer)
        self._announce([each for each in work if not is_free(each)])  # Free words may be only talk.
        return taken

    def _go_on(self) -> Note | None:
        """Takes up what was stopped or given up. None if standing orders are to be resumed too, or there is no work."""
        self._orders.take_up(self.duty.senses.tick)
        if not self._orders and self.duty.last_order and (again := self.duty.last_order.taken_up()):
            self._orders.add(again)
        memory, work = self.duty.resident.memory, [each for each in self._orders if each.wish != "stop"]
        if not work or memory.standing_orders or memory.owners_death:
            return None
        return Note(f'Going on with "{clipped(work[0].text, 60)}".')

    def _queue(self, errand: Errand, *, first: bool) -> None:
        """Words are answered beside the work, unless they follow an order in one line, or in a script."""
        wish = errand.wish
        if isinstance(wish, Forbidden) and (dropped := self._orders.drop(errand.calls_off)):
            errand.aside = f'I have dropped "{", ".join(each.text for each in dropped)}".'
        scripted = not errand.live and self._orders.first and not self._orders.first.start
        if first and errand.is_answer and not scripted:
            self._asides.ask(errand)
        else:
            self._orders.add(errand)

    def _read(self, errand: Errand, text: str) -> Wish:
        giver, known = errand.friend or self.owner, self._known()
        plainly = partial(understand, self._tools, self.duty.book, name=self._ear.name, owner=giver.name, known=known)
        return self._household.restated(text, giver, plainly)

    def _retake(self, errand: Errand) -> None:
        """A model has restated it as a plain order. Work keeps its place in the queue."""
        if errand.wish == "stop" and errand.friend:
            errand.wish = self._household.stop_for(errand.friend, but=errand)
        errand.is_answer = self._is_answer(errand.wish)
        note_gaze(errand, self.duty)
        note_question(errand, self.duty)
        self._roster.remark_on(errand)
        if errand.wish == "stop":
            self._orders.drop(lambda each: each is not errand)
        elif errand.is_answer:
            self._orders.finish(errand)
            self._queue(errand, first=True)

    def _announce(self, errands: list[Errand]) -> None:
        """One line for all that were ordered in one, if they will take a while or have to wait."""
        ahead = [each for each in self._orders if each not in errands]
        work = [each for each in errands if each.wish != "stop"]
        if not work or not any(each.announced or self._is_long(each.wish) for each in (*ahead, *work)):
            return
        for each in work:
            each.announced = True
        opening = f'After "{clipped(ahead[-1].text, 60)}"' if ahead else "On it"
        self._asides.reply(work[0], f"{opening}: {', then '.join(each.text for each in work)}")

    def _is_answer(self, wish: Wish) -> bool:
        if isinstance(wish, Pointed):
            return wish.aim == "anything"
        if isinstance(wish, Standing):
            return wish.action in ("end", "list")
        return wish in (*QUESTIONS, *SMALL_TALK) or isinstance(wish, HowMany | Question | Forbidden | Note | Unclear)

    def _is_long(self, wish: Wish) -> bool:
        if isinstance(wish, Standing):
            return wish.action == "fetch"
        if isinstance(wish, Call):
            tool = self._tools.called(wish.tool)
            return tool.deadline > Tool.deadline and not tool.walks
        return (isinstance(wish, Goods) and wish.verb != "give") or (
            isinstance(wish, Several) and wish.over != "carried"
        )

    def drop_orders(self) -> None:
        self._orders.drop()

    async def serve(self, resident: Resident) -> None:
        """Until it is over or the resident is dead. Raises Disconnected, and can then be taken up with a new body."""
        body, duty = resident.body, self.duty
        duty.resident = resident
        self._household.enter(resident)
        self._ear.name, self._known = body.name, lambda: resident.known
        resident.work_through_chat()
        while self._early:
            self._early.popleft()()
        # Filtered at the ear, a stranger's words reach no view, no outcome and no model, and interrupt nothing.
        body.heeds = lambda chat: self._household.speaker_of(chat) is not None

        def hear(event: Event) -> None:
            duty.called_away |= isinstance(event, Abed) and event.name == self.owner.name
            if isinstance(event, Broke) and (errand := self._orders.first):
                errand.worn_out[event.item] += 1
            if isinstance(event, Chat) and event.speaker != body.name and (by := self._household.speaker_of(event)):
                self._tell(f"<{by.name}> {printable(event.text)}")
                named = body.name.casefold() in event.text.casefold()
                alone = len(body.senses.players) <= 2
                addressed = event.whisper or named or alone
                self.order(event.text, addressed=addressed, whispered=event.whisper, live=True, by=by)

        beside = [asyncio.create_task(run()) for run in (self.voice.speak, self._asides.answer, self._asides.report)]
        chatter = chat_beside(duty, self.conversation, self.model, self._asides.reply, self._announce)
        beside.append(asyncio.create_task(chatter))
        try:
            with body.listening(hear), body.listening(self._roster.hear), self.conversation.attending():
                while not self._is_through and (await body.look()).health > 0:
                    for task in filter(asyncio.Task.done, beside):
                        task.result()
                    await self._take_turn(resident)
        finally:
            for task in beside:
                task.cancel()
            await asyncio.gather(*beside, return_exceptions=True)

    @property
    def _is_through(self) -> bool:
        return self.leaving.is_set() or (self.duty.over and not self._asides.backlog)

    async def _take_turn(self, resident: Resident) -> None:
        self._household.look_among(await resident.body.uuids())
        if self.duty.not_stopped() and await self._any_of(self._before_orders):
            return
        if self._asides.pending:  # What was said first may be a rule for the next step.
            await resident.body.wait(1)
        elif errand := self._orders.first:
            with self._household.attending(errand):
                await self._step(resident, errand)
        elif self.duty.over or not await self._any_of(self._when_idle):
            await resident.body.wait(_IDLE_TICKS)

    def _settle_on(self, errand: Errand) -> None:
        if not errand.is_answer:
            self.duty.last_order = errand
        if errand.steps:
            self.duty.last_walk = errand.start
        for habit in (*self._before_orders, *self._when_idle):
            habit.settle_on(self.duty, errand)

    async def _any_of(self, these: list[Habit]) -> bool:
        with self._kills.noting(self.duty.resident):
            for habit in these:
                if await habit.take_turn(self.duty):
                    return True
        return False

    async def _step(self, resident: Resident, errand: Errand) -> None:
        def wanted() -> bool:
            return self._orders.first is errand

        if isinstance(errand.wish, Standing) and not errand.is_answer:
            await self._roster.carry_out(errand)
            return
        self._current, giver = errand, errand.friend or self.owner
        view = await self._view(resident, errand)
        if not wanted():
            return
        plan_the_way_back(errand, self._orders.second, view)
        if errand.wish == "doing":
            errand.aside = self.duty.between_orders
        if doubt := doubt_about(self._tools, errand, view):
            errand.closing = Choice(call("say", text=one_line(doubt)), Origin(name=self.commands.name))
        choice = errand.closing or await self.duty.run(self.conversation.choose(self.model, errand, view), wanted)
        if choice is None or not wanted():
            return
        giver.look_among(await resident.body.uuids())
        if choice.call.tool != "say" and self.duty.is_for_owner(choice.call) and not giver.present:
            # Tools take names loosely, and would settle for somebody with a similar one.
            choice = Choice(call("say", text=f"{giver.name} is not in the game."), Origin(name=self.commands.name))
        if choice.call.tool == "say":
            choice = homeward(self._tools, errand, choice, view)
        if choice.call.tool == "follow" and self.duty.is_for_owner(choice.call) and choice.call != errand.wish:
            errand.wish, errand.plain = "follow", True
        elif choice.call.tool == "say":
            self._orders.finish(errand)
            self._settle_on(errand)
            errand.close(report := with_wear(str(choice.call.args["text"]), errand.worn_out), view)
            await self.voice.conclude(report, choice.source, view, privately=errand.whispered)
        else:
            work = resident.act(choice.call, choice.source, choice.reason, view)
            step = await self.duty.run(work, lambda: wanted() and not self.duty.called_away)
            for each in self._kills.instead_of(step, errand, resident):
                errand.add(each, view)
            if len(errand.steps) >= _MODEL_STEPS and not errand.plain:
                errand.plain = True
                if isinstance(errand.wish, Unclear):
                    errand.wish = Unclear(f"I gave up on that after {_MODEL_STEPS} steps.")

    async def _view(self, resident: Resident, errand: Errand) -> View:
        view = await resident.view()
        errand.start = start = errand.start or view
        # What was done for an earlier order would read as progress on this one.
        recent = tuple(deed for deed in view.recent if not any(deed is old for old in start.recent))
        return view.model_copy(update={"owner": errand.owner, "orders": (errand.text,), "recent": recent})
