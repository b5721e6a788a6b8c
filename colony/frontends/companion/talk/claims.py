"""Holds a model's reply against what the server confirmed, before any of it is said.

Prose cannot be understood in every language, so it is never trusted to report. After a failure none of it is said, and
otherwise our own words for what happened follow it in square brackets, which the model cannot write.
"""

import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from colony.frontends.companion.speech import one_line
from colony.frontends.companion.talk import prose
from colony.frontends.companion.talk.facts import Facts, report, succeeded, tool_of, unmended
from colony.frontends.companion.talk.replies import Reply
from colony.ledger.events import Acted
from colony.minds.view import View
from primitives.base.words import clipped, printable, quoted
from primitives.contract.evidence import Remembered
from recipes import Book

_NOTHING = "nothing done"
_LONGEST_FACTS = 110
_ARRIVALS = ("reached", "went", "arrived")
_SQUARE = str.maketrans("[]【】⟦⟧⁅⁆", "()" * 4)


@dataclass(frozen=True)
class Hearing:
    """One reply to what was `asked`, after those `steps`. `earlier` is all that this visit's ledger confirms."""

    book: Book
    reply: Reply
    asked: str
    steps: Sequence[Acted]
    earlier: Facts
    view: View

    @property
    def _facts(self) -> Facts:
        """An order's report rests on its own steps. Only talk may go back to earlier ones."""
        return Facts(self.steps) if self.steps else self.earlier

    @property
    def _is_talk(self) -> bool:
        return prose.is_open_question(self.asked) and not Facts(self.steps)

    def objection(self) -> str | None:
        """Why the reply must be withheld, in words for the model and the ledger."""
        return next(self._objections(), None)

    def line(self) -> str:
        """What is said of a reply to which there is no objection."""
        reply, question = self.reply, self.reply.state == "ask" and prose.is_one_question(self.reply.text)
        if unmended(self.steps) and not question:
            return one_line(report(self.steps))
        if self.steps and (unmended(self.steps) or not self._is_talk):
            facts = report(self.steps)
        elif reply.did and not self.steps:
            facts = f"Earlier: {' '.join(dict.fromkeys(map(self._confirmed, reply.did)))}"
        else:
            facts = "" if self._is_talk else _NOTHING + " yet" * question
        facts = facts and f" [{clipped(facts, _LONGEST_FACTS)}]"
        words = printable(unicodedata.normalize("NFKC", reply.text).translate(_SQUARE))
        while one_line(words + facts) != words + facts:
            words = f"{words[:-8].rstrip()}..." if len(words) > 8 else ""
            if not words:
                return one_line(facts)
        return words + facts

    def _objections(self) -> Iterator[str]:
        reply, failed = self.reply, unmended(self.steps)
        says_done = reply.state == "done" or prose.says_done(reply.text)
        if failed and reply.state == "failed":
            return  # None of its words will be said.
        if failed and (says_done or reply.state != "ask"):
            yield f"{failed.call.tool} was not done, and the state is not failed"
        if says_done and not self._has_worked and not (reply.did and reply.state == "chat" and not self.steps):
            yield "it says done, and nothing was done for this order"
        yield from (f"no outcome confirms {quoted(claim)}" for claim in reply.did if not self._confirmed(claim))
        for verb, kinds in prose.deeds_in(reply.text, own_only=self._is_talk):
            if not any(map(self._facts.total, kinds)):
                yield f"no outcome confirms {quoted(verb)}"
            elif not self.steps and not reply.did:
                yield f"it says {quoted(verb)}, and `did` does not list that"
        if not self._is_talk or prose.is_about_you(self.asked):
            yield from self._unsupported(reports=bool(self.steps or reply.did) and reply.state != "ask")

    @property
    def _has_worked(self) -> bool:
        """Waiting and looking about finish nothing."""
        moved = any(effect.kind == "moved" for step in self.steps for effect in step.outcome.effects)
        traceless = (tool.walks or isinstance(tool.evidence, Remembered) for tool in map(tool_of, self.steps))
        return moved or bool(Facts(self.steps)) or any(traceless)

    def _unsupported(self, *, reports: bool) -> Iterator[str]:
        """A report may not borrow from the order: "get 10 diamonds" is no ground for "10 diamonds"."""
        facts, view = self._facts, self.view
        told = " ".join(step.outcome.message for step in self.steps)
        seen = view.model_copy(update={"orders": (), "talk": (), "heard": (), "recent": (), "note": ""}).text()
        grounds = f"{told} {view.position}" if reports else f"{told} {seen} {self.asked}"
        numbers = prose.numbers_in(grounds) | {n for counts in facts.counts.values() for n in counts.values()}
        for thing in prose.things_in(self.book, self.reply.text):
            counts = {facts.total(kind, thing.names) for kind in facts.counts}
            counts.add(sum(view.inventory.get(name, 0) for name in thing.names))
            if not reports:
                counts.add(sum(view.stock.get(name, 0) for name in thing.names))
                counts |= {each.count for each in (*view.creatures, *view.threats) if each.what in thing.names}
            if thing.count is not None and thing.count not in counts and self.reply.state != "ask":
                yield f"nothing confirms {thing.count} {thing.word}"
            elif reports and not any(counts) and not any(name in told for name in thing.names):
                yield f"no outcome mentions {thing.word}"
            numbers |= counts
        yield from (f"nothing confirms the number {n}" for n in sorted(prose.numbers_in(self.reply.text) - numbers))

    def _confirmed(self, claim: str) -> str:
        """Our words for a claim such as "gave 2 oak_log". Empty if it is not so, or cannot be read."""
        verb, _, rest = prose.plain(claim).partition(" ")
        if verb in _ARRIVALS:
            place = rest.removeprefix("to ").removeprefix("at ")
            walks = (step for step in self.steps if succeeded(step) and tool_of(step).walks)
            there = any(place in (prose.plain(str(step.call.args.get("target"))), _xyz(step)) for step in walks)
            return f"Reached {place}." if there else ""
        first, _, others = rest.partition(" ")
        count, what = (int(first), others) if first.isdecimal() else (None, rest)
        names = next((thing.names for thing in prose.things_in(self.book, what)), ())
        things = {what.replace(" ", "_"), *names} if what else None
        for kind in prose.effects_of(verb):
            if (total := self._facts.total(kind, things)) and (count is None or 0 < count <= total):
                return self._facts.words(things, [kind])
        return ""


def _xyz(step: Acted) -> str:
    return ",".join(str(step.call.args[axis]) for axis in "xyz" if axis in step.call.args)
