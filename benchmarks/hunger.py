"""Measures the famine's hunger on idle residents with fixed diets: awake all night, or with `--sleep` in bed."""

import argparse
import asyncio
import tempfile
from collections import Counter
from dataclasses import replace
from pathlib import Path

from colony.ledger import events
from colony.ledger.file import read_ledger
from colony.minds.mind import Decision
from colony.minds.view import View
from colony.run.run import Run
from colony.run.setup import set_up
from colony.scenario.file import Founder, load_scenario
from node_bridge.bot.senses import DAY
from node_bridge.process.runtime import ensure_runtime

_DIETS = {
    "Nothing": ("cooked_beef", (0, 0, 0)),
    "OneRaw": ("beef", (1, 1, 1)),
    "TwoRaw": ("beef", (2, 2, 2)),
    "OneCooked": ("cooked_beef", (1, 1, 1)),
    "NoneOnDay2": ("cooked_beef", (1, 0, 1)),
    "NoneOnDay3": ("cooked_beef", (1, 1, 0)),
}


class Dieter:
    name = "diet"

    def __init__(self, meals: tuple[int, ...], *, sleeps: bool) -> None:
        self._left, self._sleeps = Counter(dict(enumerate(meals))), sleeps

    async def decide(self, view: View) -> Decision:
        if view.food <= 12 and self._left[view.time // DAY] > 0:
            self._left[view.time // DAY] -= 1
            return Decision(tool="eat")
        if self._sleeps and view.night:
            return Decision(tool="sleep")
        return Decision(tool="wait", args={"seconds": 60})


async def measure(folder: Path, *, sleeps: bool) -> None:
    famine = load_scenario("famine")
    founders = [
        Founder(name=name, at=[4 * n, 64, 5], food=famine.residents[0].food, kit={food: 6, "white_bed": 1})
        for n, (name, (food, _)) in enumerate(_DIETS.items())
    ]
    # The reflex would eat tomorrow's meal.
    settings = await set_up(famine.model_copy(update={"residents": founders, "reflexes": False}), folder, None)
    parts = [replace(part, mind=Dieter(_DIETS[part.name][1], sleeps=sleeps)) for part in settings.parts]
    summary = await Run(replace(settings, parts=parts), ensure_runtime(print), print).play()
    print(f"{summary['progress']['slept']} slept, and the three days took {summary['game_seconds']:.0f} game seconds.")


def report(folder: Path) -> None:
    time, food, lines = 0, dict.fromkeys(_DIETS, 20), {name: [] for name in _DIETS}
    for event in read_ledger(folder):
        if isinstance(event, events.Vitals) and event.actor in food:
            food[event.actor] = event.food
        elif isinstance(event, events.Death):
            del food[event.actor]
            lines[event.actor].append(f"died on day {time // DAY + 1} at {time % DAY} ({event.damage})")
        elif isinstance(event, events.Whereabouts):
            for name in food if event.time // DAY > time // DAY else ():
                lines[name].append(f"food {food[name]} after day {time // DAY + 1}")
            time = max(time, event.time)
    for name, line in lines.items():
        print(f"{name:12}{'; '.join(line)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sleep", action="store_true")
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(measure(Path(scratch), sleeps=parser.parse_args().sleep))
        report(Path(scratch))
