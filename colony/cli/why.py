"""`colony why`."""

import asyncio
import contextlib
import shlex
import tempfile
from pathlib import Path
from typing import Annotated

import typer

from colony.analysis.why.action import ActionDetail
from colony.analysis.why.event import explain
from colony.analysis.why.overview import overview_of
from colony.analysis.why.text import action_lines, overview_lines, plight_lines
from colony.cli.options import AsJson, runtime, say
from colony.drills.export.trials import Exported, export_scene
from colony.errors import BadInput
from colony.ledger.file import ledger_folder
from colony.run.replay.stretches import decision_before, stretches_of
from colony.run.saving.start import STARTS
from colony.servers.layout import Layout, Speed


def why(
    run: Annotated[Path, typer.Argument(metavar="RUN", help="A run's folder.")],
    event: Annotated[
        int | None, typer.Argument(metavar="EVENT", min=0, help="The number of an action, death or starvation.")
    ] = None,
    export: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the failure as a scene for `colony drill`.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Say what failed in a run and why, or show one action, death or starvation whole."""
    folder = ledger_folder(run)
    if export:
        if event is None:
            raise BadInput(f"--export writes one failure: give its EVENT, as `colony why {folder}` lists them.")
        _export(folder, event, export, as_json)
    elif event is None:
        overview = overview_of(folder)
        print(
            overview.model_dump_json()
            if as_json
            else "\n".join(overview_lines(overview, shlex.quote(folder.as_posix())))
        )
        if overview.groups and not as_json:
            _point_to_console(folder, overview.groups[0].example.event)
    elif as_json:
        print(explain(folder, event).model_dump_json())
    elif isinstance(detail := explain(folder, event), ActionDetail):
        print("\n".join(action_lines(detail)))
        if detail.map:
            print(f"\nAs a scene: colony why {shlex.quote(folder.as_posix())} {detail.event} --export FILE")
        _point_to_console(folder, event)
    else:
        print("\n".join(plight_lines(detail)))
        _point_to_console(folder, event)


def _point_to_console(run: Path, event: int) -> None:
    with contextlib.suppress(BadInput):  # It cannot be replayed.
        if (run / STARTS).is_dir() and decision_before(stretches_of(run), event):
            print(f"With everybody there: colony console {shlex.quote(run.as_posix())} --at {event}")


def _export(run: Path, event: int, file: Path, as_json: bool) -> None:
    async def export(logs: Path) -> Exported:
        async with contextlib.AsyncExitStack() as stack:
            return await export_scene(run, event, file, Layout(stack, node, logs, Speed()), say)

    node = runtime()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as logs:
        exported = asyncio.run(export(Path(logs)))
    if as_json:
        print(exported.model_dump_json())
    else:
        print(f"Wrote {file}, of {exported.lines} lines. {exported.verdict}\nPlay it: {exported.command}")
    if not exported.reproduced:
        raise typer.Exit(1)
