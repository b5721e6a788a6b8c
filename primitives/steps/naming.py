"""Loose names, resolved against what a resident holds and sees."""

import re
from collections import Counter
from collections.abc import Callable
from typing import Literal, get_args

from node_bridge.bot.senses import Creature, Mark, Senses
from primitives.base.outcome import Blocked, call
from primitives.base.people import matching, person, unaccented
from primitives.base.words import counted, sentence
from primitives.contract.context import Context
from primitives.knowledge.game_modes import PEACEFUL, ruled_out
from primitives.knowledge.recipe_advice import first_step
from primitives.steps.pockets import cheapest_first
from recipes import Book, Match, UnknownName, choose, item_forms, plan, resolve

Kind = Literal["item", "block", "mob"]


def named(book: Book, text: str, kind: Kind = "item") -> Match:
    try:
        return resolve(book, text, kind)
    except UnknownName as unknown:
        raise Blocked("unknown_name", sentence(str(unknown))) from None


def meant(book: Book, text: str, usable: Callable[[str], object]) -> Match:
    """The first form of a name that a verb can use: "iron" is an ingot, or else raw_iron, or else the ore."""
    forms = item_forms(book, text, named(book, text))
    return next((form for form in forms if any(map(usable, form.names))), forms[0])


def maybe_named(book: Book, text: str, kind: Kind) -> Match | None:
    try:
        return named(book, text, kind)
    except Blocked:
        return None


def label(match: Match) -> str:
    return match.family or match.names[0]


def carried(ctx: Context, text: str, count: int = 1) -> str:
    """The item meant, of which that many are carried. Of a family, the cheapest member that will do."""
    have = ctx.senses.inventory
    match = meant(ctx.book, text, have.get)
    item = next((name for name in cheapest_first(ctx, match.names) if have[name] >= count), None)
    ctx.resolved(item=item or label(match))
    if item:
        return item
    some = {name: have[name] for name in match.names if have[name]}
    wanted = max(some, key=some.__getitem__) if some else choose(ctx.book, match, count, have)
    message = (
        f"You have only {counted(some)}, not {count}{' of one kind' if len(some) > 1 else ''}."
        if some
        else f"You have no {label(match)}."
    )
    raise Blocked("missing_items", message, first_step(ctx.book, plan(ctx.book, wanted, count - have[wanted], have)))


SURFACE = ("surface", "to the surface", "up to the surface", "ground level", "above ground", "open air", "outside")
"""What `place_name` makes of the ways to say it."""


def place_name(text: str) -> str:
    words = re.findall(r"[^\W_]+", unaccented(text).casefold())
    return " ".join(words[1:] if words[1:] and words[0] in ("the", "my", "our") else words)


def player_named(book: Book, senses: Senses, text: str) -> bool:
    """Whether a target means a person. "cow" is the animal, even with a Cow_Boy about."""
    if any(name.casefold() == text.strip().casefold() for name in senses.players):
        return True
    return bool(matching(text, senses.players)) and creatures_named(book, senses, text) is None


def player(senses: Senses, own_name: str, text: str) -> str:
    """Somebody else who is on the server."""
    name = person(text, senses.players)
    if name == own_name:
        raise Blocked("impossible", f"{name} is you.")
    return name


def person_in_sight(ctx: Context, name: str) -> Creature:
    seen = next((creature for creature in ctx.senses.creatures if creature.name == name), None)
    if seen is None:
        raise Blocked("not_found", f"{name} is not in sight.")
    return seen


def creatures_named(book: Book, senses: Senses, text: str) -> tuple[str, list[Creature]] | None:
    """What a kind of creature is called and those of it in sight, adults first. It may have marks or a colour.

    As in "cow #12", it may be the one with that id."""
    if one := re.fullmatch(r"([^#]+) #(\d{1,10})", text):
        alike = creatures_named(book, senses, one[1])
        return alike and (f"{alike[0]} #{one[2]}", [each for each in alike[1] if each.id == int(one[2])])
    words, colour = text.casefold().replace("grey", "gray").replace("_", " ").split(), None
    marks = [mark for mark in get_args(Mark) if mark in words]
    words = [word for word in words if word not in ("baby", "sheared", *marks)] or words
    if len(words) > 1 and words[-1] == "sheep" and f"{'_'.join(words[:-1])}_wool" in book.items:
        colour, words = "_".join(words[:-1]), ["sheep"]
    match = maybe_named(book, " ".join(words), "mob")
    if match is None:
        return None
    seen = [c for c in senses.creatures if c.kind in match.names and not c.name and colour in (None, c.colour)]
    seen = [creature for creature in seen if set(marks) <= set(creature.marks)]
    kind = " ".join([*marks, f"{colour} sheep" if colour else label(match)])
    return kind, sorted(seen, key=lambda creature: creature.baby)


def creature_in_sight(ctx: Context, text: str) -> list[Creature]:
    """The person meant, or all of the kind of creature meant; at least one."""
    creatures = None if player_named(ctx.book, ctx.senses, text) else creatures_named(ctx.book, ctx.senses, text)
    if creatures is None:
        return [person_in_sight(ctx, player(ctx.senses, ctx.body.name, text))]
    kind, seen = creatures
    if not seen and ctx.senses.peaceful and _are_monsters(ctx.book, kind):
        raise ruled_out(PEACEFUL)
    if not seen:
        raise Blocked("not_found", f"No {kind} is in sight.{animals_in_sight(ctx.senses)}", call("explore"))
    return seen


def _are_monsters(book: Book, kind: str) -> bool:
    match = maybe_named(book, kind, "mob")
    return match is not None and all(book.mobs[mob].hostile for mob in match.names)


def animals_in_sight(senses: Senses) -> str:
    """For a message about a creature that is not there."""
    kinds = Counter(creature.label for creature in senses.creatures if not creature.name)
    return f" You see {counted(dict(kinds.most_common(4)))}." if kinds else ""
