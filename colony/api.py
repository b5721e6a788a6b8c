"""Running a colony from Python."""

import asyncio
import logging
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from colony.errors import BadInput
from colony.founders import MOST_RESIDENTS
from colony.ledger.file import new_run_folder
from colony.minds.mind import Mind
from colony.run import Part, Run, Settings
from colony.thinking import THINK_SECONDS, Thinking
from node_bridge.runtime import ensure_runtime

_log = logging.getLogger(__name__)


def run_colony(
    minds: Mapping[str, Mind], *, days: float = 1, seed: int = 0, out: str | Path | None = None
) -> dict[str, Any]:
    """Runs residents with these names and minds on the embedded world, and gives the summary.

    A decision that a mind fails to make goes to `ScriptedMind`, and is counted as a fallback.
    """
    if not 0 < len({name.lower() for name in minds}) == len(minds) <= MOST_RESIDENTS:
        raise BadInput(f"A colony has 1 to {MOST_RESIDENTS} residents, each with a name of its own.")
    for name, mind in minds.items():
        if not re.fullmatch(r"\w{1,16}", name, re.ASCII):
            raise BadInput(f"{name!r} is not a name of 1 to 16 letters, digits or underscores.")
        if not isinstance(getattr(mind, "name", None), str) or not hasattr(mind, "decide"):
            raise BadInput(f"{name}'s mind needs a `name` and an async `decide(view)`.")
    if not 0 < days <= 1000:
        raise BadInput(f"`days` is above 0 and at most 1000, not {days}.")
    parts = [Part(name, mind) for name, mind in minds.items()]
    settings = Settings(parts, Path(out or new_run_folder()), Thinking(20 * THINK_SECONDS), days=days, seed=seed)
    return asyncio.run(Run(settings, ensure_runtime(_log.warning), _log.warning).play())
