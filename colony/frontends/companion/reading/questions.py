"""Questions about stores, whereabouts and monsters. Only their words are read here: answers.py has the answers."""

import re

from colony.frontends.companion.landmarks import is_called, is_feature
from colony.frontends.companion.reading.amounts import NUMBER, count_of
from colony.frontends.companion.reading.wording import MONSTER
from colony.frontends.companion.wishes import Question
from primitives.base.words import coordinates
from primitives.contract.arguments import KnownNames
from primitives.steps.naming import maybe_named
from recipes import Book, resolve

_STORED = r"(?: (?:in|inside) (?:the |our |my )?(?:chests?|storage|stock|total)(?: (?:in )?total| altogether)?)"
_WE_HAVE = r"(?:(?:do |have )?we (?:still )?(?:have|got)|(?:is|are) (?:there|left))"
_STOCK = re.compile(
    rf"how (?:much|many) (.+?) (?:{_WE_HAVE}(?: left)?{_STORED}?|(?:is|are){_STORED})(?: left)?"
    rf"|(?:(?:do |have )?we (?:still )?(?:have|got)|are we (?:out of|low on)) (?:any |an? |some )?"
    rf"(.+?)(?: left)?{_STORED}?"
    rf"|(?:is|are) there (?:any |an? )?(.+?)(?: left{_STORED}?|{_STORED})"
)
_ENOUGH = re.compile(
    r"(?:(?:(?:do |have )?(?:we|you) (?:have|got)|is there|is that) (?:enough|the stuff|what it takes)(?: .+?)?"
    r"|what(?: else)? (?:(?:are we|am i|are you|is) (?:still )?(?:missing|short of)|do (?:we|i|you) lack))"
    rf" (?:for|to (?:make|craft)) (?:(?P<count>{NUMBER}) |some |the )?(?P<item>.+?)(?: yet)?"
)
_WHERE = re.compile(
    r"(?:(?:do you know |tell me )?where(?: is| are| did)?|(?:have you seen|(?:do|can) you see)) "
    r"(?:(?P<own>my|our) |the |an? |any )?(?:nearest |closest )?(?P<what>.+?)(?: is| are| at| go| gone| anywhere)?"
)
_MOBS = r"(?:hostile )?(?:mobs?|monsters?|enemies|hostiles|danger|threats)"
_NEAR = r"(?: (?:near|nearby|around|close|close by|about|outside|out there|coming)(?: (?:me|us|you|here))?)?"
_FIXED = (
    (r"where (?:am i|i am)|(?:what are )?my (?:coords|coordinates)", Question("where", "me")),
    (rf"(?:(?:are|is) there |(?:(?:do|can) you )?see )?any {_MOBS}{_NEAR}", Question("monsters")),
    (rf"(?:(?:are|is) there|(?:do|can) you see) {_MOBS}{_NEAR}|(?:is it|are we) safe{_NEAR}", Question("monsters")),
    (
        rf"(?:watch|look) out(?: (?:there is )?(?:an? )?{MONSTER})?(?: behind you)?|(?:an? )?{MONSTER} behind you",
        Question("monsters"),
    ),
    (
        r"why(?: did| have|'d)? you (?:stop|stopped|quit|give up)(?: \w+ing\b.*)?"
        r"|why are(?: you not|n'?t you) \w+ing\b.*|why are you (?:just )?standing (?:there|around|still)"
        r"|what (?:happened|went wrong|is wrong|is the (?:problem|matter))",
        Question("why"),
    ),
    (
        r"(?:is|are) (?:the|my|our) (?:crops?|wheat|carrots|potatoes|beetroots|field|farm)"
        r" (?:ready|ripe|grown|done)(?: to harvest)?(?: yet)?|how (?:is|are) the (?:crops|wheat|farm|field)(?: doing)?",
        Question("crops"),
    ),
)


def question_in(book: Book, words: str, known: KnownNames | None) -> Question | None:
    """Raises `ValueError` with words for the player."""
    if fixed := next((question for pattern, question in _FIXED if re.fullmatch(pattern, words)), None):
        return fixed
    if said := _ENOUGH.fullmatch(words):
        return Question("enough", match=resolve(book, said["item"]), count=count_of(said["count"] or "1", 64))
    if said := _STOCK.fullmatch(words):
        what = next(filter(None, said.groups())).removeprefix("enough ")
        is_alive = is_called(book, what, "mob") and not re.fullmatch(r"fish|cod|salmon", what)
        return Question("herd", what) if is_alive else Question("stock", match=resolve(book, what))
    if not (said := _WHERE.fullmatch(words)) or coordinates(what := said["what"]):
        return None
    people = [name.casefold() for name in known.senses.players if name != known.name] if known else []
    if what in people or is_feature(what) or is_called(book, what, "mob"):
        return Question("where", what)
    if maybe_named(book, what, "block") or maybe_named(book, what, "mob") or not words.startswith("where"):
        return None  # That is `look`.
    if match := maybe_named(book, what, "item"):
        return Question("stock", match=match)
    return (
        Question("pet")
        if re.fullmatch(rf"where (?:is|did) {re.escape(what)}(?: go)?", words) and what.isalpha()
        else None
    )
