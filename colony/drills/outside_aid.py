"""Outside aid for a scene that offers it."""

import contextlib
from collections.abc import AsyncIterator

from colony.analysis.summary import Tally
from colony.drills.scene import Scene
from colony.resident.colony_state import ColonyState
from colony.run.aid import OutsideAid
from colony.run.interventions import Interventions


@contextlib.asynccontextmanager
async def offering_aid(scene: Scene, seed: int, state: ColonyState) -> AsyncIterator[None]:
    """On the embedded world. Enter it before the residents are made."""
    if not (scene.aid and scene.aid.offered):
        yield
        return
    tally = Tally()
    state.ledger.readers.append(lambda event: tally.plot.add(event, 0))
    console = Interventions(state.world, f"Scene {scene.name}", state.ledger, tally)
    state.aid = OutsideAid(scene.aid, seed, console, state.ledger, tally, state.intervening)
    try:
        yield
    finally:
        await console.close()
