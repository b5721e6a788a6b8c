"""The answer to a line that was not understood: why not, and the nearest order, which a "yes" then gives."""

import re
from collections.abc import Collection, Iterator

from rapidfuzz import fuzz

from colony.frontends.companion.reading import remarks, typos, wording
from colony.frontends.companion.reading.clauses import JOKE, Reader
from colony.frontends.companion.reading.salvage import Salvage, may_offer, nearest_orders, nearest_rule
from colony.frontends.companion.wishes import SMALL_TALK, Unclear
from primitives.base.words import clipped
from recipes.names import spelt

_MOST_WORDS = 16
_ALIKE = 75
_MODEL = "a model (--mind llm)"
_EXAMPLES = 'Try "follow me", "get 10 wood" or "help".'
_NOT_FOR_ME = "I am not sure that this is an order for me, so I begin nothing."
_ALSO_FOREIGN = ("her", "die", "was", "will", "an", "am", "in", "so", "a", "me", "no", "on")
"""Words that are no sign of English."""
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
_NO_NAME = re.compile(
    r"\b(?:the|my|your|all|this|that|it|them|you|is|in|on|to|from|with|for|here|there|another|everything|me|us)\b"
)


def puzzle_over(reader: Reader, text: str, others: Collection[str] = ()) -> Unclear:
    """`others` are the players that "her" or "him" may mean."""

    def clear(order: str) -> bool:
        return all(
            each.is_order and not each.guessed and each.wish not in SMALL_TALK and may_offer(reader, each.wish, "")
            for each in reader.clauses(order)
        )

    words = reader.plain(text)
    if wording.is_code(text):
        why = f"I run no code or commands, and reading them takes {_MODEL}."
        return _offer(why, next(filter(clear, _in_code(reader, text)), None), _EXAMPLES)
    if what := next((what for verbs, what in _BEYOND_IT.items() if re.match(rf"(?:{verbs})\b", words)), None):
        return Unclear(f"I cannot {what}.")
    if remarks.is_hearsay(words) or JOKE.search(text):
        return Unclear(_NOT_FOR_ME)
    if rule := nearest_rule(reader, text):
        why = "I cannot hold to that as a rule, so I have kept none and begun nothing."
        return Unclear(f'{why} Shall I keep to "{rule.orders[0]}", at all times?', offer=rule.orders[0])
    rest = [each for each in reader.clauses(text) if not each.remark]
    unclear = next((each.wish for each in rest if isinstance(each.wish, Unclear)), Unclear())
    refusal, unknown = _why_not(words), unclear.unknown
    alike = bool(unknown and unknown.candidates and fuzz.ratio(unknown.text, unknown.candidates[0]) >= _ALIKE)
    named = not (unknown and (_NO_NAME.search(unknown.text) or unknown.text.count(" ") > alike))
    if len(rest) == 1 and not rest[0].is_order:
        said = rest[0].words
        if unclear != Unclear() and _PRONOUN.fullmatch(unknown.text if unknown else said.partition(" ")[2]):
            return Unclear(refusal or "I am not sure what you mean by that. Say it again with its name.")
        guesses = [said, *typos.mendings(reader.tools, reader.book, said, boldly=True)]
        if unknown and named and alike:
            guesses.append(said.replace(unknown.text, unknown.candidates[0]))
        guesses += (order for verbs, order in _TOO_VAGUE.items() if re.fullmatch(rf"(?:go )?(?:{verbs})", said))
        guesses += [f"get me some {said}"] * bool(spelt(reader.book, said))
        if not refusal and said == words and (guess := next(filter(clear, guesses), None)):
            return _offer("I am not sure of that.", guess)
    if (part := nearest_orders(reader, text, others)) and (offer := _offer_part(part)):
        return offer
    if refusal:
        return Unclear(refusal)
    if not rest:
        return Unclear(f"I found no order in that, and chatting takes {_MODEL}. {_EXAMPLES}")
    if all(each.is_order for each in rest):
        return Unclear("I am not sure of that. Give me the order by itself.")
    if unclear != Unclear() and named:
        return unclear if alike or not unknown else Unclear(f"{unclear.why.partition('; did')[0].rstrip('.')}.")
    telling = [word for word in words.split() if word not in _ALSO_FOREIGN]
    if 2 * len(typos.strange_in(reader.tools, reader.book, " ".join(telling))) > len(telling):
        return Unclear(f"I did not understand that. I know plain English; other languages take {_MODEL}. {_EXAMPLES}")
    return Unclear()


def _why_not(words: str) -> str | None:
    if wording.NEGATION.search(words):
        return 'I did not understand that as an order, so I begin nothing. Say "stop" to halt me.'
    if wording.is_question(words):
        return f"I cannot answer that without {_MODEL}. Ask where I am, or what I do, have or see."
    if wording.CONDITION.search(words):
        return f"Conditions and exceptions take {_MODEL}, so I begin nothing. Give me one plain order."
    return _NOT_FOR_ME if remarks.is_intent(words) else None


def _offer(why: str, order: str | None, otherwise: str = "") -> Unclear:
    if order is None or len(order) > _LONGEST_OFFER:
        return Unclear(f"{why} {otherwise}".strip())
    return Unclear(f'{why} Did you mean "{order}"?', offer=order)


def _offer_part(part: Salvage) -> Unclear | None:
    order, rest = ", then ".join(part.orders), clipped(part.left_out, 60)
    if len(order) > _LONGEST_OFFER:
        return None
    if not rest:
        return _offer("I am not sure of that.", order)
    if part.conditional:
        why = f'I cannot keep to a condition, so I have begun nothing. Shall I just "{order}" now, without "{rest}"?'
        return Unclear(why, offer=order)
    return Unclear(f'I did not understand "{rest}", so I have begun nothing. Shall I just "{order}"?', offer=order)


def _in_code(reader: Reader, text: str) -> Iterator[str]:
    """Its words as an order, or else one for the item that it names."""
    words = re.findall(r"[a-z]+|-?\d+", re.sub(r"(?<=[a-z])(?=[A-Z])|\w+\.", " ", text).lower())[:_MOST_WORDS]
    verb, *rest = [word for word in words if word not in ("block", "blocks")] or [""]
    yield " ".join([verb, *sorted(rest, key=str.isalpha)])  # The count comes before the item.
    count, names = next(filter(str.isdigit, rest), "some"), list(filter(str.isalpha, rest))
    runs = (" ".join(names[start:]) for start in range(len(names)))
    yield from (f"get me {count} {run}" for run in runs if spelt(reader.book, run))
