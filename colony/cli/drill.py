"""`colony drill`."""

import asyncio
import contextlib
import functools
import json
import os
import re
import sys
import tempfile
from collections.abc import AsyncIterator, Awaitable, Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import typer

from colony.cli.mind_options import ToolsOption, named_tools
from colony.cli.options import AsJson, McVersion, ask, on_interrupt, runtime, say
from colony.cli.switch_option import SwitchTexts, parse_switches
from colony.drills.platform import Platform
from colony.drills.remote import borrowed, players_online, warning
from colony.drills.results import DrillReport, SceneResult, Skipped
from colony.drills.runner import play
from colony.drills.scene import Scene, built_in_names, load_scene
from colony.errors import BadInput
from colony.servers import rcon as remote_console
from colony.servers.lan import LAN
from colony.servers.layout import Layout, Speed, parse_speed
from colony.servers.login import Login
from colony.servers.remote import DEFAULT_RCON_PORT, parse_address, version_at
from node_bridge.process.runtime import Runtime
from node_bridge.types import Address
from primitives.base.words import quoted
from primitives.toolset import Toolset

_FAR_FROM_SPAWN = "10000,10000"
_WORLD_BORDER = 29_999_000

Player = Callable[[Scene, int], Awaitable[SceneResult | Skipped]]


@dataclass(frozen=True, repr=False)
class _Remote:
    server: Address
    rcon: Address
    password: str
    platform: Platform


def drill(
    scenes: Annotated[
        list[str] | None, typer.Argument(metavar="[NAME|FILE]...", help="All built-in ones by default.")
    ] = None,
    list_only: Annotated[bool, typer.Option("--list", help="List the built-in scenes.")] = False,
    repeat: Annotated[
        int, typer.Option(min=1, max=1000, help="Play each this often, with the next seed each time.")
    ] = 1,
    seed: Annotated[
        int, typer.Option(min=0, max=2**30, help="The first seed, which decides how animals and drops move.")
    ] = 0,
    speed: Annotated[str | None, typer.Option(help="max, or times real time.", show_default="max")] = None,
    mc_version: McVersion = None,
    switch: SwitchTexts = None,
    tools: ToolsOption = None,
    server: Annotated[
        str | None,
        typer.Option(metavar="HOST:PORT", help="Play on this server, after asking."),
    ] = None,
    rcon: Annotated[
        str | None, typer.Option(metavar="HOST:PORT", help="Its RCON, with the password in COLONY_RCON_PASSWORD.")
    ] = None,
    at: Annotated[
        str | None, typer.Option(metavar="X,Z", help="Where on it to build the stage.", show_default=_FAR_FROM_SPAWN)
    ] = None,
    yes: Annotated[bool, typer.Option("--yes", help="Change the server without asking.")] = False,
    as_json: AsJson = False,
) -> None:
    """Play scenes with the real primitives, and have the server judge them."""
    if list_only:
        print(json.dumps({"scenes": built_in_names()}) if as_json else "\n".join(built_in_names()))
        return
    remote, clock, switches = _remote(server, rcon, at), parse_speed(speed or "max"), parse_switches(switch)
    if remote and (switches.chosen or (speed and clock.stepped)):
        raise BadInput("--speed and the switches are for the embedded world. Leave them out, or leave out --server.")
    chosen = [load_scene(name) for name in scenes or built_in_names()]
    chosen = [scene.model_copy(update={"switches": scene.switches | switches}) for scene in chosen]
    toolset = named_tools(tools)
    version = asyncio.run(version_at(remote.server if remote else None, mc_version))
    if remote:
        _ask_first(remote, chosen, yes=yes)

    plays = [(scene, seed + number) for scene in chosen for number in range(repeat)]
    tell: Callable[[str], None] = say if as_json else functools.partial(print, flush=True)
    report = DrillReport(mc_version=version, audit="rcon" if remote else "journal")
    try:
        with contextlib.redirect_stdout(sys.stderr if as_json else sys.stdout):  # A user's tool may print.
            stage = _stage(runtime(), clock, version, remote, toolset)
            asyncio.run(_play_all(stage, plays, report, tell, borrowing=bool(remote)))
    finally:
        # What was played counts, even if the server then went away.
        if report.scenes or report.skipped or report.interrupted:
            tell("\n".join(report.lines()))
            if as_json:
                print(json.dumps(report.model_dump(mode="json")))
    if report.failed or report.interrupted or not report.scenes:
        raise typer.Exit(1)


def _remote(server: str | None, rcon: str | None, at: str | None) -> _Remote | None:
    if server is None:
        if rcon is not None or at is not None:
            raise BadInput("--rcon and --at go with --server. The embedded world needs neither.")
        return None
    if server == LAN:
        raise BadInput(
            "Scenes are arranged over RCON, which a world opened to LAN does not have. Give a dedicated server's "
            "address, or leave --server out to use the embedded world."
        )
    password = os.environ.get("COLONY_RCON_PASSWORD")
    if rcon is None or not password:
        raise BadInput(
            "Scenes are arranged over RCON. Set enable-rcon=true and rcon.password in server.properties, give "
            "--rcon HOST:PORT, and put the password in COLONY_RCON_PASSWORD."
        )
    match = re.fullmatch(r"(-?\d{1,8}), ?(-?\d{1,8})", _FAR_FROM_SPAWN if at is None else at, re.ASCII)
    if match is None or any(abs(int(n)) > _WORLD_BORDER for n in match.groups()):
        raise BadInput(f"--at is X,Z within the world, such as {_FAR_FROM_SPAWN}, not {quoted(at or '')}.")
    platform = Platform(*(int(n) // 16 * 16 for n in match.groups()))
    return _Remote(parse_address(server), parse_address(rcon, DEFAULT_RCON_PORT), password, platform)


def _ask_first(remote: _Remote, scenes: list[Scene], *, yes: bool) -> None:
    async def online() -> list[str]:
        async with remote_console.connect(remote.rcon, remote.password) as console:
            return await players_online(console)

    names = sorted({actor.name for scene in scenes for actor in scene.residents})
    say(f"The drills change the server at {remote.server}:\n{warning(remote.platform, names, asyncio.run(online()))}")
    if yes:
        return
    if (agreed := ask("Go on?")) is None:
        raise BadInput("Nothing was changed: there is no terminal to ask on. Add --yes to agree to this.")
    if not agreed:
        raise BadInput("Nothing was changed.")


@contextlib.asynccontextmanager
async def _stage(
    node: Runtime, speed: Speed, version: str, remote: _Remote | None, tools: Toolset
) -> AsyncIterator[Player]:
    async with contextlib.AsyncExitStack() as stack:
        logs = Path(stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
        layout = Layout(stack, node, logs, Speed(1) if remote else speed)
        if remote is None:
            yield lambda scene, seed: play(layout, scene, seed, version, tools)
            return
        login = Login(remote.server, version, say)
        async with (
            remote_console.connect(remote.rcon, remote.password) as console,
            borrowed(layout, login, console, remote.platform, say, tools) as server,
        ):
            yield server.play


async def _play_all(
    stage: contextlib.AbstractAsyncContextManager[Player],
    plays: list[tuple[Scene, int]],
    report: DrillReport,
    tell: Callable[[str], None],
    *,
    borrowing: bool,
) -> None:
    """Ctrl-C cuts the plays short, but neither the building of the stage nor the putting back."""
    playing: asyncio.Task[None] | None = None

    async def play_each(player: Player) -> None:
        for scene, seed in plays:
            report.add(result := await player(scene, seed))
            tell("\n".join(result.lines()))

    def stop() -> None:
        if playing is None or playing.cancel():
            report.interrupted = True

    cost = (
        "The server is being put back. One more Ctrl-C would leave the stage on it, "
        "and you would have to run the commands that were printed at the start."
    )
    with on_interrupt(stop, cost if borrowing else None):
        async with stage as player:
            if not report.interrupted:
                playing = asyncio.create_task(play_each(player))
                with contextlib.suppress(asyncio.CancelledError):
                    await playing
