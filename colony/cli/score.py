"""`colony score`."""

from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console

from colony.analysis.score.result import RULES_VERSION
from colony.analysis.score.scorer import scorer_of
from colony.analysis.score.text import page
from colony.cli.options import AsJson, say
from colony.ledger.file import ledger_folder


def score(run: Annotated[Path, typer.Argument(metavar="RUN", help="A run's folder.")], as_json: AsJson = False) -> None:
    """Score a run again from its ledger: stages, pillars, GDP and the verdict."""
    scorer = scorer_of(ledger_folder(run))
    if scorer.manifest and (played := scorer.manifest.rules_version) not in (None, RULES_VERSION):
        say(
            f"The run was scored by rules version {played}. This is version {RULES_VERSION}, so its summary may differ."
        )
    if as_json:
        print(scorer.result().model_dump_json())
    else:
        Console(markup=False, highlight=False, emoji=False).print(page(scorer.result()))
