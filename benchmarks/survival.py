"""How the scripted colony fares over many seeds.

python -m benchmarks.survival --seeds 201-210 --days 2
python -m benchmarks.survival --seeds 201-205 --days 8 --until-stage 6
python -m benchmarks.survival --seeds 201 --days 2 --idle
python -m benchmarks.survival --seeds 201 --days 2 --world SAVE --spawn 100,110
"""

import argparse
import json
from collections import Counter
from pathlib import Path
from statistics import mean

from benchmarks.seeds import parser_for, play_all
from colony import Decision, ScriptedMind, View, run_colony
from colony.analysis.score.scorer import score_run
from colony.ledger import events
from colony.ledger.file import read_ledger
from colony.minds.scripted.knowledge import meals
from colony.scenario.founders import founders
from node_bridge.bot.senses import DAY

CROPS = ("wheat", "carrot", "potato", "beetroot")


class Idle:
    name = "idle"

    async def decide(self, view: View) -> Decision:
        return Decision(tool="wait", args={"seconds": 600})


class Watched(ScriptedMind):
    """Tells the run when its colony has reached a stage."""

    stage = 0

    async def decide(self, view: View) -> Decision:
        self.stage = view.aim.stage if view.aim else 0
        return await super().decide(view)


def days_of_stages(folder: Path) -> dict[int, float]:
    """How many days had passed when each was met: 2.0 is the dawn that ends the second."""
    stages = score_run(folder).stages
    return {stage.number: round(stage.time / DAY, 1) for stage in stages[1:] if stage.status == "met"}


def judge(folder: Path) -> dict:
    """A run's figures, from its ledger.

    A resident is stuck for as long as calls of its own keep being refused or failing, with nothing dug, placed or
    gained, and no call but a wait done in between. Finding no crop ripe is not counted.
    """
    summary = json.loads((folder / "summary.json").read_text())
    made, jobs, stuck_since, holding = Counter(), Counter(), {}, {}
    longest_stuck = starved_with_food = alive_at_second_dawn = 0
    time, shelter, lit = 0, False, False
    for event in read_ledger(folder):
        match event:
            case events.Joined():
                alive_at_second_dawn += 1
            case events.Whereabouts():
                time = max(time, event.time)
            case events.Items():
                holding[event.actor] = holding[event.actor] if event.reason == "died" else event.inventory
                made.update({item: n for item, n in event.changes.items() if n > 0 and event.reason == "crafted"})
            case events.JobChanged():
                jobs[event.change] += 1
            case events.Death():
                alive_at_second_dawn -= time < 48000
                starved_with_food += event.damage == "starve" and meals(holding.get(event.actor, {})) > 0
            case events.Acted(outcome=outcome):
                if event.call.tool == "farm":
                    made["harvest"] += sum(e.count for e in outcome.effects if e.kind == "gained" and e.what in CROPS)
                if (event.call.tool, event.call.args.get("blueprint")) == ("build", "house"):
                    lit |= any(effect.kind == "placed" and "torch" in effect.what for effect in outcome.effects)
                headway = any(effect.kind in ("broke", "placed", "gained") for effect in outcome.effects)
                if event.call.tool == "wait" or (event.call.tool == "farm" and "Nothing is ripe" in outcome.message):
                    continue
                if outcome.status in ("failed", "refused") and not headway:
                    began = stuck_since.setdefault(event.actor, event.tick - outcome.ticks)
                    longest_stuck = max(longest_stuck, event.tick - began)
                elif outcome.status != "interrupted":
                    stuck_since.pop(event.actor, None)
            case events.Decided(view=str(view)):
                shelter |= "You are under cover in the house" in view
    return {
        "seed": summary["seed"],
        "stage": summary["stage"],
        "days_of_stages": days_of_stages(folder),
        "score": summary["score"],
        "missing": summary["missing"],
        "jobs": dict(jobs),
        "alive": summary["alive"],
        "alive_at_second_dawn": alive_at_second_dawn,
        "deaths": [death["cause"] for death in summary["deaths"]],
        "actions": summary["actions"]["total"],
        "engine_faults": summary["actions"]["engine_faults"],
        "false_successes": summary["actions"]["false_successes"],
        "starved_with_food": starved_with_food,
        "longest_stuck_s": longest_stuck // 20,
        "lit_shelter": shelter and lit,
        "beds": summary["basics"]["beds_crafted"],
        "harvest": made["harvest"],
        "iron_tools": sum(
            n for item, n in made.items() if item.startswith("iron_") and item.endswith(("axe", "sword"))
        ),
        "speed": round(summary["game_seconds"] / summary["wall_seconds"], 1),
    }


def play(seed: int, folder: Path, options: argparse.Namespace) -> None:
    minds = {name: Idle() if options.idle else Watched() for name in founders(options.residents)}
    land = {"terrain": options.terrain, "world": options.world, "spawn": options.spawn}

    def reached(_event: events.Event) -> bool:
        return any(mind.stage >= options.until_stage for mind in minds.values())

    until = reached if options.until_stage and not options.idle else None
    run_colony(minds, days=options.days, seed=seed, out=folder, reflexes=not options.idle, until=until, **land)


def main() -> None:
    parser = parser_for(__doc__, "201-210")
    parser.add_argument("--days", type=float, default=2)
    parser.add_argument("--until-stage", type=int, help="end each run once it is reached")
    parser.add_argument("--residents", type=int, default=10)
    parser.add_argument("--terrain", choices=("natural", "plains"))
    parser.add_argument("--world", type=Path, help="a Minecraft save")
    parser.add_argument("--spawn", type=lambda text: [int(part) for part in text.split(",")], help="X,Z")
    parser.add_argument("--idle", action="store_true", help="residents only stand, with reflexes off")
    options = parser.parse_args()
    runs = play_all(options, play, judge)

    def total(key: str) -> int:
        return sum(run[key] for run in runs)

    thriving = sum(all(run[key] for key in ("lit_shelter", "beds", "harvest", "iron_tools")) for run in runs)
    alive = [run["alive"] for run in runs]
    print(f"Stages: {', '.join(str(run['stage']) for run in runs)}")
    for stage in range(1, max(run["stage"] for run in runs) + 1):
        days = [run["days_of_stages"].get(stage, "never") for run in runs]
        print(f"Days to stage {stage}: {', '.join(map(str, days))}")
    print(f"Score: {mean(run['score'] for run in runs):.0f} on average")
    print(f"Alive: {mean(alive):.1f} of {options.residents} on average, {min(alive)} at worst")
    print(f"Alive at the second dawn: {mean(run['alive_at_second_dawn'] for run in runs):.1f}")
    print(f"Deaths: {dict(Counter(cause for run in runs for cause in run['deaths']))}")
    print(f"Engine faults: {total('engine_faults')} of {total('actions')} actions")
    print(f"False successes: {total('false_successes')}")
    print(f"Starved while holding food: {total('starved_with_food')}")
    print(f"Longest stuck: {max(run['longest_stuck_s'] for run in runs)} s")
    print(f"With a lit shelter, beds, a harvest and iron tools: {thriving} of {len(runs)}")


if __name__ == "__main__":
    main()
