"""The first and last things that any run writes: its manifest, and its ending with the summary."""

import contextlib
import json
from collections.abc import Mapping
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path
from typing import Any

from colony.analysis.score.result import RULES_VERSION
from colony.analysis.summary import Tally
from colony.ledger import events
from colony.ledger.file import SUMMARY, Ledger
from colony.servers.layout import Speed
from colony.servers.target import Target


def manifest(
    target: Target,
    speed: Speed,
    minds: Mapping[str, str],
    teams: Mapping[str, str | None] | None = None,
    **details: Any,
) -> events.Manifest:
    """`minds` and `teams` are by resident. `details` are the manifest's other fields."""
    return events.Manifest(
        tick=0,
        product_version=version("colony-bridge"),
        rules_version=RULES_VERSION,
        started=datetime.now(UTC).isoformat(timespec="seconds"),
        seed=None if target.server else target.seed,
        server="vanilla" if target.home else str(target.server or "embedded"),
        world=target.source.path.name if target.source else None,
        terrain=None if target.server or target.source else target.terrain,
        mc_version=target.version,
        clock=str(speed),
        roster=[events.Member(name=name, team=(teams or {}).get(name)) for name in minds],
        minds=dict(minds),
        **details,
    )


def conclude(
    folder: Path, ledger: Ledger, tally: Tally, why: str, detail: str | None, cpu_seconds: float | None = None
) -> dict[str, Any]:
    """Gives the summary, which is also left in the folder."""
    ledger.record(events.Ended(tick=tally.tick, why=why, detail=detail, cpu_seconds=cpu_seconds))
    summary = {"run_dir": str(folder), **tally.summary()}
    if ledger.unwritten:
        summary["unwritten_events"] = ledger.unwritten
        ledger.tell(f"The ledger lacks its last {ledger.unwritten} events. The summary counts them.")
    try:
        (folder / SUMMARY).write_text(json.dumps(summary, indent=2) + "\n", encoding="utf-8")
    except OSError as error:
        ledger.tell(f"Cannot write {folder / SUMMARY}: {error.strerror}.")
        with contextlib.suppress(OSError):
            (folder / SUMMARY).unlink()
    return summary
