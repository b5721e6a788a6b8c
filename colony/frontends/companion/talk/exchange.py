"""What the owner and the companion have lately said to each other, and what came of it."""

from collections import deque

from colony.frontends.companion.errand import Errand
from colony.frontends.companion.talk.facts import report
from primitives.base.words import clipped, quoted

_REMEMBERED = 6
_WORDS = 120
_QUESTION_TICKS = 2400


class Exchange:
    def __init__(self) -> None:
        self._errands: deque[Errand] = deque(maxlen=_REMEMBERED + 1)
        self._question: tuple[Errand, int] | None = None

    def ask(self, errand: Errand, tick: int) -> None:
        """Its reply is a question, and the order waits on the answer."""
        self._question = errand, tick

    def awaits_answer(self, tick: int) -> bool:
        return self._question is not None and tick - self._question[1] <= _QUESTION_TICKS

    def add(self, errand: Errand, tick: int, *, is_free: bool) -> None:
        """The first free words after a question go on with the order that raised it. A plain order drops that."""
        if self._question and (asked := self._question[0]).owner == errand.owner and not errand.is_answer:
            if is_free and self.awaits_answer(tick):
                errand.begun_as, errand.steps = (*asked.begun_as, asked.text)[-2:], list(asked.steps)
            self._question = None
        self._errands.append(errand)

    def lines(self, current: Errand) -> tuple[str, ...]:
        """Only those with the same player, since another's may have been whispered."""
        theirs = (each for each in self._errands if each is not current and each.owner == current.owner)
        return tuple(map(_line, theirs))[-_REMEMBERED:]


def _line(errand: Errand) -> str:
    said = f"{errand.owner} said {quoted(errand.text, _WORDS)}"
    if not errand.reply:
        return f"{said} (unfinished{f'. So far: {clipped(report(errand.steps), _WORDS)}' if errand.steps else ''})."
    came_to = f" ({errand.status})" if errand.steps else ""
    return f"{said}{came_to}. You said {quoted(errand.reply, 2 * _WORDS)}"
