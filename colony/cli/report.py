"""`colony report`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from colony.cli.options import AsJson
from colony.ledger.file import ledger_folder


def report(
    run: Annotated[Path, typer.Argument(metavar="RUN", help="A run's folder.")],
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Where to write it.", show_default="RUN/report.html")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Write a run's dashboard as one HTML file, which needs no server."""
    from colony.dashboard.report import write_report

    folder = ledger_folder(run)
    file = out or folder / "report.html"
    size = write_report(folder, file)
    if as_json:
        print(json.dumps({"file": str(file), "bytes": size}))
    else:
        print(f"Wrote {file} ({size / 1e6:.1f} MB). Open it in a browser.")
