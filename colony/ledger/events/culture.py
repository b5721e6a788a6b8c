"""Books, livestock and mechanisms, each from an effect that the server confirmed."""

from typing import Literal

from colony.ledger.events.entry import Entry
from node_bridge.types import Cell


class Wrote(Entry):
    """A book was signed. `digest` is the same for the same words, whatever their title or their pages."""

    kind: Literal["wrote"] = "wrote"
    title: str
    digest: str
    characters: int


class Read(Entry):
    """A signed book was read. Signs and unsigned books have no author, and are not recorded."""

    kind: Literal["read"] = "read"
    title: str
    author: str
    digest: str


class Bred(Entry):
    """A young animal was born `at` that place to a pair that the actor fed."""

    kind: Literal["bred"] = "bred"
    creature: str
    at: Cell


class Worked(Entry):
    """The actor worked the switch `block`, and its signal moved another block."""

    kind: Literal["worked"] = "worked"
    at: Cell
    block: str
    moved_at: Cell
    moved: str
