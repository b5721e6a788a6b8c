"""`colony mcp`."""

import asyncio
import importlib.util
import signal
from typing import Annotated, TextIO

import typer

from colony.cli.companion import Port, Server
from colony.cli.mind_options import ToolsOption
from colony.cli.options import Guest, McVersion, Seed, Spawn, TerrainOption, WorldPath, source_from
from colony.cli.seat import Name, Seat, private_output
from colony.errors import BadInput


def mcp(
    name: Name = None,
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
) -> None:
    """Offer one resident's view and tools to an MCP client, over standard input and output."""
    if importlib.util.find_spec("mcp") is None:
        raise BadInput("`colony mcp` needs the MCP SDK. Install colony-bridge with its extra: pip install '.[mcp]'")
    seat = Seat.from_options(name, scene, server, seed, port, mc_version, source_from(world, spawn), terrain)
    seat = seat.as_guest(guest).with_tools(tools, ["view"])
    with private_output() as wire:
        # The SDK reads in a thread that no exception can wake. Node notices our end and exits.
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        asyncio.run(_serve(seat, wire))


async def _serve(seat: Seat, wire: TextIO) -> None:
    from colony.frontends.mcp import serve

    async with seat.taken(recovers=True) as world:
        await serve(world.bots[seat.name], wire)
