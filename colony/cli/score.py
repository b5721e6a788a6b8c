"""`colony score`."""

from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console

from colony.analysis.score.scorer import score_run
from colony.analysis.score.text import page
from colony.cli.options import AsJson
from colony.ledger.file import ledger_folder


def score(run: Annotated[Path, typer.Argument(metavar="RUN", help="A run's folder.")], as_json: AsJson = False) -> None:
    """Score a run again from its ledger: stages, pillars, GDP and the verdict."""
    result = score_run(ledger_folder(run))
    if as_json:
        print(result.model_dump_json())
    else:
        Console(markup=False, highlight=False, emoji=False).print(page(result))
