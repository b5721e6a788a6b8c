"""A bot plays Plancraft's crafting tasks, each in a scene of its own. This tests the engine, and ranks no model.

Run `python -m benchmarks.plancraft FILE`, where the file is a split of github.com/gautierdag/plancraft, such as
`plancraft/data/test.json`. The bot is given the task's inventory, calls `craft`, and takes each next step that an
outcome names as long as that is to craft or to smelt. A task is solved if the server's inventory then has the target.
It is refused if the bot was sent to gather something or to make a tool for that, with its inventory as it was.

Plancraft is for 1.16 and smelts without fuel. So renamed items get today's names, the furnace has coal in it, and the
bot carries saplings, which the planner counts as fuel and which no recipe takes.
"""

import argparse
import asyncio
import contextlib
import json
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

from colony.drills.runner import staged
from colony.drills.scene import Scene
from colony.resident.bot import Bot
from colony.servers.layout import Layout, Speed
from node_bridge.process.runtime import ensure_runtime
from primitives.base.outcome import Call, Outcome, call
from recipes import load_book

RENAMED = {"grass": "short_grass", "grass_path": "dirt_path", "scute": "turtle_scute"}
FUEL = {"oak_sapling": 64}
MOST_CALLS = 40


def scene_of(task: dict[str, Any], target: str) -> Scene:
    """It expects the inventory unchanged, so its problems are what the server says has changed."""
    inventory = Counter(FUEL)
    for slot in task["slotted_inventory"].values():
        inventory[RENAMED.get(slot["type"], slot["type"])] += slot["quantity"]
    del inventory["air"]  # Some tasks list it among the things that are not needed.
    return Scene.model_validate(
        {
            "name": task["id"].lower(),
            "blocks": [
                {"at": [2, 64, 0], "block": "crafting_table"},
                {"at": [2, 64, 1], "block": "furnace", "fuel": {"coal": 64}},
            ],
            "residents": [{"name": "Ada", "at": [0, 64, 0], "inventory": dict(inventory)}],
            "steps": [{"who": "Ada", "tool": "wait"}],
            "expect": {"inventory": {"Ada": {target: 0, **inventory}}},
        }
    )


def is_no_errand(step: Call) -> bool:
    """A tool is only ever made on the way in order to gather with it."""
    return step.tool in ("craft", "smelt") and not load_book().items[str(step.args["item"])].tool


async def follow_advice(bot: Bot, target: str) -> tuple[Outcome, int]:
    """The last outcome, and the number of false successes."""
    calls: list[Call] = [call("craft", item=target)]
    false = 0
    for _ in range(MOST_CALLS):
        acted = await bot.carry_out(calls[-1], "scene")
        outcome, false = acted.outcome, false + bool(acted.contradictions)
        if outcome.status == "done":
            calls.pop()
        elif outcome.next_step and outcome.next_step not in calls and is_no_errand(outcome.next_step):
            calls.append(outcome.next_step)
        else:
            break
        if not calls or (await bot.view()).inventory.get(target):
            break
    return outcome, false


async def play(layout: Layout, task: dict[str, Any]) -> tuple[str, int]:
    target = RENAMED.get(task["target"], task["target"])
    async with staged(layout, scene_of(task, target)) as (bots, stage):
        outcome, false = await follow_advice(bots["Ada"], target)
        changes = await stage.problems()
    solved = any(change.endswith(f" {target}, not 0") for change in changes)
    refused = outcome.status == "refused" and not changes
    result = "solved" if solved else "refused" if refused else "failed"
    if result != ("refused" if task["impossible"] else "solved"):
        print(f"{task['id']} {target}: {result}. {outcome.message}", file=sys.stderr)
    return result, false


async def main(tasks: list[dict[str, Any]], logs: Path) -> None:
    results: Counter[str] = Counter()
    async with contextlib.AsyncExitStack() as stack:
        layout = Layout(stack, ensure_runtime(), logs, Speed())
        for task in tasks:
            result, false = await play(layout, task)
            results[f"{'impossible' if task['impossible'] else 'solvable'}, {result}"] += 1
            results["false successes"] += false
    print(json.dumps(dict(sorted(results.items()))))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--every", type=int, default=1, metavar="N", help="play only every Nth task")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(main(json.loads(options.file.read_bytes())[:: options.every], Path(folder)))
