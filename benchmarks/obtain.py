"""Asks `obtain` for items from empty hands, each in a fresh world, and has the server say whether they are held.

    python -m benchmarks.obtain --jobs 2 --out items.jsonl
    python -m benchmarks.obtain --only cake piston --log
    python -m benchmarks.obtain --only diamond_pickaxe --natural 101 110 --jobs 2

By default the items are all that the recipe book makes from what the overworld holds, each on a flat stage where its
raw materials stand as blocks and creatures (see overworld.py). With --natural the world is generated land from each
seed: hardcore, with nights and monsters, and nothing placed.
"""

import argparse
import asyncio
import contextlib
import multiprocessing
import random
import statistics
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import AsyncIterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from pydantic import BaseModel

import colony
from benchmarks.overworld import RAW, makeable, stage_for
from colony.drills.runner import staged
from colony.ledger.events import Acted, Event
from colony.resident.bot import Bot
from colony.servers.layout import Layout, Speed
from colony.servers.versions import DEFAULT_VERSION
from node_bridge.process.runtime import ensure_runtime
from recipes import load_book

_TICKS_A_MINUTE = 1200


class Result(BaseModel):
    item: str
    seed: int | None
    mc_version: str = DEFAULT_VERSION
    held: bool
    """By the server's inventory."""
    status: str
    code: str | None
    message: str
    ticks: int
    calls: int
    false_successes: list[str]
    """Of `obtain`, and of every call that it made."""
    unaudited: int

    @property
    def obtained(self) -> bool:
        return self.held and self.status == "done"

    @property
    def name(self) -> str:
        return self.item if self.seed is None else f"{self.item} on seed {self.seed}"

    @property
    def cause(self) -> str:
        """The code, and the thing that was given up on, as the first sentence names it."""
        sentence = self.message.partition(". ")[0]
        return f"{self.code}: {sentence.rpartition(', and ')[2].partition(', which')[0]}"


@contextlib.asynccontextmanager
async def _bot_for(item: str, seed: int | None, layout: Layout, version: str) -> AsyncIterator[Bot]:
    if seed is None:
        async with staged(layout, stage_for(load_book(version), item), version=version) as (bots, _):
            yield bots["Ada"]
    else:
        async with colony.connect(name="Ada", seed=seed, mc_version=version) as bot:
            yield bot


async def _ask(bot: Bot, item: str, seed: int | None, options: argparse.Namespace) -> Result:
    acts: list[Acted] = []

    def keep(event: Event) -> None:
        if isinstance(event, Acted):
            acts.append(event)
            if options.log:
                words = f"{event.call} {event.outcome.status}: {event.outcome.message}"
                senses = bot.resident.body.senses
                print(f"{event.tick:7} {senses.cell} {senses.health:.0f}/{senses.food} {words}", flush=True)
        if event.tick > options.minutes * _TICKS_A_MINUTE:
            asyncio.get_running_loop().call_soon(bot.halt)

    state = bot.hosting.state
    state.ledger.readers.append(keep)
    assert state.world and not bot.resident.body.senses.inventory
    outcome = await bot.act("obtain", item=item)
    player = (await state.world.witness(bot.name)).player
    held = bool(player and player.alive and player.inventory.get(item))
    lies = [lie for acted in acts for lie in acted.contradictions or ()]
    if outcome.status == "done" and not held and not acts[-1].contradictions:
        lies.append(f"the server's inventory has no {item}")
    return Result(
        item=item,
        seed=seed,
        mc_version=options.mc_version,
        held=held,
        calls=len(acts) - 1,
        false_successes=lies,
        unaudited=sum(not acted.audited for acted in acts),
        **outcome.model_dump(include={"status", "code", "message", "ticks"}),
    )


async def _play(trials: list[tuple[str, int | None]], options: argparse.Namespace) -> list[Result]:
    results = []
    async with contextlib.AsyncExitStack() as stack:
        logs = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        layout = Layout(stack, ensure_runtime(), logs, Speed())
        for item, seed in trials:
            async with _bot_for(item, seed, layout, options.mc_version) as bot:
                results.append(result := await _ask(bot, item, seed, options))
            print(f"{result.name}: {result.status}, {result.ticks} ticks, {result.calls} calls", file=sys.stderr)
            if options.out:
                with options.out.open("a") as out:
                    out.write(f"{result.model_dump_json()}\n")
    return results


def _job(trials: list[tuple[str, int | None]], options: argparse.Namespace) -> list[Result]:
    return asyncio.run(_play(trials, options))


def report(results: list[Result]) -> None:
    obtained = [result for result in results if result.obtained]
    lies = [f"{result.name}: {lie}" for result in results for lie in result.false_successes]
    calls, unaudited = sum(result.calls + 1 for result in results), sum(result.unaudited for result in results)
    print(f"{len(obtained)} of {len(results)} obtained, {len({result.item for result in obtained})} different items.")
    if any(result.seed is None for result in results):
        raw = sum(result.item in RAW for result in obtained)
        print(f"Each stage held its materials close by, and no creature moved. {raw} of the items are raw materials.")
    print(f"{len(lies)} false successes in {calls} calls, of which {unaudited} were not audited.", *lies, sep="\n  ")
    if minutes := [result.ticks / _TICKS_A_MINUTE for result in obtained]:
        print(f"Game minutes of those obtained: median {statistics.median(minutes):.1f}, longest {max(minutes):.1f}.")
    misses: defaultdict[str, list[Result]] = defaultdict(list)
    for result in results:
        if not result.obtained:
            misses[result.cause].append(result)
    for cause, count in Counter({cause: len(missed) for cause, missed in misses.items()}).most_common():
        print(f"\n{count} {cause}\n  {', '.join(each.name for each in misses[cause])}\n  {misses[cause][0].message}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--only", nargs="+", metavar="ITEM")
    parser.add_argument("--sample", type=int, metavar="N", help="so many of the items, drawn by --draw")
    parser.add_argument("--draw", type=int, default=0, metavar="SEED")
    parser.add_argument("--natural", type=int, nargs=2, metavar=("FIRST", "LAST"), help="seeds of generated land")
    parser.add_argument("--minutes", type=int, default=120, help="of game time, after which a try is stopped")
    parser.add_argument("--jobs", type=int, default=1, help="processes")
    parser.add_argument("--out", type=Path, help="a file of JSON lines. What it already holds is not played again")
    parser.add_argument("--log", action="store_true", help="print every call")
    parser.add_argument("--mc-version", default=DEFAULT_VERSION)
    options = parser.parse_args()
    book = load_book(options.mc_version)
    items = makeable(book)
    if unknown := set(options.only or ()) - set(book.items if options.natural else items):
        parser.error(f"not among the items: {', '.join(sorted(unknown))}")
    items = options.only or items
    if options.sample:
        items = sorted(random.Random(options.draw).sample(items, min(options.sample, len(items))))
    seeds = range(options.natural[0], options.natural[1] + 1) if options.natural else [None]
    trials = [(item, seed) for item in items for seed in seeds]
    lines = options.out.read_text().splitlines() if options.out and options.out.exists() else []
    earlier = (result for result in map(Result.model_validate_json, lines) if result.mc_version == options.mc_version)
    played = {(result.item, result.seed): result for result in earlier}
    left = [trial for trial in trials if trial not in played]
    shares = [share for job in range(options.jobs) if (share := left[job :: options.jobs])]
    with ProcessPoolExecutor(max(1, len(shares)), multiprocessing.get_context("spawn")) as pool:
        for results in pool.map(_job, shares, [options] * len(shares)):
            played |= {(result.item, result.seed): result for result in results}
    report([played[trial] for trial in trials])
    return int(any(played[trial].false_successes for trial in trials))


if __name__ == "__main__":
    sys.exit(main())
