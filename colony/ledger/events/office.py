"""Who leads the colony, or each of its teams."""

from colony.ledger.events.entry import Entry
from primitives.shared.board.office import Succession, Vote


class Voted(Vote, Entry):
    """The actor's vote for a leader."""


class LeaderNamed(Succession, Entry):
    """The actor is whoever cast the deciding vote, or whose death decided it."""

    team: str | None = None
