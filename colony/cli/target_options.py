"""The options that say where one bot plays."""

import asyncio
from typing import Annotated

import typer

from colony.cli.options import pick_seed
from colony.errors import BadInput
from colony.servers.remote import locate, parse_address, version_at
from colony.servers.target import Target
from node_bridge.server.save_source import SaveSource
from node_bridge.server.world import Terrain

Server = Annotated[str | None, typer.Option(metavar="HOST:PORT|lan", help="Join this server, not the embedded world.")]
Port = Annotated[int, typer.Option(min=0, max=65535, help="The embedded world's port.", show_default="any free")]


def target_from(
    server: str | None,
    seed: int | None,
    port: int,
    mc_version: str | None = None,
    source: SaveSource | None = None,
    terrain: Terrain | None = None,
    *,
    ask_server: bool = True,
) -> Target:
    """Without `ask_server` the options are only checked: nothing is sent, and the target is not one to join."""
    if server is not None and source:
        raise BadInput("--world opens a save in the embedded world. Leave it out, or leave out --server.")
    if server is not None and (seed is not None or port):
        raise BadInput("--seed and --port are for the embedded world. Leave them out, or leave out --server.")
    if terrain and (server is not None or source):
        raise BadInput(f"{'--world' if source else '--server'} brings its own land. Leave it out, or --terrain.")
    if server == "vanilla":
        raise BadInput("Start one with `colony server --vanilla`, and give its address to --server.")
    if server is not None and not ask_server:
        return Target(parse_address(server))
    address = None if server is None else locate(server)
    return Target(
        address,
        pick_seed(seed),
        port,
        terrain or "natural",
        asyncio.run(version_at(address, mc_version)),
        source=source,
    )
