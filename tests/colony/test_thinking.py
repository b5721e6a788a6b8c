import asyncio
import functools
import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from colony import Decision, NoDecision, run_colony
from colony.ledger.file import read_ledger
from colony.resident.thinking import Thinking
from colony.scenario.file import Scenario
from primitives.base.outcome import call

ADA = '[[residents]]\nname = "Ada"\nat = [0, 64, 0]\n'
EVA = '[[residents]]\nname = "Eva_Novak"\nat = [4, 64, 0]\n'


class Saying:
    name = "test"

    def __init__(self, answer, seconds=0):
        self.answer, self.seconds, self.cancelled = answer, seconds, False

    async def decide(self, view):
        try:
            await asyncio.sleep(self.seconds)
        except asyncio.CancelledError:
            self.cancelled = True
            raise
        if isinstance(self.answer, Exception):
            raise self.answer
        return self.answer


def deciding(theatre, mind, thinking, scene=ADA + EVA, meanwhile=None):
    """The choice, the ticks that it took, and the next view."""

    async def script(residents, _):
        ada = residents["Ada"]
        ada.state.thinking = thinking
        with ada.body.attended():
            view = await ada.view()
            other = asyncio.create_task(meanwhile(residents) if meanwhile else asyncio.sleep(0))
            choice = await ada.decide(mind, view)
            after = await ada.view()
        await other
        return choice, after.tick - view.tick, after

    return theatre.stage(scene, script)


@pytest.mark.parametrize("seconds", [0, 1])
def test_a_decision_takes_the_same_game_time_however_long_the_mind_takes(stepped, seconds):
    mind = Saying(Decision(tool="go_to", args={"target": "eva"}, note="n" * 300), seconds)
    choice, ticks, view = deciding(stepped, mind, Thinking(40), meanwhile=lambda r: r["Eva_Novak"].body.wait(500))
    assert (str(choice.source), choice.call, ticks, view.note) == ("test", call("go_to", target="eva"), 40, "n" * 200)


@pytest.mark.parametrize(
    ("answer", "why"),
    [
        (NoDecision("timeout"), "timeout"),
        (ZeroDivisionError(), "mind_error"),
        ("go north", "mind_error"),
        (Decision(tool="craft", args={"item": "bed", "count": 10**5000}), "mind_error"),
        (Decision(tool="craft", args={"item": object()}), "mind_error"),
        (Decision(tool="fly"), "invalid_call"),
        (Decision(tool="craft", args={"item": "bed", "count": 0}), "invalid_call"),
        (Decision(tool="dig", args={"x": 1, "y": 63, "z": 0}), "invalid_call"),
        (Decision(tool="craft", args={"item": "lightsaber"}), "invalid_target"),
        (Decision(tool="give", args={"item": "bread", "to": "Zed"}), "invalid_target"),
        (Decision(tool="attack", args={"target": "cow"}), "invalid_target"),
    ],
)
def test_a_failed_decision_goes_to_the_script_with_its_reason(stepped, answer, why):
    choice, _, view = deciding(stepped, Saying(answer), Thinking(tools=frozenset({"craft", "give", "attack"})))
    assert (str(choice.source), choice.call.tool) == (f"scripted(fallback: {why})", "explore")
    assert [deed.status for deed in view.recent] == ["refused"] * why.startswith("invalid")


def test_without_a_fallback_the_resident_waits(stepped):
    choice, _, _ = deciding(stepped, Saying(NoDecision("empty")), Thinking(fallback=None))
    assert (str(choice.source), choice.call.tool) == ("waiting(no fallback: empty)", "wait")


def test_an_interrupt_drops_the_decision_under_way(stepped):
    mind = Saying(Decision(tool="explore"), seconds=60)
    call_out = lambda residents: residents["Eva_Novak"].act(call("say", text="Ada, look"), "test")  # noqa: E731
    choice, _, view = deciding(stepped, mind, Thinking(40), meanwhile=call_out)
    assert (choice, mind.cancelled) == (None, True)
    assert "'Eva_Novak' said 'Ada, look'" in view.text()


def test_in_real_time_the_world_goes_on_and_an_old_answer_is_dropped(real_time):
    choice, ticks, _ = deciding(real_time, Saying(Decision(tool="step_aside"), 2), Thinking(stale_ticks=10), ADA)
    assert str(choice.source) == "scripted(fallback: stale)"
    assert ticks > 10


def test_the_view_keeps_the_one_step_that_blocks_the_goal(stepped):
    async def script(residents, stage):
        ada, goals = residents["Ada"], []
        await ada.act(call("craft", item="bed"), "test")
        goals.append((await ada.view()).goal.step)
        await stage.command("give Ada minecraft:white_wool 1")
        await ada.body.wait(2)
        goals.append((await ada.view()).goal.step)
        await ada.act(goals[-1], "test")
        return goals, (await ada.view()).goal

    goals, last = stepped.stage(f"{ADA}inventory = {{ white_wool = 2, oak_log = 2 }}", script)
    assert goals == [call("collect", item="white_wool", count=1), call("craft", item="white_bed", count=1)]
    assert last is None


@pytest.mark.slow
def test_a_diary_entry_is_written_at_night_and_at_the_end(tmp_path):
    class Idler(Saying):
        async def reflect(self, view, facts):
            return f"Dear diary.\n{facts}"

    run_colony({"Ada": Idler(Decision(tool="wait", args={"seconds": 600}))}, days=0.55, terrain="plains", out=tmp_path)
    entries = [event for event in read_ledger(tmp_path) if event.kind == "diary"]
    assert [(entry.day, entry.author, entry.text) for entry in entries] == [
        (1, "test", "Dear diary. I got nothing done.")
    ] * 2
    assert entries[0].tick < 12300 < 13200 <= entries[1].tick


@pytest.mark.slow
def test_the_example_in_the_docs_runs(tmp_path):
    page = (Path(__file__).parents[2] / "docs" / "python-api.md").read_text()
    example = re.search(r"## A mind of your own.*?```python\n(.*?)```", page, re.DOTALL)[1]
    result = subprocess.run([sys.executable, "-c", example], cwd=tmp_path, capture_output=True, text=True, timeout=120)
    assert re.fullmatch(r"\{'llm': 0, 'scripted': 0, 'fallback': 0, 'lumberjack': \d+\}\n", result.stdout), (
        result.stderr
    )
    (run,) = (tmp_path / "runs").iterdir()
    assert any(event.kind == "block" and event.block.endswith("_log") for event in read_ledger(run))


@pytest.mark.slow
def test_the_dead_leave_the_server_so_that_the_night_can_be_slept_away(tmp_path, monkeypatch):
    monkeypatch.setattr("colony.api.Scenario", functools.partial(Scenario, pvp=True))

    class Brawler:
        name = "test"

        async def decide(self, view):
            fighting = view.name == "Ada" and not view.deaths
            return (
                Decision(tool="attack", args={"target": "Bo"})
                if fighting
                else Decision(tool="wait", args={"seconds": 5})
            )

    summary = run_colony({"Ada": Brawler(), "Bo": Brawler()}, days=0.05, terrain="plains", out=tmp_path)
    assert [(death["name"], death["cause"]) for death in summary["deaths"]] == [("Bo", "player_attack")]
    journal = [json.loads(line) for line in (tmp_path / "journal.jsonl").read_text().splitlines()]
    died, left = (
        next(e["tick"] for e in journal if e["kind"] == kind and e["player"] == "Bo") for kind in ("died", "left")
    )
    assert left - died < 20
