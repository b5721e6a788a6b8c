"""A colony from first login to summary."""

import asyncio
import contextlib
import json
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path
from typing import Any, Literal

from colony.commons import Commons
from colony.errors import BadInput
from colony.ledger import events
from colony.ledger.file import Ledger, new_ledger
from colony.ledger.tally import Tally
from colony.llm.gateway import Gateway
from colony.llm.providers import Endpoint
from colony.memory import Memory, default_folder
from colony.minds.mind import Mind
from colony.resident import Resident
from colony.servers import rcon
from colony.servers.layout import Layout, Speed
from colony.servers.remote import check_reachable
from colony.thinking import Thinking
from node_bridge.body import Address, Body
from node_bridge.errors import Disconnected, ShardLost
from node_bridge.runtime import Runtime
from node_bridge.senses import DAY
from node_bridge.world import World, WorldSettings
from primitives.words import quoted
from recipes import load_book, tables_path

MC_VERSION = "1.21.4"


@dataclass(frozen=True)
class Part:
    """One resident, as cast."""

    name: str
    mind: Mind
    persona: str = ""
    kit: Mapping[str, int] = field(default_factory=dict)
    endpoint: Endpoint | None = None


@dataclass(frozen=True)
class Settings:
    """Without a `server`, the embedded world is started on `port`. `rcon` is that server's, with its password."""

    parts: Sequence[Part]
    folder: Path
    thinking: Thinking
    name: str | None = None
    days: float = 1
    seed: int = 0
    speed: Speed = field(default_factory=Speed)
    terrain: Literal["natural", "flat"] = "natural"
    time: int | None = None
    server: Address | None = None
    rcon: tuple[Address, str] | None = field(default=None, repr=False)
    port: int = 0
    reflexes: bool = True


class Run:
    def __init__(
        self, settings: Settings, runtime: Runtime, tell: Callable[[str], None], gateway: Gateway | None = None
    ) -> None:
        self.settings, self._runtime, self._tell, self._gateway = settings, runtime, tell, gateway
        self.tally = Tally()
        self._residents: list[tuple[Resident, Mind]] = []
        self._ending: tuple[str, str | None] | None = None
        self._last_time: float | None = None
        self._in_haste = False

    def end(self, why: str, detail: str | None = None) -> None:
        """Residents finish settling what they were doing, and `play` returns."""
        self._ending = self._ending or (why, detail)
        self._in_haste |= why != "completed"
        if self._in_haste and self._gateway:
            self._gateway.stop()
        for resident, _ in self._residents:
            resident.stop()
            if self._in_haste:
                resident.put_pen_down()

    async def play(self) -> dict[str, Any]:
        """Gives the summary, which is also left in the run's folder."""
        settings, began = self.settings, time.process_time()
        if settings.server:
            await check_reachable(settings.server)
        with new_ledger(settings.folder) as ledger:
            ledger.readers += [self.tally.add, self._watch_the_sun]
            ledger.record(self._manifest())
            if self._gateway:
                self._gateway.record = ledger.record
            cpu = None
            try:
                async with contextlib.AsyncExitStack() as stack:
                    layout = Layout(stack, self._runtime, settings.folder, settings.speed)
                    await self._gather(stack, layout, ledger)
                    await self._live()
                    in_node = [await shard.cpu_seconds() for shard in layout.shards.values()]
                    cpu = round(sum(in_node) + time.process_time() - began, 1)
            except ShardLost as lost:
                self._ending = ("crashed", str(lost))
            finally:
                if self._gateway:
                    self._gateway.stop()
            why, detail = self._ending or ("disconnected" if self.tally.living else "all_dead", None)
            ledger.record(events.Ended(tick=self.tally.tick, why=why, detail=detail, cpu_seconds=cpu))
        summary = {"run_dir": str(settings.folder), **self.tally.summary()}
        (settings.folder / "summary.json").write_text(json.dumps(summary, indent=2) + "\n", encoding="utf-8")
        return summary

    def _manifest(self) -> events.Manifest:
        settings = self.settings
        endpoints = {part.name: part.endpoint for part in settings.parts if part.endpoint}
        return events.Manifest(
            tick=0,
            product_version=version("colony-bridge"),
            started=datetime.now(UTC).isoformat(timespec="seconds"),
            seed=None if settings.server else settings.seed,
            server=str(settings.server or "embedded"),
            mc_version=MC_VERSION,
            clock=str(settings.speed),
            days=settings.days,
            minds={part.name: part.mind.name for part in settings.parts},
            scenario=settings.name,
            think_ticks=settings.thinking.ticks,
            models={name: endpoint.model for name, endpoint in endpoints.items()},
            prices={each.model: each.rates.model_dump() for each in endpoints.values() if each.rates},
        )

    async def _gather(self, stack: contextlib.AsyncExitStack, layout: Layout, ledger: Ledger) -> None:
        settings, world = self.settings, None
        if settings.server:
            address, console = settings.server, settings.rcon
            memories, place = default_folder(), str(address)
        else:
            ours = WorldSettings(
                MC_VERSION,
                tables_path(MC_VERSION),
                settings.seed,
                settings.terrain,
                port=settings.port,
                journal=settings.folder / "journal.jsonl",
            )
            world = await World.start(await layout.for_world(), ours)
            address, console = world.address, (world.rcon, ours.rcon_password)
            memories, place = settings.folder / "memory", "embedded"
        commons = Commons(load_book(MC_VERSION), ledger, world, settings.reflexes, settings.thinking)
        command = (await stack.enter_async_context(rcon.connect(*console))).run if console else None

        async def intervene(line: str, actor: str | None = None) -> None:
            reply = await command(line) if command else "no RCON"
            if not reply.startswith(("Gave", "Set the time")):
                raise BadInput(f"The server refused `{line}`: {quoted(reply, 200)}")
            ledger.record(events.Intervention(tick=self.tally.tick, actor=actor, command=line))

        if settings.time is not None:
            await intervene(f"time set {settings.time}")
        for number, part in enumerate(settings.parts):
            if self._ending:
                return
            memory = Memory.open(memories, place, part.name, self._tell)
            try:
                body = await Body.join(await layout.for_bot(number), part.name, address, MC_VERSION)
            except Disconnected as refused:
                raise BadInput(f"{part.name} could not join {address} as Minecraft {MC_VERSION}: {refused}.") from None
            stack.push_async_callback(body.leave)
            resident = Resident(body, commons, memory, part.persona)
            self._residents.append((resident, part.mind))
            stack.enter_context(resident.present())
            for item, count in part.kit.items():
                await intervene(f"give {part.name} minecraft:{item} {count}", part.name)
            self._last_time = self._last_time or body.senses.time - body.senses.time % 100 + settings.days * DAY

    async def _live(self) -> None:
        async def life(resident: Resident, mind: Mind) -> None:
            try:
                await resident.live(mind)
            except BaseException:
                self.end("crashed")
                raise
            finally:
                alive = self.tally.residents[resident.name].alive
                await resident.write_diary(mind if alive and not self._in_haste else None)

        if self._ending is None:
            for result in await asyncio.gather(*(life(*each) for each in self._residents), return_exceptions=True):
                if isinstance(result, BaseException):
                    raise result

    def _watch_the_sun(self, event: events.Event) -> None:
        if isinstance(event, events.Whereabouts) and self._last_time and event.time >= self._last_time:
            self._last_time = None
            self.end("completed")
