"""`colony console`."""

import asyncio
import contextlib
import sys
from typing import Annotated, TextIO

import typer

from colony.cli.mind_options import ToolsOption
from colony.cli.options import Guest, McVersion, Seed, Spawn, TerrainOption, WorldPath, say, source_from
from colony.cli.seat import Name, Seat, private_output
from colony.cli.switch_option import SwitchTexts, parse_switches
from colony.cli.target_options import Port, Server
from colony.frontends.console import json_lines
from colony.frontends.console.commands import WORDS, Commands
from colony.frontends.console.piped import piped_lines
from colony.frontends.console.session import ConsoleSession
from colony.servers.kicks import explain
from colony.servers.layout import parse_speed
from node_bridge.errors import Disconnected


def console(
    scene: Annotated[
        str | None, typer.Argument(metavar="[NAME|FILE]", help="A scene to play in, else a natural world.")
    ] = None,
    name: Name = None,
    server: Server = None,
    guest: Guest = None,
    seed: Seed = None,
    terrain: TerrainOption = None,
    world: WorldPath = None,
    spawn: Spawn = None,
    mc_version: McVersion = None,
    port: Port = 0,
    tools: ToolsOption = None,
    speed: Annotated[str | None, typer.Option(help="max, or times real time.", show_default="max")] = None,
    switch: SwitchTexts = None,
    trace: Annotated[
        str | None, typer.Option(metavar="WORDS", help="Trace packets from the start: on, all, or parts of names.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="A JSON call in and a JSON answer out, per line.")] = False,
) -> None:
    """Call tools by hand: see the view, watch the steps, trace the packets."""
    seat = Seat.from_options(name, scene, server, seed, port, mc_version, source_from(world, spawn), terrain)
    seat = seat.as_guest(guest).with_tools(tools, WORDS)
    seat = seat.tuned(None if speed is None else parse_speed(speed), parse_switches(switch))
    # Whoever read the output has gone, and wants no more.
    with contextlib.suppress(BrokenPipeError), private_output() if as_json else contextlib.nullcontext() as wire:
        if not asyncio.run(_open(seat, trace, wire)):
            raise typer.Exit(1)


async def _open(seat: Seat, trace: str | None, wire: TextIO | None) -> bool:
    """Whether it ended with everybody still on the server."""
    async with seat.taken() as world:
        session = ConsoleSession(world.bots, seat.name, world.stage)
        try:
            with session.listening():
                if trace is not None:
                    await session.trace(trace.replace(",", " ").split())
                if wire:
                    await json_lines.serve(session, piped_lines(session), wire)
                elif sys.stdin and sys.stdin.isatty() and sys.stdout.isatty():
                    from colony.frontends.console.prompt import prompt

                    await prompt(Commands(session))
                else:
                    await Commands(session).obey(piped_lines(session))
        except Disconnected as gone:
            say(f"{session.resident.name} is off the server. {explain(gone)}")
            return False
    return True
