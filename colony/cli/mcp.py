"""`colony mcp`."""

import asyncio
import contextlib
import importlib.util
import os
import signal
import sys
import tempfile
from pathlib import Path
from typing import Annotated, TextIO

import typer

from colony.cli.companion import Port, Server, check_name, venue_from
from colony.cli.options import McVersion, Seed, runtime, say
from colony.commons import Commons
from colony.drills.runner import staged
from colony.drills.scene import Scene, load_scene
from colony.errors import BadInput
from colony.ledger.file import Ledger
from colony.memory import Memory, default_folder
from colony.resident import Resident
from colony.servers.gate import Gate
from colony.servers.layout import Layout, Speed
from colony.servers.venue import Venue
from recipes import load_book


def mcp(
    name: Annotated[
        str | None, typer.Option(help="The resident's name.", show_default="Ada, or the scene's first")
    ] = None,
    server: Server = None,
    scene: Annotated[str | None, typer.Option(metavar="NAME|FILE", help="Play in this scene.")] = None,
    seed: Seed = None,
    mc_version: McVersion = None,
    port: Port = 0,
) -> None:
    """Offer one resident's view and tools to an MCP client, over standard input and output."""
    if importlib.util.find_spec("mcp") is None:
        raise BadInput("`colony mcp` needs the MCP SDK. Install colony-bridge with its extra: pip install '.[mcp]'")
    if scene is not None and (server is not None or port):
        raise BadInput("A scene has an embedded world of its own. Leave out --server and --port, or --scene.")
    stage = None if scene is None else load_scene(scene)
    cast = [actor.name for actor in stage.residents] if stage else []
    name = next(iter(cast), "Ada") if name is None else name
    check_name("--name", name)
    if cast and name not in cast:
        raise BadInput(f"The scene has no {name}, only {', '.join(cast)}.")
    venue = venue_from(server, seed or 0 if stage else seed, port, mc_version)

    # The protocol keeps standard output to itself. Whatever else is printed, by Node too, goes to standard error.
    with os.fdopen(os.dup(sys.stdout.fileno()), "w", encoding="utf-8", newline="\n") as wire:
        os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
        # The SDK reads in a thread that no exception can wake. Node notices our end and exits.
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        asyncio.run(_serve(name, venue, stage, wire))


async def _serve(name: str, venue: Venue, scene: Scene | None, wire: TextIO) -> None:
    from colony.mcp_server import serve

    async with contextlib.AsyncExitStack() as stack:
        logs = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        layout = Layout(stack, runtime(), logs, Speed(1) if venue.server else Speed())
        if scene:
            residents, _ = await stack.enter_async_context(staged(layout, scene, venue.seed))
            resident = residents[name]
        else:
            resident = await _join(stack, layout, name, venue)
        await serve(resident, wire)


async def _join(stack: contextlib.AsyncExitStack, layout: Layout, name: str, venue: Venue) -> Resident:
    address, world = await venue.open(layout)
    memory = Memory.open(default_folder(), venue.key, name, say) if venue.server else None
    body = await Gate(address, venue.version, say).join(await layout.for_bot(0), name)
    stack.push_async_callback(body.leave)
    resident = Resident(body, Commons(load_book(venue.version), Ledger(), world, careful=world is None), memory)
    stack.enter_context(resident.present())
    say(f"{name} has joined {address}{f', the embedded world with seed {venue.seed}' if world else ''}.")
    return resident
