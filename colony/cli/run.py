"""`colony run`."""

import asyncio
import itertools
import json
from datetime import datetime
from pathlib import Path
from typing import Annotated, Any

import typer

from colony.cli.options import AsJson, Seed, on_interrupt, parse_speed, pick_seed, progress, runtime, say
from colony.display import show_progress, summary_text
from colony.errors import BadInput
from colony.founders import MOST_RESIDENTS, founders
from colony.minds.scripted import ScriptedMind
from colony.run import Run, Settings
from colony.servers.remote import parse_address
from primitives.words import quoted


def run(
    bots: Annotated[int, typer.Option(min=1, max=MOST_RESIDENTS, help="How many residents.")] = 10,
    days: Annotated[float, typer.Option(help="Game days to run; one is 20 game minutes.")] = 1,
    seed: Seed = None,
    mind: Annotated[str, typer.Option(help="Who decides: scripted.")] = "scripted",
    server: Annotated[
        str | None, typer.Option(metavar="HOST:PORT", help="Join this server, not the embedded world.")
    ] = None,
    port: Annotated[
        int, typer.Option(min=0, max=65535, help="The embedded world's port.", show_default="any free")
    ] = 0,
    speed: Annotated[
        str | None, typer.Option(help="max, or times real time.", show_default="max; 1 with --server")
    ] = None,
    out: Annotated[Path | None, typer.Option(help="The run's folder.", show_default="under runs/")] = None,
    reflexes: Annotated[bool, typer.Option(help="Let residents act without their minds in an emergency.")] = True,
    dashboard: Annotated[bool, typer.Option(help="Show a live table, rather than a line now and then.")] = True,
    as_json: AsJson = False,
) -> None:
    """Run a colony, and end with a summary and a ledger."""
    if not 0 < days <= 1000:
        raise BadInput(f"--days takes a number above 0 and up to 1000, not {days:g}.")
    if mind != "scripted":
        raise BadInput(f"There is no mind {quoted(mind)}. Choose scripted.")
    address = parse_address(server) if server is not None else None
    clock = parse_speed(speed or ("1" if address else "max"))
    if address and clock.stepped:
        raise BadInput("Only the embedded world can run faster than real time. Leave out --speed or --server.")
    minds = {name: ScriptedMind() for name in founders(bots)}
    settings = Settings(minds, out or _new_folder(), days, pick_seed(seed), clock, address, port, reflexes)
    colony = Run(settings, runtime())
    say(f"{bots} residents, {days:g} days, on {address or f'the embedded world, seed {settings.seed}'}.")
    summary = asyncio.run(_play(colony, live=dashboard))
    (say if as_json else print)(summary_text(colony.tally, settings.folder))
    if as_json:
        print(json.dumps(summary))
    if summary["ended"] in ("crashed", "disconnected"):
        raise typer.Exit(1)


def _new_folder() -> Path:
    stamp = f"{datetime.now():%Y%m%d-%H%M%S}"
    names = (f"{stamp}-{number}" if number > 1 else stamp for number in itertools.count(1))
    return next(folder for name in names if not (folder := Path("runs", name)).exists())


async def _play(colony: Run, *, live: bool) -> dict[str, Any]:
    display = asyncio.create_task(show_progress(progress, colony.tally, live=live))
    try:
        with on_interrupt(lambda: colony.end("interrupted")):
            return await colony.play()
    finally:
        display.cancel()
        await asyncio.wait([display])
