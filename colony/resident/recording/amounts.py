"""Sums of items. Unlike a Counter's, they keep what is negative."""

from collections.abc import Mapping


def total(first: Mapping[str, int], second: Mapping[str, int]) -> dict[str, int]:
    return {item: n for item in {**first, **second} if (n := first.get(item, 0) + second.get(item, 0))}


def difference(now: Mapping[str, int], then: Mapping[str, int]) -> dict[str, int]:
    return {item: n for item in {**then, **now} if (n := now.get(item, 0) - then.get(item, 0))}
