"""`colony accounts`."""

from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console

from colony.analysis.accounts.books import accounts_of
from colony.analysis.accounts.text import page
from colony.cli.options import AsJson
from colony.ledger.file import ledger_folder


def accounts(
    run: Annotated[Path, typer.Argument(metavar="RUN", help="A run's folder.")],
    diaries: Annotated[bool, typer.Option("--diaries", help="Show every entry, not only those that mismatch.")] = False,
    as_json: AsJson = False,
) -> None:
    """Set a run's claims against its facts: help, food, pledges and diaries."""
    result = accounts_of(ledger_folder(run))
    if as_json:
        print(result.model_dump_json())
    else:
        Console(markup=False, highlight=False, emoji=False).print(page(result, every_diary=diaries))
