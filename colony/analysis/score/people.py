"""Who lives, who was born and raised, and how each day left them."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from colony.analysis.score.evidence import Count, Figure
from colony.ledger import events
from node_bridge.bot.senses import DAY

_HALF_HEALTH = 10


@dataclass
class Person:
    joined: int
    connected: bool = True
    health: float = 20
    lowest_health: float = 20
    """Since the last dawn."""
    food: int = 20
    food_at_dawn: int = 20
    experience: int = 0
    experience_seq: int | None = None


class People:
    def __init__(self, founders: Iterable[str] = (), childhood_days: float = 1) -> None:
        self.founders = frozenset(founders)
        """As the manifest names them."""
        self.size = max(1, len(self.founders))
        """What every threshold scales with."""
        self.children: dict[str, events.Born] = {}
        """All the colony-born, grown or not."""
        self.ever_raised: dict[str, int] = {}
        self.raised: dict[str, int] = {}
        """Less those who were killed."""
        self.adults: dict[str, Person] = {}
        """The living who are no children, and those who died of old age."""
        self._childhood = childhood_days * DAY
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

    def bear(self, event: events.Born) -> None:
        self.children.setdefault(event.actor or "", event)

    def generation(self, name: str) -> int:
        return self.children[name].generation if name in self.children else 0

    def join(self, event: events.Joined) -> None:
        name = event.actor or ""
        if name in self.living:
            self.living[name].connected = True
        elif name not in self._dead:
            self.living[name] = Person(event.seq)
            self.joined.add(1, event.seq)
            if name not in self.children:
                self.adults[name] = self.living[name]

    def leave(self, event: events.Disconnection) -> None:
        if person := self.living.get(event.actor or ""):
            person.connected = False

    def die(self, event: events.Death) -> None:
        if self.living.pop(name := event.actor or "", None):
            self._dead.add(name)
            if event.damage != "old_age":
                self.deaths.add(1, event.seq)
                self.causes[event.damage] += 1
                self.adults.pop(name, None)
                self.raised.pop(name, None)

    def feel(self, event: events.Vitals) -> None:
        if person := self.living.get(event.actor or ""):
            person.health, person.lowest_health = event.health, min(person.lowest_health, event.health)
            person.food = event.food

    def learn(self, event: events.Experience) -> None:
        if person := self.living.get(event.actor or ""):
            person.experience, person.experience_seq = event.points, event.seq

    def hurt(self, event: events.Hurt) -> None:
        if event.by in self.everybody and event.by != event.actor:
            self.blows.add(1, event.seq)

    def dawn(self, seq: int, time: int) -> None:
        present = self.present
        founders = len(present.keys() - self.children.keys())
        if self.at_first_dawn is None or founders > self.at_first_dawn.value:
            self.at_first_dawn = Figure(founders, [seq])
        for name, person in self.living.items():
            if name in present and name in self.adults:
                self.days.add(1, seq)
                self.healthy_days.add(person.lowest_health >= _HALF_HEALTH, seq)
            elif name in present and time >= self.children[name].time + self._childhood:
                self.adults[name] = person
                self.raised[name] = self.ever_raised[name] = seq
            person.lowest_health, person.food_at_dawn = person.health, person.food

    @property
    def present(self) -> dict[str, Person]:
        return {name: person for name, person in self.living.items() if person.connected}

    @property
    def everybody(self) -> set[str]:
        """Founders and later arrivals, living or dead."""
        return self._dead | self.living.keys() | self.founders

    @property
    def population(self) -> Figure:
        return Figure(len(self.adults), (person.joined for person in self.adults.values()))

    @property
    def generations(self) -> Figure:
        """The latest that was raised."""
        firsts = {self.generation(name): seq for name, seq in reversed(self.raised.items())}
        return Figure(max(firsts, default=0), firsts.values())

    @property
    def experience(self) -> Figure:
        learners = self.adults.values()
        seqs = (person.experience_seq for person in learners if person.experience_seq is not None)
        return Figure(sum(person.experience for person in learners), seqs)
