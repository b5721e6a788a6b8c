"""A companion from start to summary: its world, its model, its deaths and its ledger."""

from collections.abc import Callable
from dataclasses import dataclass

from colony.frontends.companion.rehearsal import Rehearsal
from colony.frontends.companion.service import Service
from colony.ledger import events
from colony.llm.gateway import Gateway
from colony.llm.providers import Endpoint
from colony.resident.bot import Bot
from colony.resident.memory import Memory
from colony.resident.recording.manifest import manifest
from colony.resident.resident import Resident
from colony.servers.target import default_folder
from colony.worlds.options import WorldOptions
from colony.worlds.world import opened
from node_bridge.bot.session import Auth
from node_bridge.errors import ShardLost
from primitives.base.words import at, clipped, printable

Tell = Callable[[str], None]

_WORLD_LOST = (
    "The embedded world cannot go on without it, so the companion ends. "
    "The ledger, what the companion remembers, and any save that the world was opened from are intact."
)


@dataclass(frozen=True)
class Companion:
    name: str
    auth: Auth
    options: WorldOptions
    gateway: Gateway | None = None
    endpoint: Endpoint | None = None

    async def play(self, service: Service, tell: Tell, *readers: Callable[[events.Event], None]) -> str:
        """Gives why it ended. `readers` are shown each event."""
        target = self.options.target
        memory = service.owner.memory = Memory.open(default_folder(), target.key, self.name, tell)
        readers = (lambda event: _announce(event, tell), *readers)
        try:
            async with opened(self.options, tell, self._opening(service), readers) as world:
                if not target.server:
                    tell(f"The embedded world, {target.land}, is at {world.address} (Minecraft {target.version}).")
                world.hosting.state.sites.invited = True
                bot = world.add(self.name, memory, auth=self.auth, leaving=service.leaving)
                await bot.join()
                if self.gateway and bot.joined:
                    # Not before: a ledger with only its manifest is taken away if the companion cannot join.
                    self.gateway.record_with(world.hosting.state.ledger.record, bot.resident.body.senses.tick)
                if embedded := world.hosting.state.world:
                    # There would be nothing to come back to.
                    embedded.shard.lost.add_done_callback(lambda _: service.leave())
                why = await accompany(bot, service, tell) if bot.joined else "interrupted"
                if lost := world.hosting.world_lost:
                    raise ShardLost(lost)
                world.ending = why, None
        except ShardLost as lost:
            tell(str(lost) if target.server else f"{lost} {_WORLD_LOST}")
            return "crashed"
        return why

    async def rehearse(
        self, rehearsal: Rehearsal, service: Service, tell: Tell, *readers: Callable[[events.Event], None]
    ) -> str:
        """Like `play`, in the options' scene. It remembers nothing of other visits, and leaves no memory."""
        readers = (lambda event: _announce(event, tell), *readers)
        try:
            async with opened(self.options, tell, self._opening(service), readers) as world:
                state, resident = world.hosting.state, world.bots[self.name].resident
                state.sites.invited, state.thinking = True, self.options.thinking
                if self.gateway:
                    self.gateway.record_with(state.ledger.record, resident.body.senses.tick)
                why = await rehearsal.play(resident, service)
                world.ending = why, None
        except ShardLost as lost:
            tell(str(lost))
            return "crashed"
        return why

    def _opening(self, service: Service) -> events.Manifest:
        minds = {self.name: (service.model or service.commands).name}
        opening = manifest(self.options.target, self.options.speed, minds, days=0, scenario="companion")
        opening.personas = {self.name: service.conversation.persona} if service.model else None
        if (gateway := self.gateway) and (endpoint := self.endpoint):
            opening.models = {self.name: endpoint.model}
            opening.reasoning = {self.name: gateway.form(endpoint).reasoning}
            opening.prices = {endpoint.model: endpoint.rates.model_dump(exclude_none=True)} if endpoint.rates else {}
        return opening


async def accompany(bot: Bot, service: Service, tell: Tell) -> str:
    """Gives why it ended: completed, interrupted, all_dead or disconnected."""
    why, first = "disconnected", bot.resident

    async def session(resident: Resident) -> None:
        nonlocal why
        body = resident.body
        if body.spectator:
            tell(f"{body.name} is a spectator on this server and cannot play. Choose another --name.")
            why = "all_dead"
            return
        where = f"{bot.hosting.login.address} at {at(body.senses.cell)}"
        tell(f"{body.name} has joined {where}, and obeys {service.owner.name}.")
        if resident is first:
            await bot.pick_up_spills()  # Of the last visit. After a reconnection the bot has done so itself.
        while True:
            await service.serve(resident)
            if body.senses.health > 0 or not await _respawn(bot, service, tell):
                why = "completed" if body.senses.health > 0 else "all_dead"
                await resident.write_diary(None)
                return

    await bot.play(session)
    return "interrupted" if service.leaving.is_set() and why != "all_dead" else why


async def _respawn(bot: Bot, service: Service, tell: Tell) -> bool:
    body = bot.resident.body
    death = clipped(printable(bot.resident.state.deaths.get(body.name, f"{body.name} died")), 100)
    if body.hardcore:
        tell(f"{death}. This world is hardcore, so there is no coming back.")
        return False
    where = at(body.senses.cell)
    service.drop_orders()
    await bot.respawn()
    await service.voice.say(f"I died at {where} ({death}). I am back, at {at(body.senses.cell)}.")
    return True


def _announce(event: events.Event, tell: Tell) -> None:
    if isinstance(event, events.Limit | events.Unreadable):
        tell(event.message)
    elif isinstance(event, events.Undecided) and event.why == "claim_withheld":
        tell("An answer of the model's was withheld. The ledger says why.")
    elif isinstance(event, events.Undecided) and event.why not in ("overtaken", "budget"):
        tell(f"The model gave no decision ({event.why}): {event.detail}")
