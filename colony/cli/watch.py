"""`colony watch`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from colony.cli.options import AsJson, say
from colony.dashboard.port import USUAL_PORT, address_of, listen
from colony.errors import BadInput
from colony.ledger.file import ledger_folder, read_ledger


def watch(
    run: Annotated[Path, typer.Argument(metavar="RUN", help="A run's folder. The run may still be going on.")],
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, help="On loopback.", show_default=f"{USUAL_PORT}, or any free")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Serve a run's dashboard, with a time slider, until Ctrl-C."""
    # The web server loads only for the command that needs it.
    from colony.dashboard.server import serve

    folder = ledger_folder(run)
    if next(read_ledger(folder, until=0), None) is None:
        raise BadInput(f"{folder} has no events.")
    with listen(port) as listener:
        address = address_of(listener)
        print(json.dumps({"address": address}) if as_json else f"Watch it at {address}", flush=True)
        say("Ctrl-C stops the dashboard.")
        serve(folder, listener)
