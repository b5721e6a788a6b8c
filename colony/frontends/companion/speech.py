"""What the companion says of its own accord. Every claim in it comes from an outcome or the view."""

import math
import re
from collections import Counter

from colony.frontends.companion.parse_orders import Word
from colony.minds.view import View
from primitives.base.dimensions import unless_overworld
from primitives.base.words import at, counted, printable

_LINE = 230
_KINDS = 8
_PRONOUNS = (
    (r"\b[Yy]ou are\b", "I am"),
    (r"\b[Yy]ou were\b", "I was"),
    (r"\b(let|attacking|to|of|near|with|for|behind|woke|is) you\b", r"\1 me"),
    (r"\b[Yy]ou\b", "I"),
    (r"\byour\b", "my"),
    (r"\bYour\b", "My"),
)
_ANSWERS: dict[Word, str] = {
    "stop": "Stopped.",
    "stay": "Staying here.",
    "follow": "I will follow you.",
    "greeting": 'Hello. Say "help" for what I know.',
    "thanks": "You are welcome.",
    "help": "Try: follow me, come, stay, stop, get 10 wood, get me 5 wood, make me a bed, give me the bread, "
    "what do you have, where are you, remember this as home, go home, cook beef, eat, sleep, kill a cow.",
}


def answer(word: Word, view: View) -> str:
    if word == "status":
        where = at(view.position) + unless_overworld(view.dimension)
        return f"I am at {where}, with health {math.ceil(view.health)}/20 and food {view.food}/20."
    if word == "inventory":
        others = len(view.inventory) - _KINDS
        most = dict(Counter(view.inventory).most_common(_KINDS))
        return f"I have {counted(most)}{f', and {others} more kinds' if others > 0 else ''}."
    return _ANSWERS[word]


def in_first_person(message: str) -> str:
    """Outcomes are addressed to the mind."""
    for pattern, replacement in _PRONOUNS:
        message = re.sub(pattern, replacement, message)
    return message


def one_line(text: str) -> str:
    """Short enough for chat, which counts in UTF-16 units."""
    text = printable(text)
    units = text.encode("utf-16-le")
    return text if len(units) <= 2 * _LINE else units[: 2 * (_LINE - 3)].decode("utf-16-le", "ignore") + "..."
