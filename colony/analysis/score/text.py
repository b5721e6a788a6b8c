"""A score in the terminal. Names from the ledger stay plain text."""

from collections.abc import Iterator

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from colony.analysis.audited import percent_audited
from colony.analysis.score.result import Check, Pillar, Score, StageResult
from node_bridge.bot.senses import DAY
from primitives.base.words import clipped, counted, printable

_BAR = 20
_MOST_TIES = 8
_VERDICT_STYLES = {"informative": "green", "assisted": "yellow", "confounded": "red", "no_model": "cyan"}


def clock(time: int) -> str:
    minutes = (time + 6000) % DAY * 1440 // DAY
    return f"Day {time // DAY + 1}, {minutes // 60:02}:{minutes % 60:02}"


def headline(score: Score) -> str:
    return f"Score {score.score:,.2f}: stage {score.stage}, {score.stage_name}."


def next_step(score: Score) -> str:
    stage = next((stage for stage in score.stages if stage.status == "next"), None)
    if stage is None:
        return "That is the last stage."
    return f"Missing for stage {stage.number}, {stage.name} ({score.progress:.0%} met): {'; '.join(score.missing)}."


def rescored(score: Score) -> str:
    """Empty for a run that was played under today's rules."""
    if (old := score.recorded) is None:
        return ""
    figures = "" if old.score is None else f", where it scored {old.score:,.2f} (stage {old.stage})"
    return f"Scored by rules version {score.rules_version}. It was played under version {old.rules_version}{figures}."


def verdict_line(score: Score) -> str:
    verdict = score.verdict
    # For a scripted run, the headline has given the first reason.
    return " ".join(["Verdict:", verdict.headline, *verdict.reasons[verdict.kind == "no_model" :]])


def _alive(score: Score) -> str:
    """Everybody has a profile, so more profiles than founders means later arrivals."""
    if len(score.profiles) > score.founders:
        return f"{score.alive} of {len(score.profiles)} residents alive."
    return f"{score.alive} of {score.founders} founders alive."


def page(score: Score) -> Group:
    """All of it. The numbers after # are events of the ledger."""
    parts: list[RenderableType] = [
        Text.assemble((headline(score), "bold"), f" {_alive(score)}"),
        *[Text(rescored(score), "yellow")] * bool(score.recorded),
        Text(next_step(score)),
    ]
    sections = {
        "Stages, 1,000 points each": _stages(score),
        f"Pillars, {sum(pillar.weighted for pillar in score.pillars):,.2f} points": _pillars(score),
        f"GDP, {score.gdp.total:,} coins": _gdp(score),
        "Work": _work(score),
        "Help": _help(score),
        "Verdict": Group(Text(score.verdict.headline, _VERDICT_STYLES[score.verdict.kind]), _checks(score)),
    }
    for title, body in sections.items():
        parts += [Text(f"\n{title}", "bold"), Padding(body, (0, 0, 0, 2), expand=False)]
    parts.append(Text(f"\nRules version {score.rules_version}. A #number is an event's seq in the ledger.", "dim"))
    return Group(*parts)


def _table(*justify: str) -> Table:
    table = Table.grid(padding=(0, 2))
    for side in justify:
        table.add_column(justify="right" if side == ">" else "left", no_wrap=side == ">", overflow="fold")
    return table


def _plain(text: str, style: str = "") -> Text:
    return Text(clipped(printable(text), 200), style)


def _cite(events: list[int]) -> Text:
    return Text("" if not events else f"#{events[0]}" + f"..{events[-1]}" * (len(events) > 1), "dim")


def _stages(score: Score) -> Table:
    table = _table(*"<><")
    for stage in score.stages:
        for row in _stage(stage):
            table.add_row(*row)
    return table


def _stage(stage: StageResult) -> Iterator[tuple[Text, ...]]:
    style = {"met": "green", "next": "bold yellow"}.get(stage.status, "dim")
    state = "" if stage.status == "later" else stage.status if stage.time is None else clock(stage.time)
    yield Text(f"{stage.number} {stage.name}", style), Text(state, style), Text()
    for each in stage.criteria:
        style = "dim" if stage.status == "later" else ""
        label = Text(f"  [{'x' if each.met else ' '}] {each.label}", style)
        yield label, Text(f"{each.have:,} of {each.need:,}", style), _cite(each.events)


def _pillars(score: Score) -> Table:
    table = _table(*"<><><")
    for pillar in score.pillars:
        for row in _pillar(pillar):
            table.add_row(*row)
    return table


def _pillar(pillar: Pillar) -> Iterator[tuple[Text, ...]]:
    sum_ = Text(f"{pillar.points:.2f}", "cyan"), Text(f"x {pillar.weight:g}", "cyan")
    yield Text(pillar.name, "cyan"), *sum_, Text(f"{pillar.weighted:.2f}", "bold cyan"), Text()
    for each in pillar.metrics:
        cells = (f"{each.value:,.3f}".rstrip("0").rstrip("."), each.unit, f"{each.points:.2f}")
        yield Text("  ") + _plain(each.label), *map(Text, cells), Text(each.basis, "dim")


def _gdp(score: Score) -> RenderableType:
    table, sources = _table(*"<>><"), score.gdp.by_source
    for share in sources:
        bar = Text("#" * round(_BAR * share.value / sources[0].value), "green")
        table.add_row(share.name, f"{share.value:,}", f"{share.value / score.gdp.total:.0%}", bar)
    return table if sources else Text("Nothing was produced.")


def _work(score: Score) -> Table:
    table = _table(*"<><")
    for profile in score.profiles:
        total = sum(profile.work.values())
        shares = ", ".join(f"{work} {coins / total:.0%}" for work, coins in list(profile.work.items())[:3])
        table.add_row(_plain(profile.name), f"{total:,}", shares or "none")
    return table


def _help(score: Score) -> RenderableType:
    table = _table(*"<>><")
    for tie in score.help[:_MOST_TIES]:
        jobs = f"{tie.jobs} job{'s' * (tie.jobs > 1)}" if tie.jobs else ""
        table.add_row(
            _plain(f"{tie.giver} to {tie.receiver}"), f"{tie.value:,} coins", jobs, _plain(counted(tie.items))
        )
    if len(score.help) > _MOST_TIES:
        table.add_row(Text(f"and {len(score.help) - _MOST_TIES} more", "dim"))
    return table if score.help else Text("Nothing changed hands.")


def _checks(score: Score) -> Table:
    table = _table(*"<>><<")
    for check in score.verdict.checks:
        style = "" if check.passed else "red"
        sought = check.key == "false_successes" and score.verdict.audited is not None
        label = f"{check.label} ({percent_audited(score.verdict.audited or 0)})" if sought else check.label
        table.add_row(Text(label, style), *(Text(cell, style) for cell in _figures(check)), _cite(check.events))
    return table


def _figures(check: Check) -> tuple[str, str, str]:
    if check.of == 0:
        return "not measured", "", ""
    if check.share is None:
        return f"{check.count:,}", "", ""
    return f"{check.count:,} of {check.of:,}", f"{check.share:.1%}", f"limit {check.limit:.0%}"
