"""A leaderboard as one HTML file, which needs no script and no network."""

import base64
import hashlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from xml.etree.ElementTree import Element, tostring

from colony.bench.leaderboard import plots, words
from colony.bench.leaderboard.markup import Child, tag
from colony.bench.leaderboard.result import Estimate, Leaderboard, Pair, Ranking, Row, Standing
from primitives.base.words import printable

_STYLES = (Path(__file__).parents[2] / "dashboard/static/css/theme.css", Path(__file__).with_name("leaderboard.css"))
_METHOD = (
    "The seed is the unit: its repeats and rotations are averaged first. Scenarios are ranked apart, and so are runs "
    "under different hashes of the rules, prompts and tools.",
    "An interval is Student's t over the seeds, widened for what none of them happened to show: a stage more, or a "
    "colony lost in its first night. Equal scores do not prove that the next would be equal too.",
    "Stage plus progress moves in smaller steps than the score, so its interval is widened by a quarter of a stage. "
    "It does not allow for a lost colony. The share of goals met has the Clopper-Pearson interval over the seeds.",
    "Two contestants are compared on the seeds that both have, by score and by stage plus progress. For each, Holm's "
    "method holds the chance of any false finding in a scenario to 5%. The intervals are not adjusted, so one may "
    "exclude 0 while its pair is still undecided.",
    "The seeds that a pair would take are a rough guide: enough for four chances in five, if the lead and its spread "
    "stay as they are. A pair that cannot be told apart has not been shown to be equal.",
    "Survival is Kaplan-Meier's estimate. Its band comes from the spread between seeds, since the residents of one "
    "colony do not die independently.",
)


def document(board: Leaderboard) -> str:
    style = "\n".join(path.read_text(encoding="utf-8") for path in _STYLES)
    digest = base64.b64encode(hashlib.sha256(style.encode()).digest()).decode()
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("meta", http_equiv="Content-Security-Policy", content=f"default-src 'none'; style-src 'sha256-{digest}'"),
        tag("title", "Colony leaderboard"),
        tag("style", style),
    )
    links = (tag("a", words.name(each.scenario), href=f"#s{index}") for index, each in enumerate(board.rankings))
    body = tag(
        "body",
        tag(
            "header",
            tag("h1", "Colony leaderboard"),
            tag("p", words.totals(board)),
            tag("nav", links) if len(board.rankings) > 1 else None,
        ),
        tag(
            "main",
            (tag("section", _ranking(board, each), id=f"s{index}") for index, each in enumerate(board.rankings)),
            _panel("Method", "", _bullets(_METHOD)) if board.rankings else tag("p", "There is nothing to rank yet."),
        ),
    )
    return f"<!doctype html>\n{tostring(tag('html', head, body, lang='en'), encoding='unicode', method='html')}\n"


def _ranking(board: Leaderboard, ranking: Ranking) -> Iterator[Child]:
    standings, runs = ranking.standings, words.runs_of(board, ranking)
    yield tag("h2", tag("bdi", words.name(ranking.scenario)), " ", tag("code", f"hash {words.name(ranking.hash)}"))
    key = tag("p.about", f"{words.SCORES_KEY} A stage is worth 1,000 points.")
    headline = tag("p.headline", words.headline(ranking))
    yield tag("div.panel", headline, key, _scores(standings), _bullets(ranking.notes))
    yield _panel("Progress", words.LEVELS_KEY, _levels(standings), _bullets(words.level_findings(ranking)))
    yield from _intervals(standings)
    if ranking.pairs:
        yield _pairs(ranking)
    if watched := [each for each in standings if each.survival]:
        dashed = " The dashed line is the control." * any(each.control for each in watched)
        about = f"The share of residents alive, by game day, in its 95% band.{dashed}"
        yield _panel("Survival", about, plots.survival(watched))
    ranked = [each for each in standings if each.rank]
    if any(each.cost_per_run_usd for each in ranked):
        about = "Mean score, with its 95% interval, by the cost of one run in powers of ten. A mark bears its rank."
        unknown = " An unknown cost has no mark." * any(each.cost_per_run_usd is None for each in ranked)
        yield _panel("Cost against score", about + unknown, plots.cost_and_score(ranked))
    about = "All but the cost of a run include the runs left out. A decision is missed if nothing stood in for it."
    yield _panel("Cost, latency and faults", about, _running(standings))
    if out := [run for run in runs if run.left_out]:
        yield _panel(f"Left out: {words.plural(len(out), 'run')}", "", tag("ul.out", (_out(run, runs) for run in out)))


def _panel(title: str, about: str, *body: Child) -> Element:
    return tag("div.panel", tag("h3", title), tag("p.about", about) if about else None, body)


def _bullets(lines: Iterable[str]) -> Element | None:
    items = [tag("li", printable(line)) for line in lines]
    return tag("ul.bullets", items) if items else None


def _table(kind: str, standings: Sequence[Standing], columns: dict[str, Callable[[Standing], Child]]) -> Element:
    """On a narrow screen each row becomes a card, whose cells show their `data-label`."""
    head = tag("tr", (tag("th", heading, scope="col") for heading in ("Contestant", *columns)))
    rows = (
        tag(
            "tr",
            tag("th", plots.who(each), scope="row"),
            (tag("td", cell(each), data_label=heading) for heading, cell in columns.items()),
        )
        for each in standings
    )
    return tag(f"table.figures.{kind}", tag("thead", head), tag("tbody", rows))


def _estimate(estimate: Estimate | None, form: Callable[[float], str]) -> Child:
    return tag("b", words.mean(estimate, form)), tag("small", words.interval(estimate, form))


def _lead(widened: Estimate | None, plain: Estimate | None, form: Callable[[float], str]) -> Child:
    return _estimate(widened, form), tag("small", words.plain_interval(plain, form))


def _scores(standings: Sequence[Standing]) -> Element:
    return _table(
        "scores",
        standings,
        {
            "Score": lambda each: _estimate(each.score, words.points),
            "Stage": lambda each: _estimate(each.stage, words.stage),
            "Versus control": lambda each: _lead(each.difference, each.plain_difference, words.signed),
            "Seeds": lambda each: (
                str(len(each.scores)),
                tag("small", words.plural(each.runs - each.left_out, "run")),
            ),
        },
    )


def _levels(standings: Sequence[Standing]) -> Element:
    columns: dict[str, Callable[[Standing], Child]] = {
        "Stage + progress": lambda each: _estimate(each.level, words.level),
        "Versus control": lambda each: _lead(each.level_difference, each.plain_level_difference, words.signed_level),
    }
    if any(each.success for each in standings):
        columns["Goal met"] = lambda each: _estimate(each.success, words.percent)
    return _table("scores", standings, columns)


def _running(standings: Sequence[Standing]) -> Element:
    return _table(
        "running",
        standings,
        {
            "Cost a run": words.cost_per_run,
            "Spent in all": lambda each: (
                words.spent(each.spent),
                tag("small", f"left out: {words.spent(each.spent_on_left_out)}") if each.left_out else None,
            ),
            "Latency, median": lambda each: words.seconds(each.latency_median_seconds),
            "Latency, 95th": lambda each: words.seconds(each.latency_p95_seconds),
            "Fallbacks": lambda each: words.percent(each.fallback_share),
            "Missed": lambda each: words.percent(each.missed_share),
            "Engine faults": lambda each: words.percent(each.engine_fault_share),
        },
    )


def _intervals(standings: Sequence[Standing]) -> Iterator[Element]:
    if scores := [(each, each.score, each.scores) for each in standings if each.score]:
        about = "The mean on its 95% interval, and a dot for each seed."
        yield _panel("Score", about, plots.intervals(scores, words.points))
    if gaps := [(each, each.difference, each.differences) for each in standings if each.difference]:
        about = "Its score less the control's on the same seed. To the right of 0, it did better."
        yield _panel("Difference from the control", about, plots.intervals(gaps, words.signed))


def _pairs(ranking: Ranking) -> Element:
    findings, told = _bullets(map(words.finding, ranking.pairs)), f"{words.pairs_told(ranking)}."
    if words.main_pairs(ranking) == ranking.pairs:
        return _panel("Who is ahead of whom", told, findings)
    ranked = [each for each in ranking.standings if each.rank]
    between = {frozenset((pair.first, pair.second)): pair for pair in ranking.pairs}
    head = tag("tr", tag("td"), (tag("th", str(each.rank), scope="col") for each in ranked))
    rows = (
        tag(
            "tr",
            tag("th", plots.who(each), scope="row"),
            (_meeting(each, between.get(frozenset((each.contestant, other.contestant)))) for other in ranked),
        )
        for each in ranked
    )
    return _panel(
        "Who is ahead of whom",
        f"{told} ▲ The row is ahead of the column. ▼ It is behind. "
        "A number means too few runs to tell, and is about how many seeds it would take.",
        tag("div.scrolls", tag("table.matrix", tag("thead", head), tag("tbody", rows)), tabindex=0),
        tag("details", tag("summary", "Every pair in words"), findings),
    )


def _meeting(standing: Standing, pair: Pair | None) -> Element:
    if pair is None:
        return tag("td.itself")
    if pair.apart:
        kind, sign = ("ahead", "▲") if pair.first == standing.contestant else ("behind", "▼")
        return tag(f"td.{kind}", sign, title=words.finding(pair))
    return tag("td", str(pair.seeds_needed or (">1k" if pair.seeds else words.NOTHING)), title=words.finding(pair))


def _out(run: Row, runs: Sequence[Row]) -> Element:
    reached = "" if run.score is None else f"score {words.points(run.score)}, "
    return tag(
        "li",
        tag("p", tag("b", tag("bdi", words.name(run.contestant))), f", {words.which(run, runs)}. {words.reason(run)}"),
        tag("small", f"{reached}cost {words.dollars(run.cost_usd)}, in ", tag("code", words.name(run.folder))),
    )
