"""Sets a run up for births and old age, and brings its residents back after a resume."""

import asyncio
import contextlib
import os

from colony.analysis.summary import Tally
from colony.errors import BadInput
from colony.ledger import events
from colony.resident.families import Families
from colony.resident.hosting import Hosting
from colony.run.births import Births
from colony.run.interventions import Interventions
from colony.run.old_age import OldAge
from colony.run.roster import Roster
from colony.run.settings import Settings
from colony.scenario.file import Scenario
from node_bridge.bot.body import Body
from node_bridge.errors import BridgeError

_NO_RCON = (
    "There can be no births on a server without RCON, which takes the food and brings the child home. "
    "The run needs --rcon HOST:PORT, and COLONY_RCON_PASSWORD."
)


def why_no_births(scenario: Scenario) -> str | None:
    server = scenario.server
    if not scenario.life.births:
        return "This scenario has no births."
    if len(scenario.residents) < 2:
        return "A resident who lives alone can have no children."
    has_rcon = server.managed or (server.rcon and os.environ.get("COLONY_RCON_PASSWORD"))
    return _NO_RCON if server.address and not has_rcon else None


def life_rules(scenario: Scenario) -> events.LifeRules | None:
    """None where nobody is born or dies of age."""
    idle = why_no_births(scenario) and not scenario.life.lifespan_days
    return None if idle else scenario.life.rules(len(scenario.residents))


class Generations:
    """Make it before anybody joins. `births.close` must follow."""

    def __init__(
        self, settings: Settings, hosting: Hosting, console: Interventions, tally: Tally, roster: Roster
    ) -> None:
        scenario, state, founders = settings.scenario, hosting.state, [part.name for part in settings.parts]
        self._hosting, self._console, self._roster = hosting, console, roster
        self._why_not = why_no_births(scenario)
        self._families = state.families = Families(state, scenario.life.rules(len(founders)), founders, self._why_not)
        self._families.state_of = lambda name: roster.hosting_of(name).state
        self.births = Births(hosting, self._families, console, roster)
        uninvited = scenario.guests and "life" not in scenario.model_fields_set
        self.births.may_whitelist = not (uninvited and scenario.server.address and not scenario.server.managed)
        self._old_age = OldAge(self._families, state, console, tally)
        self._lasting = [effect for effect in scenario.effects if effect.daily_at is None and effect.seconds is None]
        roster.on_birth = self._give_lasting_effects

    def recall(self, event: events.Event) -> None:
        """Of the ledger up to the save."""
        self._families.add(event)
        if isinstance(event, events.Born):
            self._roster.recall(event)

    async def bring_back(self) -> None:
        """All at once: it may be night, and the world runs while they log in."""

        async def bring(name: str) -> None:
            if self._families.kinship.people[name].parents:
                bot = await self.births.past_the_whitelist(name, lambda _: self._roster.admit(name))
            else:
                bot = await self._roster.admit(name)
            bot.resident.item_recorder.take_stock("resumed")

        for result in await asyncio.gather(*map(bring, self._families.living), return_exceptions=True):
            if isinstance(result, BaseException):
                raise result

    async def begin(self, first_time: int) -> None:
        """Once everybody has joined. A house that the scenario set up is known from those who stand in it."""
        self._families.kinship.founded = first_time
        if self._why_not == _NO_RCON:
            self._hosting.tell(_NO_RCON)
        for body in self._roster.bodies() if not self._why_not else ():
            with contextlib.suppress(BridgeError):
                await self._families.home_here(body.aside())

    def passing(self) -> contextlib.AbstractAsyncContextManager[None]:
        return self._old_age.reaping(self._hosting.tell)

    async def _give_lasting_effects(self, child: Body) -> None:
        for effect in self._lasting:
            try:
                await self._console.intervene(effect.command(child.name), child.name)
            except BadInput as trouble:
                self._hosting.tell(str(trouble))
