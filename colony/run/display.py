"""A run in the terminal: live while it goes, and its summary afterwards. Whatever residents say stays plain text."""

import asyncio
from pathlib import Path
from typing import Any

from rich.console import Console, Group
from rich.live import Live
from rich.table import Table
from rich.text import Text

from colony.analysis.audited import percent_audited
from colony.analysis.score.text import clock, headline, next_step, rescored, verdict_line
from colony.analysis.summary import ResidentStatus, Tally
from colony.servers.kicks import explain
from primitives.base.words import listed, printable

_PLAIN_SECONDS = 5
_ENDINGS = {
    "completed": "The run is complete",
    "goal_met": "The run reached its goal",
    "interrupted": "The run was stopped",
    "all_dead": "Everybody died",
    "disconnected": "Everybody was disconnected",
    "disk_full": "The disk stayed full",
    "crashed": "The run crashed",
}


async def show_progress(console: Console, tally: Tally, *, live: bool) -> None:
    """Until cancelled: a table on a terminal, and elsewhere a line every few seconds."""
    if not (live and console.is_terminal):
        while True:
            await asyncio.sleep(_PLAIN_SECONDS)
            console.print(
                Text(f"{_headline(tally)}. {headline(tally.scorer.result())} {_progress(tally)}"), soft_wrap=True
            )
    with Live(console=console, auto_refresh=False, redirect_stdout=False, redirect_stderr=False) as screen:
        try:
            while True:
                screen.update(_board(tally, console.height - 8), refresh=True)
                await asyncio.sleep(0.5)
        finally:
            screen.update(_board(tally, console.height - 8), refresh=True)


def _headline(tally: Tally) -> str:
    if not tally.residents:
        return "Starting the world"
    return f"{clock(tally.time)}; {_alive(tally)}; {tally.speed:.1f}x real time"


def _alive(tally: Tally) -> str:
    born = f" ({len(tally.births)} born here)" if tally.births else ""
    return f"{len(tally.living)} of {len(tally.residents)}{born} alive"


def _score(tally: Tally) -> str:
    score = tally.scorer.result()
    return f"{headline(score)} {next_step(score)}"


def _teams(tally: Tally) -> list[str]:
    return list(contest.lines()) if (contest := tally.teams.result()) else []


def _progress(tally: Tally) -> str:
    return (
        "{hold_stone_tool} hold a stone tool. Meals: {meals_cooked} cooked, {meals_eaten} eaten. "
        "Beds: {beds_crafted} crafted, {beds_placed} placed, {slept} slept."
    ).format(**tally.basics)


def _bar(value: float, colour: str) -> Text:
    return Text(f"{value:2.0f}", style=f"bold {colour}" if value <= 6 else "")


def _row(name: str, resident: ResidentStatus) -> tuple[Text, ...]:
    style = "" if resident.alive and resident.connected else "red"
    return (
        Text(name, style=f"bold {style}"),
        _bar(resident.health, "red"),
        _bar(resident.food, "yellow"),
        Text(printable(resident.doing), style=style),
        Text(printable(resident.last), style="dim"),
    )


def _board(tally: Tally, rows: int) -> Group:
    table = Table(box=None, expand=True, pad_edge=False)
    for header in ("", "HP", "Food"):
        table.add_column(header, no_wrap=True)
    table.add_column("Doing", no_wrap=True, ratio=2)
    table.add_column("Last outcome", no_wrap=True, ratio=3)
    shown, teams = list(tally.residents.items()), [Text(line) for line in _teams(tally)]
    rows -= len(teams)
    if len(shown) > rows:  # Or dead founders would crowd their children out.
        shown.sort(key=lambda each: not each[1].alive)
    for name, resident in shown[: max(rows, 1)]:
        table.add_row(*_row(name, resident))
    return Group(Text(_headline(tally), style="bold"), table, Text(_progress(tally)), Text(_score(tally)), *teams)


def _cost(summary: dict[str, Any]) -> str:
    if summary["cost_usd"] is None:
        return "not known"
    unpriced = f", and {summary['unpriced_requests']} requests without a price" if summary["unpriced_requests"] else ""
    return f"${summary['cost_usd']:.4f}{unpriced}"


def summary_text(tally: Tally, folder: Path) -> str:
    summary, ended = tally.summary(), tally.ended
    actions = summary["actions"]
    audit = "not audited on this server"
    if actions["false_successes"] is not None:
        audit = f"{actions['false_successes']} ({percent_audited(actions['audited'])})"
    troubles = ", ".join(f"{trouble} ({count})" for trouble, count in tally.troubles.most_common(5))
    shares = ", ".join(f"{share:.0%} {sort}" for sort, share in summary["decision_shares"].items())
    lapses = ", ".join(f"{count} {why}" for why, count in tally.undecided.most_common())
    lines = [
        f"{_ENDINGS[ended.why] if ended else 'So far'}: {_alive(tally)}.",
        ended and ended.detail,
        *tally.plot.lines(),
        *_teams(tally),
        *(f"  {born.actor} was born to {listed(born.parents)} (tick {born.tick})" for born in tally.births),
        *(f"  {death.message} (tick {death.tick})" for death in tally.deaths),
        summary["disconnections"] and f"Connections lost: {summary['disconnections']}.",
        *(f"  {name} was still off the server. {explain(tally.residents[name].doing)}" for name in summary["absent"]),
        _score(tally),
        rescored(tally.scorer.result()),
        verdict_line(tally.scorer.result()),
        _progress(tally),
        f"Actions: {actions['total']}, of which {tally.statuses['done']} done. "
        f"Engine faults: {actions['engine_faults']}. False successes: {audit}.",
        actions["false_failures"] is not None
        and f"False failures: {actions['false_failures']}. False blame: {actions['false_blame']}.",
        shares and f"Decisions: {shares}.{f' Not decided by the mind: {lapses}.' if lapses else ''}",
        summary["tokens"] and f"Tokens: {summary['tokens']:,}. Cost: {_cost(summary)}.",
        troubles and f"Commonest troubles: {troubles}.",
        f"{tally.game_seconds:.0f} game seconds in {tally.wall:.0f} s ({tally.speed:.1f}x real time).",
        f"Ledger and summary: {folder}",
    ]
    return "\n".join(printable(line) for line in lines if line)
