"""`colony console`."""

import asyncio
import contextlib
import os
import sys
from collections.abc import AsyncIterator
from pathlib import Path
from typing import Annotated, TextIO

import typer

from colony.cli.mind_options import AllowCodeOption, ToolsOption, named_code
from colony.cli.options import Guest, McVersion, Seed, Spawn, TerrainOption, WorldPath, runtime, say, source_from
from colony.cli.seat import Name, Seat, private_output
from colony.cli.switch_option import SwitchTexts, parse_switches
from colony.cli.target_options import Port, Server
from colony.cli.vanilla_options import refuse_given
from colony.errors import BadInput
from colony.frontends.console import json_lines
from colony.frontends.console.commands import WORDS, Commands
from colony.frontends.console.piped import piped_lines
from colony.frontends.console.session import ConsoleSession
from colony.ledger.file import NAME, ledger_folder
from colony.scenario.user_code import file_from
from colony.servers.kicks import explain
from colony.servers.layout import parse_speed
from node_bridge.errors import Disconnected
from primitives.base.words import printable


def console(
    scene: Annotated[
        str | None,
        typer.Argument(metavar="[NAME|FILE|RUN]", help="A scene to play in, or a run; else a natural world."),
    ] = None,
    at: Annotated[
        int | None, typer.Option(metavar="EVENT", min=0, help="Replay the run up to the call that led to this event.")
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
    allow_code: AllowCodeOption = False,
    speed: Annotated[str | None, typer.Option(help="max, or times real time.", show_default="max")] = None,
    switch: SwitchTexts = None,
    trace: Annotated[
        str | None, typer.Option(metavar="WORDS", help="Trace packets from the start: on, all, or parts of names.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="A JSON call in and a JSON answer out, per line.")] = False,
) -> None:
    """Call tools by hand: see the view, watch the steps, trace the packets."""
    if at is not None:
        if scene is None:
            raise BadInput("--at goes with a run's folder: `colony console RUN --at EVENT`.")
        land = {"--server": server, "--seed": seed, "--terrain": terrain, "--world": world, "--spawn": spawn}
        rules = {"--guest": guest, "--mc-version": mc_version, "--speed": speed, "--switch": switch or None}
        refuse_given(land | rules | {"--name": name, "--port": port or None}, "comes from the run. Leave it out.")
        opening = _in_run(ledger_folder(Path(scene)), at, tools, allow_code)
    elif scene and os.path.isfile(Path(scene, NAME)):  # noqa: PTH113 (Path's raises on a name that is too long)
        raise BadInput(f"{scene} is a run. Say where to stop with --at EVENT; `colony why` lists those that failed.")
    else:
        seat = Seat.from_options(name, scene, server, seed, port, mc_version, source_from(world, spawn), terrain)
        seat = seat.as_guest(guest).with_tools(tools, WORDS)
        opening = _in_seat(seat.tuned(None if speed is None else parse_speed(speed), parse_switches(switch)))
    # Whoever read the output has gone, and wants no more.
    with contextlib.suppress(BrokenPipeError), private_output() if as_json else contextlib.nullcontext() as wire:
        if not asyncio.run(_open(opening, trace, wire)):
            raise typer.Exit(1)


@contextlib.asynccontextmanager
async def _in_seat(seat: Seat) -> AsyncIterator[ConsoleSession]:
    async with seat.taken() as world:
        yield ConsoleSession(world.bots, seat.name, world.stage)


@contextlib.asynccontextmanager
async def _in_run(run: Path, event: int, tools: list[str] | None, allow_code: bool) -> AsyncIterator[ConsoleSession]:
    # Loaded only here, since a plain console needs nothing of a run.
    from colony.frontends.console.replayed import stopped_before
    from colony.run.replay.playing import replaying
    from colony.run.replay.stretches import decision_before, stretches_of

    stretch, decision = decision_before(stretches_of(run), event)
    code, files = named_code(None, tools, allowed=allow_code), [file_from(Path(), each) for each in tools or ()]
    async with replaying(stretch, runtime(), code, files, say) as replay:
        say(f"Replaying events {stretch.opening} to {decision.seq}, which is at tick {decision.tick}.")
        async with stopped_before(replay, decision) as session:
            say(printable(f"You are {decision.actor}, about to call {decision.call}. `step` makes that call."))
            yield session


async def _open(
    opening: contextlib.AbstractAsyncContextManager[ConsoleSession], trace: str | None, wire: TextIO | None
) -> bool:
    """Whether it ended with everybody still on the server."""
    async with opening as session:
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
