"""Gives each resident the answers that the ledger has for it, in place of any mind."""

from collections import defaultdict, deque
from collections.abc import Iterable

from colony.errors import NoDecision
from colony.ledger import events
from colony.minds.mind import Decision
from colony.minds.view import View
from colony.run.replay.stretches import Answer


class Recording:
    """An answer is used up when the replay records it, and not when it is asked for: it may yet be overtaken."""

    def __init__(self, answers: Iterable[Answer], minds: Iterable[str]) -> None:
        self._minds = set(minds)
        self._calls: dict[str | None, deque[events.Decided | events.Undecided]] = defaultdict(deque)
        self._diaries: dict[str | None, deque[events.Diary]] = defaultdict(deque)
        self.astray = False
        """Once the game has left the record, residents make their recorded calls in order, and then wait."""
        for answer in answers:
            if isinstance(answer, events.Diary):
                self._diaries[answer.actor].append(answer)
            elif self._is_a_minds(answer):
                self._calls[answer.actor].append(answer)

    def _is_a_minds(self, event: events.Event) -> bool:
        if isinstance(event, events.Decided):
            return event.cause is None and (event.origin.kind != "direct" or event.origin.name in self._minds)
        return isinstance(event, events.Undecided)

    def add(self, event: events.Event) -> None:
        if isinstance(event, events.Diary) and self._diaries[event.actor]:
            self._diaries[event.actor].popleft()
        elif self._is_a_minds(event) and (calls := self._calls[event.actor]) and calls[0].kind == event.kind:
            calls.popleft()

    def decision(self, name: str) -> Decision:
        calls = self._calls[name]
        while self.astray and calls and isinstance(calls[0], events.Undecided):
            calls.popleft()
        if not calls:
            return Decision(tool="wait", args={"seconds": 5}, reason="the record has no more")
        answer = calls[0]
        if answer.call is None:
            assert isinstance(answer, events.Undecided)
            raise NoDecision(answer.why, answer.detail)
        reason = answer.reason if isinstance(answer, events.Decided) else ""
        return Decision(tool=answer.call.tool, args=answer.call.args, reason=reason, note=answer.note)

    def stand_in(self, name: str) -> Decision:
        """As the fallback, which must give a call."""
        try:
            return self.decision(name)
        except NoDecision:
            return Decision(tool="wait", args={"seconds": 5}, reason="the record has no fallback here")

    def entry(self, name: str, facts: str) -> str:
        entries = self._diaries[name]
        return entries[0].text if entries and entries[0].author != "facts" and not self.astray else facts


class RecordedMind:
    """It has the name of the mind that it stands for. It goes by the view's resident, so children share it."""

    def __init__(self, name: str, recording: Recording, *, unheard: bool = False) -> None:
        self.name, self._recording, self.unheard = name, recording, unheard

    async def decide(self, view: View) -> Decision:
        return self._recording.decision(view.name)

    async def reflect(self, view: View, facts: str) -> str:
        return self._recording.entry(view.name, facts)


class RecordedFallback(RecordedMind):
    async def decide(self, view: View) -> Decision:
        return self._recording.stand_in(view.name)
