import json
import re
from pathlib import Path

import pytest

from colony.errors import BadInput
from colony.ledger.file import read_ledger
from colony.scenario.file import load_scenario

EXAMPLE = re.search(
    r"```toml\n(.*?)```", (Path(__file__).parents[2] / "docs" / "scenarios.md").read_text("utf-8"), re.DOTALL
)[1]


def loaded(tmp_path, text, encoding="utf-8"):
    (path := tmp_path / "scenario.toml").write_bytes(text.encode(encoding))
    return load_scenario(str(path))


@pytest.mark.slow
def test_the_example_runs_with_its_kits_and_asks_no_model_unless_told_to(colony):
    (colony.folder / "friends.toml").write_text(EXAMPLE, "utf-8")
    result = colony("run", "friends.toml", "--days", 0.01, "--out", "out", "--json")
    assert (result.returncode, json.loads(result.stdout)["tokens"]) == (0, 0)
    assert "No model is asked without --mind llm" in result.stderr
    events = list(read_ledger(colony.folder / "out"))
    assert (events[0].seed, events[0].days, list(events[0].minds)) == (7, 0.01, ["Eva_Novak", "Tomas", "Bo"])
    assert [event.command for event in events if event.kind == "intervention"] == [
        "time set 0",
        "give Eva_Novak minecraft:bread 3",
        "give Eva_Novak minecraft:stone_axe 1",
    ]
    view = next(event.view for event in events if event.kind == "decision" and event.actor == "Eva_Novak")
    assert "3 bread" in view
    assert "Your full name is Eva Novák. A careful cook" in view


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_scenario_reads_the_same_however_it_was_saved(tmp_path, encoding):
    assert loaded(tmp_path, EXAMPLE.replace("\n", "\r\n"), encoding) == loaded(tmp_path, EXAMPLE)


@pytest.mark.parametrize(
    ("right", "wrong", "words"),
    [
        ("days = 2", "dayz = 2", "line 2: unknown key 'dayz'. The nearest known key is 'days'."),
        ("cost_usd", "cost", "line 18: unknown key 'budget.cost'. The nearest known key is 'cost_usd'."),
        (
            'model = "qwen',
            'modle = "qwen',
            "line 44: unknown key 'residents[2].modle'. The nearest known key is 'model'.",
        ),
        ("bread = 3", "lembas = 3", "lembas"),
        ('"explore"', '"fly"', "there is no tool 'fly'"),
        ('name = "Bo"', 'name = "tomas"', "would log in under one name"),
        ('name = "Bo"', 'name = "花子"', "add a `login`"),
        ('speed = "max"', "speed = 0.5", "The speed is max"),
    ],
)
def test_a_mistake_is_refused_with_its_place_and_cause(tmp_path, right, wrong, words):
    with pytest.raises(BadInput) as refusal:
        loaded(tmp_path, EXAMPLE.replace(right, wrong, 1))
    assert words in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "guests"),
    [
        ("", False),
        ("guest = true", True),
        ('[server]\naddress = "vanilla"', False),
        ('[server]\naddress = "localhost:25565"', True),
        ('guest = false\n[server]\naddress = "localhost:25565"', False),
    ],
)
def test_residents_are_guests_on_a_server_that_was_not_started_for_them(tmp_path, text, guests):
    scenario = loaded(tmp_path, text)
    assert scenario.guests == scenario.model_validate_json(scenario.model_dump_json()).guests == guests
