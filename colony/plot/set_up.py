"""Arranges a scenario before anybody acts. A resumed run has all of it in its save."""

import contextlib
from collections import Counter
from collections.abc import AsyncIterator, Callable, Mapping

from colony.commons import Commons
from colony.drills.stagehand import blocks_command, stacks_of, xyz
from colony.plot.console import Console
from colony.scenario import CHEST_SLOTS, Scenario
from colony.servers.lent_settings import putting_back, rule_value
from node_bridge.body import Body
from primitives.blueprints.drawing import Drawing, inspect
from primitives.blueprints.file import blueprint_named
from primitives.sites import Chest
from recipes import VERSIONS

_RULES_RENAMED_IN = "1.21.11"


def _spawning_rule(commons: Commons) -> str:
    renamed = VERSIONS.index(commons.book.version) >= VERSIONS.index(_RULES_RENAMED_IN)
    return "spawn_mobs" if renamed else "doMobSpawning"


@contextlib.asynccontextmanager
async def spawning_put_back(console: Console, commons: Commons, tell: Callable[[str], None]) -> AsyncIterator[None]:
    """For a barren scenario on somebody's server."""
    rule = _spawning_rule(commons)
    async with putting_back(console.run, [f"gamerule {rule} {await rule_value(console.run, rule) or 'true'}"], tell):
        yield


async def lay_out(console: Console, scenario: Scenario, commons: Commons) -> None:
    """The land and the time, before anybody joins."""
    if scenario.world.barren:
        await console.intervene(f"gamerule {_spawning_rule(commons)} false")
        commons.sites.barren = True
    for blocks in scenario.blocks:
        items = Counter(blocks.contents) + Counter(blocks.input) + Counter(blocks.fuel) + Counter(blocks.output)
        await console.intervene(blocks_command(blocks), items=items, at=blocks.at if items else None)
        if blocks.known:
            free = CHEST_SLOTS - len(stacks_of(items))
            commons.sites.chests.append(Chest(cell=blocks.at, contents=items, free_slots=free))
            commons.sites.placed.add(blocks.at)
    if scenario.world.time is not None:
        await console.intervene(f"time set {scenario.world.time}")


async def equip(console: Console, body: Body, kit: Mapping[str, int]) -> None:
    for item, count in kit.items():
        await console.intervene(f"give {body.name} minecraft:{item} {count}", body.name, items={item: count})
    if kit:
        await body.catch_up()


async def take_places(console: Console, scenario: Scenario, commons: Commons, bodies: Mapping[str, Body]) -> None:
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
        drawing = Drawing(blueprint_named(wanted.blueprint)[1], wanted.at, wanted.turn)
        commons.sites.sites.append(site := drawing.site(wanted.blueprint))
        site.begun = True
        await inspect(first, commons.book, site, drawing)
