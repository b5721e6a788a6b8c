"""What an owner's words ask for, as far as that can be told without a model.

An order must fit a phrase from its first word to its last. So "did you kill the cow" and "kill the cows but not the
calves" fit none, and are never carried out.
"""

import re
from collections.abc import Callable, Iterator

from colony.frontends.companion.reading import wording
from colony.frontends.companion.reading.goods_orders import goods_in
from colony.frontends.companion.reading.pointing_orders import pointed_in
from colony.frontends.companion.reading.questions import question_in
from colony.frontends.companion.reading.sited_orders import sited_in
from colony.frontends.companion.reading.tool_phrases import call_for
from colony.frontends.companion.standing.phrases import standing_in
from colony.frontends.companion.wishes import SMALL_TALK, Forbidden, Goods, HowMany, Several, Unclear, Wish, Word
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
    r"|hold (on|still|position)|hang on|wait up|do not (move|follow( me)?)|take a break",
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
    r"|how is it going|how's it going",
    "time": rf"{_TELL}(what (time|day) (is it|it is)|(what is )?(the )?time)"
    r"|is it (night|day|dark|morning)( ?time)?( yet)?"
    r"|how long (until|till|to) (night|dark|dusk|dawn|morning|day)",
    "sight": rf"{_TELL}what ((do|can) )?you see|what is (around|nearby|near)( you| here| us)?"
    r"|((do|can) you )?see anything|(are there )?any animals (around|nearby)",
    "help": r"(i need )?help|what (can you do|do you know)|(list |what are your )?commands",
    "yes": r"y|yes( do (it|that))?|yeah?|yep|yup|sure|do (it|that)|go ahead|correct|right",
    "no": r"n|no|nope|nah|no thanks",
    "thanks": r"(thanks|thank you)( a lot| so much)?|(good|nice|great) (job|work|boy|girl|one)|well done"
    r"|nice|perfect|awesome",
    "greeting": r"good (morning|evening)|",
}
_ONLY_PADDING: dict[str, Word] = {"ok": "yes", "okay": "yes", "k": "yes", "let us go": "follow"}
_HOW_MANY = re.compile(
    r"how (?:much|many) (.+?)(?: (?:do |have )?you (?:have|got))?(?: left| so far)?"
    r"|(?:do you have|(?:have you |you )?got|(?=any )) ?(.+)"
)
_JOINT = re.compile(
    r"((?:[,.;!]* (?:and then|and also|after that,?|then|and|n|&|\+|plus))+ "
    r"|(?<!\d)[,.;!]+ |[,.;!]+ (?![-\d]+(?:,|$))|(?<=\?) )",
    re.IGNORECASE,
)
_LEAD = re.compile(r"(?:go )?\S+(?: (?:me|up|down|away|on))?")
_TAIL = re.compile(r" (?:in|into|from|out of|for|to) .+")
_SETS = {"tools": ("pickaxe", "axe", "shovel", "sword"), "armor": ("helmet", "chestplate", "leggings", "boots")}
# Left open, it would be the best that can be made, which spends the owner's diamonds on a shovel.
_USUAL = {"tools": "stone", "armor": "iron"}
_SET = re.compile(r"((?:make|craft|get)(?: me)?) (?:some |a set of |a full set of |full )?(\w+ )?(tools|armor)")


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
    answers = isinstance(wish, Call) and (tools[wish.tool].informs or wording.is_question(readings[0]))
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
    return Unclear(str(refusals[0]), refusals[0] if isinstance(refusals[0], UnknownName) else None)


def parts(tools: Toolset, book: Book, text: str, name: str, owner: str, known: KnownNames | None = None) -> list[str]:
    """A line such as "get 3 wood and 2 dirt, then come here" is three orders.

    It is split only if every part is understood, since the rest may take back or limit what came before. Only a
    "stop" at its head is always heeded.
    """

    def read(piece: str) -> Wish:
        return understand(tools, book, piece, name, owner, known)

    pieces = clauses(text, name, read)
    wishes = [read(piece) for piece in pieces]
    if len(pieces) > 1 and wishes[0] == "stop":
        rest = [piece for piece, wish in zip(pieces, wishes, strict=True) if wish != "stop"]
        return [pieces[0], *(parts(tools, book, " and ".join(rest), name, owner, known) if rest else [])]
    if wishes[-1] == "stop" and not re.search(r"\b(and|then) stop\W*$", text, re.IGNORECASE):
        return pieces[-1:]  # "Kill the cows, no wait."
    doubtful = any(isinstance(wish, Unclear | Forbidden) for wish in wishes) or "no" in wishes[1:]
    if doubtful:
        return [text]
    return [piece for piece, wish in zip(pieces, wishes, strict=True) if wish == "yes" or wish not in SMALL_TALK] or [
        text
    ]


def clauses(text: str, name: str, read: Callable[[str], Wish]) -> list[str]:
    """The orders of a line, understood or not, each with the words that it shares with its neighbours."""
    line = text.rstrip("?! ") if wording.is_request(text) else text
    line = re.sub(r"(?i)\b(stop|halt|cancel)( that| now)? (?=(come|go|get|bring|give|make)\b)", r"\1, ", line)
    line = re.sub(r"(?i)\bdrop everything(?=,? and (come|help|follow|get over))", "stop", line)  # A figure of speech.
    listing = bool(re.search(r"(?i) (and|n|&|\+|plus|then) ", line))  # "Kill the cows, Eve" is no list.
    cut = _JOINT.split(line)
    pieces = cut[:1]
    for joint, piece in zip(cut[1::2], cut[2::2], strict=True):
        if re.search(r"(?i)\b(flint and steel|book and quill)", f"{pieces[-1][-5:]}{joint}{piece[:5]}"):
            pieces[-1] += joint + piece
        else:
            pieces.append(piece)
    done: list[str] = []
    for piece in pieces:
        if not wording.bare(wording.respelt(piece), name):
            continue
        if listing and done and "?" not in piece and isinstance(read(piece), Unclear):
            before, words = (wording.bare(wording.respelt(each), name) for each in (done[-1], piece))
            for earlier, whole in _completions(before, words, read(done[-1])):
                if not isinstance(read(whole), Unclear):
                    done[-1], piece = earlier, whole
                    break
        done.append(piece)
    return [each for piece in done for each in _spelt_out(piece, name)] or [text]


def _completions(before: str, words: str, earlier: Wish) -> Iterator[tuple[str, str]]:
    """Both orders in full: "put wood" and "dirt in the chest" share a verb and a chest, and "it" is what was got."""
    if isinstance(earlier, Goods):
        count = f"{earlier.count} " if earlier.count else ""
        yield (
            before,
            re.sub(r"\b(?:it|them)\b", f"{count}{earlier.name}", re.sub(r"(it|them) (here|back)$", r"\1", words)),
        )
    if not isinstance(earlier, str) and (lead := _LEAD.match(before)):
        tail = _TAIL.search(words)
        yield before + tail[0] if tail and not _TAIL.search(before) else before, f"{lead[0]} {words}"


def _spelt_out(piece: str, name: str) -> list[str]:
    """A set, as in "make stone tools", is an order for each piece."""
    found = next(filter(None, map(_SET.fullmatch, wording.readings(piece, name))), None)
    if not found or "?" in piece:
        return [piece]
    material = found[2] or f"{_USUAL[found[3]]} "
    return [f"{found[1]} 1 {material}{each}" for each in _SETS[found[3]]]
