"""Whom a companion obeys, and in what order it does things. It outlasts a death or a lost connection."""

import asyncio
import math
from collections import deque
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from typing import TypeVar

from colony.frontends.companion.commands import OrderMind
from colony.frontends.companion.ear import Ear
from colony.frontends.companion.errand import Errand
from colony.frontends.companion.owner import Owner
from colony.frontends.companion.speech import in_first_person, one_line
from colony.frontends.companion.wishes import QUESTIONS, Forbidden, Goods, HowMany, Several, Unclear, Wish
from colony.ledger.events import Origin
from colony.minds.mind import Mind
from colony.minds.view import View
from colony.resident.resident import Resident
from colony.resident.thinking import Choice
from node_bridge.bot.events import Chat, Event
from node_bridge.bot.senses import Creature, Senses
from primitives.base.dimensions import unless_overworld
from primitives.base.outcome import Call, call
from primitives.base.words import at, clipped, printable
from primitives.contract.arguments import KnownNames, Meaning
from primitives.contract.tool import Tool
from primitives.knowledge.danger import can_win, menacing
from primitives.knowledge.meals import HUNGRY, best_food, next_meal
from primitives.steps.name_types import MeansDestination
from primitives.toolset import Toolset
from recipes import Book

T = TypeVar("T")

BRIEF = (
    "You are a companion in Minecraft. Carry out your owner's order, one tool call at a time, and do nothing else. "
    '`obtain` gets or makes anything. "Get me" and "make me" end with `give` to your owner. '
    "When a call fails, take its next step. "
    "`say` ends the order: use it once, at the end, to answer or to report in one short sentence what was done and "
    "what was not. Never claim what no outcome confirms. To keep following your owner, call `follow`."
)
_IDLE_TICKS = 2
_WATCH_SECONDS = 0.05
_RETRY_TICKS = 600
_PECKISH = 14
_MOST_WAITING = 20
_LONGEST_ORDER = 256
_MODEL_STEPS = 30


class Service:
    """Without a `model`, plain commands decide. With one, they are its fallback."""

    def __init__(
        self, book: Book, owner: str, name: str, tell: Callable[[str], None], tools: Toolset | None = None
    ) -> None:
        self._tools = Toolset.built_in() if tools is None else tools
        self.owner, self._book, self._tell = Owner(owner, tell), book, tell
        self._ear = Ear(self._tools, book, name, self.owner)
        self.commands = OrderMind(book, lambda: self._current)
        self.model: Mind | None = None
        self._waiting: deque[Errand] = deque()
        self._early: deque[Callable[[], object]] = deque()
        self._current = Errand("", Unclear(), owner)
        self._following = self._staying = self._last_orders = False
        self.leaving = asyncio.Event()
        self._retry_at = {"meal": 0, "follow": 0, "guard": 0}
        self._complaint = ""
        self._progress: Callable[[], str] = lambda: ""
        self._known: Callable[[], KnownNames | None] = lambda: None

    @property
    def over(self) -> bool:
        return self.leaving.is_set() or (self._last_orders and not self._waiting)

    def leave(self) -> None:
        self.leaving.set()

    def leave_when_done(self) -> None:
        self._last_orders = True

    def order(self, text: str, *, addressed: bool = True, whispered: bool = False, live: bool = False) -> list[Errand]:
        """A line that is not `addressed` may be meant for somebody else, and counts only if it is a plain command.

        One that is `live` has somebody waiting on it, who is told when a long order begins.
        """
        line, known = clipped(printable(text), _LONGEST_ORDER), self._known()
        if known is None:  # Names cannot be read before it has joined.
            self._early.append(partial(self.order, line, addressed=addressed, whispered=whispered, live=live))
            return []
        taken: list[Errand] = []
        for part, wish in self._ear.hear(line, known, addressed=addressed, guesses=self.model is None):
            plain = isinstance(wish, str | HowMany | Forbidden) and not (self.model and wish in ("yes", "no"))
            errand = Errand(part, wish, self.owner.name, whispered, plain=plain, announce=live and self._is_long(wish))
            if wish == "stop" and not taken:
                self._waiting = deque([errand])
            elif len(self._waiting) >= _MOST_WAITING and not isinstance(wish, Forbidden):
                self._tell(f"{_MOST_WAITING} orders are waiting already, so this one is left out: {part}")
                errand.status = "refused"
            else:
                self._queue(errand, first=all(self._is_answer(each) for each in taken))
            taken.append(errand)
        return taken

    def _queue(self, errand: Errand, *, first: bool) -> None:
        """Work may last for game days, so it is halted for an answer and then taken up again."""
        wish = errand.wish
        if isinstance(wish, Forbidden) and (dropped := [each for each in self._waiting if wish.covers(each.wish)]):
            self._waiting = deque(each for each in self._waiting if each not in dropped)
            errand.aside = f'I have dropped "{", ".join(each.text for each in dropped)}".'
        place, work = next(((n, e) for n, e in enumerate(self._waiting) if not self._is_answer(e)), (0, None))
        if first and self._is_answer(errand) and work and work.start:
            if wish in ("status", "doing"):
                progress = self._progress()
                errand.aside = f'I am working on "{clipped(work.text, 60)}".{f" So far: {progress}." * bool(progress)}'
            self._waiting.insert(place, errand)
        else:
            self._waiting.append(errand)

    def _is_answer(self, errand: Errand) -> bool:
        wish = errand.wish
        return (
            wish in QUESTIONS or isinstance(wish, HowMany | Forbidden) or (isinstance(wish, Unclear) and not self.model)
        )

    def _is_long(self, wish: Wish) -> bool:
        if isinstance(wish, Call):
            tool = self._tools.called(wish.tool)
            return tool.deadline > Tool.deadline and not tool.walks
        return (isinstance(wish, Goods) and wish.verb != "give") or (
            isinstance(wish, Several) and wish.over != "carried"
        )

    def drop_orders(self) -> None:
        self._waiting.clear()

    async def serve(self, resident: Resident) -> None:
        """Until it is over or the resident is dead. Raises Disconnected, and can then be taken up with a new body."""
        body = resident.body
        self._ear.name, self._progress, self._known = body.name, lambda: resident.progress, lambda: resident.known
        while self._early:
            self._early.popleft()()
        # Filtered at the ear, a stranger's words reach no view, no outcome and no model, and interrupt nothing.
        body.heeds = self.owner.spoke

        def hear(event: Event) -> None:
            if isinstance(event, Chat) and event.speaker != body.name:
                self._tell(f"<{self.owner.name}> {printable(event.text)}")
                named = body.name.casefold() in event.text.casefold()
                alone = len(body.senses.players) <= 2
                self.order(event.text, addressed=event.whisper or named or alone, whispered=event.whisper, live=True)

        with body.listening(hear):
            while not self.over and (await body.look()).health > 0:
                self.owner.look_among(await body.uuids())
                stopping = self._waiting and self._waiting[0].wish == "stop"
                if not stopping and (await self._defend(resident) or await self._eat(resident)):
                    continue
                if self._waiting:
                    await self._step(resident, self._waiting[0])
                elif not await self._follow(resident):
                    await body.wait(_IDLE_TICKS)

    def _is_for_owner(self, wanted: Call) -> bool:
        meanings = self._tools.called(wanted.tool).meanings(Meaning)
        people = (wanted.args.get(name) for name, meaning in meanings.items() if meaning.may_be_person)
        return self.owner.name.casefold() in (str(person).casefold() for person in people)

    async def say(
        self,
        resident: Resident,
        text: str,
        source: Origin | str = "scripted",
        view: View | None = None,
        *,
        privately: bool | None = None,
    ) -> None:
        """Never halted, since the pause after a line is what keeps chat under the server's limit.

        Left to itself it whispers if the last order was whispered, since what it volunteers may tell where they are.
        """
        self._tell(f"<{resident.name}> {(text := one_line(text))}")
        privately = self._current.whispered if privately is None else privately
        self.owner.look_among(await resident.body.uuids())
        if privately and not self.owner.present:
            return  # The server would hand it to anybody whose name differs only in case.
        to = {"to": self.owner.name} if privately else {}
        await resident.act(call("say", text=text, **to), source, f"telling {self.owner.name}", view)

    async def _step(self, resident: Resident, errand: Errand) -> None:
        def wanted() -> bool:
            return bool(self._waiting) and self._waiting[0] is errand

        self._current, errand.owner = errand, self.owner.name
        view = await self._view(resident, errand)
        if not wanted():
            return
        if errand.announce:
            errand.announce = False
            await self.say(resident, f"On it: {errand.text}")
            return
        if errand.wish == "doing" and not errand.aside:
            errand.aside = "I am following you." if self._following else "I am waiting for an order."
        choice = await self._while(wanted, resident, self._choose(resident, errand, view))
        if choice is None or not wanted():
            return
        self.owner.look_among(await resident.body.uuids())
        if choice.call.tool != "say" and self._is_for_owner(choice.call) and not self.owner.present:
            # Tools take names loosely, and would settle for somebody with a similar one.
            choice = Choice(call("say", text=f"{self.owner.name} is not in the game."), Origin(name=self.commands.name))
        if choice.call.tool == "follow" and self._is_for_owner(choice.call) and choice.call != errand.wish:
            errand.wish, errand.plain = "follow", True
        elif choice.call.tool == "say":
            self._waiting.popleft()
            self._settle_on(errand)
            errand.close(one_line(str(choice.call.args["text"])), view)
            await self.say(resident, str(choice.call.args["text"]), choice.source, view, privately=errand.whispered)
        else:
            work = resident.act(choice.call, choice.source, choice.reason, view)
            errand.steps.append(await self._while(wanted, resident, work))
            if len(errand.steps) >= _MODEL_STEPS and not errand.plain:
                errand.plain = True
                if isinstance(errand.wish, Unclear):
                    errand.wish = Unclear(f"I gave up on that after {_MODEL_STEPS} steps.")

    async def _view(self, resident: Resident, errand: Errand) -> View:
        view = await resident.view()
        errand.start = start = errand.start or view
        # What was done for an earlier order would read as progress on this one.
        recent = tuple(deed for deed in view.recent if not any(deed is old for old in start.recent))
        return view.model_copy(update={"owner": self.owner.name, "orders": (errand.text,), "recent": recent})

    async def _choose(self, resident: Resident, errand: Errand, view: View) -> Choice | None:
        if self.model is None or errand.plain:
            return Choice.of(await self.commands.decide(view), self.commands.name)
        choice = await resident.decide(self.model, view)
        if choice is None or choice.call.tool != "say" or choice.source != Origin(name=self.model.name):
            return choice
        met = errand.met(view)
        if met is False:
            # Its words could be a boast or an excuse. Plain commands finish the order, or say what really stops them.
            errand.plain = True
            return Choice.of(await self.commands.decide(view), self.commands.name, "order_not_met")
        if met is None and errand.steps and (last := errand.steps[-1].outcome).status != "done":
            words = f"{clipped(str(choice.call.args['text']), 100)} (But: {in_first_person(last.message)})"
            return replace(choice, call=call("say", text=words))
        return choice

    def _settle_on(self, errand: Errand) -> None:
        """What to do when no order is waiting."""
        wish = errand.wish
        if wish in ("follow", "guard", "stay", "stop"):
            self._staying = wish in ("stay", "stop")
            self._following = not self._staying
            self._retry_at["follow"], self._complaint = 0, ""
        elif errand.steps:
            self._staying = False
            sent_away = (
                isinstance(wish, Call)
                and bool(self._tools.called(wish.tool).meanings(MeansDestination))
                and not self._is_for_owner(wish)
            )
            self._following &= not sent_away

    async def _follow(self, resident: Resident) -> bool:
        senses = resident.body.senses
        if not self._following or senses.tick < self._retry_at["follow"]:
            return False
        gone_ahead = self.owner.present and self.owner.name in senses.departures
        if self._seen_owner(senses) is None and not gone_ahead:
            await self._complain(
                resident, f"I cannot see you. I am at {at(senses.cell)}{unless_overworld(senses.dimension)}."
            )
            return False
        work = resident.act(call("follow", target=self.owner.name, seconds=2), "scripted", f"{self.owner.name}'s order")
        outcome = (await self._while(lambda: not self._waiting and not self.over, resident, work)).outcome
        if outcome.status == "done":
            self._complaint = ""
        elif outcome.status != "interrupted" and (gone_ahead or outcome.code != "vanished"):
            self._retry_at["follow"] = resident.body.senses.tick + 40
            if gone_ahead and outcome.code != "repeated_failure":
                await self._complain(resident, f"I cannot follow you. {in_first_person(outcome.message)}")
            elif outcome.code == "unreachable":
                await self._complain(resident, "I cannot find a way to you.")
        return True

    async def _complain(self, resident: Resident, text: str) -> None:
        if text != self._complaint:
            self._complaint = text
            await self.say(resident, text)

    async def _defend(self, resident: Resident) -> bool:
        """Itself by reflex; its owner, unless told to stay, against any monster that it can see closing in."""

        def wanted() -> bool:
            return not self._waiting or self._waiting[0].wish != "stop"

        if await self._while(wanted, resident, resident.react()):
            return True
        senses = resident.body.senses
        foe = None if self._staying or senses.tick < self._retry_at["guard"] else self._at_owner(senses)
        if foe is None:
            return False
        work = resident.act(call("attack", target=foe.kind), "reflex", f"guarding {self.owner.name}")
        if (await self._while(wanted, resident, work)).outcome.status in ("refused", "failed"):
            self._retry_at["guard"] = resident.body.senses.tick + _RETRY_TICKS // 6
        return True

    def _seen_owner(self, senses: Senses) -> Creature | None:
        return next((c for c in senses.creatures if self.owner.present and c.name == self.owner.name), None)

    def _at_owner(self, senses: Senses) -> Creature | None:
        owner = self._seen_owner(senses)
        foes = (
            c
            for c in senses.creatures
            if owner and c.visible and menacing(c, math.dist(c.position, owner.position), senses.time)
        )
        return next((foe for foe in foes if can_win(self._book, senses, foe)), None)

    async def _eat(self, resident: Resident) -> bool:
        """Eats what it carries. When very hungry it hunts what is in sight, unless told to stay; it never roams."""
        senses = resident.body.senses
        if self._waiting and self._is_answer(self._waiting[0]):
            return False
        if senses.food > (HUNGRY if self._waiting else _PECKISH) or senses.tick < self._retry_at["meal"]:
            return False
        meal = next_meal(self._book, senses)[1]
        if not best_food(self._book, senses.inventory):
            if senses.food > HUNGRY:
                return False
            if self._staying or meal.tool == "explore":
                self._retry_at["meal"] = senses.tick + _RETRY_TICKS // 3
                await self._complain(resident, "I am very hungry and have no food.")
                return True

        def wanted() -> bool:
            return not self._waiting or not (self._waiting[0].wish == "stop" or self._is_answer(self._waiting[0]))

        acted = await self._while(wanted, resident, resident.act(meal, "scripted", "hungry"))
        if acted.outcome.status in ("refused", "failed"):
            self._retry_at["meal"] = senses.tick + _RETRY_TICKS
        return True

    async def _while(self, wanted: Callable[[], bool], resident: Resident, work: Awaitable[T]) -> T:
        """Halts the work once it is no longer wanted, and waits for it to settle."""
        task = asyncio.ensure_future(work)
        try:
            while not (await asyncio.wait([task], timeout=_WATCH_SECONDS))[0]:
                if self.leaving.is_set() or not wanted():
                    resident.halt()
            return task.result()
        finally:
            task.cancel()
