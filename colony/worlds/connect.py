"""`colony.connect` and `colony.open_world`: bots for somebody else's program, on its event loop."""

import asyncio
import contextlib
import sys
from collections.abc import AsyncIterator, Callable, Iterable, Sequence
from dataclasses import replace
from typing import Literal, get_args

from colony.drills.scene import load_scene
from colony.drills.variation import varied
from colony.errors import BadInput
from colony.ledger.folder import folder_for_new_run
from colony.resident.bot import Bot
from colony.resident.recording.manifest import manifest
from colony.servers.layout import parse_speed
from colony.servers.minecraft_save import find_save
from colony.servers.remote import locate, version_at
from colony.servers.target import Target
from colony.servers.versions import parse_version
from colony.worlds import options as checks
from colony.worlds.options import PathName, WorldOptions
from colony.worlds.world import OpenWorld, opened
from node_bridge.bot.session import Auth
from node_bridge.server.world import Terrain
from primitives.contract.tool import Tool
from primitives.toolset import Toolset

_ALSO_OPTIONS = ("out", "server", "mc_version", "port", "speed", "world", "spawn")


def _to_stderr(text: str) -> None:
    print(text, file=sys.stderr)


@contextlib.asynccontextmanager
async def connect(
    name: str | None = None,
    *,
    server: str | None = None,
    scene: PathName | None = None,
    seed: int | None = None,
    tools: Iterable[type[Tool]] = (),
    guest: bool | None = None,
    out: PathName | None = None,
    auth: Auth = "offline",
    mc_version: str | None = None,
    speed: float | Literal["max"] | None = None,
    terrain: Terrain | None = None,
    world: PathName | None = None,
    spawn: Sequence[float] | None = None,
    port: int = 0,
    reconnect: bool = True,
    tell: Callable[[str], None] = _to_stderr,
) -> AsyncIterator[Bot]:
    """One bot, for the length of an `async with`. It is Ada, or the scene's first resident, unless given a `name`.

    With `auth="microsoft"` it signs in to an account. The other arguments are those of `open_world`.
    """
    if name is not None:
        checks.check_name("`name`", name)
    checks.check_choice("auth", auth, "offline", "microsoft")
    options = await _options(
        server, scene, seed, tools, guest, out, mc_version, speed, terrain, world, spawn, port, reconnect
    )
    name = checks.name_in(options.scene, name)
    async with _open(options, [name], tell) as running:
        bot = await running.join(name, auth=auth)
        bot.alone = len(running.bots) == 1
        yield bot


@contextlib.asynccontextmanager
async def open_world(
    *,
    server: str | None = None,
    scene: PathName | None = None,
    seed: int | None = None,
    tools: Iterable[type[Tool]] = (),
    guest: bool | None = None,
    out: PathName | None = None,
    mc_version: str | None = None,
    speed: float | Literal["max"] | None = None,
    terrain: Terrain | None = None,
    world: PathName | None = None,
    spawn: Sequence[float] | None = None,
    port: int = 0,
    reconnect: bool = True,
    tell: Callable[[str], None] = _to_stderr,
) -> AsyncIterator[OpenWorld]:
    """A world that several bots can `join`, for the length of an `async with`.

    It is the `server` at HOST:PORT ("lan" finds a world opened to LAN), or a `scene` by name or path, or else a new
    embedded world from `seed` (0 unless given) and `terrain`, listening on `port` (any free one). `world` is the path
    of a Minecraft save to play in instead, which is only read; `spawn` is where to start in it, as (x, z) or exactly
    as (x, y, z).

    At the default `speed`, "max", the embedded world's time passes only while some bot carries out a call. An idle bot
    holds nobody up, and while the program sleeps or thinks with no call under way, the world stands still. Speed 1 is
    real time, as on a server.

    `tools` are added to the built-in ones. A `guest` leaves alone what others have built, stored, sown or penned, which
    is the default on a server. `out` is a new or empty folder for the ledger, in which the bots that join before
    the first call are the founders. `tell` is given messages for a person, such as that a bot has lost the server.
    """
    options = await _options(
        server, scene, seed, tools, guest, out, mc_version, speed, terrain, world, spawn, port, reconnect
    )
    async with _open(options, [], tell) as running:
        yield running


@contextlib.asynccontextmanager
async def _open(options: WorldOptions, names: Sequence[str], tell: Callable[[str], None]) -> AsyncIterator[OpenWorld]:
    if not callable(tell):
        raise BadInput(f"`tell` is a function that takes a line of text, such as print, not {tell!r:.60}.")
    scene = options.scene
    minds = dict.fromkeys([actor.name for actor in scene.residents] if scene else names, "program")
    opening = manifest(options.target, options.speed, minds, days=0, scenario=scene and scene.name)
    folder = folder_for_new_run(options.folder, resumes=False) if options.folder else contextlib.nullcontext()
    with checks.naming_arguments(*_ALSO_OPTIONS), folder:
        async with opened(options, tell, opening) as world:
            yield world


async def _options(
    server: str | None,
    scene: PathName | None,
    seed: int | None,
    tools: Iterable[type[Tool]],
    guest: bool | None,
    out: PathName | None,
    mc_version: str | None,
    speed: float | str | None,
    terrain: Terrain | None,
    world: PathName | None,
    spawn: Sequence[float] | None,
    port: int,
    reconnect: bool,
) -> WorldOptions:
    seed = None if seed is None else checks.seed_of(seed)
    checks.check_choice("guest", guest, True, False, None)
    checks.check_choice("reconnect", reconnect, True, False)
    checks.check_choice("terrain", "natural" if terrain is None else terrain, *get_args(Terrain))
    if not isinstance(port, int) or not 0 <= port < 65536:
        raise BadInput(f"`port` is a number from 0 to 65535, not {port!r:.60}.")
    address = None if server is None else await asyncio.to_thread(locate, checks.server_of(server))
    pace = parse_speed(str(speed if speed is not None else 1 if address else "max"))
    embedded: dict[str, object] = {"terrain": terrain, "world": world, "port": port or None}
    if address:
        _refuse(embedded | {"scene": scene, "seed": seed, "speed": pace.stepped or None}, "server")
    elif scene is not None:
        _refuse(embedded, "scene")
    elif world is not None:
        _refuse({"terrain": terrain}, "world")
    spot = checks.spot_of(spawn, world)
    toolset = Toolset.built_in().including(*checks.own_tools(tools).values())
    folder = None if out is None else checks.path_of("out", out).absolute()
    version = None if mc_version is None else parse_version(str(mc_version))
    stage = None if scene is None else varied(load_scene(checks.name_or_path("scene", scene)), seed or 0)
    if stage and guest is not None:
        stage = stage.model_copy(update={"careful": guest})
    with checks.naming_arguments(*_ALSO_OPTIONS):
        target = Target(address, seed or 0, port, terrain or "natural", await version_at(address, version))
        if world is not None:
            target = replace(target, source=find_save(checks.path_of("world", world), spot))
    if stage and stage.mc_version:
        target = replace(target, version=stage.mc_version)
    guests = address is not None if guest is None else guest
    with checks.naming_arguments(*_ALSO_OPTIONS):
        return WorldOptions(target, pace, stage, guests, toolset, folder, reconnects=reconnect)


def _refuse(given: dict[str, object], beside: str) -> None:
    if clash := next((name for name, value in given.items() if value is not None), None):
        raise BadInput(f"`{clash}` does not go with `{beside}`, which brings its own world. Leave one of them out.")
