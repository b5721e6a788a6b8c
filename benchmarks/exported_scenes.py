"""Do exported failures fail again? Run `python -m benchmarks.exported_scenes --seed N`.

Two colonies are run: ten scripted residents for a game day, and six whose minds err for a fifth of one. Their refused,
failed and partial actions are grouped by tool and code. Half of the sample is of the mind's fault, which is the easier
to stage, and half of the world's or the engine's. Within each half, the groups take turns, in an order and with a
member drawn by the seed. Each is exported, and the file is played by `colony drill`.
"""

import argparse
import asyncio
import contextlib
import itertools
import json
import random
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from colony import run_colony
from colony.analysis.why.overview import trouble_of
from colony.drills.export.trials import ALIKE, export_scene
from colony.ledger.file import read_ledger
from colony.minds.mind import Decision
from colony.minds.scripted import ScriptedMind
from colony.scenario.founders import founders
from colony.servers.layout import Layout, Speed
from node_bridge.process.runtime import ensure_runtime


class Erring(ScriptedMind):
    """Every other decision is a whim of the sort that a model has: plausible, and made without looking."""

    name = "erring"

    def __init__(self, seed, others):
        super().__init__()
        self._chance, self._others = random.Random(seed), others

    async def decide(self, view):
        pick = self._chance.choice
        if pick([True, False]):
            return await super().decide(view)
        x, y, z = (
            int(n // 1) + self._chance.randint(-most, most) for n, most in zip(view.position, (6, 4, 6), strict=True)
        )
        held, there = pick([*view.inventory, "dirt"]), {"x": x, "y": y, "z": z}
        tool, args = pick(
            [
                ("go_to", there),
                ("go_to", {"target": pick(["water", "chest", "iron ore", *self._others])}),
                ("dig", there),
                ("place", {"item": held, **there}),
                ("build", {"blueprint": pick(["hut", "pen"]), **there}),
                (
                    "collect",
                    {"item": pick(["sand", "black_wool", "clay", "feather", "iron_ore", "pumpkin"]), "count": 4},
                ),
                ("craft", {"item": pick(["bed", "iron_pickaxe", "bread", "furnace"])}),
                ("smelt", {"item": pick(["beef", "raw_iron", held])}),
                ("give", {"to": pick(self._others), "item": held}),
                ("take", {"item": "bread"}),
                ("store", {"item": held}),
                (pick(["eat", "sleep", "pick_up", "farm", "flee"]), {}),
            ]
        )
        return Decision(tool=tool, args=args)


def colony(*arguments):
    done = subprocess.run([sys.executable, "-m", "colony", *map(str, arguments), "--json"], capture_output=True)
    if not done.stdout:
        sys.exit(done.stderr.decode())
    return json.loads(done.stdout)


def sample(runs, count, chance):
    halves = {True: defaultdict(list), False: defaultdict(list)}
    for run in runs:
        for acted in read_ledger(run, lambda line: line.kind == "action"):
            if trouble := trouble_of(acted):
                halves[trouble[1] == "mind"][acted.call.tool, trouble[0]].append((run, acted))
    for groups in halves.values():
        queues = [chance.sample(groups[key], len(groups[key])) for key in chance.sample(sorted(groups), len(groups))]
        print(f"{sum(map(len, queues))} failures in {len(queues)} groups")
        yield from itertools.islice(filter(None, itertools.chain(*itertools.zip_longest(*queues))), count // 2)


async def export_all(chosen, folder):
    """As `colony why --export` does, but with one Node process for all."""
    exports = []
    async with contextlib.AsyncExitStack() as stack:
        layout = Layout(stack, ensure_runtime(), folder, Speed())
        for run, acted in chosen:
            file = folder / f"{run.name}-{acted.seq}.toml"
            file.unlink(missing_ok=True)
            exports.append(await export_scene(run, acted.seq, file, layout, lambda _: None))
            print(file.name, exports[-1].staged, exports[-1].verdict, file=sys.stderr)
    return exports


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=20, choices=range(2, 201, 2), metavar="EVEN")
    parser.add_argument("--out", type=Path, help="Keeps the runs and scenes. Runs that are there already are used.")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.out or Path(scratch)
        scripted, erring = folder / "scripted", folder / "erring"
        if not scripted.exists():
            colony("run", "--bots", 10, "--days", 1, "--seed", options.seed, "--out", scripted, "--no-dashboard")
        if not erring.exists():
            names = founders(6)
            minds = {name: Erring(f"{options.seed}{name}", [n for n in names if n != name]) for name in names}
            run_colony(minds, days=0.2, seed=options.seed + 2000, out=erring)
        chosen = list(sample([scripted, erring], options.count, random.Random(options.seed)))
        exports = asyncio.run(export_all(chosen, folder))
        plays = colony("drill", *(exported.file for exported in exports))["scenes"]
    again = alike = 0
    for (_, acted), exported, played in zip(chosen, exports, plays, strict=True):
        outcome = played["steps"][-1]
        same = (
            any(mark[kind] for mark in played["marks"] for kind in acted.untruths)
            if acted.untruths
            else outcome["code"] == acted.outcome.code
        )
        again, alike = again + same, alike + (same and exported.likeness >= ALIKE)
        what = f"{acted.call.tool}: {exported.code}, {exported.lines} lines, {exported.staged}"
        print(f"{'again' if same else 'NOT  '} {exported.file.stem:<14} {what}")
        if not same or exported.likeness < ALIKE:
            print(f"        was: {acted.outcome.message}\n        now: {outcome['message']}")
    print(f"{again} of {len(chosen)} failed again with the same code, {alike} of them in the same words.")
    return 0 if again >= 0.9 * options.count else 1


if __name__ == "__main__":
    sys.exit(main())
