"""The score that a run was given under other rules. Only its summary has that."""

from pathlib import Path

from pydantic import ValidationError

from colony.analysis.score.result import RULES_VERSION, Recorded
from colony.ledger.file import SUMMARY


class _Summary(Recorded):
    recorded: Recorded | None = None
    """Of a run that was resumed under later rules."""


def recorded_in(folder: Path) -> Recorded | None:
    """None also if the summary is missing or damaged: the manifest still says which rules were played under."""
    try:
        summary = _Summary.model_validate_json((folder / SUMMARY).read_bytes())
    except (OSError, ValidationError):
        return None
    if summary.rules_version == RULES_VERSION:
        return summary.recorded
    return Recorded(rules_version=summary.rules_version, score=summary.score, stage=summary.stage)
