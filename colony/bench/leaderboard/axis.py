"""An axis with round ticks. Places on it are percentages, so a plot stretches to any width and its text does not."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self


@dataclass(frozen=True)
class Axis:
    low: float
    high: float
    step: float

    @classmethod
    def over(cls, values: Iterable[float | None], most_steps: int = 5) -> Self:
        """It always takes in 0."""
        known = [0.0, *(value for value in values if value is not None)]
        low, high = min(known), max(known)
        high = high if high > low else 1
        least = (high - low) / most_steps
        power = 10.0 ** math.floor(math.log10(least))
        step = next(power * times for times in (1, 2, 5, 10) if power * times >= least * 0.999)
        return cls(low, high, step)

    @property
    def ticks(self) -> list[float]:
        first, last = math.ceil(self.low / self.step - 1e-9), math.floor(self.high / self.step + 1e-9)
        return [round(count * self.step, 10) for count in range(first, last + 1)]

    def share(self, value: float) -> float:
        return (value - self.low) / (self.high - self.low)

    def across(self, value: float) -> str:
        return f"{100 * self.share(value):.2f}%"

    def up(self, value: float) -> str:
        return f"{100 - 100 * self.share(value):.2f}%"


class CostAxis(Axis):
    """In powers of ten, as prices differ a hundredfold. `low` and `high` are exponents; what is free stands apart."""

    @classmethod
    def of(cls, costs: Iterable[float]) -> Self:
        powers = [math.log10(cost) for cost in costs if cost]
        return cls(math.floor(min(powers)), math.floor(max(powers)) + 1, 1)

    @property
    def ticks(self) -> list[float]:
        stride = 1 if self.high - self.low < 4 else 2
        return [0, *(10.0**power for power in range(int(self.low), int(self.high) + 1, stride))]

    def share(self, value: float) -> float:
        return 0.2 + 0.8 * super().share(math.log10(value)) if value else 0.04
