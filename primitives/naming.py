"""Loose names, resolved against what a resident holds and sees."""

from collections import Counter
from typing import Literal

from rapidfuzz import process
from rapidfuzz.distance import OSA

from node_bridge.senses import Creature, Senses
from primitives.action import Action
from primitives.outcome import Blocked
from primitives.recipe_advice import first_step
from primitives.words import counted, listed, quoted, sentence
from recipes import Match, UnknownName, choose, plan, resolve


def named(act: Action, text: str, kind: Literal["item", "block", "mob"] = "item") -> Match:
    try:
        return resolve(act.book, text, kind)
    except UnknownName as unknown:
        raise Blocked("unknown_name", sentence(str(unknown))) from None


def maybe_named(act: Action, text: str, kind: Literal["item", "block", "mob"]) -> Match | None:
    try:
        return named(act, text, kind)
    except Blocked:
        return None


def label(match: Match) -> str:
    return match.family or match.names[0]


def carried(act: Action, text: str, count: int = 1) -> str:
    """The item meant, of which that many are carried. Of a family, the first member that will do."""
    match, have = named(act, text), act.senses.inventory
    item = next((name for name in match.names if have[name] >= count), None)
    act.resolved(item=item or label(match))
    if item:
        return item
    some = {name: have[name] for name in match.names if have[name]}
    wanted = max(some, key=some.__getitem__) if some else choose(act.book, match, count, have)
    message = f"You have only {counted(some)}, not {count}." if some else f"You have no {label(match)}."
    raise Blocked("missing_items", message, first_step(act.book, plan(act.book, wanted, count - have[wanted], have)))


def player_named(senses: Senses, text: str) -> str | None:
    return next((name for name in senses.players if name.casefold() == text.strip().casefold()), None)


def player(act: Action, text: str) -> str:
    """Somebody else who is on the server."""
    name = player_named(act.senses, text)
    if name == act.body.name:
        raise Blocked("impossible", f"{name} is you.")
    if name is None:
        others = [other for other in act.senses.players if other != act.body.name]
        nearest = [match[0] for match in process.extract(text, others, scorer=OSA.distance, limit=5)]
        raise Blocked(
            "unknown_name", f"Nobody here is called {quoted(text)}. There is {listed(nearest or ['nobody else'])}."
        )
    return name


def person_in_sight(act: Action, name: str) -> Creature:
    person = next((creature for creature in act.senses.creatures if creature.name == name), None)
    if person is None:
        raise Blocked("not_found", f"{name} is not in sight.")
    return person


def creatures_named(act: Action, text: str) -> tuple[str, list[Creature]] | None:
    """What a kind of creature is called and those of it in sight, adults first. A sheep may have a colour."""
    words, colour = text.casefold().replace("grey", "gray").replace("_", " ").split(), None
    if len(words) > 1 and words[-1] == "sheep" and f"{'_'.join(words[:-1])}_wool" in act.book.items:
        colour, text = "_".join(words[:-1]), "sheep"
    match = maybe_named(act, text, "mob")
    if match is None:
        return None
    seen = [c for c in act.senses.creatures if c.kind in match.names and not c.name and colour in (None, c.colour)]
    return f"{colour} sheep" if colour else label(match), sorted(seen, key=lambda creature: creature.baby)


def animals_in_sight(senses: Senses) -> str:
    """For a message about a creature that is not there."""
    kinds = Counter(creature.label for creature in senses.creatures if not creature.name)
    return f" You see {counted(dict(kinds.most_common(4)))}." if kinds else ""
