"""Plays scenes, each in a fresh embedded world."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Iterator

from pydantic import BaseModel

from colony.commons import Commons
from colony.drills.knowledge import instil
from colony.drills.scene import Expectation, Scene
from colony.drills.stage import Stage
from colony.drills.variation import varied
from colony.ledger.events import Acted
from colony.ledger.file import Ledger
from colony.resident import Resident
from colony.servers import rcon
from colony.servers.layout import Layout
from node_bridge.body import Body
from node_bridge.world import World, WorldSettings
from primitives.outcome import Call, Outcome
from primitives.words import listed
from recipes import VERSIONS, load_book, tables_path

_MOST_REFLEXES = 8


class SceneResult(BaseModel):
    name: str
    seed: int
    passed: bool
    problems: list[str]
    false_successes: int
    steps: list[Outcome]


@contextlib.asynccontextmanager
async def flat_world(
    layout: Layout, scene: Scene, seed: int, version: str = VERSIONS[0]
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
    layout: Layout, scene: Scene, seed: int = 0, version: str = VERSIONS[0]
) -> AsyncIterator[tuple[dict[str, Resident], Stage]]:
    """The scene, arranged and ready for its first step."""
    async with flat_world(layout, scene, seed, version) as (world, stage), contextlib.AsyncExitStack() as stack:
        bodies = []
        for number, actor in enumerate(scene.residents):
            bodies.append(await Body.join(await layout.for_bot(number), actor.name, world.address, version))
            stack.push_async_callback(bodies[-1].leave)
        await stage.arrange(bodies[0].wait)
        commons = Commons(load_book(version), Ledger(), world, scene.reflexes, careful=scene.careful)
        residents = {}
        for body in bodies:
            await body.catch_up()
            residents[body.name] = Resident(body, commons)
            stack.enter_context(residents[body.name].present())
        instil(scene, commons, residents)
        yield residents, stage


async def play(layout: Layout, scene: Scene, seed: int = 0, version: str = VERSIONS[0]) -> SceneResult:
    scene = varied(scene, seed)
    problems: list[str] = []
    acts: list[Acted] = []
    async with staged(layout, scene, seed, version) as (residents, stage):
        for beat in scene.beats:
            calls = (_take_step(residents[step.who], Call(tool=step.tool, args=step.args)) for step in beat)
            for step, acted in zip(beat, await asyncio.gather(*calls), strict=True):
                acts.append(acted)
                faults = [
                    *_unmet(step.expect, acted.outcome),
                    *(f"false success: {c}" for c in acted.contradictions or ()),
                ]
                problems += [f"step {len(acts)}, {step.who} {acted.call}: {fault}" for fault in faults]
        problems += await stage.problems()
    return SceneResult(
        name=scene.name,
        seed=seed,
        passed=not problems,
        problems=problems,
        false_successes=sum(bool(acted.contradictions) for acted in acts),
        steps=[acted.outcome for acted in acts],
    )


async def _take_step(resident: Resident, call: Call) -> Acted:
    with resident.body.attended():
        acted = await resident.act(call, "scene")
        for _ in range(_MOST_REFLEXES if acted.outcome.status == "interrupted" else 0):
            if not await resident.react():
                break
    return acted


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
