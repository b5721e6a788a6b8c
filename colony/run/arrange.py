"""Arranges a scenario before anybody acts. A resumed run has all of it in its save."""

import contextlib
import itertools
from collections import Counter
from collections.abc import AsyncIterator, Callable, Mapping

from colony.errors import BadInput
from colony.resident.colony_state import ColonyState
from colony.run.interventions import Interventions
from colony.scenario.file import Scenario
from colony.scenario.world import CHEST_SLOTS
from colony.servers.commands import blocks_command, stacks_of, xyz
from colony.servers.lent_settings import putting_back, rule_value
from node_bridge.bot.body import Body
from primitives.base.outcome import Blocked
from primitives.knowledge.blueprints.drawing import Drawing
from primitives.knowledge.blueprints.editions import for_version
from primitives.knowledge.blueprints.file import blueprint_named
from primitives.knowledge.blueprints.progress import inspect
from primitives.shared.sites import Chest
from recipes import VERSIONS

_RULES_RENAMED_IN = "1.21.11"


def _spawning_rule(state: ColonyState) -> str:
    renamed = VERSIONS.index(state.book.version) >= VERSIONS.index(_RULES_RENAMED_IN)
    return "spawn_mobs" if renamed else "doMobSpawning"


@contextlib.asynccontextmanager
async def spawning_put_back(
    console: Interventions, state: ColonyState, tell: Callable[[str], None]
) -> AsyncIterator[None]:
    """For a barren scenario on somebody's server."""
    rule = _spawning_rule(state)
    async with putting_back(console.run, [f"gamerule {rule} {await rule_value(console.run, rule) or 'true'}"], tell):
        yield


def _chunks_used(scenario: Scenario) -> list[tuple[int, int]]:
    chunks = set[tuple[int, int]]()
    boxes = [(each.at, each.to or each.at) for each in scenario.blocks]
    boxes += [(each.at, each.to or each.at) for each in (scenario.goal.blocks if scenario.goal else ())]
    for at, to in boxes:
        xs, zs = (range(min(at[axis], to[axis]) // 16, max(at[axis], to[axis]) // 16 + 1) for axis in (0, 2))
        chunks.update(itertools.product(xs, zs))
    return sorted(chunks)


async def lay_out(console: Interventions, scenario: Scenario, state: ColonyState) -> None:
    """The land and the time, before anybody joins."""
    if scenario.world.barren:
        await console.intervene(f"gamerule {_spawning_rule(state)} false")
        state.sites.barren = True
    if not scenario.server.address and (scenario.world.terrain == "natural" or scenario.world.save):
        # Commands reach only loaded land, and the spawn may be far from the scenario's positions.
        for x, z in _chunks_used(scenario):
            await console.intervene(f"forceload add {16 * x} {16 * z}")
    for blocks in scenario.blocks:
        items = Counter(blocks.contents) + Counter(blocks.input) + Counter(blocks.fuel) + Counter(blocks.output)
        await console.intervene(blocks_command(blocks), items=items, at=blocks.at if items else None)
        if blocks.known:
            free = CHEST_SLOTS - len(stacks_of(items))
            state.sites.chests.append(Chest(cell=blocks.at, contents=items, free_slots=free))
            state.sites.placed.add(blocks.at)
    if scenario.world.time is not None:
        await console.intervene(f"time set {scenario.world.time}")


async def equip(console: Interventions, body: Body, kit: Mapping[str, int]) -> None:
    for item, count in kit.items():
        await console.intervene(f"give {body.name} minecraft:{item} {count}", body.name, items={item: count})
    if kit:
        await body.catch_up()


async def take_places(
    console: Interventions, scenario: Scenario, state: ColonyState, bodies: Mapping[str, Body]
) -> None:
    """Once everybody has joined."""
    founders, first = [each for each in scenario.residents if each.username in bodies], next(iter(bodies.values()))
    for founder in founders:
        if founder.at:
            await console.intervene(f"tp {founder.username} {xyz(founder.at)} 0 0", founder.username)
            await bodies[founder.username].catch_up()
    if food := {each.username: each.food for each in founders if each.food < 20}:
        async with console.hand() as hand:
            await hand.make_hungry(food, first.wait, console.intervene)
    for effect in scenario.effects:
        for name in bodies if effect.daily_at is None else ():
            await console.intervene(effect.command(name), name)
    if wanted := scenario.goal and scenario.goal.build:
        try:
            design = for_version(state.book, wanted.blueprint, blueprint_named(wanted.blueprint)[1])
        except Blocked as blocked:
            raise BadInput(blocked.message) from None
        drawing = Drawing(design, wanted.at, wanted.turn)
        state.sites.sites.append(site := drawing.site(wanted.blueprint))
        site.begun = True
        await inspect(first, state.book, site, drawing)
