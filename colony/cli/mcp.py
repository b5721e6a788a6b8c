"""`colony mcp`."""

import asyncio
import contextlib
import functools
import importlib.util
import itertools
import os
import sys
from collections.abc import AsyncIterator, Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TextIO

import typer

from colony.cli.loading import loading
from colony.cli.mind_options import ToolsOption
from colony.cli.options import Guest, McVersion, Seed, Spawn, TerrainOption, WorldPath, on_interrupt, say, source_from
from colony.cli.seat import Name, Seat, private_output
from colony.cli.target_options import Port, Server
from colony.errors import BadInput
from colony.frontends.companion.owner import Owner
from colony.frontends.mcp import COMMANDS
from colony.frontends.mcp.calls import Calls
from colony.frontends.mcp.news import News
from colony.frontends.mcp.visit import Tell, Visit
from colony.ledger.file import NAME, new_run_folder
from colony.ledger.folder import folder_for_new_run, require_empty
from colony.servers.layout import Speed
from colony.servers.minecraft_save import refuse_inside
from colony.servers.target import Target, default_folder
from colony.worlds.options import WorldOptions, check_name
from node_bridge.errors import SetupError
from primitives.toolset import Toolset

if TYPE_CHECKING:
    from colony.resident.bot import Bot


def mcp(
    name: Name = None,
    owner: Annotated[str | None, typer.Option(metavar="NAME", help="Pass this player's chat on to the client.")] = None,
    server: Server = None,
    guest: Guest = None,
    scene: Annotated[str | None, typer.Option(metavar="NAME|FILE", help="Play in this scene.")] = None,
    seed: Seed = None,
    terrain: TerrainOption = None,
    world: WorldPath = None,
    spawn: Spawn = None,
    mc_version: McVersion = None,
    port: Port = 0,
    tools: ToolsOption = None,
    answer_within: Annotated[
        float, typer.Option(metavar="SECONDS", help="A call that takes longer answers `working`, and goes on.")
    ] = 40,
    out: Annotated[
        Path | None,
        typer.Option(help="The ledger's folder. If it holds a run, OUT-2, and so on.", show_default="with your data"),
    ] = None,
) -> None:
    """Offer one resident's view and tools to an MCP client, over standard input and output."""
    if importlib.util.find_spec("mcp") is None:
        raise BadInput("`colony mcp` needs the MCP SDK. Install colony-bridge with its extra: pip install '.[mcp]'")
    if not answer_within > 0:
        raise BadInput(f"--answer-within takes a number of seconds above 0, not {answer_within:g}.")
    source = source_from(world, spawn)
    seated = functools.partial(Seat.from_options, name, scene, server, seed, port, mc_version, source, terrain)
    with loading(), contextlib.redirect_stdout(sys.stderr):  # A tool's file may print as it loads.
        seat = seated(ask_server=False).as_guest(guest).with_tools(tools, COMMANDS)
    if owner is not None:
        # Bedrock players come through a proxy with a dot before their name.
        check_name("--owner", owner.removeprefix("."))
        if owner.casefold() == seat.name.casefold():
            raise BadInput(f"The owner and the resident cannot both be {seat.name}. Choose another --name.")
        seat = replace(seat, speed=Speed(1))  # Nobody can play in a world that stands still.
    refuse_inside(source, folder := _folder_for(out))
    require_empty(folder, resumes=False)
    news = News(seat.name, None if owner is None else Owner(owner, say))
    joining = functools.partial(_joined, seat, lambda: seated().target if server else seat.target, out, news)
    visit = Visit(joining, news, say, real_time=not seat.speed.stepped)
    aid = bool(seat.scene and seat.scene.aid and seat.scene.aid.offered)
    offered = seat.tools.offered(scored=False, aid=aid, company=False)
    with private_output() as wire:
        asyncio.run(_serve(visit, Calls(visit, news, answer_within), offered, wire))
    if visit.failure:
        raise typer.Exit(2 if isinstance(visit.failure, BadInput | SetupError) else 1)


def _folder_for(out: Path | None) -> Path:
    """A client starts us with the same options every time, and in any directory."""
    if out is None:
        return new_run_folder(default_folder().with_name("runs"))
    folder, numbers = out, itertools.count(2)
    with contextlib.suppress(OSError):  # `require_empty` says what is wrong with it.
        while (folder / NAME).exists():
            folder = Path(f"{out.resolve()}-{next(numbers)}")
    return folder


@contextlib.asynccontextmanager
async def _joined(
    seat: Seat, find_target: Callable[[], Target], out: Path | None, news: News, tell: Tell
) -> AsyncIterator["Bot"]:
    # The client's first requests need no world, and are answered while its code loads.
    await asyncio.to_thread(importlib.import_module, "colony.worlds.world")
    from colony.resident.recording.manifest import manifest
    from colony.worlds.world import opened

    target, scene = await asyncio.to_thread(find_target), seat.scene
    if scene and scene.mc_version:
        target = replace(target, version=scene.mc_version)
    minds = dict.fromkeys([actor.name for actor in scene.residents] if scene else [seat.name], "mcp")
    opening = manifest(target, seat.speed, minds, days=0, scenario=scene.name if scene else "mcp")
    with folder_for_new_run(_folder_for(out).absolute(), resumes=False) as folder:
        options = WorldOptions(target, seat.speed, scene, seat.guest, seat.tools, folder)
        async with opened(options, tell, opening, [news.read]) as world:
            if not scene:
                await world.add(seat.name).join()
            where = f"{world.address}{'' if scene else seat.land}. The ledger is in {folder}."
            tell(f"{seat.name} has joined {where}")
            news.add(f"You have joined {where}")
            yield world.bots[seat.name]


async def _serve(visit: Visit, calls: Calls, tools: Toolset, wire: TextIO) -> None:
    with loading():
        from colony.frontends.mcp.server import serve

    interrupted = asyncio.Event()
    with on_interrupt(interrupted.set):
        visit.begin()

        async def until_input_ends() -> None:
            try:
                await serve(calls, tools, wire)
            finally:
                await visit.end()

        serving, interrupt = asyncio.create_task(until_input_ends()), asyncio.create_task(interrupted.wait())
        await asyncio.wait([serving, interrupt], return_when=asyncio.FIRST_COMPLETED)
        if serving.done():
            return serving.result()
        await visit.end(at_once=True)
        # The SDK reads in a thread that nothing can wake, and an install runs in another.
        sys.stderr.flush()
        os._exit(0)
