"""Who was born to whom and when, and what follows from that: ages, kin and the hour of death."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from colony.ledger import events
from node_bridge.bot.senses import DAY

_GOLDEN = (math.sqrt(5) - 1) / 2
"""Its multiples spread evenly between 0 and 1, however many there come to be."""


@dataclass(frozen=True)
class Person:
    """`born` is the world's time, and None for a founder. `span` is where its life falls between the shortest and the
    longest, from 0 to 1."""

    span: float
    generation: int = 0
    parents: tuple[str, ...] = ()
    born: int | None = None


class Kinship:
    """A fold of the ledger's births. Founders are adults from `founded`, the world's time at the start."""

    def __init__(self, rules: events.LifeRules, founders: Sequence[str]) -> None:
        self.rules, self.founded = rules, 0
        self.people = {name: Person(n / max(1, len(founders) - 1)) for n, name in enumerate(founders)}
        """The dead too."""

    def add(self, born: events.Born) -> None:
        span = len(self.people) * _GOLDEN % 1
        self.people[born.actor or ""] = Person(span, born.generation, born.parents, born.time)

    def born_members(self, teams: Mapping[str, str]) -> list[events.Member]:
        born = ((name, person) for name, person in self.people.items() if person.parents)
        return [
            events.Member(name=name, founder=False, parents=each.parents, team=teams.get(name)) for name, each in born
        ]

    def generation_from(self, *parents: str) -> int:
        return 1 + max(self.people[name].generation for name in parents)

    def children_of(self, name: str) -> tuple[str, ...]:
        return tuple(child for child, person in self.people.items() if name in person.parents)

    def seconds_to_adult(self, name: str, time: int) -> int:
        born = self.people[name].born if name in self.people else None
        return 0 if born is None else _seconds(born + self.rules.childhood_days * DAY - time)

    def seconds_to_rested(self, name: str, time: int) -> int:
        births = (self.people[child].born or 0 for child in self.children_of(name))
        return max((_seconds(born + self.rules.rest_days * DAY - time) for born in births), default=0)

    def seconds_left(self, name: str, time: int) -> int | None:
        if self.rules.lifespan_days is None:
            return None
        person, (shortest, longest) = self.people[name], self.rules.lifespan_days
        days = shortest + person.span * (longest - shortest)
        return _seconds((self.founded if person.born is None else person.born) + days * DAY - time)

    def are_close_kin(self, one: str, other: str) -> bool:
        """One descends from the other, or they share a parent."""
        siblings = set(self.people[one].parents) & set(self.people[other].parents)
        return bool(siblings) or self._descends(one, other) or self._descends(other, one)

    def _descends(self, name: str, elder: str) -> bool:
        seen, waiting = set[str](), [name]
        while waiting:
            parents = set(self.people[waiting.pop()].parents) - seen
            seen |= parents
            waiting += parents
        return elder in seen


def _seconds(ticks: float) -> int:
    return max(0, math.ceil(ticks / 20))
