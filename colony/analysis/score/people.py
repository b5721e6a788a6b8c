"""Who lives, and how each day left them."""

from collections import Counter
from dataclasses import dataclass

from colony.analysis.score.evidence import Count, Figure
from colony.ledger import events

_HALF_HEALTH = 10


@dataclass
class Person:
    joined: int
    connected: bool = True
    health: float = 20
    lowest_health: float = 20
    """Since the last dawn."""
    experience: int = 0
    experience_seq: int | None = None


class People:
    def __init__(self) -> None:
        self.founders: set[str] = set()
        """As the manifest names them."""
        self.joined = Count()
        self.living: dict[str, Person] = {}
        self.deaths = Count()
        self.causes: Counter[str] = Counter()
        self.blows = Count()
        """By one resident to another."""
        self.days, self.healthy_days = Count(), Count()
        self.at_first_dawn: Figure | None = None
        """Nobody is seen to survive off the server. If more are on it at a later dawn, that one counts instead."""
        self._dead: set[str] = set()

    def join(self, event: events.Joined) -> None:
        name = event.actor or ""
        if name in self.living:
            self.living[name].connected = True
        elif name not in self._dead:
            self.living[name] = Person(event.seq)
            self.joined.add(1, event.seq)

    def leave(self, event: events.Disconnection) -> None:
        if person := self.living.get(event.actor or ""):
            person.connected = False

    def die(self, event: events.Death) -> None:
        if self.living.pop(name := event.actor or "", None):
            self._dead.add(name)
            self.deaths.add(1, event.seq)
            self.causes[event.damage] += 1

    def feel(self, event: events.Vitals) -> None:
        if person := self.living.get(event.actor or ""):
            person.health, person.lowest_health = event.health, min(person.lowest_health, event.health)

    def learn(self, event: events.Experience) -> None:
        if person := self.living.get(event.actor or ""):
            person.experience, person.experience_seq = event.points, event.seq

    def hurt(self, event: events.Hurt) -> None:
        if event.by in self.everybody and event.by != event.actor:
            self.blows.add(1, event.seq)

    def dawn(self, seq: int) -> None:
        present = sum(person.connected for person in self.living.values())
        if self.at_first_dawn is None or present > self.at_first_dawn.value:
            self.at_first_dawn = Figure(present, [seq])
        for person in self.living.values():
            self.days.add(person.connected, seq)
            self.healthy_days.add(person.connected and person.lowest_health >= _HALF_HEALTH, seq)
            person.lowest_health = person.health

    @property
    def everybody(self) -> set[str]:
        """Founders and later arrivals, living or dead."""
        return self.founders | self.living.keys() | self._dead

    @property
    def population(self) -> Figure:
        return Figure(len(self.living), (person.joined for person in self.living.values()))

    @property
    def experience(self) -> Figure:
        learners = self.living.values()
        seqs = (person.experience_seq for person in learners if person.experience_seq is not None)
        return Figure(sum(person.experience for person in learners), seqs)
