"""The colony as the ledger's facts leave it. Stages and pillars are read from this."""

from collections import Counter, deque
from collections.abc import Iterable
from math import log2

from colony.analysis.score.culture import Culture
from colony.analysis.score.days import Days
from colony.analysis.score.estate import WALL, Estate
from colony.analysis.score.evidence import Count, Figure, cited
from colony.analysis.score.goods import is_supply
from colony.analysis.score.living import Living
from colony.analysis.score.output import Output, Work
from colony.analysis.score.people import People
from colony.analysis.score.result import Gdp, Profile, Share
from colony.analysis.score.trade import Trade
from colony.analysis.score.uses import Uses
from colony.ledger import events
from colony.ledger.events.goods import COOKERS
from recipes import Book

_A_TRADE = 200
"""The coins of supplies or shelter that a kind of work must have added to be somebody's main work. Whoever added
less since the dawn before last is idle."""


class Colony:
    def __init__(self, book: Book, founders: Iterable[str] = (), childhood_days: float = 1) -> None:
        self.people = people = People(founders, childhood_days)
        self.output = output = Output(book, self._produce, people.size)
        self.estate = estate = Estate(output)
        self.living, self.days = Living(output, estate, people), Days(book, people)
        self.culture, self._uses = Culture(people, estate), Uses(book, estate)
        self.trade = Trade(book, self._uses, self._is_at_work)
        self._worked_by_dawn: deque[dict[str, int]] = deque([{}, {}], maxlen=2)

    def _produce(self, event: events.Entry, item: str, count: int, added: int, work: Work) -> None:
        name = event.actor or ""
        self.trade.produce(name, item, count)
        if added:
            self.days.add_value(name, added, is_supply(self.output.book, item), event.seq)
        if work == "farming":
            self.days.harvest(item, count, event.seq)

    def items(self, event: events.Items) -> None:
        if event.actor in self.people.living:
            self.living.carry(event)
        if event.reason in ("gathered", "harvested"):
            self.output.gather(event)
            self._uses.gather(event)
            return
        if event.reason == "crafted":
            self.output.craft(event)
        elif event.reason == "used":
            for item, change in event.changes.items():
                self.days.feed(item, max(0, -change))
        self._uses.move(event)

    def contents(self, event: events.Contents) -> None:
        if event.reason == "smelted":
            self.output.smelt(event)
            self.days.smelt(event)
        else:
            self.estate.stock(event)
        if event.block in COOKERS:
            self._uses.cook(event)

    def block(self, event: events.BlockChanged) -> None:
        self.estate.change(event)
        self._uses.place(event)
        self.culture.change(event)

    def foreign_block(self, event: events.BlockChanged) -> None:
        """Changed by somebody who is not being scored."""
        self.estate.intrude(event)
        self.culture.change(event)

    def eat(self, event: events.Ate) -> None:
        self.living.eat(event)
        self.days.eat(event)

    def hurt(self, event: events.Hurt) -> None:
        self.people.hurt(event)
        self._uses.hurt(event)

    def breed(self, event: events.Bred) -> None:
        """What is born in the wild is game."""
        penned = self.estate.is_penned((event.dimension, event.at))
        self._uses.breed(event, penned=penned)
        if penned:
            self.output.breed(event)
            self.culture.livestock.add(1, event.seq)

    def death(self, event: events.Death) -> None:
        self.people.die(event)
        self.living.die(event.actor or "")

    def dawn(self, seq: int, time: int) -> None:
        self._uses.dawn(seq)
        self.days.dawn()
        self.people.dawn(seq, time)
        self.trade.dawn()
        self.culture.dawn()
        self._worked_by_dawn.append({name: self._work(name).total() for name in self.people.living})

    @property
    def construction(self) -> Figure:
        estate = self.estate
        return Figure(WALL * estate.built.total(), (shelter.seq for shelter in estate.shelters.values()))

    @property
    def value_added(self) -> Figure:
        parts: list[Count | Figure] = [*self.output.by_source.values(), self.construction]
        return Figure(sum(part.value for part in parts), (seq for part in parts for seq in part.events))

    def gdp(self) -> Gdp:
        output, building = self.output, self.construction
        shelters = building.events
        residents: dict[str, Count | Figure] = dict(output.by_resident)
        for name, blocks in self.estate.built.items():
            other = residents.get(name, Count())
            residents[name] = Figure(other.value + WALL * blocks, other.events + shelters)
        construction = Figure(building.value, shelters)
        return Gdp(
            total=self.value_added.value,
            by_source=_shares({**{str(work): n for work, n in output.by_source.items()}, "building": construction}),
            by_resident=_shares(residents),
            by_item=_shares({**output.by_item, "shelter": construction}),
        )

    def _work(self, name: str, *, useful: bool = True) -> Counter[Work]:
        """What is `useful` went into supplies or shelter."""
        work = Counter((self.output.supplies if useful else self.output.work).get(name))
        if blocks := self.estate.built[name]:
            work["building"] = WALL * blocks
        return work

    def _is_at_work(self, name: str) -> bool:
        return self._work(name).total() - self._worked_by_dawn[0].get(name, 0) >= _A_TRADE

    def profiles(self) -> list[Profile]:
        return [
            Profile(name=name, work=dict(self._work(name, useful=False).most_common()), main=_main(self._work(name)))
            for name in sorted(self.people.everybody)
        ]

    @property
    def trades(self) -> Figure:
        """How many different main works the adults have."""
        firsts = {main: name for name in reversed(self.people.adults) if (main := _main(self._work(name)))}
        done = self.output.by_resident
        return Figure(len(firsts), (done[name].events[-1] for name in firsts.values() if name in done))

    @property
    def specialisation(self) -> float:
        """The Jensen-Shannon divergence of the profiles, in bits, each weighted by what that resident added."""
        works = [work for work in map(self._work, sorted(self.people.everybody)) if _main(work)]
        together = Counter[Work]()
        for work in works:
            together.update(work)
        return max(0, _entropy(together) - sum(work.total() / together.total() * _entropy(work) for work in works))


def _main(work: Counter[Work]) -> Work | None:
    return next((kind for kind, coins in work.most_common(1) if coins >= _A_TRADE), None)


def _entropy(work: Counter[Work]) -> float:
    total = work.total()
    return -sum(coins / total * log2(coins / total) for coins in work.values())


def _shares(parts: dict[str, Count | Figure]) -> list[Share]:
    shares = [Share(name=name, value=part.value, events=cited(part.events)) for name, part in parts.items()]
    return sorted((share for share in shares if share.value), key=lambda share: (-share.value, share.name))
