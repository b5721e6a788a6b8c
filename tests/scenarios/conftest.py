import asyncio
import json
from dataclasses import replace

import pytest

from colony.ledger.file import read_ledger
from colony.minds.mind import Decision
from colony.run.run import Run
from colony.run.saving.resuming import resuming
from colony.run.setup import set_up
from colony.scenario.file import load_scenario


class Puppets:
    """Each resident makes its calls in turn, and then waits."""

    name = "puppets"

    def __init__(self, calls):
        self.calls, self.views = calls, {}

    async def decide(self, view):
        self.views.setdefault(view.name, []).append(view)
        tool, args = self.calls[view.name].pop(0) if self.calls.get(view.name) else ("wait", {"seconds": 2})
        return Decision(tool=tool, args=args)


class Stage:
    def __init__(self, folder, runtime):
        self.file, self.run, self._runtime = folder / "scenario.toml", folder / "run", runtime

    def load(self, text):
        self.file.write_text(text, "utf-8")
        return load_scenario(str(self.file))

    def play(self, text, *, scripted=False, **calls):
        return self._play(self.load(text), None if scripted else calls)

    def resume(self, days, **calls):
        with resuming(self.run, days) as past:
            return self._play(past.save.scenario.model_copy(update={"days": days}), calls, past)

    def _play(self, scenario, calls, past=None):
        async def playing():
            settings = await set_up(scenario, self.run, None)
            if calls is not None:
                self.views = (mind := Puppets(calls)).views
                settings = replace(settings, parts=[replace(part, mind=mind) for part in settings.parts])
            run = Run(settings, self._runtime, print, past=past)
            self.tally = run.tally
            return await run.play()

        return asyncio.run(playing())

    def events(self, kind):
        return [event for event in read_ledger(self.run) if event.kind == kind]

    def journal(self, kind):
        entries = map(json.loads, (self.run / "journal.jsonl").read_text().splitlines())
        return [entry for entry in entries if entry["kind"] == kind]


@pytest.fixture
def stage(tmp_path, runtime):
    return Stage(tmp_path, runtime)
