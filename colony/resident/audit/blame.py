"""False blame: a cause that an outcome gives and the journal denies."""

from collections.abc import Collection, Sequence

from node_bridge.server.world import JournalEntry, Testimony
from primitives.base.outcome import Blame, Outcome

_TAKINGS = ("picked_up", "broke", "killed", "took", "unloaded", "sheared")


def concerns_others(outcome: Outcome) -> bool:
    """Whether it can be judged only on everybody's deeds."""
    if outcome.blame:
        return outcome.blame.kind == "emptied"
    # A refusal rests on the colony's own claims and jobs, of which no server knows.
    return outcome.code == "taken" and outcome.status != "refused"


def false_blame(name: str, outcome: Outcome, testimony: Testimony, everybody: Collection[str]) -> list[str]:
    """`everybody` are the players on the server."""
    if blame := outcome.blame:
        if _holds(name, blame, testimony, everybody):
            return []
        return [f"blames {blame.model_dump(exclude_none=True)}, which the journal does not bear out"]
    if concerns_others(outcome) and not _by_others(name, testimony.entries, _TAKINGS):
        return ["says that somebody else was first, but nobody else took, broke or killed anything"]
    return []


def _by_others(name: str, deeds: Sequence[JournalEntry], kinds: Sequence[str]) -> list[JournalEntry]:
    """A command can do what any player can."""
    return [deed for deed in deeds if deed.kind == "command" or (deed.kind in kinds and deed.player != name)]


def _holds(name: str, blame: Blame, testimony: Testimony, everybody: Collection[str]) -> bool:
    def players(kind: str) -> set[str | None]:
        return {deed.player for deed in testimony.history if deed.kind == kind}

    match blame.kind:
        case "picked_up":
            return blame.who in players("picked_up")
        case "disappeared":
            return not players("picked_up")
        case "no_room":
            return blame.who in players("refused")
        case "killed":
            # The journal has only the kills of players.
            return players("killed") == ({blame.who} if blame.who in everybody else set())
        case "changed":
            return not any(
                (deed.kind, deed.player, deed.pos) == ("broke", name, blame.at) for deed in testimony.entries
            )
        case "emptied":
            return any(deed.pos in (None, blame.at) for deed in _by_others(name, testimony.entries, ["unloaded"]))
        case "claimed":
            return blame.who != name
