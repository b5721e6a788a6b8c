"""`colony server`."""

import asyncio
import contextlib
import os
import tempfile
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from colony.cli.options import (
    McVersion,
    Seed,
    Spawn,
    TerrainOption,
    WorldPath,
    ask,
    on_interrupt,
    pick_seed,
    runtime,
    say,
    source_from,
)
from colony.cli.switch_option import SwitchTexts, parse_switches
from colony.cli.vanilla_options import AcceptEula, JarOption, UpdateProperties, refuse_given
from colony.errors import BadInput
from colony.ledger.file import sole_use
from colony.servers.minecraft_save import refuse_inside
from colony.servers.remote import DEFAULT_PORT
from colony.servers.save_report import reporting_losses
from colony.servers.save_resuming import source_to_resume
from colony.servers.vanilla.plan import ServerPlan, ServerRequest, prepare
from colony.servers.vanilla.process import running
from colony.servers.versions import DEFAULT_VERSION
from node_bridge.errors import SetupError, ShardLost
from node_bridge.process.paths import path_for_node
from node_bridge.process.runtime import Runtime
from node_bridge.process.shard import Shard
from node_bridge.server.world import World, WorldSettings
from recipes import tables_path

_SAVE_SECONDS = 60
_JOURNAL_START = b'{"seq":'
_VANILLA_FOLDER = "vanilla-server"


def server(
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, help="The game's port; 0 for any free one.", show_default="25565")
    ] = None,
    rcon_port: Annotated[int, typer.Option(min=0, max=65535, help="RCON's port.", show_default="any free")] = 0,
    host: Annotated[str, typer.Option(help="The address to listen on. Logins are not authenticated.")] = "127.0.0.1",
    seed: Seed = None,
    terrain: TerrainOption = None,
    world: WorldPath = None,
    spawn: Spawn = None,
    mc_version: McVersion = None,
    flat: Annotated[bool, typer.Option("--flat", help="The same as --terrain flat.")] = False,
    journal: Annotated[Path | None, typer.Option(help="Append what happens to this file, as JSON lines.")] = None,
    save: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Keep the world here, and go on with the one that is there.")
    ] = None,
    switch: SwitchTexts = None,
    vanilla: Annotated[
        bool, typer.Option("--vanilla", help=f"Run Mojang's own server, in --save DIR or else ./{_VANILLA_FOLDER}.")
    ] = False,
    jar: JarOption = None,
    accept_eula: AcceptEula = False,
    update_properties: UpdateProperties = None,
) -> None:
    """Run the embedded world or a vanilla server alone, in real time. COLONY_RCON_PASSWORD sets RCON's password."""
    password = os.environ.get("COLONY_RCON_PASSWORD")
    if flat and terrain not in (None, "flat"):
        raise BadInput(f"--flat means --terrain flat. Leave it out, or --terrain {terrain}.")
    land_option, terrain = ("--flat", "flat") if flat else ("--terrain", terrain)
    if vanilla:
        if terrain == "plains":
            raise BadInput("--terrain plains is for the embedded world, not --vanilla.")
        embedded = {"--journal": journal, "--switch": switch or None, "--world": world, "--spawn": spawn}
        refuse_given(embedded, "is for the embedded world, not --vanilla.")
        order = ServerRequest(save or Path(_VANILLA_FOLDER), mc_version, jar, seed=seed, flat=terrain == "flat")
        order = replace(order, host=host, port=port, rcon_port=rcon_port, rcon_password=password)
        plan = prepare(replace(order, accept_eula=accept_eula, update_properties=update_properties), ask, say)
        if trouble := asyncio.run(_serve_vanilla(plan)):
            say(f"error: {trouble}")
            raise typer.Exit(1)
        return
    for_vanilla = {"--jar": jar, "--accept-eula": accept_eula or None, "--update-properties": update_properties}
    refuse_given(for_vanilla, "goes with --vanilla.")
    port = DEFAULT_PORT if port is None else port
    version = mc_version or DEFAULT_VERSION
    settings = WorldSettings(
        version, tables_path(version), pick_seed(seed), terrain or "natural", host, port, rcon_port, journal=journal
    )
    settings = replace(settings, switches=parse_switches(switch))
    if password:
        settings = replace(settings, rcon_password=password)
    if terrain and world is not None:
        raise BadInput(f"--world brings its own land. Leave it out, or {land_option}.")
    source = source_from(world, spawn)
    refuse_inside(source, save, "--save")
    file = save and save / "world.json.gz"
    if file:
        path_for_node(file)  # Or the first save would find it out.
        try:
            file.parent.mkdir(parents=True, exist_ok=True)
            settings = replace(settings, saved=file if file.exists() else None)
        except OSError as error:
            raise BadInput(f"Cannot keep the world in {save}: {error.strerror}.") from None
    if settings.saved:
        if seed is not None or terrain:
            raise BadInput(
                f"The world in {save} has its own land. Leave out --seed and {land_option}, or choose another folder."
            )
        if spawn is not None:
            raise BadInput(f"The world in {save} has its spawn already. Leave out --spawn, or choose another folder.")
        source = source_to_resume(settings.saved, world, say)
    refuse_inside(source, journal, "--journal")
    if journal:
        _check_journal(journal)
    settings = replace(settings, source=source)
    with sole_use(save) if save else contextlib.nullcontext():
        asyncio.run(_serve(runtime(), settings, file, password_known=bool(password)))


def _check_journal(journal: Path) -> None:
    """The world cuts a torn last line off, so it may only go on with a journal."""
    try:
        journal.open("a").close()
        if journal.is_file():
            with journal.open("rb") as file:
                if not _JOURNAL_START.startswith(file.read(len(_JOURNAL_START))):
                    raise BadInput(f"{journal} holds something other than a journal. Choose another file.")
    except OSError as error:
        raise BadInput(f"Cannot write the journal to {journal}: {error.strerror}.") from None


async def _serve(node: Runtime, settings: WorldSettings, file: Path | None, *, password_known: bool) -> None:
    stop = asyncio.Event()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as logs, on_interrupt(stop.set):
        async with Shard(node, Path(logs, "world.log"), stepped=False) as shard:
            world = await World.start(shard, settings)
            land = f"from {settings.source.path}" if settings.source else f"seed {world.settings.seed}"
            print(f"Minecraft {settings.version}, hardcore, {land}, at {world.address}", flush=True)
            hint = "" if password_known else " (locked: set COLONY_RCON_PASSWORD to use it)"
            print(f"RCON at {world.rcon}{hint}", flush=True)
            say(f"Ctrl-C stops it. The world is {f'saved in {file}' if file else 'not saved'}.")
            shard.lost.add_done_callback(lambda _: stop.set())
            saved = True
            async with reporting_losses(world, say):
                while not stop.is_set():
                    with contextlib.suppress(TimeoutError):
                        await asyncio.wait_for(stop.wait(), _SAVE_SECONDS)
                    if file:
                        saved = await _save(world, file)
            if shard.lost.done():
                raise ShardLost(shard.lost.result())
            await world.stop()
            if not saved:
                raise typer.Exit(1)


async def _save(world: World, file: Path) -> bool:
    """A full disk must not end the game, which would lose for certain what is not saved."""
    try:
        await world.save(file)
    except SetupError as error:
        say(f"{error} The last save stands.")
        return False
    return True


async def _serve_vanilla(plan: ServerPlan) -> str | None:
    """Gives the trouble that it ended with, if any."""
    stop = asyncio.Event()
    async with contextlib.AsyncExitStack() as signals, running(plan, say) as vanilla:
        signals.enter_context(on_interrupt(stop.set))
        home = vanilla.home
        print(f"Minecraft {vanilla.version} at {vanilla.address}", flush=True)
        if vanilla.rcon:
            print(f"RCON at {vanilla.rcon[0]} (its password is in {home.properties_file})", flush=True)
        say(f"Ctrl-C stops it and saves. Its output is in {home.log}.")
        vanilla.ended.add_done_callback(lambda _: stop.set())
        await stop.wait()
    return vanilla.trouble
