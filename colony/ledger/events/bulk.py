"""The large parts that only explain a decision or an action. Each is written on the line before the one it explains.

Totals can then pass them over unparsed.
"""

from typing import Literal

from colony.ledger.events.entry import Entry
from colony.ledger.surroundings import Surroundings


class ViewShown(Entry):
    """The text of the view that the next decision was made on, before any cut."""

    kind: Literal["view"] = "view"
    text: str


class SurroundingsKept(Entry):
    """Those of the next action. `cause` is its decision."""

    kind: Literal["surroundings"] = "surroundings"
    surroundings: Surroundings
