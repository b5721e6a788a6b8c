"""Arguments that name something in the game. Each resolves, validates and completes itself."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Annotated

from node_bridge.bot.senses import CARRIED
from node_bridge.bot.stacks import Stack
from primitives.base.dimensions import BY_PLAIN_NAME, PORTAL_NAMES
from primitives.base.outcome import Blocked, call
from primitives.base.people import matching, person
from primitives.base.words import listed, printable, quoted
from primitives.contract.arguments import KnownNames, Meaning, Name
from primitives.knowledge.blueprints.file import blueprint_named, blueprint_names, spellings
from primitives.knowledge.precious import asked_for
from primitives.steps.naming import (
    SURFACE,
    animals_in_sight,
    creatures_named,
    label,
    maybe_named,
    meant,
    named,
    place_name,
    player,
    player_named,
)
from recipes import Book


@dataclass(frozen=True)
class MeansItem(Meaning):
    """An item's id, such as "oak_log", or a family of items, such as "bed".

    "iron" may be an ingot, raw iron or the ore. With `carried` it is the one in the inventory, and `as_written` leaves
    the choice to the tool. A precious stack that is carried may also go by its own name, or as "enchanted sword".
    """

    carried: bool = False
    as_written: bool = False

    def resolve(self, text: str, known: KnownNames) -> str:
        if self.carried and (stack := asked_for(known.book, text, known.senses.precious.values())):
            return stack.item
        match = meant(known.book, text, known.senses.inventory.get) if self.carried else named(known.book, text)
        return text if self.as_written else label(match)

    def complete(self, known: KnownNames) -> Iterable[str]:
        if self.carried:
            return [stack.item for stack in known.senses.slots if stack and stack.known]
        return [*(drop.item for drop in known.senses.drops), *sorted(known.book.items)]


@dataclass(frozen=True)
class MeansItemInState(MeansItem):
    """An item's name may be followed by properties of its block, as in "oak_slab[type=top]". They stay as written."""

    def resolve(self, text: str, known: KnownNames) -> str:
        name, bracket, properties = text.partition("[")
        return super().resolve(name.strip() or text, known) + bracket + properties


def carried_names(names: Iterable[tuple[Meaning, str]], book: Book) -> Iterator[str]:
    """The items that a call may mean to take from the inventory."""
    for meaning, text in names:
        if isinstance(meaning, MeansItem) and meaning.carried and (match := maybe_named(book, text, "item")):
            yield from match.names


def precious_meant(names: Iterable[tuple[Meaning, str]], known: KnownNames) -> Stack | None:
    texts = (text for meaning, text in names if isinstance(meaning, MeansItem) and meaning.carried)
    return next(filter(None, (precious_called(text, known) for text in texts)), None) if known.senses.precious else None


def precious_called(text: str, known: KnownNames) -> Stack | None:
    """The carried stack that a text asks for: by what sets it apart, or as the only one of exactly that item."""
    senses = known.senses
    if stack := asked_for(known.book, text, senses.precious.values()):
        return stack
    match = maybe_named(known.book, text, "item")
    item = match.names[0] if match and not match.family else None
    alike = [stack for slot in CARRIED if (stack := senses.slots[slot]) and stack.item == item]
    return alike[0] if len(alike) == 1 and alike[0].precious and not alike[0].nearly_broken else None


class MeansBlock(Meaning):
    """A block's id, or a family of blocks."""

    def resolve(self, text: str, known: KnownNames) -> str:
        return label(named(known.book, text, "block"))

    def complete(self, known: KnownNames) -> Iterable[str]:
        return sorted(known.book.blocks)


class MeansPerson(Meaning):
    """The name of somebody else who is on the server."""

    may_be_person = True

    def resolve(self, text: str, known: KnownNames) -> str:
        return player(known.senses, known.name, text)

    def validate(self, text: str, known: KnownNames) -> None:
        person(text, known.senses.players)

    def complete(self, known: KnownNames) -> Iterable[str]:
        return [printable(name) for name in known.senses.players if name != known.name]


class MeansCreature(Meaning):
    """A kind of creature, such as "cow" or "black sheep", or a person's name."""

    may_be_person = True

    def resolve(self, text: str, known: KnownNames) -> str:
        book, senses = known.book, known.senses
        if not player_named(book, senses, text) and (creatures := creatures_named(book, senses, text)):
            # "cows" must not become the name of a player who is called Cow.
            return text if player_named(book, senses, creatures[0]) else creatures[0]
        if not matching(text, senses.players, typos=True) and not text[:1].isupper():
            named(book, text, "mob")
        return player(senses, known.name, text)

    def validate(self, text: str, known: KnownNames) -> None:
        book, senses = known.book, known.senses
        if player_named(book, senses, text):
            return
        kind, seen = creatures_named(book, senses, text) or (person(text, senses.players), None)
        if seen == []:
            raise Blocked("not_found", f"No {kind} is in sight.{animals_in_sight(senses)}", call("explore"))

    def complete(self, known: KnownNames) -> Iterable[str]:
        return [
            *(creature.kind for creature in known.senses.creatures if not creature.name),
            *MeansPerson().complete(known),
        ]


class MeansDestination(Meaning):
    """A person, a remembered place, a building, or a kind of creature, block or item.

    It stays as written, since which of those is meant depends on what a search finds.
    """

    may_be_person = True

    def validate(self, text: str, known: KnownNames) -> None:
        thing = maybe_named(known.book, text, "block") or maybe_named(known.book, text, "item")
        if not thing and place_name(text) not in (*known.places, *SURFACE, *BY_PLAIN_NAME, *PORTAL_NAMES):
            MeansCreature().validate(text, known)

    def complete(self, known: KnownNames) -> Iterable[str]:
        return [
            *MeansPerson().complete(known),
            *known.places,
            SURFACE[0],
            *MeansCreature().complete(known),
            *MeansBlock().complete(known),
        ]


class MeansBlockState(MeansBlock):
    """A block with its state if it has one, a family, or "air"."""

    def resolve(self, text: str, known: KnownNames) -> str:
        name, bracket, state = text.lower().removeprefix("minecraft:").partition("[")
        name = "_".join(name.split())
        return (name if name in known.book.blocks else label(named(known.book, name))) + bracket + state

    def complete(self, known: KnownNames) -> Iterable[str]:
        return ["air", *known.senses.inventory, *super().complete(known)]


class MeansBlueprint(Meaning):
    def resolve(self, text: str, known: KnownNames) -> str:
        """A blueprint that was written in a call goes by the name of its site."""
        if known.blueprints is not None:
            if learned := next((name for name in spellings(text) if name in known.blueprints), None):
                return learned
            message = f"You have not learned the blueprint {quoted(text)}; you know {listed(known.blueprints)}."
            raise Blocked("unknown_name", f"{message} See such a building, ask somebody, or read.", call("read"))
        first = next((name for name in spellings(text) if name in (*known.places, *blueprint_names())), None)
        return first if first and first not in blueprint_names() else blueprint_named(text)[0]

    def complete(self, known: KnownNames) -> Iterable[str]:
        return blueprint_names() if known.blueprints is None else known.blueprints


ItemName = Annotated[Name, MeansItem()]
CarriedItemName = Annotated[Name, MeansItem(carried=True)]
LooseItemName = Annotated[Name, MeansItem(as_written=True)]
BlockName = Annotated[Name, MeansBlock()]
PersonName = Annotated[Name, MeansPerson()]
CreatureName = Annotated[Name, MeansCreature()]
DestinationName = Annotated[Name, MeansDestination()]
BlockStateName = Annotated[Name, MeansBlockState()]
BlueprintName = Annotated[Name, MeansBlueprint()]
