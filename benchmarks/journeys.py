"""Sends bots on seeded journeys between points on dry land, and counts those that the server sees arrive.

    python -m benchmarks.journeys --world SAVE --spawn 100,110 --journeys 200
    python -m benchmarks.journeys --natural 3 --length 1000 --journeys 20

Points are drawn from the server's blocks alone, so nothing says that a way between them exists. Each journey is one
`go_to` by a new bot, called again only after an interrupt.
"""

import argparse
import asyncio
import math
import random
import statistics
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import colony
from colony.worlds.world import OpenWorld
from node_bridge.server.world import World
from node_bridge.types import Cell
from primitives.base.outcome import Outcome
from recipes import Book
from recipes.ground import ground

_TOP, _BOTTOM = 319, 40
_SHORTEST = 30
_MOST_CALLS = 20
_MOST_DRAWS = 500
_NOON = 6000


@dataclass(frozen=True)
class Result:
    number: int
    start: Cell
    end: Cell
    ticks: int
    health_lost: float
    cause: str | None
    """None if it arrived."""
    last: Outcome

    @property
    def blocks(self) -> float:
        return math.dist(self.start[::2], self.end[::2])


class Land:
    """Draws points. In a save they lie in the finished chunks that are joined to the spawn's."""

    def __init__(self, server: World, book: Book, spawn: Cell, options: argparse.Namespace) -> None:
        self._server, self._book, self._spawn, self._options = server, book, spawn, options
        self._chunks: list[tuple[int, int]] = []

    async def find_chunks(self) -> None:
        x, z = self._spawn[0] >> 4, self._spawn[2] >> 4
        ring, seen = [(x, z)], {(x, z)}
        while ring:
            tops = await self._server.blocks([(16 * a, _TOP, 16 * b) for a, b in ring])
            finished = [chunk for chunk, top in zip(ring, tops, strict=True) if top == "air"]
            self._chunks += finished
            beside = {(a + da, b + db) for a, b in finished for da, db in ((1, 0), (-1, 0), (0, 1), (0, -1))}
            ring = sorted(c for c in beside - seen if 16 * math.dist(c, (x, z)) <= self._options.radius)
            seen |= beside

    async def _dry(self, x: int, z: int) -> Cell | None:
        """On the column's highest ground, if only air, plants and a tree's crown are over it, and one fits there."""
        column = await self._server.blocks([(x, y, z) for y in range(_TOP, _BOTTOM, -1)])
        depth = next((n for n, name in enumerate(column) if name in ground(self._book)), 0)
        if depth < 2 or column[depth].endswith("ice"):
            return None
        over, room = column[:depth], column[depth - 2 : depth]
        blocks = self._book.blocks
        crown = all(not blocks[name].solid or name.endswith(("_leaves", "_log")) for name in over)
        wet = any(
            name in ("water", "lava", "fire", "bubble_column") or "kelp" in name or "seagrass" in name for name in over
        )
        free = all(blocks[name].replaceable for name in room)
        return (x, _TOP - depth + 1, z) if crown and free and not wet else None

    def _anywhere(self, chance: random.Random) -> tuple[int, int]:
        if self._chunks:
            x, z = chance.choice(self._chunks)
            return 16 * x + chance.randrange(16), 16 * z + chance.randrange(16)
        radius = self._options.radius
        return self._spawn[0] + chance.randint(-radius, radius), self._spawn[2] + chance.randint(-radius, radius)

    async def draw(self, number: int) -> tuple[Cell, Cell]:
        chance, length = random.Random(f"{self._options.seed} {number}"), self._options.length
        for _ in range(_MOST_DRAWS):
            if start := await self._dry(*self._anywhere(chance)):
                angle = chance.uniform(0, math.tau)
                ahead = start[0] + round(length * math.cos(angle)), start[2] + round(length * math.sin(angle))
                x, z = ahead if length else self._anywhere(chance)
                inside = not self._chunks or (x >> 4, z >> 4) in self._chunks
                if inside and math.dist((x, z), start[::2]) >= _SHORTEST and (end := await self._dry(x, z)):
                    return start, end
        sys.exit(f"No two points on dry land were found in {_MOST_DRAWS} draws.")


async def travel(world: OpenWorld, land: Land, number: int, options: argparse.Namespace) -> Result:
    start, end = await land.draw(number)
    bot = await world.join(f"Walker{number}")
    await world.command(f"tp {bot.name} {start[0] + 0.5} {start[1]} {start[2] + 0.5}")
    for item, count in options.kit.items():
        await world.command(f"give {bot.name} {item} {count}")
    await bot.act("wait", seconds=1)
    outcomes = [await bot.act("go_to", x=end[0], y=end[1], z=end[2])]
    while outcomes[-1].status == "interrupted" and bot.alive and len(outcomes) < _MOST_CALLS:
        outcomes.append(await bot.act("go_to", x=end[0], y=end[1], z=end[2]))
    testimony = await world.hosting.state.world.witness(bot.name)
    player, last = testimony.player, outcomes[-1]
    if not (player and player.alive and bot.alive):
        cause = "died"
    elif math.dist(player.position, (end[0] + 0.5, end[1], end[2] + 0.5)) <= 1:
        cause = None
    else:
        cause = last.code or "said done, but was elsewhere"
    lost = 20 - bot.resident.body.senses.health if cause != "died" else 20
    await bot.leave()
    return Result(number, start, end, sum(each.ticks for each in outcomes), lost, cause, last)


async def measure(options: argparse.Namespace) -> list[Result]:
    where = {"world": options.world, "spawn": options.spawn} if options.world else {"seed": options.natural}
    async with colony.open_world(**where) as world:
        if not options.monsters:
            for command in ("gamerule doMobSpawning false", "gamerule doDaylightCycle false", f"time set {_NOON}"):
                await world.command(command)
        scout = await world.join("Scout")
        land = Land(world.hosting.state.world, world.hosting.state.book, scout.resident.body.senses.cell, options)
        await scout.leave()
        if options.world:
            await land.find_chunks()
        numbers, results = iter(options.only or range(options.journeys)), []

        async def one_after_another(numbers: Iterator[int]) -> None:
            for number in numbers:
                results.append(await travel(world, land, number, options))

        await asyncio.gather(*(one_after_another(numbers) for _ in range(options.bots)))
    return sorted(results, key=lambda result: result.number)


def report(results: list[Result], options: argparse.Namespace) -> None:
    arrived = [result for result in results if result.cause is None]
    kit = ", ".join(f"{count} {item}" for item, count in options.kit.items()) or "nothing"
    hours = (
        "From the world's own time, with days and monsters" if options.monsters else "Always noon, no monsters spawn"
    )
    print(f"{options.world or f'Natural seed {options.natural}'}, points of seed {options.seed}. {hours}. Kit: {kit}.")
    causes = Counter(result.cause for result in results if result.cause)
    print(f"{len(arrived)} of {len(results)} arrived ({len(arrived) / len(results):.1%}), and {causes['died']} died.")
    lengths = [result.blocks for result in results]
    print(f"Straight distance: median {statistics.median(lengths):.0f} blocks, longest {max(lengths):.0f}.")
    if paces := {result.ticks / result.blocks: result.number for result in arrived}:
        worst = f"worst {max(paces):.1f} (journey {paces[max(paces)]})"
        print(f"Ticks for each block of it: median {statistics.median(paces):.1f}, {worst}. Walking takes 4.6.")
    print(f"{sum(result.health_lost > 0 for result in arrived)} arrived hurt.")
    for cause, count in causes.most_common():
        print(f"\n{cause}: {count}")
        for result in (result for result in results if result.cause == cause):
            print(f"  {result.number}: {result.start} to {result.end}, {result.ticks} ticks. {result.last.message}")
    if causes and not options.only:
        print("\nTo play one again and see its log, add --only NUMBER.")
    for result in results if options.only else ():
        print(f"\nJourney {result.number}, {result.start} to {result.end}:")
        print(*(f"{line.tick:7} {line.text}" for line in result.last.log), sep="\n")


def _kit(text: str) -> dict[str, int]:
    return {item: int(count) for item, count in (part.split("=") for part in text.split(",") if part)}


def _spawn(text: str) -> tuple[int, int]:
    x, z = map(int, text.split(","))
    return x, z


def parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    land = parser.add_mutually_exclusive_group(required=True)
    land.add_argument("--world", metavar="PATH", help="a Minecraft save")
    land.add_argument("--natural", type=int, metavar="SEED", help="generated land")
    parser.add_argument("--spawn", type=_spawn, metavar="X,Z")
    parser.add_argument("--journeys", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0, help="of the points")
    parser.add_argument("--radius", type=int, default=1000, help="how far from the spawn points are drawn")
    parser.add_argument("--length", type=int, default=0, help="of every journey; by default both ends are drawn")
    parser.add_argument("--bots", type=int, default=10, help="under way at once")
    parser.add_argument("--kit", type=_kit, default="bread=8", metavar="ITEM=COUNT,...")
    parser.add_argument("--monsters", action="store_true", help="let days pass and monsters spawn")
    parser.add_argument("--only", type=int, nargs="+", metavar="NUMBER", help="play these, and print their logs")
    return parser


if __name__ == "__main__":
    chosen = parser().parse_args()
    report(asyncio.run(measure(chosen)), chosen)
