"""Four residents build houses from their files, with the materials in chests.

Run `python -m benchmarks.building FOLDER --seed N`, where the folder has the game's village buildings as structure
`.nbt` files. A house is a file with a door in it. The seed draws two from each kind of village, which is the first
word of a file's name.

Each is built on flat land, turned as the seed says. The chests hold just what its blocks are made of, the tools for
paths, and dirt for scaffold. All four call `build` until nobody gets any further. Time and growth stand still.

A cell is every position that the file lists, air included, but not a structure void; a jigsaw block stands for its
final state. It is exact if the server has that block there, with every property that the file gives. Scaffold is any
block within 12 of the box that the file does not list and the land did not have, or dirt where the file has air.
"""

import argparse
import asyncio
import math
import os
import random
import sys
import tempfile
from collections import Counter
from collections.abc import Mapping
from contextlib import AsyncExitStack
from pathlib import Path

from benchmarks.houses import hold_still
from colony.drills.runner import staged
from colony.drills.scene import Scene
from colony.resident.bot import Bot
from colony.servers.layout import Layout, Speed
from colony.servers.versions import DEFAULT_VERSION
from node_bridge.process.runtime import ensure_runtime
from node_bridge.server.world import World
from node_bridge.types import OVERWORLD, Cell
from primitives.base.geometry import beside
from primitives.base.outcome import call_at
from primitives.knowledge.blueprints.design import AIR, bounds, cells_in
from primitives.knowledge.blueprints.drawing import turned
from primitives.knowledge.blueprints.materials import TOOLS
from primitives.knowledge.blueprints.progress import needs_of
from primitives.knowledge.blueprints.schematics import Schematic, read_schematic
from primitives.knowledge.states.state import BlockState
from recipes import Book, load_book

BUILDERS = ("Ada", "Bo", "Cy", "Dee")
ORIGIN, STORE_AT = (0, 64, 0), 16
FRONTS = ("south", "west", "north", "east")
AROUND, SCAFFOLD_DIRT, MOST_CALLS = 12, 256, 8


def sample(folder: Path, seed: int) -> list[Path]:
    kinds: dict[str, list[Path]] = {}
    for file in sorted(folder.glob("*.nbt")):
        if any(state.name.endswith("_door") for state in read_schematic(file).blocks.values()):
            kinds.setdefault(file.stem.partition("_")[0], []).append(file)
    chance = random.Random(seed)
    return [file for files in kinds.values() for file in chance.sample(files, min(2, len(files)))]


def chests_for(book: Book, house: Schematic) -> list[dict[str, int]]:
    goods = Counter({"dirt": SCAFFOLD_DIRT})
    for state in house.design().blocks.values():
        for need, count in () if state == AIR else needs_of(book, state):
            goods[f"stone_{need}" if need in TOOLS else need] += count
    goods.update({f"stone_{tool}": 1 - goods[f"stone_{tool}"] for tool in TOOLS if goods[f"stone_{tool}"]})
    sizes = {item: book.items[item].stack for item in sorted(goods)}
    stacks = [(item, min(size, goods[item] - n)) for item, size in sizes.items() for n in range(0, goods[item], size)]
    chests = [Counter[str]() for _ in range(math.ceil(len(stacks) / 27))]
    for slot, (item, count) in enumerate(stacks):
        chests[slot // 27][item] += count
    return list(map(dict, chests))


def scene_for(book: Book, house: Schematic) -> Scene:
    chests = [
        {"at": [3 * n, 64, STORE_AT], "block": "chest", "contents": c} for n, c in enumerate(chests_for(book, house))
    ]
    people = [{"name": name, "at": [2 * n - 3, 64, STORE_AT - 3]} for n, name in enumerate(BUILDERS)]
    steps = [{"who": BUILDERS[0], "tool": "wait"}]
    return Scene.model_validate({"name": "building", "blocks": chests, "residents": people, "steps": steps})


async def build(bot: Bot, name: str, turn: int, tally: Counter[str], verbose: bool) -> None:
    wish = call_at("build", ORIGIN, blueprint=name, facing=FRONTS[turn])
    with bot.resident.body.attended():
        for _ in range(MOST_CALLS):
            acted = await bot.carry_out(wish, "benchmark")
            outcome = acted.outcome
            tally.update({"calls": 1, "false successes": len(acted.contradictions or ())})
            tally["scaffold set"] += sum(effect.kind == "scaffolded" for effect in outcome.effects)
            for lie in acted.contradictions or ():
                print(f"  {bot.name}: false success: {lie}")
            if verbose:
                print(*(f"    {bot.name} {line.tick} {line.text}" for line in outcome.log), sep="\n")
            if verbose or (outcome.status != "done" and "in the hands of" not in outcome.message):
                print(f"  {bot.name}: {outcome.status}, {outcome.code}: {outcome.message}", flush=True)
            if outcome.status not in ("partial", "interrupted"):
                return


async def judge(
    world: World, wanted: Mapping[Cell, BlockState], land: Mapping[Cell, str]
) -> tuple[Counter[str], list[str]]:
    tally, faults = Counter[str](), []
    now = dict(zip(land, await world.blocks(list(land)), strict=True))
    for cell, state in wanted.items():
        named = now[cell] == state.name
        exact = named and (
            not state.properties or (await world.block_detail(cell, dict(state.properties), OVERWORLD)).fits
        )
        tally.update({"cells": 1, "exact": exact, "blocks": state != AIR, "blocks exact": exact and state != AIR})
        if not exact:
            faults.append(f"{state.name} in another state" if named else f"{now[cell]} for {state.name}")
    for cell, block in now.items():
        stray = block not in ("air", "water", land[cell]) if cell not in wanted else False
        tally["scaffold left"] += stray or (wanted.get(cell) == AIR and block in ("dirt", "grass_block"))
        tally["holes dug"] += cell not in wanted and block == "air" != land[cell]
    return tally, faults


async def measure(layout: Layout, file: Path, turn: int, version: str, verbose: bool) -> Counter[str]:
    house, tally = read_schematic(file), Counter[str]()
    wanted = {
        beside(ORIGIN, turned(beside(cell, house.origin, -1), turn)): state.turned(turn)
        for cell, state in house.blocks.items()
    }
    low, high = bounds(list(wanted))
    cells = cells_in((beside(low, (AROUND, 1, AROUND), -1), beside(high, (AROUND, AROUND, AROUND))))
    async with staged(layout, scene_for(load_book(version), house), version=version) as (bots, _):
        first = bots[BUILDERS[0]].resident
        world = first.state.world
        assert world
        await hold_still(world)
        land, began = dict(zip(cells, await world.blocks(cells), strict=True)), first.body.senses.tick
        mark = (await world.witness(BUILDERS[0])).mark
        await asyncio.gather(*(build(bot, file.stem, turn, tally, verbose) for bot in bots.values()))
        seconds = (max(bot.resident.body.senses.tick for bot in bots.values()) - began) // 20
        # Wounds heal before the end.
        for name in BUILDERS:
            tally["times hurt"] += sum(e.kind == "hurt" for e in (await world.witness(name, mark)).entries)
        judged, faults = await judge(world, wanted, land)
    tally.update(judged)
    print(
        f"{file.stem}: {tally['exact']} of {tally['cells']} cells in {seconds} s, {tally['scaffold left']} of "
        f"{tally['scaffold set']} scaffold left. {', '.join(f'{n} {fault}' for fault, n in Counter(faults).items())}",
        flush=True,
    )
    tally.update({"houses": 1, "seconds": seconds})
    return tally


async def measure_all(files: list[Path], seed: int, version: str, verbose: bool) -> bool:
    total = Counter[str]()
    with tempfile.TemporaryDirectory() as logs:
        async with AsyncExitStack() as stack:
            layout = Layout(stack, ensure_runtime(), Path(logs), Speed())
            for file in files:
                turn = random.Random(f"{seed} {file.stem}").randrange(4)
                total.update(await measure(layout, file, turn, version, verbose))
    print(f"{total['exact']} of {total['cells']} cells exact: {total['exact'] / total['cells']:.2%}")
    print(
        f"{total['blocks exact']} of {total['blocks']} that are not air: {total['blocks exact'] / total['blocks']:.2%}"
    )
    rest = ("houses", "seconds", "calls", "false successes", "scaffold set", "scaffold left", "holes dug")
    print(", ".join(f"{key} {total[key]}" for key in (*rest, "times hurt")))
    return total["exact"] >= 0.99 * total["cells"] and not total["scaffold left"] and not total["false successes"]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("names", nargs="*", help="in place of the sample, the files whose names contain one of these")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--mc-version", default=DEFAULT_VERSION)
    parser.add_argument("--verbose", action="store_true", help="print each builder's log")
    options = parser.parse_intermixed_args()
    named = [file for file in sorted(options.folder.glob("*.nbt")) if any(name in file.stem for name in options.names)]
    if not (files := named if options.names else sample(options.folder, options.seed)):
        parser.error(f"{options.folder} has no such .nbt files")
    os.environ["COLONY_BLUEPRINTS"] = str(options.folder)
    return 0 if asyncio.run(measure_all(files, options.seed, options.mc_version, options.verbose)) else 1


if __name__ == "__main__":
    sys.exit(main())
