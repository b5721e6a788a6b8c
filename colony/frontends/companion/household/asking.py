"""Asking the owner before altering what looks built or is somebody's. Only their own "yes" gives leave."""

import re

from colony.frontends.companion.errand import Errand
from colony.frontends.companion.household.line import Line
from colony.frontends.companion.reading.parse_orders import WORDS
from colony.frontends.companion.reading.wording import respelt
from colony.frontends.companion.talk.facts import report
from colony.frontends.companion.wishes import Note, Wish
from primitives.shared.house_rules import Leave

_TICKS = 1200


class Asking:
    """One question at a time, so that a "yes" cannot be taken for the answer to another."""

    def __init__(self) -> None:
        self._open: Leave | None = None
        self._asked_at = 0
        self.granted: Leave | None = None
        """By the line that was last heard."""

    def ask(self, errand: Errand, leave: Leave, tick: int) -> None:
        """Ends the order with the question, whichever mind had it."""
        if self._open and tick - self._asked_at <= _TICKS:
            words = f"I did not {leave.what}. Answer my last question first, then tell me again."
        else:
            self._open, self._asked_at = leave, tick
            words = f'May I {leave.what}? Say "yes" within a minute, or "no".'
        if not errand.plain and (earlier := errand.steps[:-1]):
            words += f" So far: {report(earlier)}"
        errand.wish, errand.plain = Note(words, refused=True), True

    def hear(self, line: Line) -> Wish | None:
        """The question is open until the owner's next line."""
        self.granted, leave = None, self._open
        yes = "?" not in line.text and (line.fits(WORDS["yes"]) or re.fullmatch(r"ok|okay", respelt(line.text)))
        if leave is None:
            return None
        if line.speaker is not line.owner:
            return line.unless_owner("allow that") if yes else None
        self._open = None
        if line.fits(rf"{WORDS['no']}|(no )?do not( do (it|that))?"):
            return Note("All right, I will leave it.")
        if not yes:
            return None
        if not 0 <= line.resident.body.senses.tick - self._asked_at <= _TICKS:
            return Note("I asked that over a minute ago, so I have left it. Tell me again.", refused=True)
        self.granted = leave
        return leave.call
