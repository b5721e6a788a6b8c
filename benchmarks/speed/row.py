"""One line of the table of results."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Row:
    measure: str
    ours: str
    """With its unit."""
    target: str = ""
    met: bool | None = None
    """None for a figure that is given without a target."""
    baseline: str = ""
    details: dict[str, object] = field(default_factory=dict)
    """The raw numbers, and whatever else a reader needs in order to doubt them. Must fit into JSON."""

    def as_json(self) -> dict[str, object]:
        return vars(self)


def ratio_row(measure: str, ours: float, baseline: float, unit: str, times: float | None, **details: object) -> Row:
    """For a cost that should be `times` less than the baseline's."""
    ratio = baseline / ours
    return Row(
        measure,
        f"{figure(ours)} {unit} ({figure(ratio)} times less)",
        f"{times:g} times less" if times else "",
        ratio >= times if times else None,
        f"{figure(baseline)} {unit}",
        {"ours": ours, "baseline": baseline, "unit": unit, "ratio": ratio, **details},
    )


def figure(number: float) -> str:
    """Three significant digits, and never an exponent."""
    return f"{number:,.0f}" if abs(number) >= 100 else f"{number:.3g}"
