"""What an owner's words ask for, as far as that can be told without a model.

An order must fit a phrase from its first word to its last. So "did you kill the cow" and "kill the cows but not the
calves" fit none, and are never carried out.
"""

import re
from collections.abc import Callable

from colony.frontends.companion.reading import wording
from colony.frontends.companion.reading.amounts import MOST_SET_DOWN, set_down_in
from colony.frontends.companion.reading.goods_orders import goods_in
from colony.frontends.companion.reading.pointing_orders import pointed_in
from colony.frontends.companion.reading.questions import question_in
from colony.frontends.companion.reading.sited_orders import sited_in
from colony.frontends.companion.reading.tool_phrases import call_for
from colony.frontends.companion.standing.phrases import standing_in
from colony.frontends.companion.wishes import Forbidden, Goods, HowMany, Several, Unclear, Wish, Word
from primitives.base.outcome import Call
from primitives.contract.arguments import KnownNames
from primitives.toolset import Toolset
from recipes import Book, UnknownName, resolve

_TELL = r"(?:(?:tell|show) me )?"
_MOBS = r"(?:any |a )?(?:mobs?|monsters?|danger|enemies|creepers?|zombies?|anything)(?: (?:is|are))?"
WORDS: dict[Word, str] = {
    "hush": r"(stop|quit|no more) (warning( me)?|(the )?warnings)( (of|about) .+)?",
    "warn": rf"(warn|alert|tell) me (of|about|(if|when)( you see| there (is|are))?) {_MOBS}( (com|show|get|near|ar).*)?"
    rf"|(let me know|shout|yell) (if|when)( you see| there (is|are))? {_MOBS}( (com|show|get|near|ar).*)?"
    rf"|(watch|look|keep an eye) out for {_MOBS}|watch for {_MOBS}",
    "stop": r"(no |wait )*(stop|halt|cancel|freeze|abort|quit|never ?mind|forget (it|that))\b.*"
    r"|(that is |that's )?enough"
    r"|no wait|wait no|give up|scratch that|leave it|drop (what|whatever) you('re| are) doing",
    "stay": r"(stay|wait|stand|sit)( right)?( here| there| put| still| down| where you are| for me)?"
    r"|hold (on|still|position)|hang on|wait up|take a break"
    r"|((hold|hang) on |wait |stay( t?here)? )?do not (move|follow( me)?|go anywhere|(wander|run|walk) (off|away))",
    "follow": r"follow( me)?( around| closely)?|(come|stay|stick|walk) (with|close to|near|by|behind|next to|beside) me"
    r"|come (along|on)|keep up|(stay|keep|stick) close",
    "guard": r"(protect|guard|defend|cover|save|help) me|watch my back|keep me safe"
    r"|(help( me)? )?i am (being attacked|under attack)( help( me)?)?",
    "inventory": rf"(show |check |list )?{_TELL}(your )?(inv|inventory|items)"
    r"|what is in your (inv|inventory|bag|pockets)"
    rf"|{_TELL}what (items )?((do |have )?you (have|got)|(are you|you are) (carrying|holding))( on you)?",
    "status": rf"status|report|{_TELL}(where (are you|you are|you)( at)?|where did you go)"
    r"|(how )?are you( doing)?|do you need (food|anything)"
    r"|(are )?you (ok|okay|alright|hurt|hungry|alive|there|stuck|lost)|how far( away)? are you"
    rf"|(what (is|are) |{_TELL})(your )?(health|hp|hunger|coords|coordinates|position|location)"
    r"|how much (health|hp)( do you have)?",
    "doing": rf"{_TELL}what (are you|you are|you) (doing|up to|working on)|are you (done|finished|busy)( yet)?|progress"
    r"|how is it going|how's it going"
    r"|how (much longer|long)( (will|does|is) (it|that|this) (going to )?take( you)?| to go| left)?",
    "time": rf"{_TELL}(what (time|day) (is it|it is)|(what is )?(the )?time)"
    r"|is it (night|day|dark|morning)( ?time)?( yet)?"
    r"|how long (until|till|to) (night|dark|dusk|dawn|morning|day)",
    "sight": rf"{_TELL}what ((do|can) )?you see|what is (around|nearby|near)( you| here| us)?"
    r"|((do|can) you )?see anything|(are there )?any animals (around|nearby)",
    "help": r"(i need )?help|what (can you do|do you know)|(list |what are your )?commands",
    "yes": r"y|yes( do (it|that))?|yeah?|yep|yup|sure|do (it|that)|go ahead|correct|right",
    "no": r"n|no|nope|nah|no thanks|brb|afk|be right back",
    "thanks": r"(thanks|thank you)( a lot| so much)?|(good|nice|great) (job|work|boy|girl|one)|well done"
    r"|nice|perfect|awesome|you are (the best|awesome|great)",
    "greeting": r"good (morning|evening)|",
}
_ONLY_PADDING: dict[str, Word] = {"ok": "yes", "okay": "yes", "k": "yes", "let us go": "follow"}
_HOW_MANY = re.compile(
    r"how (?:much|many) (.+?)(?: (?:do |have )?you (?:have|got))?(?: left| so far)?"
    r"|(?:do you have|(?:have you |you )?got|(?=any )) ?(.+)"
)


def understand(tools: Toolset, book: Book, text: str, name: str, owner: str, known: KnownNames | None = None) -> Wish:
    """One order. `name` is the companion's, by which it may be called at either end of the line.

    The precious things that are `known` can be asked for by their own names."""
    if word := _ONLY_PADDING.get(wording.respelt(text).removeprefix(f"{name.casefold()} ")):
        return word
    readings = wording.readings(text, name)
    standing = None if wording.is_code(text) else standing_in(text, readings, known.places if known else ())
    if standing and not isinstance(standing, Unclear):
        return standing
    wish = _first_of(tools, book, readings, owner, known)
    wish = standing if standing and isinstance(wish, Unclear) else wish
    if wish != "stop" and wording.is_code(text):
        return Unclear()
    if isinstance(wish, Unclear) and (rest := next(filter(None, map(wording.negated, readings)), None)):
        work = _first_of(tools, book, wording.readings(rest, name), owner, known)
        return Forbidden(work) if isinstance(work, Goods | Call | Several) else Unclear()
    if isinstance(wish, Call) and wish.tool == "place" and set_down_in(readings[0])[1] > MOST_SET_DOWN:
        return Unclear(f'I set down {MOST_SET_DOWN} at most. For more, give a shape, as in "build a wall 6 long".')
    answers = isinstance(wish, Call) and (tools[wish.tool].informs or any(map(wording.is_question, readings)))
    if "?" in text and isinstance(wish, Goods | Call | Several) and not (answers or wording.is_request(text)):
        return Unclear()
    return wish


def _first_of(tools: Toolset, book: Book, readings: list[str], owner: str, known: KnownNames | None) -> Wish:
    for words in readings:
        if word := next((word for word, pattern in WORDS.items() if re.fullmatch(pattern, words)), None):
            return word

    def plainly(words: str) -> Wish | None:
        pointed = pointed_in(tools, book, words, lambda plain: call_for(tools, book, plain, owner, known))
        return pointed or call_for(tools, book, words, owner, known) or goods_in(book, words, owner, known)

    readers: tuple[Callable[[str], Wish | None], ...] = (
        lambda words: question_in(book, words, known),
        lambda words: sited_in(book, words, known, plainly),
        lambda words: pointed_in(tools, book, words, lambda plain: call_for(tools, book, plain, owner, known)),
        lambda words: call_for(tools, book, words, owner, known),
        lambda words: goods_in(book, words, owner, known),
        lambda words: HowMany(resolve(book, found[1] or found[2])) if (found := _HOW_MANY.fullmatch(words)) else None,
    )
    refusals: list[ValueError] = []
    for words in readings:
        for read in readers:
            try:
                if wish := read(words):
                    return wish
            except ValueError as refusal:
                refusals.append(refusal)
    if not refusals:
        return Unclear()
    # The reading that leaves the fewest words unexplained has the likeliest diagnosis.
    best = min(refusals, key=lambda each: len(each.text.split()) if isinstance(each, UnknownName) else 0)
    return Unclear(str(best), best if isinstance(best, UnknownName) else None)
