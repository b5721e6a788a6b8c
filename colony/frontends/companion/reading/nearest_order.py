"""The answer to a line that was not understood: why not, and the nearest order, which a "yes" then gives."""

import re
from collections.abc import Callable, Iterator
from functools import cache

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from colony.frontends.companion.reading import goods_orders, wording
from colony.frontends.companion.reading.parse_orders import WORDS, clauses
from colony.frontends.companion.wishes import SMALL_TALK, Forbidden, Several, Unclear, Wish
from primitives.base.words import clipped
from primitives.toolset import Toolset
from recipes import Book
from recipes.families import names_of
from recipes.names import spelt

_MOST_WORDS = 16
_ALIKE = 75
_MODEL = "a model (--mind llm)"
_EXAMPLES = 'Try "follow me", "get 10 wood" or "help".'
# Common English that is in no phrase.
_ENGLISH = (
    "i we he she they his him was will be has had very really like know think want need why who nice cool bad "
    "straight hole tunnel mining sorry bye brb being its"
)
_TOO_VAGUE = {"dig|mine|mining": "mine some stone", "build": "build a hut", "hunt|hunting": "kill an animal"}

# Without these, the nearest order would be another thing altogether: "get me some armor" for "take off your armor".
_BEYOND_IT = {
    r"take off|take .+ off$|unequip|undress|remove your": "take off what I wear",
    r"ride|mount|(get|hop|jump|sit) (in|on|into|onto) (the |a |my |that )?(boat|horse|minecart|cart)": "ride",
    r"tame": "tame animals",
    r"enchant|brew|repair": "enchant, brew or repair",
    r"jump|dance|crouch|sneak|wave": "do tricks",
}
_PRONOUN = re.compile(r"(it|them|that|this|the|one|more|everything)( over| back)?")


def puzzle_over(
    tools: Toolset, book: Book, text: str, name: str, read: Callable[[str], Wish]
) -> tuple[Unclear, str | None]:
    """The answer, and the order that it offers. None is offered for a negation, a condition or a question."""

    def clear(order: str) -> bool:
        wishes = [read(piece) for piece in clauses(order, name, read)]
        if any(isinstance(wish, Several) and wish.over == "carried" for wish in wishes):
            return False  # To part with everything is too much to offer on a guess.
        return not any(isinstance(wish, Unclear | Forbidden) or wish in SMALL_TALK for wish in wishes)

    wish, words = read(text), wording.bare(wording.respelt(text), name)
    unclear = wish if isinstance(wish, Unclear) else Unclear()
    if wording.is_code(text):
        words = " ".join(re.findall(r"[a-z]+|-?\d+", re.sub(r"(?<=[a-z])(?=[A-Z])|\w+\.", " ", text).lower()))
        verb, *rest = [word for word in words.split() if word not in ("block", "blocks")] or [""]
        words = " ".join([verb, *sorted(rest, key=str.isalpha)])  # The count comes before the item.
        why = f"I run no code or commands, and reading them takes {_MODEL}."
        return _offer(why, next(filter(clear, _guesses(book, words)), None), _EXAMPLES)
    if wording.NEGATION.search(words):
        return Unclear('I did not understand that as an order, so I begin nothing. Say "stop" to halt me.'), None
    if wording.is_question(words):
        return Unclear(f"I cannot answer that without {_MODEL}. Ask where I am, or what I do, have or see."), None
    if wording.CONDITION.search(words):
        return Unclear(f"Conditions and exceptions take {_MODEL}, so I begin nothing. Give me one plain order."), None
    if beyond := next((what for verbs, what in _BEYOND_IT.items() if re.match(rf"(?:{verbs})\b", words)), None):
        return Unclear(f"I cannot {beyond}."), None
    if unclear.unknown and _PRONOUN.fullmatch(unclear.unknown.text):
        return Unclear("I am not sure what you mean by that. Say it again with its name."), None
    vocabulary = _vocabulary(tools)
    strange = [word for word in words.split() if word not in vocabulary and not _is_of_the_game(book, word)]
    mended = " ".join(_mended(word, vocabulary) if word in strange else word for word in words.split())
    pieces = clauses(text, name, read)
    slips = sum(typed != meant for typed, meant in zip(words.split(), mended.split(), strict=True))
    if slips <= 1 and clear(mended) and (len(pieces) == 1 or len(clauses(mended, name, read)) == len(pieces)):
        return _offer("I am not sure of that.", mended)
    if (understood := list(filter(clear, pieces))) and (rest := [piece for piece in pieces if not clear(piece)]):
        order = " and ".join(understood)
        why = f'I did not understand "{clipped(", ".join(rest), 60)}", so I have begun nothing.'
        return (Unclear(f'{why} Shall I just "{order}"?'), order) if len(order) <= 110 else (Unclear(why), None)
    if unclear != Unclear():
        if not strange and (order := next(filter(clear, _for_its_verb(words)), "")):
            return _offer("I have no order for just that.", order)
        unknown = unclear.unknown
        if unknown and unknown.candidates and fuzz.ratio(unknown.text, unknown.candidates[0]) >= _ALIKE:
            order = words.replace(unknown.text, unknown.candidates[0])
            if clear(order):
                return _offer(f'There is no {unknown.kind} called "{unknown.text}".', order)
        within = next(filter(clear, _runs(words)), None)
        return _offer(unclear.why.partition("; did")[0].rstrip(".") + ".", within) if within else (unclear, None)
    if 2 * len(strange) > len(words.split()):
        return Unclear(
            f"I did not understand that. I know plain English; other languages take {_MODEL}. {_EXAMPLES}"
        ), None
    guess = next(filter(clear, _guesses(book, words)), None)
    return _offer("I did not understand that.", guess, 'Say "help" for what I know.')


def _offer(why: str, order: str | None, otherwise: str = "") -> tuple[Unclear, str | None]:
    if order is None or len(order) > 110:
        return Unclear(f"{why} {otherwise}".strip()), None
    question = f'Did you mean "{order}"?'
    return Unclear(f"{clipped(why, 220 - len(question))} {question}"), order


def _runs(words: str) -> Iterator[str]:
    """Its stretches of words, the longest first."""
    each = words.split()[:_MOST_WORDS]
    for length in range(len(each), 0, -1):
        runs = (" ".join(each[start : start + length]) for start in range(len(each) - length + 1))
        yield from (run for run in runs if run != "here")


def _guesses(book: Book, words: str) -> Iterator[str]:
    """An order within the words, or else one for an item that they name, or for what their verb suggests."""
    yield from _runs(words)
    number = re.search(r"\d+", words)
    # After "the" it is a thing that is there already, as in "open the door".
    wanted = (
        run for run in _runs(words) if not re.search(rf"^(the|a|some|any|of) |\bthe {re.escape(run)}", f"{run} {words}")
    )
    yield from (f"get me {number[0] if number else 'some'} {run}" for run in wanted if spelt(book, run))
    yield from _for_its_verb(words)


def _for_its_verb(words: str) -> Iterator[str]:
    return (order for verbs, order in _TOO_VAGUE.items() if re.match(rf"(?:go )?(?:{verbs})\b", words))


def _is_of_the_game(book: Book, word: str) -> bool:
    mobs = names_of(book, "mob")
    return word.lstrip("-").isdigit() or word in mobs or word.removesuffix("s") in mobs or bool(spelt(book, word))


def _mended(word: str, vocabulary: tuple[str, ...]) -> str:
    slips = 2 if len(word) >= 7 else 1 if len(word) >= 3 else 0
    close = process.extract(word, vocabulary, scorer=OSA.distance, score_cutoff=slips, limit=None)
    # Letters that are only swapped, dropped or doubled are the likeliest slip.
    return min((each for each, _, _ in close), key=lambda each: len(set(each) ^ set(word)), default=word)


@cache
def _vocabulary(tools: Toolset) -> tuple[str, ...]:
    phrases = (re.sub(r"\{.*?\}", " ", phrase) for tool in tools.values() for phrase in tool.phrases)
    text = " ".join([*goods_orders.VERBS, *WORDS.values(), *phrases, _ENGLISH])
    return tuple(dict.fromkeys(re.findall(r"[a-z']+", text.casefold())))
