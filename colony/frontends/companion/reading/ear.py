"""From a line of the owner's to its orders. It remembers the order that it last offered, for a "yes"."""

import re
from collections.abc import Callable
from functools import cache

from colony.frontends.companion.owner import Owner
from colony.frontends.companion.reading.amounts import NUMBER
from colony.frontends.companion.reading.clauses import JOKE, Reader
from colony.frontends.companion.reading.nearest_order import puzzle_over
from colony.frontends.companion.reading.nearest_question import nearest_question
from colony.frontends.companion.reading.parse_orders import understand
from colony.frontends.companion.reading.wording import bare, respelt
from colony.frontends.companion.wishes import SMALL_TALK, Goods, Note, Several, Unclear, Wish
from primitives.base.outcome import Call
from primitives.contract.arguments import KnownNames
from primitives.toolset import Toolset
from recipes import Book

_OFFER_TICKS = 1200
_AGAIN = re.compile(r"((do (it|that) |same |try )?again|one more time|once more|repeat( that)?)( please)?")
_IT = re.compile(
    r"\b(?:it|them)(?= (?:in|into) (?:\w+ )?(?:chest|barrel)\b)"
    r"|(?<=\b(?:give|hand) )(?:it|them)(?= to me\b)|(?<=\b(?:give|hand) me )(?:it|them)\b(?! all)",
    re.IGNORECASE,
)
"""What is to be stored or handed over is what it was last sent for."""
_BRING_IT = re.compile(r"bring (?:it|them)(?: back| over)?(?: here| to me)?")
_MORE = re.compile(
    r"(?:(?:go )?(?:get|make|mine|chop|bring|craft)(?P<me> me)? )?"
    rf"(?:(?P<count>{NUMBER}) more|(?:some )?more|(?P<one>another)(?: one)?)"
)


class Ear:
    def __init__(self, tools: Toolset, book: Book, name: str, owner: Owner) -> None:
        self._tools, self._book, self.name, self._owner = tools, book, name, owner
        self._last_got = self._last_order = ""
        self._last_goods: Goods | None = None
        """The last order, if it was for goods."""
        self._offer: str | None = None
        self._offered_at: int | None = None

    def drop_offer(self) -> None:
        self._offer = None

    def hear(
        self,
        line: str,
        known: KnownNames | None = None,
        *,
        addressed: bool = True,
        guesses: bool = True,
        noted: Callable[[str], bool] = lambda _: False,
    ) -> list[tuple[str, Wish]]:
        """Each order with its words. An offer holds for the owner's next line only, and for a minute at most.

        A clause that is to be `noted`, such as a rule, comes back as an empty `Note` for the caller to fill.
        """

        @cache
        def read(text: str) -> Wish:
            return (
                Note() if noted(text) else understand(self._tools, self._book, text, self.name, self._owner.name, known)
            )

        players = [name.casefold() for name in known.senses.players if name != self.name] if known else []
        reader = Reader(
            self._tools, self._book, self.name, read, self._recall if addressed else str, players, addressed
        )
        now = known.senses.tick if known else None
        stale = now is not None and self._offered_at is not None and now - self._offered_at > _OFFER_TICKS
        offer, self._offer = None if stale else self._offer, None
        orders: list[tuple[str, Wish]] = []
        for part in reader.parts(line):
            wish = read(part)
            if isinstance(wish, Goods | Call | Several):
                self._last_order, self._last_goods = part, wish if isinstance(wish, Goods) else None
            if isinstance(wish, Goods):
                self._last_got = "" if wish.for_owner else wish.name
            if wish == "yes" and offer and not orders:
                orders += self.hear(offer, known, noted=noted)
            elif not addressed and (isinstance(wish, Unclear) or wish in SMALL_TALK):
                continue
            elif wish == "no" and JOKE.search(line):
                orders.append((line, Note("I take that as a joke, and do none of it.")))
            elif isinstance(wish, Unclear) and guesses and (question := nearest_question(reader, part)):
                orders += [(part, Note(f'I take that as "{question}?"')), (question, read(question))]
            elif isinstance(wish, Unclear) and guesses:
                answer = puzzle_over(reader, part, [name for name in players if name != self._owner.name.casefold()])
                self._offer, self._offered_at = answer.offer, now
                orders.append((part, answer))
            else:
                orders.append((part, wish))
        return orders

    def _recall(self, text: str) -> str:
        """The full order for "again", "3 more" or "give it to me"."""
        if self._last_order and _AGAIN.fullmatch(respelt(text).replace(self.name.casefold(), "").strip()):
            return self._last_order
        if self._last_got and _BRING_IT.fullmatch(bare(respelt(text), self.name)):
            text = "give it to me"
        text = _IT.sub(self._last_got, text) if self._last_got else text
        return ("?" not in text and self._more_of_the_same(text)) or text

    def _more_of_the_same(self, line: str) -> str | None:
        """The full order for "3 more" or "make another one"."""
        more, last = _MORE.fullmatch(bare(respelt(line), self.name)), self._last_goods
        if not (more and last):
            return None
        verb = "gather" if last.new and last.verb == "get" else last.verb
        count = more["count"] or (1 if more["one"] else last.count or 1)
        return f"{verb}{' me' * bool(last.for_owner or more['me'])} {count} {last.name}" if not last.to else None
