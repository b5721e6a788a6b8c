"""A companion from start to summary: its world, its model, its memory and its ledger."""

import asyncio
import contextlib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from colony.analysis.summary import Tally
from colony.frontends.companion.service import Service
from colony.frontends.companion.visit import Credentials, Visit
from colony.ledger import events
from colony.ledger.file import new_ledger
from colony.llm.gateway import Gateway
from colony.llm.providers import Endpoint
from colony.resident.colony_state import ColonyState
from colony.resident.memory import Memory
from colony.resident.recording.manifest import conclude, manifest
from colony.resident.thinking import Thinking
from colony.servers.layout import Layout, Speed
from colony.servers.login import Login
from colony.servers.target import Target, default_folder
from node_bridge.bot.body import Auth
from node_bridge.errors import ShardLost
from node_bridge.process.runtime import Runtime
from recipes import load_book


@dataclass(frozen=True)
class Outing:
    name: str
    auth: Auth
    target: Target
    folder: Path
    thinking: Thinking
    gateway: Gateway | None = None
    endpoint: Endpoint | None = None
    guest: bool = True

    async def play(
        self, service: Service, runtime: Runtime, tell: Callable[[str], None], *readers: Callable[[events.Event], None]
    ) -> str:
        """Gives why it ended. `readers` are shown each event."""
        target, tally = self.target, Tally()
        memory = Memory.open(default_folder(), target.key, self.name, tell)
        with new_ledger(self.folder, tell) as ledger:
            ledger.readers += [tally.add, lambda event: _announce(event, tell), *readers]
            minds = {self.name: (service.model or service.commands).name}
            opening = manifest(target, Speed(1), minds, days=0, scenario="companion")
            if (gateway := self.gateway) and (endpoint := self.endpoint):
                opening.models = {self.name: endpoint.model}
                opening.reasoning = {self.name: gateway.form(endpoint).reasoning}
                opening.prices = (
                    {endpoint.model: endpoint.rates.model_dump(exclude_none=True)} if endpoint.rates else {}
                )

                def record_the_trial(event: events.Event) -> None:
                    # Not at once: a ledger with only its manifest is taken away if the companion cannot join.
                    if isinstance(event, events.Joined):
                        asyncio.get_running_loop().call_soon(gateway.record_with, ledger.record, event.tick)

                ledger.readers.append(record_the_trial)
            ledger.record(opening)
            detail = None
            try:
                async with contextlib.AsyncExitStack() as stack:
                    layout = Layout(stack, runtime, self.folder, Speed(1))
                    address, world = await target.open(layout, self.folder)
                    if world:
                        tell(f"The embedded world, seed {target.seed}, is at {address} (Minecraft {target.version}).")
                    state = ColonyState(
                        load_book(target.version), ledger, world, thinking=self.thinking, careful=self.guest
                    )
                    credentials = Credentials(self.name, Login(address, target.version, tell), self.auth)
                    why = await Visit(await layout.for_bot(0), credentials, state, service, memory, tell).play()
            except ShardLost as lost:
                why, detail = "crashed", str(lost)
                tell(detail)
            conclude(self.folder, ledger, tally, why, detail)
        return why


def _announce(event: events.Event, tell: Callable[[str], None]) -> None:
    if isinstance(event, events.Limit | events.Unreadable):
        tell(event.message)
    elif isinstance(event, events.Undecided) and event.why not in ("overtaken", "budget"):
        tell(f"The model gave no decision ({event.why}): {event.detail}")
