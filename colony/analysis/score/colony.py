"""The colony as the ledger's facts leave it. Stages and pillars are read from this."""

from collections import Counter
from math import log2

from colony.analysis.score.estate import WALL, Estate
from colony.analysis.score.evidence import Count, Figure, cited
from colony.analysis.score.living import Living
from colony.analysis.score.output import Output, Work
from colony.analysis.score.people import People
from colony.analysis.score.result import Gdp, Profile, Share
from colony.analysis.score.trade import Trade
from colony.ledger import events
from recipes import Book

_A_TRADE = 100
"""The coins that a kind of work must have added to be somebody's main work."""


class Colony:
    def __init__(self, book: Book) -> None:
        self.people = People()
        self.output = Output(book, self._produce)
        self.living, self.estate, self.trade = Living(self.output), Estate(self.output), Trade(self.output.prices)

    def _produce(self, name: str, item: str, count: int, seq: int, harvested: bool) -> None:
        self.trade.produce(name, item, count)
        self.living.produce(item, count, seq, harvested)

    def items(self, event: events.Items) -> None:
        if event.actor in self.people.living:
            self.living.carry(event)
        if event.reason in ("gathered", "harvested"):
            self.output.gather(event)
            return
        if event.reason == "crafted":
            self.output.craft(event)
        self.trade.move(event)

    def contents(self, event: events.Contents) -> None:
        if event.reason == "smelted":
            self.output.smelt(event)
            self.living.smelt(event)
        else:
            self.estate.stock(event)

    def death(self, event: events.Death) -> None:
        self.people.die(event)
        self.living.die(event.actor or "")

    def dawn(self, seq: int) -> None:
        self.people.dawn(seq)
        self.living.dawn()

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

    def _work(self, name: str) -> Counter[Work]:
        work = self.output.work[name].copy() if name in self.output.work else Counter()
        if blocks := self.estate.built[name]:
            work["building"] = WALL * blocks
        return work

    def profiles(self) -> list[Profile]:
        works = {name: self._work(name) for name in sorted(self.people.everybody)}
        return [Profile(name=name, work=dict(work.most_common()), main=_main(work)) for name, work in works.items()]

    @property
    def trades(self) -> Figure:
        """How many different main works the living have."""
        firsts = {main: name for name in reversed(self.people.living) if (main := _main(self._work(name)))}
        done = self.output.by_resident
        return Figure(len(firsts), (done[name].events[-1] for name in firsts.values() if name in done))

    @property
    def specialisation(self) -> float:
        """The Jensen-Shannon divergence of the profiles, in bits, each weighted by what that resident added."""
        works = [work for work in map(self._work, sorted(self.people.everybody)) if _main(work)]
        together = sum(works, Counter[Work]())
        return max(0, _entropy(together) - sum(work.total() / together.total() * _entropy(work) for work in works))


def _main(work: Counter[Work]) -> Work | None:
    return next((kind for kind, coins in work.most_common(1) if coins >= _A_TRADE), None)


def _entropy(work: Counter[Work]) -> float:
    total = work.total()
    return -sum(coins / total * log2(coins / total) for coins in work.values())


def _shares(parts: dict[str, Count | Figure]) -> list[Share]:
    shares = [Share(name=name, value=part.value, events=cited(part.events)) for name, part in parts.items()]
    return sorted((share for share in shares if share.value), key=lambda share: (-share.value, share.name))
