"""A design as one version of the game has it: blocks that were renamed, and those that it lacks."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from rapidfuzz import process

from primitives.base.outcome import Blocked
from primitives.base.words import listed, quoted
from primitives.knowledge.blueprints.design import Design
from primitives.knowledge.blueprints.materials import FAMILIES, items_for
from primitives.knowledge.states.state import BlockState
from recipes import Book

_RENAMED = {"grass": "short_grass", "grass_path": "dirt_path", "sign": "oak_sign", "wall_sign": "oak_wall_sign"}
_RENAMED |= {"chain": "iron_chain", "iron_chain": "chain"}
_MOST_NAMED = 5


@lru_cache(maxsize=16)
def for_version(book: Book, name: str, design: Design) -> Design:
    """Raises `Blocked` if it has blocks that the version lacks."""
    odd = [state for state in design.states if state.name not in book.blocks and state.name not in FAMILIES]
    if unknown := list(dict.fromkeys(state.name for state in odd if _RENAMED.get(state.name) not in book.blocks)):
        more = f" and {len(unknown) - _MOST_NAMED} more" * (len(unknown) > _MOST_NAMED)
        names = listed(block[:64] for block in unknown[:_MOST_NAMED])
        raise Blocked("impossible", f"The {name} needs {names}{more}, which Minecraft {book.version} lacks.")
    if not odd:
        return design
    now = {state: BlockState(_RENAMED[state.name], state.properties) for state in odd}
    blocks, room_for = ({c: now.get(s, s) for c, s in each.items()} for each in (design.blocks, design.room_for))
    return replace(design, blocks=blocks, room_for=room_for)


def example_of(book: Book, state: BlockState) -> str:
    """A block that has the properties of the state's block or family."""
    return items_for(book, state.name)[0] if state.name in FAMILIES else state.name


def wrong_property(state: BlockState, known: Mapping[str, Sequence[str]]) -> str | None:
    for key, value in state.properties:
        if key not in known:
            has = listed(match[0] for match in process.extract(key[:64], list(known), limit=6)) if known else "none"
            return f"{state.name} has no property {quoted(key)}; it has {has}"
        if value not in known[key]:
            return f"the {key} of {state.name} is {listed(known[key], 'or')}, not {quoted(value)}"
    return None
