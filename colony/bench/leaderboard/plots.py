"""The page's plots, as inline SVG. The control differs from the models in shape as well as in colour."""

from collections.abc import Callable, Iterator, Sequence
from xml.etree.ElementTree import Element

from colony.bench.leaderboard import words
from colony.bench.leaderboard.axis import Axis, CostAxis
from colony.bench.leaderboard.markup import tag
from colony.bench.leaderboard.result import Estimate, SeedValue, Standing, SurvivalStep

Strip = tuple[Standing, Estimate, Sequence[SeedValue]]
_SHARES = Axis(0, 1, 0.5)


def who(standing: Standing, kind: str = "div") -> Element:
    return tag(
        f"{kind}.who",
        tag("span.rank", str(standing.rank or words.NOTHING)),
        tag(
            "span",
            tag("bdi", words.name(standing.contestant)),
            [" ", tag("span.badge", "control")] if standing.control else None,
            tag("small.warn", words.left_out(standing)) if standing.left_out else None,
        ),
    )


def intervals(strips: Sequence[Strip], form: Callable[[float], str]) -> Element:
    """A row each: the mean on its interval, and a dot for each seed below."""
    axis = Axis.over(
        value for _, mean, seeds in strips for value in (mean.low, mean.high, *(seed.value for seed in seeds))
    )
    labels = [tag("text", f"{tick:,g}", x=axis.across(tick), y=14, text_anchor="middle") for tick in axis.ticks]
    return tag(
        "div.strips",
        ([who(each), _strip(each, mean, seeds, axis, form)] for each, mean, seeds in strips),
        tag("span"),
        tag("svg.scale", labels, aria_hidden="true"),
    )


def _strip(
    standing: Standing, mean: Estimate, seeds: Sequence[SeedValue], axis: Axis, form: Callable[[float], str]
) -> Element:
    said = f"{words.name(standing.contestant)}: {form(mean.mean)}, {words.interval(mean, form)}"
    parts = list(_verticals(axis))
    if mean.low is not None and mean.high is not None:
        parts.append(tag("line.reach", x1=axis.across(mean.low), x2=axis.across(mean.high), y1=14, y2=14))
    for index, seed in enumerate(sorted(seeds, key=lambda seed: seed.value)):
        title = tag("title", f"Seed {seed.seed}: {form(seed.value)}")
        parts.append(tag("circle.seed", title, cx=axis.across(seed.value), cy=23 + index % 3 * 3, r=2.5))
    mark = tag("svg", _mark(standing, 5), tag("title", said), x=axis.across(mean.mean), y=14)
    return tag(f"svg.strip.{_sort(standing)}", parts, mark, role="img", aria_label=said)


def survival(standings: Sequence[Standing]) -> Element:
    """A small plot each, since a dozen bands in one cannot be read."""
    axis = Axis.over((each.survival[-1].days for each in standings), 4)
    control = next((each.survival for each in standings if each.control), [])
    return tag("div.multiples", (_curve(each, [] if each.control else control, axis) for each in standings))


def _curve(standing: Standing, control: Sequence[SurvivalStep], axis: Axis) -> Element:
    steps, end = standing.survival, standing.survival[-1].alive
    lows, highs = (_stairs(steps, axis, edge) for edge in (lambda alive: alive.low, lambda alive: alive.high))
    shapes = [
        tag("polygon.band", points=" ".join([*highs, *reversed(lows)])) if lows else None,
        tag("polyline.curve", points=" ".join(_stairs(steps, axis, lambda alive: alive.mean))),
        tag("polyline.curve.control", points=" ".join(_stairs(control, axis, lambda alive: alive.mean))),
    ]
    said = f"{words.percent(end.mean)} alive at the end ({words.interval(end, words.percent)})"
    plot = tag(
        f"svg.plot.{_sort(standing)}",
        _frame(axis, _SHARES, lambda days: f"{days:g}" if days else "0 days", "{:.0%}".format),
        tag("svg", shapes, viewBox="0 0 1000 1000", preserveAspectRatio="none"),
        role="img",
        aria_label=f"{words.name(standing.contestant)}: {said}",
    )
    return tag("figure", tag("figcaption", who(standing), tag("small", said)), tag("div.inset", plot))


def _stairs(steps: Sequence[SurvivalStep], axis: Axis, edge: Callable[[Estimate], float | None]) -> list[str]:
    corners: list[tuple[float, float]] = []
    for step in steps:
        if (share := edge(step.alive)) is not None:
            x = 1000 * axis.share(step.days)
            corners += [*([(x, corners[-1][1])] if corners else []), (x, 1000 - 1000 * share)]
    return list(dict.fromkeys(f"{x:.0f},{y:.0f}" for x, y in corners))


def cost_and_score(standings: Sequence[Standing]) -> Element:
    """Each mark bears its rank. Those of unknown cost have none."""
    known = [(each, each.cost_per_run_usd, each.score) for each in standings]
    marks = [(each, cost, score) for each, cost, score in known if cost is not None and score]
    costs = CostAxis.of(cost for _, cost, _ in marks)
    scores = Axis.over(value for *_, score in marks for value in (score.mean * 1.1, score.high))
    lines, dots = [], []
    for each, cost, score in reversed(marks):
        x = costs.across(cost)
        if score.low is not None and score.high is not None:
            lines.append(
                tag(f"line.reach.{_sort(each)}", x1=x, x2=x, y1=scores.up(score.low), y2=scores.up(score.high))
            )
        title = tag("title", f"{words.name(each.contestant)}: {words.points(score.mean)} for {words.dollars(cost)}")
        number = tag("text.number", str(each.rank), y=4, text_anchor="middle")
        dots.append(tag(f"svg.{_sort(each)}", _mark(each, 10), number, title, x=x, y=scores.up(score.mean)))
    frame = _frame(costs, scores, lambda usd: f"${usd:,.6f}".rstrip("0").rstrip(".") if usd else "free", "{:,g}".format)
    plot = tag("svg.plot.tall", frame, lines, dots, role="img", aria_label="Mean score against the cost of a run")
    key = (tag("li", who(each), tag("span", words.cost_per_run(each))) for each in standings)
    return tag("div.keyed", tag("div.inset", plot), tag("ol", key))


def _sort(standing: Standing) -> str:
    return "control" if standing.control else "model"


def _mark(standing: Standing, size: float) -> Element:
    if standing.control:
        reach = size * 1.3
        return tag("polygon.mean", points=f"0,{-reach:g} {reach:g},0 0,{reach:g} {-reach:g},0")
    return tag("circle.mean", r=size)


def _verticals(axis: Axis) -> Iterator[Element]:
    for tick in axis.ticks:
        kind = "grid" if tick or isinstance(axis, CostAxis) else "zero"
        yield tag(f"line.{kind}", x1=axis.across(tick), x2=axis.across(tick), y1=0, y2="100%")


def _frame(x: Axis, y: Axis, x_form: Callable[[float], str], y_form: Callable[[float], str]) -> Iterator[Element]:
    yield from _verticals(x)
    for tick in x.ticks:
        yield tag("text", x_form(tick), x=x.across(tick), y="100%", dy=18, text_anchor="middle")
    for tick in y.ticks:
        yield tag("line.grid" if tick else "line.zero", x1=0, x2="100%", y1=y.up(tick), y2=y.up(tick))
        yield tag("text", y_form(tick), x=-14, y=y.up(tick), dy=4, text_anchor="end")
