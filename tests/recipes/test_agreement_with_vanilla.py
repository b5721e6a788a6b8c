"""The tables against vanilla's own data, which the variable COLONY_VANILLA_DATA points to."""

import json
import os
from collections import Counter
from itertools import product
from pathlib import Path

import pytest

from recipes.tables import read_tables
from recipes.versions import tables_path

ORACLE = os.environ.get("COLONY_VANILLA_DATA")
STATIONS = {"smelting": "furnace", "smoking": "smoker", "blasting": "blast_furnace", "campfire": "campfire"}

pytestmark = [
    pytest.mark.skipif(not ORACLE, reason="COLONY_VANILLA_DATA is not set"),
    pytest.mark.parametrize("version", ["1.21.4", "1.21.11"]),
]


def vanilla(name, version):
    return json.loads((Path(ORACLE) / f"{name}-{version}.json").read_bytes())


def ours(name, version):
    return read_tables(tables_path(version))[name]


def field(table, name):
    return {key: entry[name] for key, entry in table.items() if name in entry}


def canonical(recipe):
    if "ingredients" in recipe:
        cells = tuple(sorted(tuple(sorted(cell)) for cell in recipe["ingredients"]))
    else:
        shape = recipe.get("shape") or [[recipe["key"].get(mark) for mark in row] for row in recipe["pattern"]]
        cells = tuple(tuple(frozenset(cell or ()) for cell in row) for row in shape)
    return recipe["result"], recipe["count"], cells


def test_crafting_recipes_are_exactly_vanillas(version):
    theirs = [recipe for recipe in vanilla("recipes", version)["recipes"] if recipe["type"] not in STATIONS]
    expected, actual = Counter(map(canonical, theirs)), Counter(map(canonical, ours("crafting", version)))
    assert len(theirs) > 900
    assert (list(expected - actual), list(actual - expected)) == ([], [])


def test_cooking_recipes_are_exactly_vanillas(version):
    expected = [
        (STATIONS[r["type"]], sorted(r["ingredient"]), r["result"], r["count"], r["ticks"], r["xp"])
        for r in vanilla("recipes", version)["recipes"]
        if r["type"] in STATIONS
    ]
    actual = [(r["station"], sorted(r["input"]), r["result"], 1, r["ticks"], r["xp"]) for r in ours("cooking", version)]
    assert sorted(actual) == sorted(expected)


def test_fuels_remainders_stacks_and_weapons_agree(version):
    items, recipes, theirs = ours("items", version), vanilla("recipes", version), vanilla("items", version)
    assert field(items, "fuel") == recipes["fuel"]
    assert field(items, "remainder") == recipes["remainder"]
    assert field(items, "weapon") == {name: hit for name, hit in theirs["weapons"].items() if "spear" not in name}
    assert {name: size for name, size in field(items, "stack").items() if size != 64} == theirs["stack"]


def test_foods_agree(version):
    expected = {}
    for name, food in vanilla("items", version)["foods"].items():
        effects = [
            {"effect": e["id"], "ticks": e["duration"], "level": e.get("amplifier", 0) + 1, "chance": chance}
            for group in food.pop("effects", ())
            if group["type"] == "apply_effects"
            for chance in [group.get("probability", 1)]
            for e in group["effects"]
        ]
        expected[name] = {"points": food.pop("food"), **food} | ({"effects": effects} if effects else {})
    assert field(ours("items", version), "food") == expected


def test_every_tool_digs_every_block_as_in_vanilla(version):
    tags, blocks = vanilla("tags", version)["block"], ours("blocks", version)
    tools, theirs = field(ours("items", version), "tool"), vanilla("items", version)["tools"]
    assert tools.keys() == theirs.keys()
    wrong = []
    for name, tool in tools.items():
        assert tool["durability"] == theirs[name]["durability"]
        speeds, harvests = {}, {}
        for rule in reversed(theirs[name]["rules"]):
            named = rule["blocks"]
            members = named if isinstance(named, list) else tags[named[1:]] if named[0] == "#" else [named]
            speeds |= dict.fromkeys(members, rule["speed"]) if "speed" in rule else {}
            harvests |= dict.fromkeys(members, rule["correct_for_drops"]) if "correct_for_drops" in rule else {}
        for block_name, block in blocks.items():
            speed = block.get("speeds", {}).get(tool["kind"], tool["speed"] if block.get("tool") == tool["kind"] else 1)
            needs = block.get("needs")
            fits = needs and tool["kind"] in needs["kinds"] and tool["tier"] >= needs["tier"]
            if speed != speeds.get(block_name, 1) or (needs and fits != harvests.get(block_name, False)):
                wrong.append((name, block_name))
    assert wrong == []


def test_replaceable_blocks_agree(version):
    assert set(field(ours("blocks", version), "replaceable")) == set(vanilla("tags", version)["block"]["replaceable"])


def states_named(*entries):
    """Every combination of the property values that any of the entries tells apart."""
    values = {}
    for entry in entries:
        for case in entry.get("states", ()):
            for key, value in case["state"].items():
                values.setdefault(key, set()).add(value)
    # These entries list every value that the property can have; elsewhere None stands for the unlisted ones.
    for key, seen in values.items():
        if not (seen == {"lower", "upper"} or len(seen) == 8 or (key == "age" and len(seen) == 5)):
            seen.add(None)
    return [dict(zip(values, combination, strict=True)) for combination in product(*values.values())]


def dropped(entry, state, shears):
    case = next((c for c in entry.get("states", ()) if c["state"].items() <= state.items()), entry)
    return case.get("shears", case["drops"]) if shears else case["drops"]


def test_block_drops_agree_in_every_state_but_for_two_uses_of_shears(version):
    theirs, differing = vanilla("drops", version)["blocks"], set()
    for name, block in ours("blocks", version).items():
        expected = theirs.get(name) or theirs.get(name.replace("wall_", ""), {"drops": []})
        for state, shears in product(states_named(block, expected), (False, True)):
            if dropped(block, state, shears) != dropped(expected, state, shears):
                differing.add((name, shears))
    assert differing == {("glow_lichen", True), ("amethyst_cluster", True)}


def test_mob_drops_agree(version):
    theirs, mobs = field(vanilla("drops", version)["mobs"], "drops"), ours("mobs", version)
    assert {name: mobs[name]["drops"] for name in theirs} == theirs
