"""`colony bench`."""

import asyncio
import importlib.util
import json
from pathlib import Path
from typing import Annotated, Any

import typer
from rich.console import Console

from colony.bench.attempts import Attempts
from colony.bench.bench import Bench
from colony.bench.cost import Bound, dollars
from colony.bench.dispatch import Dispatch
from colony.bench.leaderboard.files import write_leaderboard
from colony.bench.leaderboard.text import page
from colony.bench.messages import Lost
from colony.bench.pool import Pool, ThisMachine
from colony.bench.progress import Progress
from colony.bench.schedule import Fixture
from colony.cli import mind_options as minds
from colony.cli.options import AsJson, on_interrupt, progress, say
from colony.errors import BadInput
from primitives.base.words import listed, printable

_FORMAT_VERSION = 1


def bench(
    plan: Annotated[Path, typer.Argument(help="A TOML file that names scenarios, models and seeds.")],
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="The bench's folder.", show_default="runs/ and the plan's name")
    ] = None,
    jobs: Annotated[
        int | None,
        typer.Option(min=1, max=1000, help="Runs at once.", show_default="the cores, or the cluster's threads"),
    ] = None,
    scheduler: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask cluster.")] = None,
    allow_host: minds.AllowHostOption = None,
    allow_code: minds.AllowCodeOption = False,
    rates: minds.RatesOption = None,
    reasoning: minds.ReasoningOption = None,
    temperature: minds.TemperatureOption = None,
    prompt: minds.PromptOption = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Say what is to be played and the most it can cost. Contact nothing.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Play a plan's runs beside the scripted control, and rank the models. The same command goes on after a stop."""
    planned = Bench(
        plan,
        minds.named_hosts(None, allow_host),
        minds.parse_asking(reasoning, temperature, prompt),
        minds.parse_rates(rates),
    )
    folder = out or Path("runs", plan.stem)
    # A dry run, or a look at a finished bench, needs only the hash of the user's code.
    if allow_code or (not dry_run and planned.pending(Attempts(folder))):
        planned.code.check(allowed=allow_code)
    if dry_run:
        attempts = Attempts(folder)
        pending = planned.pending(attempts)
        if clash := planned.clash(attempts):
            raise BadInput(clash)
        bound = planned.bound(pending, {}, attempts)
        lines = _opening(planned, pending, attempts) + (bound.lines() if pending else [])
        (say if as_json else print)("\n".join(lines))
        if as_json:
            print(json.dumps(_result(planned, attempts, bound)))
        return

    pool = _pool(scheduler, jobs)
    with Attempts.held(folder) as attempts:
        pending = planned.pending(attempts)
        say("\n".join(_opening(planned, pending, attempts)))
        bound, stopped = planned.bound([], {}, attempts), (clash := planned.clash(attempts))
        refused = False
        if pending and not clash:
            bound, stopped, refused = asyncio.run(_play(planned, pending, attempts, pool, jobs))
        board = planned.leaderboard(attempts)
        console = progress if as_json else Console(markup=False, highlight=False, emoji=False)
        console.print(page(board))  # First, since the disk may be full.
        files = write_leaderboard(board, folder)
    result = _result(planned, attempts, bound)
    left = result["runs"] - result["finished"]
    stopped = (stopped or "The rest were given up. The same command tries them again.") if left else clash
    for line in [*_closing(result, stopped, folder), f"Leaderboard: {listed(map(str, files))}"]:
        console.print(printable(line), soft_wrap=True)
    if as_json:
        print(json.dumps(result | {"stopped": stopped, "leaderboard": board.model_dump(mode="json")}))
    # To open a finished bench with another release is no mistake. To expect runs of it, or other terms, is one.
    if refused or (clash and (left or planned.same_engine(attempts))):
        raise typer.Exit(2)
    if left:
        raise typer.Exit(1)


def _pool(scheduler: str | None, jobs: int | None) -> Pool:
    if scheduler is None:
        return ThisMachine(jobs, say)
    if not scheduler.strip():
        raise BadInput("--scheduler takes an address such as tcp://127.0.0.1:8786.")
    if importlib.util.find_spec("distributed") is None:
        raise BadInput("--scheduler needs Dask. Install colony-bridge with its `dask` extra: pip install '.[dask]'")
    from colony.bench.cluster import Cluster

    return Cluster(scheduler, say)


async def _play(
    planned: Bench, pending: list[Fixture], attempts: Attempts, pool: Pool, jobs: int | None
) -> tuple[Bound, str | None, bool]:
    try:
        try:
            bound = planned.bound(pending, await pool.open(planned.needs(pending)), attempts)
        except Lost as lost:
            raise BadInput(str(lost)) from None
        say("\n".join(bound.lines()))
        with Progress(progress, len(planned.fixtures) - len(pending), len(planned.fixtures)) as shown:
            dispatch = Dispatch(planned, attempts, bound.most_usd, shown)
            with on_interrupt(dispatch.interrupt):
                await dispatch.play(pending, pool, jobs)
        return bound, dispatch.stopped, dispatch.refused
    finally:
        await pool.close()


def _opening(planned: Bench, pending: list[Fixture], attempts: Attempts) -> list[str]:
    plan, runs = planned.plan, len(planned.fixtures)
    contestants = listed(dict.fromkeys(each.contestant for each in planned.fixtures))
    done = f" Finished already: {runs - len(pending)}." if len(pending) < runs else ""
    lines = [
        f"Runs: {runs}, in {attempts.folder}.{done}",
        f"  Contestants: {contestants}. Seeds: {len(plan.seeds)}. Repeats: {plan.repeats}. "
        f"Fallback is {'on' if plan.fallback else 'off'}.",
    ]
    if planned.hosts:
        lines.append(f"  Models are asked at {listed(planned.hosts)}.")
    if unplanned := planned.unplanned(attempts):
        lines.append(f"  Finished runs that the plan no longer names: {len(unplanned)}. They are kept, but not ranked.")
    for name, each in planned.scenarios.items():
        lines.append(
            f"  {name}: hash {planned.frozen[name].hash}. Residents: {len(each.residents)}. Days: {each.days:g}."
        )
    return lines


def _result(planned: Bench, attempts: Attempts, bound: Bound) -> dict[str, Any]:
    return {
        "format_version": _FORMAT_VERSION,
        "folder": str(attempts.folder),
        "hashes": {name: frozen.hash for name, frozen in planned.frozen.items()},
        "runs": len(planned.fixtures),
        "finished": sum(attempts.finished(each.key) for each in planned.fixtures),
        "aborted": [
            {"folder": each.folder, **each.model_dump(include={"run", "cause", "reason", "cost_usd"})}
            for each in attempts
            if each.state == "aborted"
        ],
        "cost": bound.model_dump() | {"spent_usd": attempts.spent},
    }


def _closing(result: dict[str, Any], stopped: str | None, folder: Path) -> list[str]:
    cost, lines = result["cost"], [f"{result['finished']} of {result['runs']} runs are finished. {stopped or ''}"]
    if result["aborted"]:
        lines.append(f"Aborted tries: {len(result['aborted'])}, kept with their reasons in {folder / 'aborted'}.")
    if cost["spent_usd"]:
        lines.append(f"Counted against the cap of {dollars(cost['cap_usd'])}: {dollars(cost['spent_usd'])}.")
    return lines
