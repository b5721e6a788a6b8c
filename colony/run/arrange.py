"""Arranges a scenario before anybody acts. A resumed run has all of it in its save."""

import contextlib
import itertools
from collections import Counter
from collections.abc import AsyncIterator, Callable, Mapping

from colony.errors import BadInput
from colony.ledger.events import Cue
from colony.resident.colony_state import ColonyState
from colony.run.interventions import Interventions
from colony.run.teams import Teams
from colony.scenario.file import Scenario
from colony.scenario.world import CHEST_SLOTS
from colony.servers.block_tables import Blocks
from colony.servers.commands import blocks_command, stacks_of, summon_command, xyz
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
async def settings_put_back(
    console: Interventions, scenario: Scenario, state: ColonyState, tell: Callable[[str], None]
) -> AsyncIterator[None]:
    """For somebody's server."""
    undo = []
    if scenario.world.barren:
        rule = _spawning_rule(state)
        undo.append(f"gamerule {rule} {await rule_value(console.run, rule) or 'true'}")
    if scenario.world.difficulty:
        async with console.hand() as hand:
            undo.append(f"difficulty {await hand.difficulty()}")
    async with putting_back(console.run, undo, tell) if undo else contextlib.nullcontext():
        yield


def _chunks_used(scenario: Scenario) -> list[tuple[int, int]]:
    chunks = set[tuple[int, int]]()
    for at, to in scenario.boxes:
        xs, zs = (range(min(at[axis], to[axis]) // 16, max(at[axis], to[axis]) // 16 + 1) for axis in (0, 2))
        chunks.update(itertools.product(xs, zs))
    return sorted(chunks)


async def lay_out(console: Interventions, scenario: Scenario, teams: Teams) -> None:
    """The land and the time, before anybody joins."""
    if scenario.world.barren:
        await console.intervene(f"gamerule {_spawning_rule(teams.states_of(None)[0])} false")
        for state in teams.states_of(None):
            state.sites.barren = True
    if not scenario.server.address and (scenario.world.terrain == "natural" or scenario.world.save):
        # Commands reach only loaded land, and the spawn may be far from the scenario's positions.
        for x, z in _chunks_used(scenario):
            await console.intervene(f"forceload add {16 * x} {16 * z}")
    if scenario.world.difficulty:
        await _set_difficulty(console, scenario.world.difficulty)
    for blocks in scenario.blocks:
        await set_blocks(console, blocks)
        for state in teams.states_of(blocks.team) if blocks.known else ():
            free = CHEST_SLOTS - len(stacks_of(blocks.contents))
            state.sites.chests.append(Chest(cell=blocks.at, contents=+Counter(blocks.contents), free_slots=free))
            state.sites.placed.add(blocks.at)
    if scenario.world.time is not None:
        await console.intervene(f"time set {scenario.world.time}")


async def _set_difficulty(console: Interventions, difficulty: str) -> None:
    """A hardcore server reports a change, and stays hard."""
    await console.intervene(f"difficulty {difficulty}")
    async with console.hand() as hand:
        if await hand.difficulty() != difficulty:
            raise BadInput(f"The server would not become {difficulty}. Set hardcore=false in its server.properties.")


async def set_blocks(console: Interventions, blocks: Blocks, cue: Cue | None = None) -> None:
    items = Counter(blocks.contents) + Counter(blocks.input) + Counter(blocks.fuel) + Counter(blocks.output)
    await console.intervene(blocks_command(blocks), items=items, at=blocks.at if items else None, cue=cue)


async def equip(console: Interventions, body: Body, kit: Mapping[str, int]) -> None:
    for item, count in kit.items():
        await console.intervene(f"give {body.name} minecraft:{item} {count}", body.name, items={item: count})
    if kit:
        await body.catch_up()


async def take_places(console: Interventions, scenario: Scenario, teams: Teams, bodies: Mapping[str, Body]) -> None:
    """Once everybody has joined."""
    founders, first = [each for each in scenario.residents if each.username in bodies], next(iter(bodies.values()))
    book = teams.states_of(None)[0].book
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
    for herd in scenario.creatures:  # Last, or they would wander off or attack while residents log in.
        for _ in range(herd.count):
            await console.intervene(summon_command(herd.kind, herd.at, book.version, baby=herd.baby))
    for team, goal in scenario.goals.items():
        if wanted := goal.build:
            try:
                design = for_version(book, wanted.blueprint, blueprint_named(wanted.blueprint)[1])
            except Blocked as blocked:
                raise BadInput(blocked.message) from None
            drawing = Drawing(design, wanted.at, wanted.turn)
            for state in teams.states_of(team):
                state.sites.sites.append(site := drawing.site(wanted.blueprint))
                site.begun = True
                await inspect(first, book, site, drawing)
