"""Who leads those who share a board. More than half of the living name a leader, and the leader can hand that on."""

from collections.abc import Collection
from typing import Literal

from pydantic import BaseModel

from primitives.base.outcome import Blocked
from primitives.base.words import listed


class Vote(BaseModel):
    """It replaces the voter's earlier one. The candidate now `has` so many votes, and `needs` so many to lead."""

    kind: Literal["vote"] = "vote"
    candidate: str
    has: int
    needs: int


class Succession(BaseModel):
    """The office changed hands, which clears all votes. `leader` is None when its holder has died."""

    kind: Literal["leader"] = "leader"
    leader: str | None
    how: Literal["elected", "handed_on", "vacated"]
    by: tuple[str, ...] = ()
    """The voters, or the leader who handed it on."""


class Office(BaseModel):
    members: list[str] = []
    """The living, in the order in which they first joined."""
    leader: str | None = None
    votes: dict[str, str] = {}
    """By voter."""

    def enrol(self, name: str) -> None:
        if name not in self.members:
            self.members.append(name)

    def vote(self, voter: str, candidate: str) -> list[Vote | Succession]:
        if candidate not in self.members:
            raise Blocked(
                "impossible", f"{candidate} is not one of you. You can vote for {listed(self.members, 'or')}."
            )
        if voter == self.leader == candidate:
            raise Blocked("impossible", "You lead already. A vote for somebody else hands the office on.")
        if voter == self.leader:
            return [Vote(candidate=candidate, has=1, needs=1), self._seat(candidate, "handed_on", [voter])]
        self.votes[voter] = candidate
        return [Vote(candidate=candidate, has=len(self._backers(candidate)), needs=self._majority), *self._count()]

    def strike_off(self, dead: Collection[str]) -> list[Succession]:
        """Votes by and for the dead lapse. Those that are left may now be a majority."""
        if not any(name in dead for name in self.members):
            return []
        self.members = [name for name in self.members if name not in dead]
        self.votes = {by: to for by, to in self.votes.items() if by not in dead and to not in dead}
        if elected := self._count():
            return elected
        return [self._seat(None, "vacated", [])] if self.leader and self.leader in dead else []

    @property
    def _majority(self) -> int:
        return len(self.members) // 2 + 1

    def _backers(self, candidate: str) -> list[str]:
        return [name for name in self.members if self.votes.get(name) == candidate]

    def _count(self) -> list[Succession]:
        for candidate in self.members:
            if candidate != self.leader and len(backers := self._backers(candidate)) >= self._majority:
                return [self._seat(candidate, "elected", backers)]
        return []

    def _seat(self, leader: str | None, how: Literal["elected", "handed_on", "vacated"], by: list[str]) -> Succession:
        self.leader, self.votes = leader, {}
        return Succession(leader=leader, how=how, by=tuple(by))
