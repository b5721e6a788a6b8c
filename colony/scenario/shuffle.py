"""Secrets that differ with the seed. A scenario is written with one answer, and lists what may stand in its place."""

import random
import re
from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import AfterValidator, Field

from colony.scenario.people import ModelChoice
from colony.servers.block_tables import BlockPosition
from node_bridge.bot.senses import cell_of
from node_bridge.types import Cell
from primitives.base.words import at

_TERM = re.compile(r"-?\d+,( ?)-?\d+,\1-?\d+|\w+")
_NOT_THE_STORY = {*ModelChoice.model_fields, "tool_files", "world", "server", "rates", "budget"}

Deck = list[Annotated[str, Field(pattern=r"^\w{1,64}$")] | BlockPosition]


def _sound(decks: list[Deck]) -> list[Deck]:
    cards = [card for deck in decks for card in deck]
    if any(len(deck) < 2 or len({type(card) for card in deck}) > 1 for deck in decks):
        raise ValueError("each list needs two or more words, or two or more positions")
    if len(set(cards)) < len(cards):
        raise ValueError("a word or a position can be listed only once")
    return decks


Decks = Annotated[list[Annotated[Deck, Field(max_length=256)]], Field(max_length=16), AfterValidator(_sound)]


def shuffled(written: dict[str, Any], decks: Sequence[Deck], seed: int) -> dict[str, Any]:
    """A dumped scenario, with the members of each deck exchanged among themselves wherever they stand."""
    dice = random.Random(f"shuffle {seed}")
    swaps = {old: new for deck in decks for old, new in zip(deck, dice.sample(deck, len(deck)), strict=True)}
    terms = {_term(old): _term(new) for old, new in swaps.items()}

    def swapped(value: Any) -> Any:
        match value:
            case str():
                return _TERM.sub(lambda found: terms.get(found[0].replace(" ", ""), found[0]), value)
            case [int() | float() as x, int() | float() as y, int() | float() as z]:
                # Whoever stands in a cell keeps their place within it.
                old = cell_of((x, y, z))
                if not isinstance(new := swaps.get(old), tuple):
                    return value
                return tuple(to + (n - was) for n, was, to in zip(value, old, new, strict=True))
            case list() | tuple():
                return [swapped(each) for each in value]
            case dict():
                table = {swapped(key): each if key in _NOT_THE_STORY else swapped(each) for key, each in value.items()}
                # Or the order of a kit would give the answer away.
                return dict(sorted(table.items())) if terms.keys() & table.keys() else table
        return value

    return dict(swapped(written))


def _term(card: str | Cell) -> str:
    return card if isinstance(card, str) else at(card)
