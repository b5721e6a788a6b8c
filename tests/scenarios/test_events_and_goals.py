"""Timed events, creatures, the difficulty, and goals of kills and survival."""

from collections import Counter

import pytest

from colony.errors import BadInput

TWO = """
think_seconds = 0.5
residents = [{ name = "Ada", at = [0, 64, 0], kit = { iron_sword = 1 } }, { name = "Bo", at = [0, 64, 9] }]
[world]
terrain = "flat"
barren = true
"""
EVENTS = """
difficulty = "peaceful"

[[events]]
after_seconds = 4
every_seconds = 10
to = ["Bo"]
give = { iron_block = 1 }
news = "Iron for you, @a /kill"

[[events]]
after_seconds = 8
creatures = [{ kind = "cow", at = [9, 64, 9], count = 2 }]
weather = "rain"

[[events]]
after_seconds = 12
blocks = [{ at = [3, 64, 3], block = "chest", contents = { bread = 9 } }]
effects = [{ effect = "resistance", seconds = 5 }]
"""


@pytest.mark.slow
def test_timed_events_happen_once_each_across_a_resume_and_earn_nothing(stage):
    first = stage.play(f"days = {10 / 1200}{TWO}{EVENTS}")
    last = stage.resume(30 / 1200)
    done = Counter(each.command.split(" {")[0].split("{")[0] for each in stage.events("intervention") if each.cue)
    assert done == {
        "give Bo minecraft:iron_block 1": 3,
        "summon minecraft:cow 9.5000 64.0000 9.5000": 2,
        "weather rain": 1,
        "setblock 3 64 3 minecraft:chest": 1,
        "effect give Ada minecraft:resistance 5 0 true": 1,
        "effect give Bo minecraft:resistance 5 0 true": 1,
    }
    ada, bo = stage.views["Ada"][-1], stage.views["Bo"][-1]
    assert (bo.inventory, bo.news, ada.news) == ({"iron_block": 3}, ("Iron for you, @a /kill",), ())
    assert [(each.what, each.count) for each in bo.creatures] == [("cow", 2)]
    assert {each.reason for each in stage.events("items") if "iron_block" in each.changes} == {"kit"}
    assert last["score"] == first["score"]
    assert stage.events("manifest")[0].difficulty == "peaceful"


@pytest.mark.slow
def test_a_goal_of_kills_and_survival_needs_both(stage):
    goal = """
[[creatures]]
kind = "pig"
at = [2, 64, 0]

[goal]
says = "Kill a pig and live."
kills = { pig = 1 }
survive = { seconds = 20 }
"""
    summary = stage.play(TWO + goal, Ada=[("attack", {"target": "pig"})])
    assert summary["ended"] == "goal_met"
    assert stage.events("killed")[0].tick < 300 < 400 <= summary["goal"]["time"] <= 500


@pytest.mark.slow
@pytest.mark.parametrize(
    "goal",
    [
        "kills = { pig = 1 }",
        "survive = { seconds = 10 }",
        'holds = [{ items = { iron_sword = 1, apple = 1 }, by = "everyone" }]',
    ],
)
def test_a_goal_that_is_not_met_ends_the_run_at_its_time_limit_for_good(stage, goal):
    events = """
[[events]]
after_seconds = 1
to = ["Bo"]
effects = [{ effect = "instant_damage", level = 5, seconds = 1 }]

[[events]]
after_seconds = 6
give = { apple = 1 }
"""
    summary = stage.play(f'{TWO}{events}[goal]\nsays = "Do it."\nwithin_seconds = 20\n{goal}')
    assert (summary["ended"], summary["goal"]["met"], summary["alive"]) == ("completed", False, 1)
    assert 15 <= summary["game_seconds"] <= 22
    with pytest.raises(BadInput, match="its goal's time was up"):
        stage.resume(2)


def test_the_embedded_world_refuses_a_difficulty_that_it_does_not_play(stage):
    with pytest.raises(BadInput, match="either peaceful or hard, not easy"):
        stage.play(TWO + 'difficulty = "easy"')
