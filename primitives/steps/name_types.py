"""Arguments that name something in the game. Each resolves, validates and completes itself."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated

from primitives.base.outcome import Blocked, call
from primitives.base.people import matching, person
from primitives.base.words import printable
from primitives.contract.arguments import Known, Meaning, Name
from primitives.knowledge.blueprints.file import blueprint_named, blueprint_names
from primitives.steps.naming import (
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


@dataclass(frozen=True)
class Item(Meaning):
    """An item's id, such as "oak_log", or a family of items, such as "bed".

    "iron" may be an ingot, raw iron or the ore. With `carried` it is the one in the inventory, and `as_written` leaves
    the choice to the tool.
    """

    carried: bool = False
    as_written: bool = False

    def resolve(self, text: str, known: Known) -> str:
        match = meant(known.book, text, known.senses.inventory.get) if self.carried else named(known.book, text)
        return text if self.as_written else label(match)

    def complete(self, known: Known) -> Iterable[str]:
        if self.carried:
            return [stack.item for stack in known.senses.slots if stack]
        return [*(drop.item for drop in known.senses.drops), *sorted(known.book.items)]


class Block(Meaning):
    """A block's id, or a family of blocks."""

    def resolve(self, text: str, known: Known) -> str:
        return label(named(known.book, text, "block"))

    def complete(self, known: Known) -> Iterable[str]:
        return sorted(known.book.blocks)


class Person(Meaning):
    """The name of somebody else who is on the server."""

    may_be_person = True

    def resolve(self, text: str, known: Known) -> str:
        return player(known.senses, known.name, text)

    def validate(self, text: str, known: Known) -> None:
        person(text, known.senses.players)

    def complete(self, known: Known) -> Iterable[str]:
        return [printable(name) for name in known.senses.players if name != known.name]


class Creature(Meaning):
    """A kind of creature, such as "cow" or "black sheep", or a person's name."""

    may_be_person = True

    def resolve(self, text: str, known: Known) -> str:
        book, senses = known.book, known.senses
        if not player_named(book, senses, text) and (creatures := creatures_named(book, senses, text)):
            # "cows" must not become the name of a player who is called Cow.
            return text if player_named(book, senses, creatures[0]) else creatures[0]
        if not matching(text, senses.players, typos=True) and not text[:1].isupper():
            named(book, text, "mob")
        return player(senses, known.name, text)

    def validate(self, text: str, known: Known) -> None:
        book, senses = known.book, known.senses
        if player_named(book, senses, text):
            return
        kind, seen = creatures_named(book, senses, text) or (person(text, senses.players), None)
        if seen == []:
            raise Blocked("not_found", f"No {kind} is in sight.{animals_in_sight(senses)}", call("explore"))

    def complete(self, known: Known) -> Iterable[str]:
        return [*(creature.kind for creature in known.senses.creatures if not creature.name), *Person().complete(known)]


class Destination(Meaning):
    """A person, a remembered place, a building, or a kind of creature, block or item.

    It stays as written, since which of those is meant depends on what a search finds.
    """

    may_be_person = True

    def validate(self, text: str, known: Known) -> None:
        thing = maybe_named(known.book, text, "block") or maybe_named(known.book, text, "item")
        if not thing and place_name(text) not in known.places:
            Creature().validate(text, known)

    def complete(self, known: Known) -> Iterable[str]:
        return [*Person().complete(known), *known.places, *Creature().complete(known), *Block().complete(known)]


class Blueprint(Meaning):
    def resolve(self, text: str, known: Known) -> str:
        return blueprint_named(text)[0]

    def complete(self, known: Known) -> Iterable[str]:
        return blueprint_names()


ItemName = Annotated[Name, Item()]
CarriedItemName = Annotated[Name, Item(carried=True)]
LooseItemName = Annotated[Name, Item(as_written=True)]
BlockName = Annotated[Name, Block()]
PersonName = Annotated[Name, Person()]
CreatureName = Annotated[Name, Creature()]
DestinationName = Annotated[Name, Destination()]
BlueprintName = Annotated[Name, Blueprint()]
