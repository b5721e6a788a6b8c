"""Running a colony from Python, and reading what it did."""

import asyncio
import concurrent.futures
import contextlib
import contextvars
import inspect
import logging
from collections.abc import Callable, Coroutine, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, get_args

from colony.errors import BadInput
from colony.ledger import file as ledger_file
from colony.ledger.events import Event
from colony.ledger.folder import folder_for_new_run
from colony.minds.mind import Mind
from colony.resident.feed import check_kinds
from colony.run.run import Run
from colony.run.saving.resuming import resuming
from colony.run.setup import set_up
from colony.scenario.file import Founder, Scenario, ServerChoice, load_scenario
from colony.scenario.founders import MOST_RESIDENTS
from colony.scenario.user_code import UserCode
from colony.servers.minecraft_save import save_path
from colony.servers.remote import parse_address
from colony.servers.save_resuming import source_to_resume
from colony.worlds import options as checks
from colony.worlds.options import PathName
from node_bridge.process.link import start_bridge
from node_bridge.server.world import Terrain
from primitives.base.words import listed
from primitives.contract.tool import Tool

_log = logging.getLogger(__name__)


class _Default(int):
    """A number that can be told from the same one given by the caller."""


_NO_SEED = _Default(0)


async def arun_colony(
    minds: Mapping[str, Mind],
    *,
    days: float | None = None,
    seed: int = _NO_SEED,
    terrain: Terrain | None = None,
    out: PathName | None = None,
    resume: PathName | None = None,
    reflexes: bool = True,
    scenario: PathName | None = None,
    world: PathName | None = None,
    spawn: Sequence[float] | None = None,
    server: str | None = None,
    rcon: str | None = None,
    guest: bool | None = None,
    tools: Iterable[type[Tool]] = (),
    allow_code: bool = False,
    fallback: bool = True,
    on_event: Callable[[Event], object] | None = None,
    until: Callable[[Event], object] | None = None,
) -> dict[str, Any]:
    """Runs residents with these names and minds, on the embedded world or a `server`, and gives the summary.

    `scenario` is a built-in name or a file, whose days and seed hold unless given here; without one they are 1 and 0.
    A mind plays the scenario's resident of its name, or else takes the first free place. The others are scripted,
    unless the scenario names minds in Python files. Loading any such file takes `allow_code`.
    On a server, a scenario is set up over `rcon` (HOST:PORT), with the password in COLONY_RCON_PASSWORD.
    `terrain` takes the place of the scenario's, which is "natural" without one.
    `world` is the path of a Minecraft save to play in, which is only read, and `spawn` is (x, z) or (x, y, z) in it.

    `tools` are added to the built-in ones. A decision that a mind fails to make goes to `ScriptedMind` and is counted
    as a fallback; with `fallback=False` the resident waits instead.

    `on_event` is called with each event as it is recorded. The run ends early, as "interrupted", at the first event of
    which `until` is true, and when it is cancelled or either function raises. It is saved and summed up all the same.

    `out` must be empty or not yet exist. `resume` is the folder of a run of the same residents, which goes on with its
    own scenario, seed and days. If its Minecraft save has moved or changed, it needs that as `world`.
    """
    _check_minds(minds)
    if days is not None and not (isinstance(days, int | float) and 0 < days <= 1000):
        raise BadInput(f"`days` is above 0 and at most 1000, not {days!r:.60}.")
    given_seed = None if seed is _NO_SEED else checks.seed_of(seed)
    checks.check_choice("terrain", "natural" if terrain is None else terrain, *get_args(Terrain))
    checks.check_choice("guest", guest, True, False, None)
    checks.check_choice("allow_code", allow_code, True, False)
    for option, function in {"on_event": on_event, "until": until}.items():
        if function is not None and (not callable(function) or inspect.iscoroutinefunction(function)):
            raise BadInput(f"`{option}` is a plain function of one event, not async, and not {function!r:.60}.")
    own, spot = checks.own_tools(tools), checks.spot_of(spawn, world)
    with (
        checks.naming_arguments("out", "resume", "days", "server", "rcon", "world", "spawn", "terrain"),
        contextlib.ExitStack() as stack,
    ):
        past, save = None, None if world is None else str(save_path(checks.path_of("world", world)))
        if resume:
            if not (scenario is server is rcon is None):
                raise BadInput("`resume` takes the world from the run's folder. Leave out `scenario` and `server`.")
            if spot or terrain:
                given = "spawn" if spot else "terrain"
                raise BadInput(f"A run that is resumed has started already. Leave out `{given}`.")
            past = stack.enter_context(resuming(folder := checks.path_of("resume", resume), days))
            chosen = _to_resume(past.save.scenario, minds, folder)
            if save or chosen.world.save:
                source_to_resume(past.save.world_in(folder), save, _log.warning)
        else:
            chosen = _new(minds, scenario, given_seed, server, rcon)
            folder = stack.enter_context(folder_for_new_run(checks.path_of("out", out) if out else None))
        land = {
            "save": save or chosen.world.save,
            "spawn": ",".join(f"{n:f}" for n in spot) if spot else chosen.world.spawn,
        }
        changes = {
            "world": chosen.world.model_copy(update=land),
            "days": days or chosen.days,
            "reflexes": reflexes and chosen.reflexes,
            "fallback": fallback and chosen.fallback,
            "guest": chosen.guest if guest is None else guest,
        }
        chosen = _without_replaced_minds(chosen.model_copy(update=changes).on_terrain(terrain), minds)
        if chosen.code_files and not allow_code:
            files = listed([*chosen.tool_files, *chosen.own_minds])
            raise BadInput(f"The scenario would run the Python code in {files}. If you trust it, give allow_code=True.")
        settings = await set_up(chosen, folder, None, rcon_named=rcon is not None, code=UserCode(allowed=allow_code))
        thinking = settings.thinking
        settings = replace(
            settings,
            parts=[replace(part, mind=minds.get(part.name, part.mind)) for part in settings.parts],
            thinking=replace(thinking, tools=thinking.tools and thinking.tools | frozenset(own)),
            tools=settings.tools.including(*own.values()),
        )
        watch = _Watch(on_event, until)
        run = Run(settings, await start_bridge(_log.warning), _log.warning, past=past, readers=[watch.show])
        return await watch.play(run)


def run_colony(
    minds: Mapping[str, Mind],
    *,
    days: float | None = None,
    seed: int = _NO_SEED,
    terrain: Terrain | None = None,
    out: PathName | None = None,
    resume: PathName | None = None,
    reflexes: bool = True,
    scenario: PathName | None = None,
    world: PathName | None = None,
    spawn: Sequence[float] | None = None,
    server: str | None = None,
    rcon: str | None = None,
    guest: bool | None = None,
    tools: Iterable[type[Tool]] = (),
    allow_code: bool = False,
    fallback: bool = True,
    on_event: Callable[[Event], object] | None = None,
    until: Callable[[Event], object] | None = None,
) -> dict[str, Any]:
    """As `arun_colony`, but blocking. Under a running event loop, as in a notebook, it runs on a thread of its own."""
    return _run_blocking(arun_colony(**locals()))


def read_ledger(run: PathName, *kinds: str) -> Iterator[Event]:
    """The events of a run, or those of some kinds, in order. `run` is its folder or its ledger.jsonl.

    It may still be going on. Events that a resume undid are left out.
    """
    check_kinds(kinds)
    folder = ledger_file.ledger_folder(checks.path_of("run", run))
    return ledger_file.read_ledger(folder, (lambda line: line.kind in kinds) if kinds else None)


def _check_minds(minds: Mapping[str, Mind]) -> None:
    if not isinstance(minds, Mapping):
        raise BadInput(f'`minds` gives each name its mind, as in {{"Ada": ScriptedMind()}}, not {minds!r:.60}.')
    if not 0 < len({str(name).lower() for name in minds}) == len(minds) <= MOST_RESIDENTS:
        raise BadInput(f"A colony has 1 to {MOST_RESIDENTS} residents, each with a name of its own.")
    for name, mind in minds.items():
        checks.check_name("`minds`", name)
        if isinstance(mind, type):
            raise BadInput(f"{name}'s mind is a class. Give one of its objects: {mind.__name__}().")
        if not isinstance(getattr(mind, "name", None), str) or not hasattr(mind, "decide"):
            raise BadInput(f"{name}'s mind needs a `name` and an async `decide(view)`.")


def _new(
    minds: Mapping[str, Mind], scenario: PathName | None, seed: int | None, server: str | None, rcon: str | None
) -> Scenario:
    written = Scenario() if scenario is None else load_scenario(checks.name_or_path("scenario", scenario))
    if rcon is not None:
        parse_address(str(rcon))
    place = ServerChoice(
        address=written.server.address if server is None else checks.server_of(server),
        rcon=written.server.rcon if rcon is None else str(rcon),
    )
    if place.managed:
        raise BadInput("This scenario starts a vanilla server, which only `colony run` does. Give a `server` instead.")
    if place.address and (seed is not None or written.world.switches.chosen):
        raise BadInput("A `seed` and a scenario's switches are for the embedded world. Leave them out, or the server.")
    world = written.world.model_copy(update={"seed": written.world.seed or 0 if seed is None else seed})
    return written.model_copy(update={"world": world, "server": place, "residents": _roster(written, minds)})


def _roster(scenario: Scenario, minds: Mapping[str, Mind]) -> list[Founder]:
    spelt = {name.lower(): name for name in minds}
    written = {founder.username.lower() for founder in scenario.residents}
    newcomers = (name for name in minds if name.lower() not in written)
    roster = []
    for founder in scenario.residents:
        name = spelt.get(founder.username.lower()) or next(newcomers, None)
        renamed: dict[str, object] = {} if name in (None, founder.username) else {"name": name, "login": name}
        roster.append(founder.model_copy(update={"scripted": not (name or scenario.mind_of(founder)), **renamed}))
    return [*roster, *(Founder(name=name, login=name) for name in newcomers)]


def _to_resume(scenario: Scenario, minds: Mapping[str, Mind], folder: PathName) -> Scenario:
    if scenario.server.address:
        raise BadInput(f"The run in {folder} was not on the embedded world. Go on with `colony run --resume`.")
    needed = {founder.username for founder in scenario.residents if not (founder.scripted or scenario.mind_of(founder))}
    if not needed <= minds.keys() <= {founder.username for founder in scenario.residents}:
        raise BadInput(f"The run in {folder} needs a mind for each of {', '.join(sorted(needed))}, and no others.")
    return scenario


def _without_replaced_minds(scenario: Scenario, minds: Mapping[str, Mind]) -> Scenario:
    """The caller's minds come before those that the scenario names in files."""
    residents = [
        each.model_copy(update={"mind": None if each.username in minds else scenario.mind_of(each)})
        for each in scenario.residents
    ]
    return scenario.model_copy(update={"mind": None, "residents": residents})


class _Watch:
    """Shows the caller each event. Whatever ends the run from outside lets it end cleanly first."""

    _run: Run

    def __init__(self, on_event: Callable[[Event], object] | None, until: Callable[[Event], object] | None) -> None:
        self._on_event, self._until = on_event, until
        self._error: Exception | None = None

    def show(self, event: Event) -> None:
        try:
            if self._on_event:
                self._on_event(event)
            if self._until and self._until(event):
                self._until = None
                self._stop("The program's `until` was met.")
        except Exception as error:  # Raised here, it would reach whichever tool's step was being recorded.
            self._error, self._on_event, self._until = error, None, None
            self._stop(f"The program's callback raised {type(error).__name__}.")

    def _stop(self, detail: str) -> None:
        asyncio.get_running_loop().call_soon(self._run.end, "interrupted", detail)

    async def play(self, run: Run) -> dict[str, Any]:
        self._run = run
        playing = asyncio.create_task(run.play())
        try:
            summary = await asyncio.shield(playing)
        except asyncio.CancelledError:
            run.end("interrupted")
            await playing
            raise
        if self._error:
            raise self._error
        return summary


def _in_event_loop() -> bool:
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        return False
    return True


def _run_blocking(work: Coroutine[Any, Any, dict[str, Any]]) -> dict[str, Any]:
    if not _in_event_loop():
        return asyncio.run(work)
    started: concurrent.futures.Future[asyncio.Task[Any]] = concurrent.futures.Future()

    async def announced() -> dict[str, Any]:
        started.set_result(task := asyncio.create_task(work))
        return await task

    with concurrent.futures.ThreadPoolExecutor(1, "colony") as pool:
        # With the caller's context, by which a notebook knows the cell that a line is printed for.
        result = pool.submit(contextvars.copy_context().run, asyncio.run, announced())
        try:
            return result.result()
        except KeyboardInterrupt:
            with contextlib.suppress(RuntimeError):  # It has just ended.
                started.result().get_loop().call_soon_threadsafe(started.result().cancel)
            raise
