"""Student's t distribution. SciPy and NumPy would add some 200 MB to every installation for these two functions."""

import functools
import math
from collections.abc import Callable


def beyond(t: float, freedom: int) -> float:
    """The chance that |T| exceeds `t`, to about 1e-13. Whole degrees of freedom make its series finite."""
    angle = math.atan(t / math.sqrt(freedom))
    cosine, odd = math.cos(angle), freedom % 2
    term, series = cosine if odd else 1.0, 0.0
    for power in range(odd, freedom - 1, 2):
        series += term
        term *= cosine * cosine * (power + 1) / (power + 2)
    within = (angle + math.sin(angle) * series) * 2 / math.pi if odd else math.sin(angle) * series
    return max(0.0, 1 - within)


@functools.cache
def critical(chance: float, freedom: int) -> float:
    """The `t` that |T| exceeds with that chance."""
    return least_t(lambda t: beyond(t, freedom) <= chance)


def least_t(enough: Callable[[float], bool]) -> float:
    """Bisects on the angle, which brings every t from 0 up into a finite range."""
    low, high = 0.0, math.pi / 2
    for _ in range(50):
        middle = (low + high) / 2
        low, high = (low, middle) if enough(math.tan(middle)) else (middle, high)
    return math.tan(high)
