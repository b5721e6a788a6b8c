"""One resident: view, decide, act, outcome. It waits for nobody else."""

import asyncio
import contextlib
import functools
from collections.abc import Callable, Iterator

from colony.errors import NoDecision
from colony.ledger import events as entries
from colony.minds.mind import Decision, Mind
from colony.minds.view import Deed, Said, View
from colony.resident.audit import Audit
from colony.resident.colony_state import ColonyState
from colony.resident.diary import DiaryWriter
from colony.resident.goal import Goals, Pursuit
from colony.resident.hearing import mentions
from colony.resident.memory import Memory
from colony.resident.observe import as_others_see, observe
from colony.resident.own_blocks import OwnBlocks
from colony.resident.recording.board import BoardRecorder
from colony.resident.recording.facts import fact_of_news, facts_of_action
from colony.resident.recording.failures import FailureRecorder
from colony.resident.recording.items import ItemRecorder
from colony.resident.thinking import Choice, TakenOver, Unusable, fall_back, think
from node_bridge.bot import events as news
from node_bridge.bot.body import Body
from node_bridge.bot.senses import DAY
from node_bridge.errors import Disconnected
from primitives.base.daylight import DUSK
from primitives.base.outcome import Blocked, Call, Effect, LogLine, Outcome
from primitives.base.words import clipped, printable
from primitives.contract.arguments import KnownNames, Quantity
from primitives.contract.context import Context, known_names
from primitives.knowledge.pledged_goods import for_a_meal
from primitives.runner.interrupts import Interrupt
from primitives.runner.reflexes import Reflexes
from primitives.runner.runner import Handover, Runner
from primitives.runner.validate import validate
from primitives.shared.trail import Trail
from primitives.steps.learning import Learning
from primitives.steps.name_types import MeansItem

# A refusal takes no game time, so without this a stubborn mind would hold the stepped clock for ever.
_PAUSE_TICKS = 10


class Resident:
    """Use within `present()`."""

    def __init__(self, body: Body, state: ColonyState, memory: Memory | None = None, persona: str = "") -> None:
        self.name, self.body, self.state, self._persona = body.name, body, state, persona
        self.memory = memory or Memory()
        self.memory.enter(body.seed_hash)
        self.memory.recall_chests(state.sites)
        self._runner = Runner(
            body,
            state.book,
            state.tools,
            state.claims,
            state.sites,
            state.board,
            self.memory.places_in(body.dimension),
            careful=state.careful,
            pvp=state.pvp,
            aid=state.aid,
            rubble=self.memory.rubble,
            is_addressed=self._is_addressed,
            announcement=self._announcement,
            knowledge=self.memory.knowledge,
            families=state.families,
        )
        if state.families:
            state.families.knowledge[self.name] = self.memory.knowledge
        self._learning = Learning(
            self.memory.knowledge, body, state.book, state.sites, self.memory.places_in(body.dimension)
        )
        self._own_blocks = functools.cache(functools.partial(OwnBlocks, self.memory, state.sites))
        self.on_step: Callable[[LogLine], None] = lambda _: None
        """Is told each line of an action's log as it is written."""
        self._runner.on_note = lambda line: self.on_step(line)
        self._board_recorder = BoardRecorder(self.name, state)
        self._runner.on_board = lambda changes: self._board_recorder.announce(changes, body.senses.tick)
        self._reflexes = Reflexes(state.book)
        self.diary_writer = DiaryWriter(self.name, self.memory, self._record, self._hold_for)
        self._thought: asyncio.Task[Decision] | None = None
        self._last_view: View | None = None
        self._shown: list[Said] = []
        self._known_news = state.news.get(self.name, ())
        self.item_recorder = ItemRecorder(body, state, lambda: self._runner.latest)
        self._goals = Goals(self.react, lambda: self.view(keep_alerts=True), self._runner.stop)
        self._going_on = True

    @contextlib.contextmanager
    def present(self) -> Iterator[None]:
        senses = self.body.senses
        self._record(entries.Joined(tick=senses.tick, actor=self.name, time=senses.time, position=senses.position))
        self._record(entries.Vitals(tick=senses.tick, actor=self.name, health=senses.health, food=senses.food))
        if self.memory.rested_at is None or self.memory.rested_at > senses.time:
            self.memory.rested_at = senses.time
        watching, attending = self._runner.watching(self._alerted), self._board_recorder.attending(senses)
        with self.item_recorder.keeping(), watching, self.body.listening(self._hear), attending:
            yield

    def _record(self, event: entries.Event) -> int:
        event.dimension = self.body.dimension
        return self.state.ledger.record(event)

    async def _hold_for(self, writing: asyncio.Future[None]) -> None:
        if self.state.thinking.repeatable:
            await self.body.hold_for(writing)

    @property
    def trail(self) -> Trail:
        return self._runner.trails[self.body.dimension]

    @property
    def latest(self) -> Context | None:
        """The call that is running, or else the last one."""
        return self._runner.latest

    @property
    def progress(self) -> str:
        """Where the running goal has got to, if it says."""
        return self._goals.progress

    @property
    def running(self) -> Context | None:
        return self._runner.running

    @property
    def effects_so_far(self) -> list[Effect]:
        """Of the calls under way, without the changes to the inventory that the innermost has made."""
        ended = (acted for pursuit in self._goals.under_way for acted in pursuit.calls)
        effects = [effect for acted in ended for effect in acted.outcome.effects]
        return [*effects, *(self.running.effects if self.running else ())]

    def work_through_chat(self) -> None:
        """From now on, being spoken to cuts nothing short. For a front end that answers by itself."""
        self._runner.unheeded.add("spoken_to")

    @property
    def known(self) -> KnownNames:
        places, state = self.memory.places_in(self.body.dimension), self.state
        return known_names(self.name, state.book, self.body.senses, places, state.sites, self.memory.knowledge)

    def halt(self) -> None:
        """Ends the running call or decision, with any goal that it serves, and nothing more."""
        self._goals.stop()
        if self._thought:
            self._thought.cancel()

    def stop(self) -> None:
        self._going_on = False
        self.halt()

    async def live(self, mind: Mind) -> None:
        """Until stopped, dead or off the server."""
        if getattr(mind, "unheard", False):
            self.state.unheard.add(self.name)
        try:
            await self._live(mind)
        except TakenOver as taken:
            await taken.released.wait()

    async def _live(self, mind: Mind) -> None:
        written_up = self.memory.diary[-1].day if self.memory.diary else None
        with self.body.attended(), contextlib.suppress(Disconnected):
            while self._going_on:
                if await self.react():
                    continue
                view = await self.view()
                if view.time % DAY >= DUSK and written_up != (written_up := view.time // DAY + 1):
                    self.diary_writer.start(mind, self.body.senses, view)
                choice = await self.decide(mind, view) if self._going_on else None
                if choice and self._going_on:
                    await self.act(choice.call, choice.source, choice.reason, view, note=choice.note)
                    if self.body.senses.tick - view.tick < 2:
                        await self.body.wait(_PAUSE_TICKS)
        self.state.doing.pop(self.name, None)

    async def react(self) -> bool:
        """Acts on a reflex, if one is due, and says whether one was."""
        if not self.state.reflexes:
            return False
        urge = self._reflexes.due(for_a_meal(self.state.board, self.state.book, self.name, await self.body.look()))
        if urge is None:
            return False
        acted = await self.act(urge[0], "reflex", urge[1])
        self._reflexes.came_of(urge[0], acted.outcome, acted.tick)
        return True

    async def view(self, *, keep_alerts: bool = False) -> View:
        """An interrupt is in one view only, unless it is kept for the next."""
        alerts = [alert.message for alert in self._runner.alerts(keep=keep_alerts)]
        heard = self.memory.hearing.recall(self.body.senses.time)
        await self._learning.look()
        self._last_view = await observe(self.body, self.state, self.memory, self._persona, alerts, heard)
        if not keep_alerts:
            self._shown, self._known_news = heard, self._last_view.news
        return self._last_view

    async def glance(self) -> View:
        """A view without alerts or chat, which may be taken while a call or a decision is under way."""
        return await observe(self.body.aside(), self.state, self.memory, self._persona, (), ())

    async def decide(self, mind: Mind, view: View) -> Choice | None:
        """None if an interrupt overtook the decision, or it was halted."""
        thinking, was_going_on = self.state.thinking, self._going_on
        thought = self._thought = asyncio.create_task(think(mind, view, self.body, thinking))
        try:
            with self.body.attended():
                await asyncio.wait([thought])
            if thought.cancelled() or (was_going_on and not self._going_on):
                self._record(entries.Undecided(tick=self.body.senses.tick, actor=self.name, why="overtaken"))
                return None
            return self._checked(mind, thought.result())
        except NoDecision as failure:
            detail = clipped(printable(failure.detail), 300)
            missed = entries.Undecided(tick=self.body.senses.tick, actor=self.name, why=failure.why, detail=detail)
            if isinstance(failure, Unusable):
                missed.call, missed.note = failure.choice.call, failure.choice.note
            self._record(missed)
            return await fall_back(view, thinking, NoDecision(failure.why, detail))
        finally:
            thought.cancel()
            self._thought = None

    def _checked(self, mind: Mind, decision: Decision) -> Choice:
        choice, thinking = Choice.of(decision, mind.name), self.state.thinking
        if choice.note is not None:
            self.memory.note = choice.note
        # There is nobody to take over from the fallback itself: its mistakes are refused like any call.
        if thinking.fallback is None or mind.name != thinking.fallback.name:
            try:
                validate(choice.call, self.state.tools, self.known, self.state.role(self.name).tools or thinking.tools)
            except Blocked as wrong:
                refusal = Deed(
                    call=choice.call,
                    status="refused",
                    code=wrong.code,
                    message=wrong.message,
                    next_step=wrong.next_step,
                )
                self.memory.add(refusal)
                target = wrong.code in ("unknown_name", "not_found")
                raise Unusable(
                    "invalid_target" if target else "invalid_call", f"{choice.call}: {wrong.message}", choice
                ) from None
        return choice

    async def act(
        self,
        call: Call,
        source: entries.Origin | str,
        reason: str = "",
        view: View | None = None,
        goal: int | None = None,
        note: str | None = None,
    ) -> entries.Acted:
        """Carries a call out, audits its outcome, and records both. `goal` is the decision that it is a step of.

        The ledger has a goal's effects with its calls alone. What is returned here has them all.
        """
        if not self._goals.under_way:
            self.state.thinking.before_call(self.name)
        call = Call(tool=self.state.tools.canonical(call.tool), args=call.args)
        tick, text, began_in = self.body.senses.tick, view.text() if view else None, self.body.dimension
        origin = entries.Origin(name=source) if isinstance(source, str) else source
        decision = self._record(
            entries.Decided(
                tick=tick, actor=self.name, cause=goal, origin=origin, call=call, reason=reason, view=text, note=note
            )
        )
        if goal is None and origin.kind == "direct" and origin.name != "reflex":
            self.memory.hearing.mark_read(self._shown, self.body.senses.time)
        self._board_recorder.begin(decision, self.body.senses)
        self.state.doing[self.name] = as_others_see(call, self.state.tools, self.memory.places)

        async def step(inner: Call, why: str) -> entries.Acted:
            return await self.act(inner, origin, why, goal=decision)

        with self._goals.starting(call, step) as pursuit:
            acted = await self._carry_out(call, decision, pursuit)
        outcome = acted.outcome = self._board_recorder.book(acted, self.body.senses)
        self._record(acted)
        facts = list(facts_of_action(acted))
        for fact in facts:
            self._record(fact)
        self._board_recorder.file(acted, facts)
        if goal is None:  # A mind that is told what came of a goal needs no list of its calls.
            told = outcome.model_dump(include={"status", "code", "message", "next_step"})
            self.memory.add(Deed(call=call, informs=self.state.tools.called(call.tool).informs, **told))
        self._remember(call, outcome, began_in)
        return pursuit.with_its_effects(acted)

    async def _carry_out(self, call: Call, decision: int, pursuit: Pursuit) -> entries.Acted:
        audit = Audit(self.state.world, self.name, self.state.tools.get(call.tool))

        async def witness() -> None:
            await self._own_blocks(self.body.dimension).recognise(self.body)
            await self._learning.look()
            await audit.begin()

        failure_recorder = FailureRecorder(self.body, self.state, self.memory.places_in(self.body.dimension))
        watching = audit.watching(self.state.ledger, self.state.board)
        with self.body.attended(), watching, contextlib.ExitStack() as recording:
            recording.enter_context(failure_recorder.watching())
            recording.enter_context(self.item_recorder.carrying_out(decision))
            outcome = await self._runner.run(call, witness, pursuit)
            act = self._runner.latest
            if isinstance(outcome, Handover):
                recording.close()  # Each of its calls has records of its own.
                outcome = await pursuit.follow(outcome)
            findings = await audit.findings(act, outcome, pursuit.calls)
        acted = entries.Acted(
            tick=self.body.senses.tick,
            actor=self.name,
            cause=decision,
            call=call,
            outcome=outcome,
            own_tool=not self.state.tools.called(call.tool).is_built_in(),
            **findings._asdict(),
        )
        if act and act.is_goal:
            return pursuit.with_its_calls(acted)
        if act and (acted.untruths or (outcome.status != "done" and outcome.code != "stopped")):
            with self.body.attended():
                acted.surroundings = await failure_recorder.surroundings(act, outcome)
        return acted

    def _remember(self, call: Call, outcome: Outcome, began_in: str) -> None:
        memory, tool = self.memory, self.state.tools.called(call.tool)
        item = tool.given(call.args, MeansItem)
        if isinstance(item, str) and (outcome.code or outcome.status) in tool.sets_goal:
            memory.goal = (item, int(float(tool.given(call.args, Quantity) or 1)))
        elif memory.goal and outcome.status == "done" and self._reached_goal(item, outcome):
            memory.goal = None
        if self.state.careful:
            for dimension in dict.fromkeys((began_in, self.body.dimension)):
                self._own_blocks(dimension).note(outcome.effects)
                memory.keep_chests(self.state.sites, dimension)
        self._learning.read(outcome.effects)
        self.diary_writer.day_book.add(call, outcome, tool.diary_verb)
        memory.save()

    def _reached_goal(self, item: object, outcome: Outcome) -> bool:
        shown = self._last_view and self._last_view.goal
        got = any(shown and effect.kind == "gained" and effect.what == shown.item for effect in outcome.effects)
        return got or (self.memory.goal is not None and item == self.memory.goal[0])

    async def write_diary(self, mind: Mind | None) -> None:
        """An entry for the time since the last. Without a mind that can write one now, it is the bare facts."""
        self.diary_writer.start(mind, self.body.senses, self._last_view)
        await self.diary_writer.finished()

    def _alerted(self, alert: Interrupt, tick: int) -> None:
        self._record(entries.Alerted(tick=tick, actor=self.name, code=alert.code, message=alert.message))
        if alert.code in ("died", "disconnected"):
            self._goals.end(alert.code, alert.message)
        if self._thought and not self._is_left_to_the_mind(alert, tick):
            self._thought.cancel()

    def _is_left_to_the_mind(self, alert: Interrupt, tick: int) -> bool:
        """Some harms come every few seconds, and a mind that has been told must be allowed to finish its answer."""
        if (view := self._last_view) is None:
            return False
        match alert.code:
            case "starving":
                return view.food == 0
            case "threatened":
                return bool(view.threats) and not self.state.reflexes
            case "drowning" | "burning" | "suffocating" if alert.message in view.alerts:
                return not self.state.reflexes or self._reflexes.rests(Call(tool="flee"), tick)
        return False

    def _is_audible(self, chat: news.Chat) -> bool:
        return chat.speaker != self.name and chat.speaker not in self.state.unheard

    def _is_addressed(self, chat: news.Chat) -> bool:
        from_leader = chat.speaker == self.state.board.office.leader
        return self._is_audible(chat) and (chat.whisper or from_leader or mentions(chat.text, self.name))

    def _announcement(self) -> str | None:
        known, self._known_news = self._known_news, self.state.news.get(self.name, ())
        return None if known == self._known_news else self._known_news[-1]

    def _hear(self, event: news.Event) -> None:
        self._reflexes.hear(event)
        if fact := fact_of_news(self.name, event):
            if isinstance(fact, entries.Death) and self.state.families:
                self.state.families.explain(fact)
                event = event.model_copy(update={"message": fact.message}) if fact.cause else event
            self._record(fact)
        self._board_recorder.hear(event, fact)
        match event:
            case news.Chat() if self._is_audible(event):
                to_me, answered = self._is_addressed(event), "spoken_to" in self._runner.unheeded
                self.memory.hearing.add(event, self.body.senses.time, to_me=to_me, answered=answered)
                self._learning.hear(event.text, event.speaker)
            case news.Bed(asleep=True):
                self.memory.rested_at = self.body.senses.time
            case news.Died():
                self.state.deaths[self.name] = event.message
        self._going_on &= not isinstance(event, news.Died | news.Gone)
