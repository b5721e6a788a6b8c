"""The model's side of a companion: what it is shown, and what becomes of its answers."""

import contextlib
from collections.abc import Callable, Iterator
from dataclasses import replace

from colony.errors import NoDecision
from colony.frontends.companion.commands import OrderMind
from colony.frontends.companion.duty import Duty
from colony.frontends.companion.errand import Errand
from colony.frontends.companion.speech import one_line
from colony.frontends.companion.standing.keeper import title
from colony.frontends.companion.talk import prose
from colony.frontends.companion.talk.claims import Hearing
from colony.frontends.companion.talk.exchange import Exchange
from colony.frontends.companion.talk.facts import Facts, report, unmended
from colony.frontends.companion.talk.persona import DEFAULT
from colony.frontends.companion.talk.recall import recalled
from colony.frontends.companion.talk.replies import ENDINGS, Reply, Restated
from colony.frontends.companion.talk.restating import may_restate
from colony.frontends.companion.wishes import Unclear, Wish
from colony.ledger import events
from colony.minds.mind import Decision, Mind
from colony.minds.view import View
from colony.resident.thinking import Choice
from primitives.base.outcome import Blocked, Call, call
from primitives.base.words import clipped, printable, quoted

_TRIES = 2


class _Listener:
    """The model as a resident sees it. A call that ends its turn is kept as `ending`, and passes for a `say`."""

    def __init__(self, model: Mind) -> None:
        self._model, self.name = model, model.name
        self.ending: Reply | Restated | None = None

    async def decide(self, view: View) -> Decision:
        decision = Decision.model_validate(await self._model.decide(view))
        if decision.tool not in ENDINGS:
            return decision
        args = dict(decision.args)
        if isinstance(text := args.get("text"), str):
            args["text"] = one_line(text.replace("§", " ")).lstrip("/ ")
        if isinstance(args.get("did"), str):
            args["did"] = [args["did"]]
        try:
            ending = ENDINGS.parse(Call(tool=decision.tool, args=args))
        except Blocked as wrong:
            raise NoDecision("invalid_call", wrong.message) from None
        assert isinstance(ending, Reply | Restated)
        self.ending = ending
        return decision.model_copy(update={"tool": "say", "args": {"text": ending.text}})


class Conversation:
    """`read` gives the wish in a plain order. `retake` is handed an order that has been restated as one."""

    def __init__(
        self, duty: Duty, commands: OrderMind, read: Callable[[Errand, str], Wish], retake: Callable[[Errand], None]
    ) -> None:
        self._duty, self._commands, self._read, self._retake = duty, commands, read, retake
        self.persona = DEFAULT
        self._exchange, self._facts = Exchange(), Facts()

    @property
    def awaits_answer(self) -> bool:
        return self._exchange.awaits_answer(self._duty.senses.tick)

    def hear(self, errand: Errand) -> None:
        """Is shown each order before it is queued."""
        duty, free = self._duty, isinstance(errand.wish, Unclear)
        if free and (answer := recalled(duty.book, errand.text, duty.resident.name, self._facts)):
            errand.wish, errand.verdict = Unclear(answer), "done"
            errand.plain = errand.is_answer = True
        self._exchange.add(errand, duty.senses.tick, is_free=is_free(errand))

    @contextlib.contextmanager
    def attending(self) -> Iterator[None]:
        """Keeps up with the ledger."""
        resident = self._duty.resident

        def read(event: events.Event) -> None:
            if isinstance(event, events.Acted) and event.actor == resident.name:
                self._facts.add(event)

        resident.state.ledger.readers.append(read)
        try:
            yield
        finally:
            resident.state.ledger.readers.remove(read)

    async def choose(self, model: Mind | None, errand: Errand, view: View) -> Choice | None:
        """The next step of the order in hand. None if there is none yet."""
        dictated = isinstance(errand.wish, Call) and errand.wish.tool == "say"
        if model is None or errand.plain or dictated:
            return Choice.of(await self._commands.decide(view), self._commands.name)
        listener = _Listener(model)
        choice = await self._duty.resident.decide(listener, self._shown(errand, view))
        if choice is None:
            return None
        if choice.source.kind == "fallback" and is_free(errand) and (errand.steps or errand.withheld):
            return replace(choice, call=call("say", text=self._own_report(errand)))
        if choice.source.kind != "direct" or listener.ending is None:
            return choice
        if isinstance(listener.ending, Reply) and errand.met(view) is False:
            # Its words could be a boast or an excuse. Plain commands finish the order, or say what really stops them.
            self._withhold(errand, listener.ending.text, "the order is not met")
            errand.plain = True
            return Choice.of(await self._commands.decide(view), self._commands.name, "order_not_met")
        if line := self._line_for(errand, listener.ending, view):
            return replace(choice, call=call("say", text=line))
        if errand.plain or len(errand.withheld) < _TRIES:
            return None
        ours = events.Origin(name=self._commands.name, kind="fallback", why="claim_withheld")
        return Choice(call("say", text=self._own_report(errand)), ours)

    async def answer_beside(self, model: Mind, errand: Errand) -> str | None:
        """The reply to free words that wait behind another order. They stay in the queue if they call for work."""
        duty = self._duty
        while (work := duty.orders.first) and not errand.plain:
            busy = f"You are busy with {quoted(work.text)}. Use `say` only for talk. Any other call waits its turn."
            view = (await duty.resident.glance()).model_copy(update={"alerts": (busy,), "recent": ()})
            listener = _Listener(model)
            try:
                await listener.decide(self._shown(errand, view))
            except NoDecision as failure:
                self._undecided(failure.why, clipped(printable(failure.detail), 300))
                return None
            if listener.ending is None or errand not in list(duty.orders)[1:]:
                return None
            line = self._line_for(errand, listener.ending, view)
            if line is None and len(errand.withheld) >= _TRIES:
                line = self._own_report(errand)
            if line:
                duty.orders.finish(errand)
                errand.close(line, view)
                return line
        return None

    def _shown(self, errand: Errand, view: View) -> View:
        retry = [f"Your last answer was withheld: {why}. Put that right." for why in errand.withheld[-1:]]
        shown = {
            "owner": errand.owner,
            "orders": (*errand.begun_as, errand.text),
            "alerts": (*retry, *view.alerts),
            "talk": self._exchange.lines(errand),
            "standing": self._standing(),
            "heard": (),  # The exchange has it.
            "persona": self.persona,
        }
        return view.model_copy(update=shown)

    def _standing(self) -> tuple[str, ...]:
        duty = self._duty
        rules = (rule.text for rule in duty.resident.state.sites.rules.rules)
        held = (title(order) + " (paused)" * order.paused for order in duty.resident.memory.standing_orders)
        return (*rules, *held, *["follow me"] * duty.following, *["stay"] * duty.staying)

    def _line_for(self, errand: Errand, ending: Reply | Restated, view: View) -> str | None:
        """None if it was withheld, or the order goes on as a plain one."""
        if isinstance(ending, Restated):
            self._restate(errand, ending.text)
            return None
        hearing = Hearing(self._duty.book, ending, errand.text, errand.steps, self._facts, view)
        if objection := hearing.objection():
            self._withhold(errand, ending.text, objection)
            return None
        if ending.state == "ask":
            self._exchange.ask(errand, self._duty.senses.tick)
        if failed := unmended(errand.steps):
            errand.verdict = "failed" if failed.contradictions else failed.outcome.status
        elif ending.state == "failed":
            errand.verdict = "failed"
        elif ending.state == "ask":
            errand.verdict = "interrupted"
        elif prose.is_open_question(errand.text):
            errand.verdict = "done"
        return hearing.line()

    def _restate(self, errand: Errand, text: str) -> None:
        if not is_free(errand):  # What was plain already means what the owner said.
            errand.plain = True
            return
        wish = self._read(errand, text)
        if isinstance(wish, Unclear):
            self._withhold(errand, text, "that is not one plain order")
        elif not may_restate(wish):
            self._withhold(errand, text, "only your owner can say that, in those words")
        else:
            errand.text, errand.wish, errand.steps, errand.start = text, wish, [], None
            errand.plain = True
            self._retake(errand)

    def _withhold(self, errand: Errand, text: str, why: str) -> None:
        errand.withheld.append(why)
        self._undecided("claim_withheld", f"{why}: {quoted(text, 230)}")

    def _undecided(self, why: str, detail: str) -> None:
        resident = self._duty.resident
        event = events.Undecided(tick=self._duty.senses.tick, actor=resident.name, why=why, detail=detail)
        event.dimension = resident.body.dimension
        resident.state.ledger.record(event)

    def _own_report(self, errand: Errand) -> str:
        """Nothing says that the steps were all that free words asked for."""
        failed = unmended(errand.steps)
        errand.verdict = "failed" if failed else "partial" if errand.steps else "refused"
        return one_line(report(errand.steps))


def is_free(errand: Errand) -> bool:
    """Only a model can tell what it asks for."""
    return not errand.plain and (isinstance(errand.wish, Unclear) or errand.wish in ("yes", "no"))
