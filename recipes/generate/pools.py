"""Odds of drops. A pool is a list of mutually exclusive [item, count, probability]."""

from math import comb

Pool = list[tuple[str, int, float]]


def exactly(item: str, count: int = 1, chance: float = 1) -> Pool:
    return [(item, count, round(chance, 6))]


def between(item: str, low: int, high: int, chance: float = 1) -> Pool:
    """Every count from low to high is as likely; the game's rolls below 1 give nothing."""
    return [(item, count, round(chance / (high - low + 1), 6)) for count in range(max(low, 1), high + 1)]


def binomial(item: str, tries: int, chance: float, plus: int = 0) -> Pool:
    return [
        (item, wins + plus, round(comb(tries, wins) * chance**wins * (1 - chance) ** (tries - wins), 6))
        for wins in range(tries + 1)
        if wins + plus
    ]
