"""Plays scenes: each in a fresh embedded world, or on a stage that has been arranged elsewhere."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Callable, Iterator

from colony.analysis.why.action import detail_of
from colony.drills.births import allowing_births
from colony.drills.knowledge import instil
from colony.drills.outside_aid import offering_aid
from colony.drills.rcon_audit import RconAudit, excused
from colony.drills.results import SceneResult, StepResult
from colony.drills.scene import Expectation, Scene, Step
from colony.drills.stage import Stage
from colony.drills.variation import varied
from colony.ledger.events import Acted
from colony.ledger.file import Ledger
from colony.resident.audit.successes import Judgement
from colony.resident.bot import Bot
from colony.resident.colony_state import ColonyState
from colony.resident.hosting import Hosting
from colony.resident.memory import Memory
from colony.servers import rcon
from colony.servers.layout import Layout
from colony.servers.login import Login
from colony.servers.rcon import Rcon
from colony.servers.versions import DEFAULT_VERSION
from node_bridge.bot.body import Body
from node_bridge.server.world import World, WorldSettings
from primitives.base.outcome import Call, Outcome
from primitives.base.words import listed
from primitives.shared.own_knowledge import OwnKnowledge
from primitives.toolset import Toolset
from recipes import load_book, tables_path

_MOST_REFLEXES = 8


@contextlib.asynccontextmanager
async def flat_world(
    layout: Layout, scene: Scene, seed: int, version: str = DEFAULT_VERSION
) -> AsyncIterator[tuple[World, Stage]]:
    settings = WorldSettings(version, tables_path(version), seed, "flat", view_distance=4, switches=scene.switches)
    world = await World.start(await layout.for_world(), settings)
    try:
        async with rcon.connect(world.rcon, settings.rcon_password) as console:
            yield world, Stage(console, scene)
    finally:
        await world.stop()


@contextlib.asynccontextmanager
async def staged(
    layout: Layout,
    scene: Scene,
    seed: int = 0,
    version: str = DEFAULT_VERSION,
    tools: Toolset | None = None,
    ledger: Ledger | None = None,
    tell: Callable[[str], None] = lambda _: None,
    reconnects: bool = False,
) -> AsyncIterator[tuple[dict[str, Bot], Stage]]:
    """The scene, arranged and ready for its first step."""
    version = scene.mc_version or version
    async with flat_world(layout, scene, seed, version) as (world, stage), contextlib.AsyncExitStack() as stack:
        login, bodies = Login(world.address, version), []
        for number, actor in enumerate(scene.residents):
            bodies.append(await login.join(await layout.for_bot(number), actor.name))
            stack.push_async_callback(bodies[-1].leave)
        await stage.arrange(bodies[0].wait, version)
        hosting = Hosting(layout, login, state_for(scene, version, world, tools, ledger), tell)
        await stack.enter_async_context(offering_aid(scene, seed, hosting.state))
        await stack.enter_async_context(allowing_births(scene, hosting, bodies))
        bots = await cast(scene, bodies, hosting, reconnects=reconnects)
        for bot in bots.values():
            stack.push_async_callback(bot.leave)
        yield bots, stage


def state_for(
    scene: Scene, version: str, world: World | None, tools: Toolset | None = None, ledger: Ledger | None = None
) -> ColonyState:
    return ColonyState(
        load_book(version),
        ledger or Ledger(),
        world,
        scene.reflexes,
        careful=scene.careful,
        pvp=scene.pvp,
        tools=tools or Toolset.built_in(),
    )


async def cast(scene: Scene, bodies: list[Body], hosting: Hosting, *, reconnects: bool = False) -> dict[str, Bot]:
    """Bots for the bodies on a stage that has been arranged."""
    await asyncio.gather(*(body.catch_up() for body in bodies))
    bots = {}
    for number, body in enumerate(bodies):
        born_here = any(actor.born_here for actor in scene.residents if actor.name == body.name)
        memory = Memory(knowledge=OwnKnowledge() if born_here else None)
        bots[body.name] = Bot(hosting, body.name, number, memory=memory, reconnects=reconnects, respawns=False)
        await bots[body.name].adopt(body)
    instil(scene, hosting.state, {name: bot.resident for name, bot in bots.items()})
    return bots


async def play(
    layout: Layout,
    scene: Scene,
    seed: int = 0,
    version: str = DEFAULT_VERSION,
    tools: Toolset | None = None,
    ledger: Ledger | None = None,
) -> SceneResult:
    scene, timed = varied(scene, seed), (await layout.for_world()).stepped and not scene.switches.slows
    async with staged(layout, scene, seed, version, tools, ledger) as (bots, stage):
        return await perform(scene, seed, bots, stage, timed=timed)


async def perform(
    scene: Scene,
    seed: int,
    bots: dict[str, Bot],
    stage: Stage,
    audit_over: Rcon | None = None,
    *,
    timed: bool,
) -> SceneResult:
    """Takes the steps and judges them. Without the embedded world's journal, they are audited over RCON.

    Only `timed` steps are held to `within_ticks`. On a real clock, ticks also count the computer and the network.
    """
    problems: list[str] = []
    acts: list[Acted] = []
    marks: list[StepResult] = []
    for beat in scene.beats:
        taken = await asyncio.gather(*(_take_step(bots[step.who], step, audit_over) for step in beat))
        for step, (acted, over_rcon) in zip(beat, taken, strict=True):
            acts.append(acted)
            lies, unaudited = acted.contradictions, list(acted.unaudited)
            if over_rcon:
                judgement = excused(over_rcon, [other for other, _ in taken if other is not acted])
                lies, unaudited = judgement.contradictions, judgement.unaudited
            expect = step.expect if timed else step.expect.model_copy(update={"within_ticks": None})
            faults = [*_unmet(expect, acted.outcome), *(f"false success: {lie}" for lie in lies or ())]
            faults += [f"false failure: {finding}" for finding in acted.false_failures or ()]
            faults += [f"false blame: {finding}" for finding in acted.false_blame or ()]
            problems += [f"step {len(acts)}, {step.who} {acted.call}: {fault}" for fault in faults]
            marks.append(
                StepResult(
                    tool=acted.call.tool,
                    passed=not faults,
                    false_success=bool(lies),
                    false_failure=bool(acted.false_failures),
                    false_blame=bool(acted.false_blame),
                    audited=lies is not None,
                    unaudited=unaudited,
                )
            )
    aftermath = await stage.problems()
    if aftermath and not problems:
        # Nothing tells which step is to blame.
        marks = [mark.model_copy(update={"passed": False}) for mark in marks]
    return SceneResult(
        name=scene.name,
        seed=seed,
        passed=not problems and not aftermath,
        problems=problems + aftermath,
        false_successes=sum(mark.false_success for mark in marks),
        steps=[acted.outcome for acted in acts],
        marks=marks,
        details={
            n: detail_of(acted) for n, (acted, mark) in enumerate(zip(acts, marks, strict=True), 1) if not mark.passed
        },
    )


async def _take_step(bot: Bot, step: Step, audit_over: Rcon | None) -> tuple[Acted, Judgement | None]:
    resident = bot.resident
    audit = audit_over and RconAudit(audit_over, resident, step.tool)
    with resident.body.attended():
        if audit:
            await audit.begin()
        with audit.watching() if audit else contextlib.nullcontext():
            acted = await bot.carry_out(Call(tool=step.tool, args=step.args), "scene")
        judgement = await audit.judgement(acted) if audit else None
        for _ in range(_MOST_REFLEXES if acted.outcome.status == "interrupted" else 0):
            if not await bot.react():
                break
    return acted, judgement


def _unmet(expect: Expectation, outcome: Outcome) -> Iterator[str]:
    if expect.status and outcome.status not in expect.status:
        yield f"{outcome.status}, not {listed(expect.status, 'or')}: {outcome.message}"
    elif expect.code and outcome.code not in expect.code:
        yield f"code {outcome.code}, not {listed(expect.code, 'or')}: {outcome.message}"
    elif outcome.code == "bug":
        yield outcome.message
    if expect.fault and outcome.fault != expect.fault:
        yield f"the fault is {outcome.fault}, not {expect.fault}"
    for words in expect.says:
        if words.casefold() not in outcome.message.casefold():
            yield f"the message lacks {words!r}: {outcome.message}"
    if expect.next_step and expect.next_step not in str(outcome.next_step):
        yield f"the next step is {outcome.next_step}, not {expect.next_step}"
    if expect.within_ticks is not None and outcome.ticks > expect.within_ticks:
        yield f"took {outcome.ticks} ticks, not at most {expect.within_ticks}"
