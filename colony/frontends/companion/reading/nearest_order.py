"""The answer to a line that was not understood: why not, and the nearest order, which a "yes" then gives."""

import re
from collections.abc import Iterator

from rapidfuzz import fuzz

from colony.frontends.companion.reading import remarks, typos, wording
from colony.frontends.companion.reading.clauses import Reader
from colony.frontends.companion.wishes import SMALL_TALK, Several, Unclear
from primitives.base.words import clipped
from recipes.names import spelt

_MOST_WORDS = 16
_ALIKE = 75
_MODEL = "a model (--mind llm)"
_EXAMPLES = 'Try "follow me", "get 10 wood" or "help".'
_LONGEST_OFFER = 110
_TOO_VAGUE = {"dig|mine|mining": "mine some stone", "build": "build a hut", "hunt|hunting": "kill an animal"}

# Without these, the nearest order would be another thing altogether: "get me some armor" for "take off your armor".
_BEYOND_IT = {
    r"take off|take .+ off$|unequip|undress|remove your": "take off what I wear",
    r"ride|mount|(get|hop|jump|sit) (in|on|into|onto) (the |a |my |that )?(boat|horse|minecart|cart)": "ride",
    r"tame": "tame animals",
    r"enchant|brew|repair": "enchant, brew or repair",
    r"jump|dance|crouch|sneak|wave": "do tricks",
}
_PRONOUN = re.compile(r"(it|them|that|this|the|one|more|everything)( over| back| all)?")
_DETAIL = re.compile(
    r" (?=(?:in|on|at|by|near|next to|behind|under|over|from|with|for|around|round|inside|outside|that|which) )"
)
_NO_NAME = re.compile(r"\b(?:the|my|your|all|this|that|it|them|you|is|in|on|to|from|with|for|here|there)\b")


def puzzle_over(reader: Reader, text: str) -> tuple[Unclear, str | None]:
    """The answer, and the order that it offers. None is offered for a negation, a condition or a question."""

    def clear(order: str) -> bool:
        clauses = reader.clauses(order)
        if any(isinstance(each.wish, Several) and each.wish.over == "carried" for each in clauses):
            return False  # To part with everything is too much to offer on a guess.
        return all(each.is_order and not each.guessed and each.wish not in SMALL_TALK for each in clauses)

    words = reader.plain(text)
    if wording.is_code(text):
        why = f"I run no code or commands, and reading them takes {_MODEL}."
        return _offer(why, next(filter(clear, _in_code(reader, text)), None), _EXAMPLES)
    if refusal := _never_offered(words):
        return Unclear(refusal), None
    if remarks.is_hearsay(words):
        return Unclear("I am not sure that this is an order for me, so I begin nothing."), None
    clauses = reader.clauses(text)
    order = " and ".join(each.text for each in clauses if each.is_order and each.wish not in SMALL_TALK)
    rest = [each for each in clauses if not (each.is_order or each.remark)]
    if not rest and not order:
        return Unclear(f"I found no order in that, and chatting takes {_MODEL}. {_EXAMPLES}"), None
    if not rest:
        return _offer("I am not sure of that.", order if clear(order) else None, "Give me the order by itself.")
    if order and clear(order):
        return _offer_part(", ".join(each.text for each in rest), order)
    words, wish = rest[0].words, rest[0].wish
    alone = len(rest) == 1 and not order
    unclear = wish if isinstance(wish, Unclear) else Unclear()
    unknown = unclear.unknown
    if unclear != Unclear() and _PRONOUN.fullmatch(unknown.text if unknown else words.partition(" ")[2]):
        return Unclear("I am not sure what you mean by that. Say it again with its name."), None
    named = not (unknown and (_NO_NAME.search(unknown.text) or unknown.text.count(" ") > 1))
    alike = bool(unknown and unknown.candidates and fuzz.ratio(unknown.text, unknown.candidates[0]) >= _ALIKE)
    if alone:
        guesses = [words, *typos.mendings(reader.tools, reader.book, words, boldly=True)]
        if unknown and named and alike:
            guesses.append(words.replace(unknown.text, unknown.candidates[0]))
        guesses += (order for verbs, order in _TOO_VAGUE.items() if re.fullmatch(rf"(?:go )?(?:{verbs})", words))
        guesses += [f"get me some {words}"] * bool(spelt(reader.book, words))
        if guess := next(filter(clear, guesses), None):
            return _offer("I am not sure of that.", guess)
        for detail in reversed(list(_DETAIL.finditer(words))):
            if " " in (head := words[: detail.start()]) and clear(head):
                return _offer_part(words[detail.end() :], head)
    if unclear != Unclear() and named:
        return unclear if alike or not unknown else Unclear(f"{unclear.why.partition('; did')[0].rstrip('.')}."), None
    if 2 * len(typos.strange_in(reader.tools, reader.book, words)) > len(words.split()):
        why = f"I did not understand that. I know plain English; other languages take {_MODEL}. {_EXAMPLES}"
        return Unclear(why), None
    return Unclear(), None


def _never_offered(words: str) -> str | None:
    if wording.NEGATION.search(words):
        return 'I did not understand that as an order, so I begin nothing. Say "stop" to halt me.'
    if wording.is_question(words):
        return f"I cannot answer that without {_MODEL}. Ask where I am, or what I do, have or see."
    if wording.CONDITION.search(words):
        return f"Conditions and exceptions take {_MODEL}, so I begin nothing. Give me one plain order."
    return next((f"I cannot {what}." for verbs, what in _BEYOND_IT.items() if re.match(rf"(?:{verbs})\b", words)), None)


def _offer(why: str, order: str | None, otherwise: str = "") -> tuple[Unclear, str | None]:
    if order is None or len(order) > _LONGEST_OFFER:
        return Unclear(f"{why} {otherwise}".strip()), None
    return Unclear(f'{why} Did you mean "{order}"?'), order


def _offer_part(rest: str, order: str) -> tuple[Unclear, str | None]:
    why = f'I did not understand "{clipped(rest, 60)}", so I have begun nothing.'
    return (Unclear(f'{why} Shall I just "{order}"?'), order) if len(order) <= _LONGEST_OFFER else (Unclear(why), None)


def _in_code(reader: Reader, text: str) -> Iterator[str]:
    """Its words as an order, or else one for the item that it names."""
    words = re.findall(r"[a-z]+|-?\d+", re.sub(r"(?<=[a-z])(?=[A-Z])|\w+\.", " ", text).lower())[:_MOST_WORDS]
    verb, *rest = [word for word in words if word not in ("block", "blocks")] or [""]
    yield " ".join([verb, *sorted(rest, key=str.isalpha)])  # The count comes before the item.
    count, names = next(filter(str.isdigit, rest), "some"), list(filter(str.isalpha, rest))
    runs = (" ".join(names[start:]) for start in range(len(names)))
    yield from (f"get me {count} {run}" for run in runs if spelt(reader.book, run))
