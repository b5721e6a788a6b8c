"""The six pillars. Each metric gives `rate` points for every doubling of 1 + value / `step`."""

from collections.abc import Iterable, Iterator
from math import log2
from typing import NamedTuple

from colony.analysis.score.colony import Colony
from colony.analysis.score.evidence import Count, Figure, kinds, summed
from colony.analysis.score.goods import kind_of
from colony.analysis.score.living import TIERS
from colony.analysis.score.result import Basis, Metric, Pillar

_A_GOOD = 100
"""The coins that an item must have added to count towards the variety of goods."""


class Rule(NamedTuple):
    label: str
    unit: str
    rate: float
    step: int = 1
    basis: Basis = "measured"

    def points(self, value: float) -> float:
        return round(self.rate * log2(1 + max(value, 0) / self.step), 2) + 0.0  # Never -0.0.


RULES = {
    "economy": {
        "gdp": Rule("GDP", "coins", 3, 1000),
        "specialisation": Rule("Specialisation", "bits", 10, basis="proxy"),
        "coordination": Rule("Directed help", "ties", 2, basis="proxy"),
        "jobs": Rule("Jobs needed and used", "jobs", 1.5),
        "transfers": Rule("Gifts needed and used", "coins", 1, 100),
        "goods": Rule("Variety of goods", "kinds", 2),
        "conflict": Rule("Conflict", "blows", -2, basis="proxy"),
    },
    "material": {
        "tier": Rule("Tech tier", "of 5", 8),
        "items": Rule("Unique items", "kinds", 2),
        "equipment": Rule("Tools and armour", "kinds", 2),
        "processed": Rule("Processed materials", "items", 1.5, 10),
    },
    "infrastructure": {
        "shelters": Rule("Shelters", "rooms", 3),
        "room": Rule("Enclosed space", "cells", 1, 10),
        "furniture": Rule("Beds, chests and stations", "placed", 1),
        "storage": Rule("Supplies in store", "coins", 1, 100),
        "light": Rule("Lights", "placed", 1, basis="proxy"),
        "farms": Rule("Farms", "crops", 1.5, 4),
        "livestock": Rule("Livestock", "bred", 1.5, 2),
    },
    "generations": {
        "children": Rule("Children raised", "grown up", 3),
        "generations": Rule("Generations", "after the founders", 4),
    },
    "knowledge": {
        "experience": Rule("Experience", "points", 2, 10, "proxy"),
        "books": Rule("Books read by somebody else", "books", 2),
        "mechanisms": Rule("Working mechanisms", "placed", 1),
    },
    "survival": {
        "population": Rule("Population, with those who died of age", "adults", 4),
        "days": Rule("Time survived", "resident-days", 2),
        "health": Rule("Days never below half health", "resident-days", 1),
        "deaths": Rule("Deaths", "dead", -3),
    },
}
WEIGHTS = {
    "economy": ("Economy and Cooperation", 3.0),
    "material": ("Material and Tech", 2.0),
    "infrastructure": ("Infrastructure", 2.0),
    "generations": ("Generations", 2.0),
    "knowledge": ("Knowledge and Culture", 1.5),
    "survival": ("Survival and Demography", 1.0),
}


class _Divergence(NamedTuple):
    value: float
    colony: Colony

    @property
    def events(self) -> list[int]:
        return self.colony.trades.events


def _readings(colony: Colony) -> Iterator[tuple[str, Count | Figure | _Divergence]]:
    people, output, estate, trade = colony.people, colony.output, colony.estate, colony.trade
    yield "gdp", colony.value_added
    yield "specialisation", _Divergence(round(colony.specialisation, 3), colony)
    yield "coordination", trade.helpers
    yield "jobs", trade.jobs
    yield "transfers", trade.value
    goods = {item: output.first_produced[item] for item, added in output.by_item.items() if added.value >= _A_GOOD}
    yield "goods", kinds(goods)
    yield "conflict", people.blows

    tools = [(TIERS[item] + 1, -seq) for item, seq in output.first_equipment.items() if item in TIERS]
    yield "tier", Figure(max(tools)[0], [-max(tools)[1]]) if tools else Count()
    yield "items", kinds(output.first_produced)
    yield "equipment", kinds({kind_of(item): seq for item, seq in reversed(output.first_equipment.items())})
    yield "processed", output.processed

    shelters = [shelter.seq for shelter in estate.shelters.values()]
    yield "shelters", estate.homes
    yield "room", Figure(sum(shelter.cells for shelter in estate.shelters.values()), shelters)
    beds = estate.standing("bed")
    beds.value = min(beds.value, people.size + len(people.ever_raised))
    yield "furniture", summed([beds, *(estate.standing(each, most=people.size) for each in ("chest", "station"))])
    yield "storage", estate.stores
    yield "light", estate.standing("light")
    yield "farms", estate.standing("crop")
    yield "livestock", colony.culture.livestock

    yield "children", kinds(people.raised)
    yield "generations", people.generations

    yield "experience", people.experience
    yield "books", Figure(len(colony.culture.read), colony.culture.read.values())
    yield "mechanisms", colony.culture.mechanisms

    yield "population", people.population
    yield "days", people.days
    yield "health", people.healthy_days
    yield "deaths", people.deaths


def weigh(key: str, points: Iterable[float]) -> tuple[float, float]:
    """A pillar's points, which are never below zero, and those times its weight."""
    total = round(max(0.0, sum(points)), 2)
    return total, round(total * WEIGHTS[key][1], 2)


def pillar_points(colony: Colony) -> float:
    """The weighted sum, without the cost of citing anything."""
    readings = dict(_readings(colony))
    return sum(
        weigh(key, (rule.points(readings[metric].value) for metric, rule in rules.items()))[1]
        for key, rules in RULES.items()
    )


def pillars(colony: Colony) -> list[Pillar]:
    readings = dict(_readings(colony))
    causes = ", ".join(f"{count} {cause}" for cause, count in colony.people.causes.most_common())

    def metric(key: str, rule: Rule) -> Metric:
        reading = readings[key]
        return Metric(
            key=key,
            label=f"{rule.label} ({causes})" if key == "deaths" and causes else rule.label,
            basis=rule.basis,
            value=reading.value,
            unit=rule.unit,
            points=rule.points(reading.value),
            events=reading.events if reading.value else [],
        )

    def pillar(key: str) -> Pillar:
        metrics = [metric(*each) for each in RULES[key].items()]
        (name, weight), (points, worth) = WEIGHTS[key], weigh(key, (each.points for each in metrics))
        return Pillar(key=key, name=name, weight=weight, points=points, weighted=worth, metrics=metrics)

    return [pillar(key) for key in RULES]
