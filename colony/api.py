"""Running a colony from Python."""

import asyncio
import contextlib
import logging
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from colony.errors import BadInput
from colony.ledger.folder import folder_for_new_run
from colony.minds.mind import Mind
from colony.resident.thinking import THINK_SECONDS, Thinking
from colony.run.run import Run
from colony.run.saving.resuming import resuming
from colony.run.settings import ResidentSpec, Settings
from colony.scenario.file import Founder, Scenario, WorldChoice
from colony.scenario.founders import MOST_RESIDENTS
from colony.servers.target import Target
from colony.servers.versions import DEFAULT_VERSION
from node_bridge.process.runtime import ensure_runtime

_log = logging.getLogger(__name__)


def run_colony(
    minds: Mapping[str, Mind],
    *,
    days: float | None = None,
    seed: int = 0,
    out: str | Path | None = None,
    resume: str | Path | None = None,
    reflexes: bool = True,
) -> dict[str, Any]:
    """Runs residents with these names and minds on the embedded world, and gives the summary.

    A decision that a mind fails to make goes to `ScriptedMind`, and is counted as a fallback. `days` is 1 unless
    given. `resume` is the folder of a run of the same residents, which goes on with its own seed and days.
    `out` must be empty or not yet exist.
    """
    if not 0 < len({name.lower() for name in minds}) == len(minds) <= MOST_RESIDENTS:
        raise BadInput(f"A colony has 1 to {MOST_RESIDENTS} residents, each with a name of its own.")
    for name, mind in minds.items():
        if not re.fullmatch(r"\w{1,16}", name, re.ASCII):
            raise BadInput(f"{name!r} is not a name of 1 to 16 letters, digits or underscores.")
        if not isinstance(getattr(mind, "name", None), str) or not hasattr(mind, "decide"):
            raise BadInput(f"{name}'s mind needs a `name` and an async `decide(view)`.")
    if days is not None and not 0 < days <= 1000:
        raise BadInput(f"`days` is above 0 and at most 1000, not {days}.")
    if not -(2**31) <= seed < 2**31:
        raise BadInput(f"`seed` is a 32-bit integer, not {seed}.")
    with contextlib.ExitStack() as stack:
        folder = Path(resume) if resume else stack.enter_context(folder_for_new_run(Path(out) if out else None))
        past = stack.enter_context(resuming(folder, days)) if resume else None
        founders = [Founder(name=name, login=name) for name in minds]
        scenario = (
            past.save.scenario
            if past
            else Scenario(world=WorldChoice(seed=seed, mc_version=DEFAULT_VERSION), residents=founders)
        )
        if scenario.server.address:
            raise BadInput(f"The run in {folder} was not on the embedded world. Go on with `colony run --resume`.")
        if (names := {founder.username for founder in scenario.residents}) != minds.keys():
            raise BadInput(f"The run in {folder} needs a mind for each of {', '.join(sorted(names))}, and no others.")
        scenario = scenario.model_copy(update={"days": days or scenario.days, "reflexes": reflexes})
        parts = [ResidentSpec(each.username, minds[each.username], each.character) for each in scenario.residents]
        target = Target(
            seed=scenario.world.seed or 0,
            terrain=scenario.world.terrain,
            version=scenario.world.mc_version or DEFAULT_VERSION,
            switches=scenario.world.switches,
        )
        settings = Settings(scenario, parts, folder, Thinking(20 * THINK_SECONDS), target)
        return asyncio.run(Run(settings, ensure_runtime(_log.warning), _log.warning, past=past).play())
