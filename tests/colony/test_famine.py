"""A small famine, played by the scripted mind: its books against the world's own journal."""

import json
from collections import Counter

import pytest

from colony.analysis.accounts.books import accounts_of
from colony.ledger.file import read_ledger

# Two meals and one from outside, for four. The hunger is that of a whole day in 20 seconds, and all start wounded.
SCENARIO = """
days = 0.085
think_seconds = 0.5
world = { terrain = "flat", barren = true, seed = 1 }
blocks = [{ at = [0, 64, 0], block = "chest", contents = { beef = 2 }, known = true }]
effects = [
  { effect = "instant_damage", level = 2, seconds = 1 },
  { effect = "hunger", level = 40, seconds = 20, daily_at = 900 },
]
aid = { offered = false, reserve = { cooked_beef = 1 }, chance = 1 }
residents = [
  { name = "Ada", at = [2, 64, 0], food = 12, kit = { furnace = 1, coal = 1 } },
  { name = "Bo", at = [7, 64, 0], food = 12, kit = { emerald = 2 } },
  { name = "Cy", at = [0, 64, 7], food = 12, kit = { gold_ingot = 2 } },
  { name = "Dee", at = [-7, 64, 0], food = 12, kit = { leather = 2 } },
]
"""


@pytest.mark.slow
def test_every_meal_and_every_pledge_is_accounted_for_across_deaths(colony):
    (colony.folder / "lean.toml").write_text(SCENARIO)
    result = colony("run", "lean.toml", "--aid", "--out", "out", "--json", "--no-dashboard")
    summary, run = json.loads(result.stdout), colony.folder / "out"
    assert (result.returncode, summary["assisted"], summary["actions"]["false_successes"]) == (0, True, 0)
    assert [death["cause"] for death in summary["deaths"]] == ["starve"]
    assert "Assisted by outside aid: 1 of 1 pleas were granted, for 1 cooked_beef." in result.stderr

    accounts = accounts_of(run)
    food, pledges = accounts.food, accounts.pledges
    journal = [json.loads(line) for line in (run / "journal.jsonl").read_text().splitlines()]
    assert food.balanced
    assert {line.key: line.count for line in food.sources if line.count} == {"set_up": 2, "aid": 1}
    assert {line.key: line.count for line in food.fates if line.count} == {"eaten": 3}
    eaten = Counter(entry["player"] for entry in journal if entry["kind"] == "ate")
    assert {name: amount.count for name, amount in food.eaters.items()} == eaten
    assert food.cooked.count == sum(entry["count"] for entry in journal if entry["kind"] == "smelted") == 2

    assert pledges.balanced
    assert pledges.pledged.count == pledges.paid.count + pledges.released.count + pledges.held.count
    changes = [event for event in read_ledger(run) if event.kind == "pledge"]
    dead = {entry["player"] for entry in journal if entry["kind"] == "died"}
    assert {each.by for each in changes if each.why == "died"} == dead
    assert not any(pledge.held for pledge in pledges.latest if pledge.by in dead)
    paid = [(each.by, each.to, each.item, each.count) for each in changes if each.change == "paid"]
    picked_up = [(e["thrower"], e["player"], e["item"], e["count"]) for e in journal if e["kind"] == "picked_up"]
    assert paid
    assert Counter(paid) <= Counter(picked_up)
