"""Names a leader, and hands the office on before dying of age. Votes are cast only when there is no work to do."""

from collections.abc import Iterator

from colony.minds.mind import Decision
from colony.minds.scripted.knowledge import do, lately
from colony.minds.view import View

# A night that is slept through takes this much of a life with no decision in it.
_LAST_SECONDS = 700


def hand_on(view: View) -> Iterator[Decision]:
    left = view.life.seconds_left if view.life else None
    dying = view.leader == view.name and left is not None and left < _LAST_SECONDS
    if dying and view.youngest not in (None, view.name) and _at_peace(view):
        yield do("vote", "I have not long to live", name=view.youngest)


def elect(view: View) -> Iterator[Decision]:
    """Everybody takes the youngest, who will last longest, so there is never a tie."""
    if not view.leader and len(view.residents) > 1 and view.vote != view.youngest and not lately(view, "vote", 8):
        yield do("vote", "we need a leader", name=view.youngest)


def elect_at_rest(view: View) -> Iterator[Decision]:
    if view.sheltered and _at_peace(view) and (view.night or lately(view, "sleep", 1)):
        yield from elect(view)


def _at_peace(view: View) -> bool:
    return all(threat.hidden or threat.distance > 16 for threat in view.threats)
