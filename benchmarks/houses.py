"""A guest walks from the street to each chest, bed and workstation of some houses, and back.

Run `python -m benchmarks.houses FOLDER`, where the folder has the game's village buildings as structure `.nbt` files.
A visit counts if the server has the bot within reach of the block, with no collision box in the line to it, and then
back in the street, unhurt, with every block of the house in the state that it had.
"""

import argparse
import asyncio
import contextlib
import itertools
import json
import math
import subprocess
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import colony
from colony.drills.runner import cast, flat_world, state_for
from colony.drills.scene import Scene
from colony.resident.bot import Bot
from colony.resident.hosting import Hosting
from colony.servers.commands import xyz
from colony.servers.layout import Layout, Speed
from colony.servers.login import Login
from colony.servers.versions import DEFAULT_VERSION
from node_bridge.bot.goals import Reach
from node_bridge.process.runtime import Runtime, ensure_runtime
from node_bridge.server.world import World
from node_bridge.types import Cell, Point
from primitives.base.geometry import beside
from primitives.knowledge.blueprints.schematics import read_schematic
from primitives.knowledge.states.state import BlockState
from primitives.steps.walking import walk
from primitives.toolset import Toolset

TARGETS = (
    *("chest", "barrel", "_bed", "crafting_table", "furnace", "smoker", "cartography_table", "fletching_table"),
    *("smithing_table", "brewing_stand", "cauldron", "composter", "grindstone", "lectern", "loom", "stonecutter"),
)
GUEST, STREET_LEVEL, PLOT, ROW = "Ada", 64, 48, 12
REACH, EYES = 4.5, 1.62
WAYS = {"north": (0, -1), "south": (0, 1), "west": (-1, 0), "east": (1, 0)}


@dataclass(frozen=True)
class State:
    name: str
    properties: dict[str, str]
    boxes: list[list[float]]

    def __str__(self) -> str:
        return f"{self.name}[{','.join(map('='.join, self.properties.items()))}]" if self.properties else self.name


@dataclass(frozen=True)
class House:
    name: str
    blocks: dict[Cell, State]
    street: Cell
    grounds: list[Cell]

    def targets(self) -> list[tuple[Cell, ...]]:
        """The cells of each: a bed has two."""
        found: list[tuple[Cell, ...]] = []
        for (x, y, z), state in self.blocks.items():
            if state.properties.get("part") == "foot":
                dx, dz = WAYS[state.properties["facing"]]
                found.append(((x, y, z), (x + dx, y, z + dz)))
            elif state.name.endswith(TARGETS) and "part" not in state.properties:
                found.append(((x, y, z),))
        return found

    def within_reach(self, feet: Point, cell: Cell) -> bool:
        eyes = (feet[0], feet[1] + EYES, feet[2])
        others = [
            # The half block that a fence has above its cell stops feet, not hands.
            [min(side, 1) + at[axis % 3] for axis, side in enumerate(box)]
            for at, state in self.blocks.items()
            if at != cell and math.dist(at, cell) < REACH + 2
            for box in state.boxes
        ]
        shares = itertools.product((0.01, 0.25, 0.5, 0.75, 0.99), repeat=3)
        points = (
            tuple(cell[axis] + box[axis] + share[axis] * (box[axis + 3] - box[axis]) for axis in range(3))
            for share in shares
            for box in self.blocks[cell].boxes
        )
        return any(math.dist(eyes, to) <= REACH and not any(cuts(box, eyes, to) for box in others) for to in points)


def cuts(box: list[float], start: Point, end: tuple[float, ...]) -> bool:
    first, last = 0.0, 1.0
    for axis in range(3):
        span = (end[axis] - start[axis]) or 1e-12
        enters, leaves = sorted(((box[axis] - start[axis]) / span, (box[axis + 3] - start[axis]) / span))
        first, last = max(first, enters), min(last, leaves)
        if first > last:
            return False
    return True


class Visit(colony.Tool, name="visit"):
    """Walk up to a block, as the verbs that use one do."""

    cells: list[list[int]]
    within: float

    async def perform(self, ctx: colony.Context) -> str:
        cells = tuple((x, y, z) for x, y, z in self.cells)
        await walk(ctx, Reach(cells=cells, within=self.within), "the block", cells[0])
        return "You are there."


def described(states: list[BlockState], runtime: Runtime, version: str) -> dict[BlockState, State]:
    """With every property, and their collision boxes."""
    command = [runtime.node.path, Path(__file__).with_name("block_shapes.js"), version]
    asked = json.dumps([(state.name, dict(state.properties)) for state in states]).encode()
    answer = subprocess.check_output(command, input=asked, env={"NODE_PATH": str(runtime.modules)})
    return {state: State(**each) for state, each in zip(states, json.loads(answer), strict=True)}


def read_houses(files: list[Path], runtime: Runtime, version: str) -> list[House]:
    """Each on a plot of its own, with its entrance at the level of the street."""
    structures, houses = list(map(read_schematic, files)), []
    states = described(list({state for each in structures for state in each.blocks.values()}), runtime, version)
    for number, (file, structure) in enumerate(zip(files, structures, strict=True)):
        if not structure.entrance:
            sys.exit(f"{file} has no jigsaw block named building_entrance.")
        ((x, level, z), way), (width, height, depth) = structure.entrance, structure.size
        while -2 < x <= width and -2 < z <= depth:
            x, z = x + WAYS[way][0], z + WAYS[way][1]
        left, bottom, back = PLOT * (number % ROW), STREET_LEVEL - level, PLOT * (number // ROW)
        blocks = {beside(cell, (left, bottom, back)): states[state] for cell, state in structure.blocks.items()}
        spans = (range(low - 3, low + size + 3) for low, size in ((left, width), (bottom, height), (back, depth)))
        houses.append(House(file.stem, blocks, (left + x, STREET_LEVEL, back + z), list(itertools.product(*spans))))
    return houses


async def build(world: World, house: House) -> None:
    """Whole blocks first, which bear the rest. Those are set twice, since a new neighbour may reshape them."""
    wanted = [(cell, state) for cell, state in house.blocks.items() if state.name != "air" or cell[1] < STREET_LEVEL]
    whole = [entry for entry in wanted if entry[1].boxes == [[0, 0, 0, 1, 1, 1]]]
    rest = sorted((entry for entry in wanted if entry[1].boxes != [[0, 0, 0, 1, 1, 1]]), key=lambda entry: entry[0][1])
    await asyncio.gather(*(world.command(f"setblock {xyz(cell)} {state}") for cell, state in whole + rest + rest))


async def states_of(world: World, house: House) -> dict[tuple[Cell, str], object]:
    """The name of each block on the grounds, and for each property whether it is as the file has it."""
    asked = [
        (cell, f"{state.name}[{key}={value}]")
        for cell, state in house.blocks.items()
        for key, value in state.properties.items()
    ]
    replies = await asyncio.gather(*(world.command(f"execute if block {xyz(cell)} {test}") for cell, test in asked))
    names = zip(house.grounds, await world.blocks(house.grounds), strict=True)
    return {(cell, "name"): name for cell, name in names} | {
        key: "passed" in reply for key, reply in zip(asked, replies, strict=True)
    }


async def visit(world: World, bot: Bot, house: House, cells: tuple[Cell, ...], within: float) -> str | None:
    """What went wrong, if anything."""
    await world.command(f"tp {GUEST} {xyz(house.street)}")
    await bot.resident.body.wait(5)
    mark = (await world.witness(GUEST)).mark
    there = await bot.act("visit", cells=[list(cell) for cell in cells], within=within)
    player = (await world.witness(GUEST)).player
    if there.status != "done" or not player:
        return f"not reached: {there.message}"
    if not any(house.within_reach(player.position, cell) for cell in cells):
        return f"no clear line: from {xyz(player.position)}"
    back = await bot.act("go_to", **dict(zip("xyz", house.street, strict=True)))
    seen = await world.witness(GUEST, mark)
    if not seen.player or tuple(map(math.floor, seen.player.position)) != house.street:
        return f"not back: {back.message}"
    odd = [entry for entry in seen.entries if entry.kind in ("broke", "placed", "hurt", "refused")]
    return f"{odd[0].kind}: {odd[0].model_dump(exclude_defaults=True)}" if odd else None


async def measure(files: list[Path], version: str, within: float, logs: Path) -> bool:
    runtime, tally = ensure_runtime(), Counter[str]()
    stage = {"residents": [{"name": GUEST, "at": [0, STREET_LEVEL, 0]}], "steps": [{"who": GUEST, "tool": "wait"}]}
    scene = Scene.model_validate({"name": "houses", "careful": True, "invited": False, **stage})
    async with contextlib.AsyncExitStack() as stack:
        layout = Layout(stack, runtime, logs, Speed())
        world, _ = await stack.enter_async_context(flat_world(layout, scene, 0, version))
        await hold_still(world)
        login = Login(world.address, version)
        body = await login.join(await layout.for_bot(0), GUEST)
        state = state_for(scene, version, world, Toolset.built_in().including(Visit))
        bot = (await cast(scene, [body], Hosting(layout, login, state, print)))[GUEST]
        stack.push_async_callback(bot.leave)
        for house in read_houses(files, runtime, version):
            tally["houses"] += 1
            if not (targets := house.targets()):
                tally["houses with nothing to visit"] += 1
                continue
            await world.command(f"tp {GUEST} {xyz(house.street)}")
            await body.wait(10)
            await build(world, house)
            await body.wait(40)
            before, problems = await states_of(world, house), []
            unlike = {cell for (cell, _), held in before.items() if held is False}
            unlike |= {c for c, s in house.blocks.items() if s.name != "air" and before[c, "name"] != s.name}
            tally.update(f"{house.blocks[cell].name} built otherwise than the file has it" for cell in unlike)
            for cells in targets:
                tally["targets"] += 1
                if problem := await visit(world, bot, house, cells, within):
                    problems.append(f"{house.blocks[cells[0]].name} at {xyz(cells[0])}: {problem}")
                else:
                    tally["targets visited"] += 1
            await body.wait(40)  # Plates come up again.
            after = await states_of(world, house)
            changed = [f"changed: {what} at {xyz(at)}" for at, what in before if before[at, what] != after[at, what]]
            tally["houses changed"] += bool(changed)
            tally["houses with a fault"] += bool(problems or changed)
            for problem in problems + changed:
                print(f"{house.name}: {problem}", flush=True)
    for what, count in tally.items():
        print(f"{count:5} {what}")
    return not tally["houses with a fault"]


async def hold_still(world: World) -> None:
    """No night and no growth: what changes is the guest's doing."""
    # Each rule has another name from 1.21.11 on, and the server refuses the one that it does not know.
    for rule in ("doDaylightCycle false", "advance_time false", "randomTickSpeed 0", "random_tick_speed 0"):
        await world.command(f"gamerule {rule}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("names", nargs="*", help="only the houses whose names contain one of these")
    parser.add_argument("--mc-version", default=DEFAULT_VERSION)
    parser.add_argument("--within", type=float, default=REACH, help="how near the guest goes; go_to takes 2.2")
    options = parser.parse_args()
    files = [f for f in sorted(options.folder.glob("*.nbt")) if any(name in f.stem for name in options.names or [""])]
    if not files:
        parser.error(f"{options.folder} has no such .nbt files")
    with tempfile.TemporaryDirectory() as logs:
        return 0 if asyncio.run(measure(files, options.mc_version, options.within, Path(logs))) else 1


if __name__ == "__main__":
    sys.exit(main())
