"""A colony from first login to summary."""

import asyncio
import contextlib
import json
import logging
import time
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path
from typing import Any

from colony.commons import Commons
from colony.errors import BadInput
from colony.ledger import events
from colony.ledger.file import NAME, Ledger
from colony.ledger.tally import Tally
from colony.minds.mind import Mind
from colony.resident import Resident
from colony.servers.layout import Layout, Speed
from colony.servers.remote import check_reachable
from node_bridge.body import Address, Body
from node_bridge.errors import Disconnected, ShardLost
from node_bridge.runtime import Runtime
from node_bridge.senses import DAY
from node_bridge.world import World, WorldSettings
from recipes import load_book, tables_path

MC_VERSION = "1.21.4"


@dataclass(frozen=True)
class Settings:
    """`minds` has one for each resident, by name. Without a `server`, the embedded world is started on `port`."""

    minds: Mapping[str, Mind]
    folder: Path
    days: float = 1
    seed: int = 0
    speed: Speed = Speed()  # noqa: RUF009
    server: Address | None = None
    port: int = 0
    reflexes: bool = True


class Run:
    def __init__(self, settings: Settings, runtime: Runtime) -> None:
        self.settings, self._runtime = settings, runtime
        self.tally = Tally()
        self.address: Address | None = None
        self._residents: list[Resident] = []
        self._ending: tuple[str, str | None] | None = None
        self._last_time: float | None = None

    def end(self, why: str, detail: str | None = None) -> None:
        """Residents finish settling what they were doing, and `play` returns."""
        self._ending = self._ending or (why, detail)
        for resident in self._residents:
            resident.stop()

    async def play(self, on_event: Callable[[events.Event], None] = lambda _: None) -> dict[str, Any]:
        """Gives the summary, which is also left in the run's folder."""
        settings, began = self.settings, time.process_time()
        if settings.server:
            await check_reachable(settings.server)
        with _opened(settings.folder) as ledger:
            ledger.readers += [self.tally.add, self._watch_the_sun, on_event]
            ledger.record(self._manifest())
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
            why, detail = self._ending or ("disconnected" if self.tally.living else "all_dead", None)
            ledger.record(events.Ended(tick=self.tally.tick, why=why, detail=detail, cpu_seconds=cpu))
        summary = {"run_dir": str(settings.folder), **self.tally.summary()}
        (settings.folder / "summary.json").write_text(json.dumps(summary, indent=2) + "\n", encoding="utf-8")
        return summary

    def _manifest(self) -> events.Manifest:
        settings = self.settings
        return events.Manifest(
            tick=0,
            product_version=version("colony-bridge"),
            started=datetime.now(UTC).isoformat(timespec="seconds"),
            seed=None if settings.server else settings.seed,
            server=str(settings.server or "embedded"),
            mc_version=MC_VERSION,
            clock=str(settings.speed),
            days=settings.days,
            minds={name: mind.name for name, mind in settings.minds.items()},
        )

    async def _gather(self, stack: contextlib.AsyncExitStack, layout: Layout, ledger: Ledger) -> None:
        settings, world = self.settings, None
        if settings.server is None:
            journal = settings.folder / "journal.jsonl"
            ours = WorldSettings(
                MC_VERSION, tables_path(MC_VERSION), settings.seed, port=settings.port, journal=journal
            )
            world = await World.start(await layout.for_world(), ours)
        self.address = address = world.address if world else settings.server
        assert address is not None
        commons = Commons(load_book(MC_VERSION), ledger, world, settings.reflexes)
        for number, name in enumerate(settings.minds):
            if self._ending:
                return
            try:
                body = await Body.join(await layout.for_bot(number), name, address, MC_VERSION)
            except Disconnected as refused:
                raise BadInput(f"{name} could not join {address} as Minecraft {MC_VERSION}: {refused}.") from None
            stack.push_async_callback(body.leave)
            self._residents.append(resident := Resident(body, commons))
            stack.enter_context(resident.present())
            self._last_time = self._last_time or body.senses.time - body.senses.time % 100 + settings.days * DAY

    async def _live(self) -> None:
        async def life(resident: Resident) -> None:
            try:
                await resident.live(self.settings.minds[resident.name])
            except BaseException:
                self.end("crashed")
                raise

        if self._ending is None:
            for result in await asyncio.gather(*map(life, self._residents), return_exceptions=True):
                if isinstance(result, BaseException):
                    raise result

    def _watch_the_sun(self, event: events.Event) -> None:
        if isinstance(event, events.Whereabouts) and self._last_time and event.time >= self._last_time:
            self.end("completed")


@contextlib.contextmanager
def _opened(folder: Path) -> Iterator[Ledger]:
    """A new run's ledger, with Python's log beside it. A run that never started leaves no ledger to block the next."""
    path = folder / NAME
    try:
        folder.mkdir(parents=True, exist_ok=True)
        file = path.open("x", encoding="utf-8", errors="replace")
    except OSError as error:
        why = "it already holds a run" if path.exists() else error.strerror
        raise BadInput(f"Cannot record the run in {folder}: {why}. Choose another folder with --out.") from None
    ledger, handler = Ledger(file), logging.FileHandler(folder / "python.log", encoding="utf-8", delay=True)
    logging.getLogger().addHandler(handler)
    try:
        yield ledger
    finally:
        logging.getLogger().removeHandler(handler)
        handler.close()
        file.close()
        if ledger.count <= 1:
            path.unlink()
