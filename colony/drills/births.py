"""Births for a scene that has a `life` table. A child only stands there: no step can be its own."""

import contextlib
from collections.abc import AsyncIterator, Sequence

from colony.analysis.summary import Tally
from colony.drills.scene import Scene
from colony.resident.bot import Bot
from colony.resident.families import Families
from colony.resident.hosting import Hosting
from colony.run.births import Births, Welcome
from colony.run.interventions import Interventions
from node_bridge.bot.body import Body


class _Cast:
    def __init__(self, hosting: Hosting, bodies: Sequence[Body], stack: contextlib.AsyncExitStack) -> None:
        self._hosting, self._stack, self._bodies = hosting, stack, {body.name: body for body in bodies}

    def body_of(self, name: str) -> Body:
        return self._bodies[name]

    def expect(self, name: str, takes_after: str) -> Welcome:
        async def welcome(body: Body) -> None:
            bot = Bot(self._hosting, name, len(self._bodies), reconnects=False, respawns=False)
            await bot.adopt(body)
            self._bodies[name] = body
            self._stack.push_async_callback(bot.leave)

        return welcome


@contextlib.asynccontextmanager
async def allowing_births(scene: Scene, hosting: Hosting, bodies: Sequence[Body]) -> AsyncIterator[None]:
    """On the embedded world. Enter it before the residents are made."""
    async with contextlib.AsyncExitStack() as stack:
        if scene.life and scene.life.births:
            state, tally, founders = hosting.state, Tally(), [actor.name for actor in scene.residents]
            console = Interventions(state.world, f"Scene {scene.name}", state.ledger, tally)
            stack.push_async_callback(console.close)
            state.families = Families(state, scene.life.rules(len(founders)), founders)
            stack.push_async_callback(Births(hosting, state.families, console, _Cast(hosting, bodies, stack)).close)
        yield
