"""`colony server`."""

import asyncio
import contextlib
import os
import tempfile
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Literal

import typer

from colony.cli.options import McVersion, Seed, on_interrupt, pick_seed, runtime, say
from colony.cli.switch_option import SwitchTexts, parse_switches
from colony.errors import BadInput
from colony.ledger.file import sole_use
from colony.servers.versions import DEFAULT_VERSION
from node_bridge.errors import ShardLost
from node_bridge.runtime import Runtime
from node_bridge.shard import Shard
from node_bridge.world import World, WorldSettings
from recipes import tables_path

_SAVE_SECONDS = 60


def server(
    port: Annotated[int, typer.Option(min=0, max=65535, help="The game's port; 0 for any free one.")] = 25565,
    rcon_port: Annotated[int, typer.Option(min=0, max=65535, help="RCON's port.", show_default="any free")] = 0,
    host: Annotated[str, typer.Option(help="The address to listen on. Logins are not authenticated.")] = "127.0.0.1",
    seed: Seed = None,
    mc_version: McVersion = None,
    flat: Annotated[bool, typer.Option("--flat", help="The empty stage that scenes use.")] = False,
    journal: Annotated[Path | None, typer.Option(help="Append what happens to this file, as JSON lines.")] = None,
    save: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Keep the world here, and go on with the one that is there.")
    ] = None,
    switch: SwitchTexts = None,
) -> None:
    """Run the embedded world alone, in real time. COLONY_RCON_PASSWORD sets RCON's password."""
    terrain: Literal["flat", "natural"] = "flat" if flat else "natural"
    version = mc_version or DEFAULT_VERSION
    settings = WorldSettings(
        version, tables_path(version), pick_seed(seed), terrain, host, port, rcon_port, journal=journal
    )
    settings = replace(settings, switches=parse_switches(switch))
    if password := os.environ.get("COLONY_RCON_PASSWORD"):
        settings = replace(settings, rcon_password=password)
    if journal:
        try:
            journal.open("a").close()
        except OSError as error:
            raise BadInput(f"Cannot write the journal to {journal}: {error.strerror}.") from None
    file = save and save / "world.json.gz"
    if file:
        try:
            file.parent.mkdir(parents=True, exist_ok=True)
            settings = replace(settings, saved=file if file.exists() else None)
        except OSError as error:
            raise BadInput(f"Cannot keep the world in {save}: {error.strerror}.") from None
    if settings.saved and (seed is not None or flat):
        raise BadInput(f"The world in {save} has its own land. Leave out --seed and --flat, or choose another folder.")
    with sole_use(save) if save else contextlib.nullcontext():
        asyncio.run(_serve(runtime(), settings, file, password_known=bool(password)))


async def _serve(node: Runtime, settings: WorldSettings, file: Path | None, *, password_known: bool) -> None:
    stop = asyncio.Event()
    with tempfile.TemporaryDirectory() as logs, on_interrupt(stop.set):
        async with Shard(node, Path(logs, "world.log"), stepped=False) as shard:
            world = await World.start(shard, settings)
            print(f"Minecraft {settings.version}, hardcore, seed {world.settings.seed}, at {world.address}", flush=True)
            hint = "" if password_known else " (locked: set COLONY_RCON_PASSWORD to use it)"
            print(f"RCON at {world.rcon}{hint}", flush=True)
            say(f"Ctrl-C stops it. The world is {f'saved in {file}' if file else 'not saved'}.")
            shard.lost.add_done_callback(lambda _: stop.set())
            while not stop.is_set():
                with contextlib.suppress(TimeoutError):
                    await asyncio.wait_for(stop.wait(), _SAVE_SECONDS)
                if file:
                    await world.save(file)
            if shard.lost.done():
                raise ShardLost(shard.lost.result())
            await world.stop()
