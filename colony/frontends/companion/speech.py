"""What the companion says of its own accord. Every claim in it comes from an outcome or the view."""

import math
import re
from collections.abc import Mapping

from colony.frontends.companion.wishes import Forbidden, HowMany, Word
from colony.minds.view import View
from node_bridge.bot.senses import DAY
from primitives.base.dimensions import unless_overworld
from primitives.base.words import at, counted, printable
from primitives.knowledge.valuables import is_valuable

_LINE = 230
_KINDS = 8
_PRONOUNS = (
    (r"\b[Yy]ou are\b", "I am"),
    (r"^(You [^.]*, and) are\b", r"\1 am"),
    (r"\b[Yy]ou were\b", "I was"),
    (r"\b(let|attacking|to|of|near|with|for|behind|under|above|beside|woke|is) you\b", r"\1 me"),
    (r"\byou(?=[.,:;])", "me"),
    (r"\b[Yy]ou\b", "I"),
    (r"\byour\b", "my"),
    (r"\bYour\b", "My"),
)
_ANSWERS: dict[Word, str] = {
    "stop": "Stopped.",
    "stay": "Staying here.",
    "follow": "I will follow you.",
    "guard": "I will follow you, and fight the monsters that I can beat.",
    "warn": 'I will tell you of the monsters that I see between steps of my work, until you say "stop warning me".',
    "hush": "I will keep no lookout.",
    "doing": "",
    "yes": 'I had asked nothing. Say "help" for what I know.',
    "no": "All right.",
    "greeting": 'Hello. Say "help" for what I know.',
    "thanks": "You are welcome.",
    "help": "Try: follow me, come, stay, stop, get me 5 wood, make a bed, build a hut, harvest the wheat, "
    "store everything, light up this area, cook beef, guard here, what do you have, remember this as home, go home.",
}


def answer(word: Word | HowMany | Forbidden, view: View) -> str:
    if isinstance(word, Forbidden):
        return "I cannot hold to that as a rule for later."
    if isinstance(word, HowMany):
        held = {item: count for item, count in view.inventory.items() if item in word.match.names}
        return f"I have {counted(held) if held else f'no {word.match.family or word.match.names[0]}'}."
    if word == "time":
        return _time(view)
    if word == "sight":
        return _sight(view)
    if word == "status":
        where = at(view.position) + unless_overworld(view.dimension)
        return f"I am at {where}, with health {math.ceil(view.health)}/20 and food {view.food}/20."
    if word == "inventory":
        others = len(view.inventory) - _KINDS
        most = dict(sorted(view.inventory.items(), key=lambda held: (not is_valuable(held[0]), -held[1]))[:_KINDS])
        return f"I have {counted(most)}{f', and {others} more kinds' if others > 0 else ''}."
    return _ANSWERS[word]


def _time(view: View) -> str:
    hour, minute = divmod((view.time % DAY * 1440 // DAY + 360) % 1440, 60)
    sun = f"Dawn is in {view.seconds_to_dawn} s." if view.night else f"Dusk is in {view.seconds_to_dusk} s."
    return f"It is {hour}:{minute:02} on day {view.time // DAY + 1}. {sun if view.days else 'There is no sun here.'}"


def _sight(view: View) -> str:
    living = {each.what: each for each in (*view.creatures, *view.threats) if not each.hidden}
    seen = [
        f"{each.count} {each.what} ({each.distance} m)" for each in sorted(living.values(), key=lambda c: c.distance)
    ]
    things = [f"{each.what} ({each.distance} m)" for each in (*view.blocks[:4], *view.drops[:2], *view.land[:1])]
    return f"I see {', '.join([*seen[:4], *things][:_KINDS]) or 'nothing of note'}."


def in_first_person(message: str) -> str:
    """Outcomes are addressed to the mind."""
    for pattern, replacement in _PRONOUNS:
        message = re.sub(pattern, replacement, message)
    return message


def with_wear(report: str, worn_out: Mapping[str, int]) -> str:
    """One line, which ends in all the tools that broke. An outcome tells only of those of its own step."""
    wear = f" I wore out {counted(worn_out)}." if worn_out else ""
    return one_line(re.sub(r" My [^.]+ broke\.", "", report) if wear else report, _LINE - len(wear)) + wear


def one_line(text: str, most: int = _LINE) -> str:
    """Short enough for chat, which counts in UTF-16 units."""
    text = printable(text)
    units = text.encode("utf-16-le")
    return text if len(units) <= 2 * most else units[: 2 * (most - 3)].decode("utf-16-le", "ignore") + "..."
