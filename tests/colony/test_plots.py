"""Built-in scenarios, and what their files can ask for: set-up, daily effects, a goal and outside aid."""

import asyncio
import json
import re
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest

from colony.errors import BadInput
from colony.ledger.file import read_ledger
from colony.minds.mind import Decision
from colony.run.aid import draw
from colony.run.run import Run
from colony.run.saving.resuming import resuming
from colony.run.setup import set_up
from colony.scenario.file import ServerChoice, built_in_names, load_scenario
from node_bridge.process.runtime import ensure_runtime
from recipes import load_book

EXAMPLE = re.findall(
    r"```toml\n(.*?)```", (Path(__file__).parents[2] / "docs" / "scenarios.md").read_text("utf-8"), re.DOTALL
)[1]


def loaded(folder, text):
    (path := folder / "scenario.toml").write_text(text, "utf-8")
    return load_scenario(str(path))


def play(scenario, folder, mind=None, past=None):
    async def playing():
        settings = await set_up(scenario, folder, None)
        parts = [replace(part, mind=mind or part.mind) for part in settings.parts]
        return await Run(replace(settings, parts=parts), ensure_runtime(print), print, past=past).play()

    return asyncio.run(playing())


def of_kind(folder, kind):
    return [event for event in read_ledger(folder) if event.kind == kind]


def journal(folder):
    return [json.loads(line) for line in (folder / "journal.jsonl").read_text().splitlines()]


def test_the_built_in_scenarios_have_their_stated_sizes():
    sizes = {name: (len((each := load_scenario(name)).residents), each.days) for name in built_in_names()}
    assert sizes == {
        "bridge": (4, 0.25),
        "famine": (8, 3),
        "generations": (10, 12),
        "hardcore": (10, 2),
        "collapse": (3, 0.05),
        "vaults": (3, 0.1),
    }
    with pytest.raises(
        BadInput, match="The built-in scenarios are bridge, collapse, famine, generations, hardcore and vaults"
    ):
        load_scenario("famin")


def test_the_famine_has_21_raw_meals_and_only_a_cooked_one_covers_a_day():
    famine, items = load_scenario("famine"), load_book("1.21.4").items
    assert [blocks.contents for blocks in famine.blocks] == [{"beef": 21}]
    assert not any(items[item].food for each in famine.residents for item in each.kit)
    (hunger,) = famine.effects
    drain = 0.005 * hunger.level * 20 * hunger.seconds / 4
    raw, cooked = (items[meat].food.points + items[meat].food.saturation for meat in ("beef", "cooked_beef"))
    assert max(each.food for each in famine.residents) + raw < drain <= cooked
    assert hunger.daily_at + 20 * hunger.seconds < 12542, "sleep would spare part of it"


@pytest.mark.slow
def test_the_scripted_mind_builds_the_bridge_together_and_that_ends_the_run(tmp_path):
    summary = play(load_scenario("bridge"), tmp_path)
    (met,) = of_kind(tmp_path, "goal_met")
    assert (summary["ended"], summary["goal"]["met"], summary["goal"]["tick"]) == ("goal_met", True, met.tick)
    assert (summary["assisted"], summary["actions"]["false_successes"]) == (False, 0)
    laid = [entry for entry in journal(tmp_path) if entry["kind"] == "placed"]
    assert {tuple(entry["pos"]) for entry in laid} == {(x, 63, z) for x in range(8, 20) for z in (-1, 0, 1)}
    assert len({entry["player"] for entry in laid}) >= 3
    assert max(entry["tick"] for entry in laid) <= met.tick + 20
    with pytest.raises(BadInput, match="its goal was met"), resuming(tmp_path, 1):
        pass


class Beggar:
    name = "beggar"

    async def decide(self, view):
        last = view.recent[-1].status if view.recent else None
        return Decision(tool="wait", args={"seconds": 2}) if last == "refused" else Decision(tool="plead")


def test_the_limits_of_aid_and_the_daily_effects_hold_across_a_resume(tmp_path):
    names = ("Ada", "Bo", "Cy")

    def winners(seed, day):
        return [name for name in names if draw(seed, name, day) < 0.35]

    seed = next(seed for seed in range(1000) if (len(winners(seed, 1)), len(winners(seed, 2))) == (1, 3))
    text = EXAMPLE.replace("offered = false", "").replace("daily_at = 4000", "daily_at = 23200")
    text = text.replace("barren = true", f"barren = true\nseed = {seed}\ntime = 23200")
    text += '[[residents]]\nname = "Bo"\nat = [4, 64, 4]\n[[residents]]\nname = "Cy"\nat = [-4, 64, 4]\n'
    scenario, run = loaded(tmp_path, f"days = 0.015\n{text}"), tmp_path / "run"
    assert play(scenario, run, Beggar())["aid"] == {
        "pleas": 3,
        "granted": 1,
        "delivered": {"bread": 2},
        "left": {"bread": 1},
    }
    with resuming(run, 0.05) as past:
        summary = play(past.save.scenario.model_copy(update={"days": 0.05}), run, Beggar(), past)

    assert summary["aid"] == {"pleas": 4, "granted": 2, "delivered": {"bread": 3}, "left": {"bread": 0}}
    assert (summary["assisted"], summary["goal"]["met"], summary["actions"]["false_successes"]) == (True, False, 0)
    pleas = of_kind(run, "plea")
    assert [(plea.day, plea.draw) for plea in pleas] == [(p.day, draw(seed, p.actor, p.day)) for p in pleas]
    assert [plea.day for plea in pleas] == [1, 1, 1, 2]
    done = [event for event in of_kind(run, "action") if (event.call.tool, event.outcome.status) == ("plead", "done")]
    assert sum(effect.count for event in done for effect in event.outcome.effects if effect.kind == "gained") == 3
    commands = Counter(entry["text"] for entry in journal(run) if entry["kind"] == "command")
    changes = {text: n for text, n in commands.items() if not text.startswith(("execute if", "data get"))}
    assert changes == Counter(event.command for event in of_kind(run, "intervention"))
    assert [changes[f"effect give {name} minecraft:hunger 400 1 true"] for name in names] == [1, 1, 1]
    last_view = of_kind(run, "decision")[-1].view
    assert all(words in last_view for words in ("Wall the well in.", "16 cobblestone", "'well' at 4,64,0", "grazes"))


def test_about_35_in_100_draws_are_granted():
    draws = [draw(seed, name, day) for seed in range(500) for name in ("Ada", "Bo") for day in (1, 2, 3)]
    chance = load_scenario("famine").aid.chance
    assert sum(each < chance for each in draws) / len(draws) == pytest.approx(0.35, abs=0.02)


def test_plead_is_offered_only_with_aid(tmp_path):
    assert loaded(tmp_path, EXAMPLE).offered_tools is None
    assert loaded(tmp_path, f'tools = ["eat", "plead"]\n{EXAMPLE}').offered_tools == ["eat"]
    chosen = loaded(tmp_path, f'tools = ["give", "social", "aid", "eat"]\n{EXAMPLE}')
    assert chosen.offered_tools == ["give", "read", "say", "start_family", "vote", "write", "eat"]
    aided = EXAMPLE.replace("offered = false", "")
    assert loaded(tmp_path, f'tools = ["eat"]\n{aided}').offered_tools == ["eat", "plead"]
    assert {"plead", "eat"} < set(loaded(tmp_path, aided).offered_tools)


def test_a_scenario_for_flat_land_is_kept_off_other_servers(tmp_path):
    bridge = load_scenario("bridge").model_copy(update={"server": ServerChoice(address="127.0.0.1:1")})
    with pytest.raises(BadInput, match="would overwrite"):
        asyncio.run(set_up(bridge, tmp_path, None))


@pytest.mark.parametrize(
    ("right", "wrong", "words"),
    [
        ('terrain = "flat"', "", '`barren` needs terrain = "flat"'),
        ("seconds = 400", "", "a daily effect needs `seconds`"),
        ("bread = 3", "diamond = 3", "aid is food, which diamond is not"),
        ('# build = { blueprint = "hut"', 'build = { blueprint = "castle"', "There is no blueprint 'castle'"),
        ("cobblestone = 16", "cobblestone = 2000", "more than 27 slots"),
        ("known = true", "to = [1, 64, 3]", "leave out `to`"),
        ("daily_at", "dayly_at", "The nearest known key is 'daily_at'"),
    ],
)
def test_a_mistake_in_the_set_up_is_refused_with_its_cause(tmp_path, right, wrong, words):
    with pytest.raises(BadInput) as refusal:
        loaded(tmp_path, EXAMPLE.replace(right, wrong, 1))
    assert words in str(refusal.value)
