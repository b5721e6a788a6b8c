"""Random valid calls of every tool, on many seeds, under the audit.

python -m benchmarks.random_calls --calls 20000 --first-seed 1 --jobs 2

Exits with 1 if there is a false success, or if engine faults reach 0.5% of the calls. The run folders are kept, and
each finding names its run and event for `colony why RUN EVENT`. The calls that `obtain` makes are counted too.
"""

import argparse
import asyncio
import math
import random
import sys
from collections import Counter, defaultdict, deque
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field, replace
from pathlib import Path

from benchmarks.random_mind import RandomMind
from colony import View
from colony.ledger import events
from colony.ledger.file import new_run_folder, read_ledger
from colony.run.run import Run
from colony.run.setup import set_up
from colony.scenario.file import Founder, Scenario, WorldChoice
from colony.scenario.founders import founders
from node_bridge.process.runtime import ensure_runtime
from node_bridge.server.world import World
from primitives.toolset import Toolset

RESIDENTS = 12
CALLS_PER_SEED = 800
MOST_ENGINE_FAULTS = 0.005
_LAST_CALLS = 4
_TOOLS = Toolset.built_in().offered(scored=False)
_UNTRUTHS = {"false_blame": "false blame", "false_failure": "false failures", "false_success": "false successes"}
_TIMES = (0, 13000, 5000, 11000, 1000, 21000)
"""Of day, at the start. Half of them are in the night or run into it."""
_SUPPLIES = {
    **{"oak_log": 24, "birch_planks": 40, "cobblestone": 128, "dirt": 32, "sand": 8, "gravel": 8, "stick": 8},
    **{"coal": 8, "raw_iron": 6, "iron_ingot": 9, "diamond": 3, "white_wool": 4, "wheat": 6, "wheat_seeds": 12},
    **{"beef": 5, "bread": 8, "cooked_porkchop": 4, "potato": 6, "carrot": 4, "rotten_flesh": 3},
    **{"crafting_table": 1, "furnace": 1, "chest": 3, "red_bed": 1, "torch": 16, "oak_door": 2, "oak_fence": 8},
    **{"iron_pickaxe": 1, "wooden_pickaxe": 1, "stone_axe": 1, "iron_sword": 1, "stone_hoe": 1, "shears": 1},
    **{"water_bucket": 1, "iron_chestplate": 1, "leather_boots": 1, "shield": 1, "oak_sapling": 3, "ladder": 4},
    **{"bow": 1, "arrow": 16, "oak_boat": 1, "fishing_rod": 1, "lead": 1, "emerald": 12, "writable_book": 2},
    **{"bucket": 1, "lava_bucket": 1, "bone_meal": 8, "flint_and_steel": 1, "smoker": 1, "campfire": 1},
    **{"oak_stairs": 8, "stone_slab": 8, "oak_trapdoor": 2, "lever": 2, "sugar_cane": 4, "pumpkin": 12},
}
_TRADER = 'villager {} {} {} {{VillagerData:{{profession:"minecraft:farmer",level:2,type:"minecraft:plains"}},Xp:10}}'


@dataclass
class Findings:
    """Each list holds lines to print."""

    calls: Counter[str] = field(default_factory=Counter)
    done: Counter[str] = field(default_factory=Counter)
    audited: int = 0
    unaudited: defaultdict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    """By tool."""
    untruths: defaultdict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    """By the audit's kind."""
    engine_faults: defaultdict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    """By tool and code."""
    deaths: list[str] = field(default_factory=list)

    def read(self, folder: Path) -> None:
        latest: defaultdict[str | None, deque[str]] = defaultdict(lambda: deque(maxlen=_LAST_CALLS))
        deaths = []
        for event in read_ledger(folder):
            if isinstance(event, events.Death):
                deaths.append(event)
            elif isinstance(event, events.Acted):
                self._add(event, f"{folder} {event.seq}: {event.call}")
                outcome = event.outcome
                latest[event.actor].append(f"{event.seq}: {event.call} {outcome.status} {outcome.code or ''}".strip())
        for death in deaths:
            self.deaths.append(
                "\n      ".join([f"{folder} {death.seq}: {death.damage}: {death.message}", *latest[death.actor]])
            )

    def _add(self, acted: events.Acted, where: str) -> None:
        tool, outcome = acted.call.tool, acted.outcome
        self.calls[tool] += 1
        self.done[tool] += outcome.status == "done"
        self.audited += acted.audited
        if not acted.audited:
            self.unaudited[tool].append(f"{where}: {'; '.join(acted.unaudited)}")
        for kind, texts in acted.untruths.items():
            self.untruths[kind].append(f"{where}: {'; '.join(texts)}. It said: {outcome.message}")
        if outcome.fault == "engine":
            self.engine_faults[f"{tool} {outcome.code}"].append(f"{where}: {outcome.message}")

    @property
    def engine_fault_count(self) -> int:
        return sum(map(len, self.engine_faults.values()))

    @property
    def passed(self) -> bool:
        return not self.untruths["false_success"] and self.engine_fault_count < MOST_ENGINE_FAULTS * self.calls.total()

    def show(self) -> None:
        _section(f"Deaths: {len(self.deaths)}", self.deaths)
        for group, lines in sorted(self.engine_faults.items(), key=lambda pair: -len(pair[1])):
            _section(f"Engine fault, {group}: {len(lines)}", lines)
        for tool, lines in self.unaudited.items():
            _section(f"Unaudited, {tool}: {len(lines)}", lines)
        for kind, title in _UNTRUTHS.items():
            _section(f"{title.capitalize()}: {len(self.untruths[kind])}", self.untruths[kind])
        untruths = ", ".join(f"{len(self.untruths[kind])} {title}" for kind, title in _UNTRUTHS.items())
        print("Done, of calls: " + ", ".join(f"{tool} {self.done[tool]}/{self.calls[tool]}" for tool in _TOOLS))
        total, faults = self.calls.total(), self.engine_fault_count
        print(
            f"{total} calls ({self.audited} audited), {untruths}, "
            f"{faults} engine faults ({faults / max(total, 1):.2%}), {len(self.deaths)} deaths."
        )


def _section(title: str, lines: list[str]) -> None:
    print("\n  ".join([title, *lines]), end="\n\n")


def scenario_of(seed: int) -> Scenario:
    """A quarter of the residents start with nothing, and the others with 12 to 32 kinds of supplies.

    On every fifth seed they are guests, and on every seventh they may attack one another.
    """
    rng = random.Random(seed)
    residents = [
        Founder(
            name=name,
            kit=dict(rng.sample(list(_SUPPLIES.items()), rng.randint(12, 32) if number % 4 else 0)),
            food=rng.choice((20, 20, 14, 8)),
        )
        for number, name in enumerate(founders(RESIDENTS))
    ]
    world = WorldChoice(seed=seed, time=_TIMES[seed % len(_TIMES)])
    return Scenario(
        name="random-calls",
        days=3,
        think_seconds=0,
        fallback=False,
        tools=list(_TOOLS),
        world=world,
        residents=residents,
        guest=seed % 5 == 0,
        pvp=seed % 7 == 0,
    )


async def _furnish(world: World, view: View) -> None:
    """What the land has none of, beside a resident's start: a villager, and a gate, a sign and a pool."""
    x, y, z = view.position
    await world.command(f"summon {_TRADER.format(x + 0.5, y, z + 0.5)}")
    await world.command(f"setblock {x + 2} {y} {z} oak_fence_gate keep")
    await world.command(
        f"""setblock {x - 2} {y} {z} oak_sign{{front_text:{{messages:['"Hi"','""','""','""']}}}} keep"""
    )
    await world.command(f"fill {x - 1} {y - 1} {z + 3} {x + 2} {y - 1} {z + 6} water replace grass_block")


async def _play(seed: int, calls: int, folder: Path) -> None:
    settings = await set_up(scenario_of(seed), folder, None)

    async def furnish(view: View) -> None:
        assert run.hosting.state.world
        await _furnish(run.hosting.state.world, view)

    parts = [
        replace(part, mind=RandomMind(f"{seed} {part.name}", None if number % 3 else furnish))
        for number, part in enumerate(settings.parts)
    ]

    def count(event: events.Event) -> None:
        if isinstance(event, events.Acted) and run.tally.statuses.total() >= calls:
            run.end("completed")

    run = Run(replace(settings, parts=parts), ensure_runtime(print), print, readers=[count])
    summary = await run.play()
    if summary["ended"] not in ("completed", "all_dead"):
        raise RuntimeError(f"The run in {folder} ended as {summary['ended']}.")


def play(seed: int, calls: int, out: Path) -> Path:
    """Until that many calls are made, or all are dead."""
    folder = out / f"seed-{seed}"
    if not (folder / "summary.json").exists():
        asyncio.run(_play(seed, calls, folder))
    return folder


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--calls", type=int, default=2000, help="at least this many")
    parser.add_argument("--first-seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--out", type=Path, default=None, help="finished runs in it are read, not run again")
    options = parser.parse_args()
    out, each = options.out or new_run_folder(), min(options.calls, CALLS_PER_SEED)
    findings, seed = Findings(), options.first_seed
    with ProcessPoolExecutor(options.jobs) as pool:
        # In rounds, read in the order of their seeds, so that the result does not depend on `--jobs`.
        while (left := options.calls - findings.calls.total()) > 0:
            seeds = range(seed, seed + math.ceil(left / each))
            for job in [pool.submit(play, one, each, out) for one in seeds]:
                findings.read(folder := job.result())
                print(f"{folder}: {findings.calls.total()} calls so far", file=sys.stderr)
            seed = seeds.stop
    findings.show()
    return 0 if findings.passed else 1


if __name__ == "__main__":
    sys.exit(main())
