"""What is wrong with a scenario file is said with its line, and new keys change no stored hash."""

import re
from pathlib import Path

import pytest

from colony.bench.freeze import Engine, freeze
from colony.errors import BadInput

ADA = '[[residents]]\nname = "Ada"\n'
GOAL = f'{ADA}[goal]\nsays = "Go."\n'
RED = '[[teams]]\nname = "red"\n'


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        (f'{RED}{ADA}team = "rde"', 5, 'there is no team "rde"; the teams are "red"'),
        (f'{RED}[[teams]]\nname = "Red"', 4, 'there is a team "Red" already'),
        (f'{RED}[[teams]]\nname = "blue"\n{ADA}', 4, 'the team "blue" has no residents'),
        (f'[[teams]]\nname = "Ada"\n{ADA}', 2, "is also a resident"),
        ('[[teams]]\nname = "a\\nb"', 2, "24 characters on one line"),
        (f'{RED}goal = {{ says = "x", kills = {{ pig = 1 }} }}\n{GOAL}kills = {{ cow = 1 }}', 3, "cannot have its own"),
        (GOAL, 3, "a goal needs `blocks`, `holds`, `kills` or `survive`"),
        (f'{GOAL}holds = [{{ items = {{ stick = 1 }}, resident = "Eve" }}]', 5, '"Eve" is not one of Ada'),
        (f"{GOAL}holds = [{{ items = {{ stik = 1 }} }}]", 5, "the nearest are stick"),
        (f"{GOAL}kills = {{ zombi = 1 }}", 5, "the nearest are zombie"),
        (f"{GOAL}survive = {{ seconds = 1300 }}", 5, "the run ends after 1200 seconds"),
        (f"{GOAL}survive = {{ seconds = 9, alive = 2 }}", 5, "there can be only 1"),
        (f'{GOAL}survive = {{ seconds = 9, alive = 7 }}\n[[residents]]\nname = "Bo"', 5, "there can be only 6"),
        (f'{ADA}tools = ["eat"]\nwithout = ["survival"]', 4, "no tool"),
        (f'{ADA}without = ["kraft"]', 3, 'there is no tool "kraft"'),
        ('[[events]]\nafter_seconds = 5\ncommand = "op Eve"', 3, "unknown key"),
        ("[[events]]\nafter_seconds = 5", 1, "an event needs"),
        (f'{ADA}[[events]]\nafter_seconds = 5\nnews = "Hi."\nto = ["@a"]', 6, '"@a" is not one of Ada'),
        ('[[creatures]]\nkind = "pig ~ ~ ~ {}"\nat = [0, 64, 0]', 2, "there is no mob"),
        ('world.difficulty = "peaceful"\n[[creatures]]\nkind = "zombie"\nat = [0, 64, 0]', 2, "removes every zombie"),
    ],
)
def test_a_mistake_is_named_with_its_line(stage, text, line, words):
    with pytest.raises(BadInput) as refusal:
        stage.load(text)
    assert f", line {line}: " in str(refusal.value)
    assert words in str(refusal.value).replace("'", '"')


def test_a_goal_may_ask_for_more_survivors_than_founders_only_where_there_are_births(stage):
    text = f'{GOAL}survive = {{ seconds = 9, alive = 6 }}\n[[residents]]\nname = "Bo"\n'
    assert stage.load(text).goal.survive.alive == 6
    with pytest.raises(BadInput, match="there can be only 2"):
        stage.load(f"{text}[life]\nbirths = false")


def test_a_resident_whose_only_tool_cannot_be_used_is_not_given_all_the_others(stage):
    with pytest.raises(BadInput, match="Ada has no tool"):
        stage.play(f'days = 0.001\nworld.terrain = "flat"\n{ADA}tools = ["start_family"]')


def test_every_example_in_the_manual_loads(stage):
    manual = (Path(__file__).parents[2] / "docs" / "scenarios.md").read_text("utf-8")
    scenarios = [stage.load(text) for text in re.findall(r"```toml\n(.*?)```", manual, re.DOTALL)]
    assert [any(getattr(each, key) for each in scenarios) for key in ("goal", "teams", "events")] == [True] * 3


def test_a_scenario_without_the_later_keys_keeps_the_hash_that_the_first_release_gave_it(stage):
    flat = 'world.terrain = "flat"\n'
    text = f'{GOAL}blocks = [{{ at = [0, 64, 0], block = "stone" }}]\n[[blocks]]\nat = [1, 64, 0]\nblock = "chest"'
    assert freeze(Engine(rules="", prompts="", tools=""), stage.load(flat + text), {}).scenario == "50850a6818019beb"
