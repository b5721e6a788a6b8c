"""Who leads the colony, or each of its teams."""

from typing import Literal

from colony.ledger.events.entry import Entry


class Voted(Entry):
    """The actor wants that `candidate` to lead. It replaces the actor's earlier vote."""

    kind: Literal["vote"] = "vote"
    candidate: str


class LeaderNamed(Entry):
    """The office changed hands, which clears the team's votes. `leader` is None when its holder has died."""

    kind: Literal["leader"] = "leader"
    leader: str | None
    team: str | None = None
    how: Literal["elected", "handed_on", "vacated"]
    by: tuple[str, ...] = ()
    """The voters, or the leader who handed it on."""
