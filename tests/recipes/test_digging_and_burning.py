import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recipes import best_tool, can_harvest, choose_fuel, describe_sources, dig_ticks, load_book, sources, tool_needed


@pytest.mark.parametrize(
    ("block", "tool", "ticks", "harvests"),
    [
        ("oak_log", None, 60, True),
        ("oak_log", "stick", 60, True),
        ("oak_log", "stone_axe", 15, True),
        ("stone", None, 150, False),
        ("stone", "wooden_pickaxe", 23, True),
        ("iron_ore", "golden_pickaxe", 25, False),
        ("iron_ore", "stone_pickaxe", 23, True),
        ("obsidian", "diamond_pickaxe", 188, True),
        ("cobweb", "wooden_sword", 8, True),
        ("oak_leaves", "shears", 0, True),
        ("short_grass", None, 0, True),
        ("bedrock", "netherite_pickaxe", None, False),
        ("water", None, None, False),
    ],
)
def test_digging_takes_vanillas_time(book, block, tool, ticks, harvests):
    assert (dig_ticks(book, block, tool), can_harvest(book, block, tool)) == (ticks, harvests)


def test_the_best_tool_harvests_first_and_is_fast_second(book):
    have = {"golden_pickaxe": 1, "stone_pickaxe": 1, "iron_pickaxe": 0, "wooden_axe": 1, "dirt": 5}
    best = [best_tool(book, block, have) for block in ("iron_ore", "stone", "oak_log", "dirt", "short_grass")]
    assert best == ["stone_pickaxe", "golden_pickaxe", "wooden_axe", None, None]


def test_no_tool_is_worn_down_where_a_cheaper_one_or_a_hand_will_do(book):
    have = dict.fromkeys(("diamond_pickaxe", "iron_pickaxe", "stone_pickaxe", "iron_sword", "iron_hoe", "shears"), 1)
    blocks = ("stone", "diamond_ore", "obsidian", "oak_leaves", "pumpkin", "cobweb")
    best = [best_tool(book, block, have) for block in blocks]
    assert best == ["stone_pickaxe", "iron_pickaxe", "diamond_pickaxe", None, None, "iron_sword"]


def test_the_tool_needed_is_the_lowest_that_harvests(book):
    needed = [tool_needed(book, block) for block in ("dirt", "coal_ore", "iron_ore", "gold_ore", "obsidian")]
    assert needed == [None, "wooden_pickaxe", "stone_pickaxe", "iron_pickaxe", "diamond_pickaxe"]


@pytest.mark.parametrize(
    ("item", "kind", "name", "expected"),
    [
        ("cobblestone", "block", "stone", 1),
        ("raw_copper", "block", "copper_ore", 3.5),
        ("apple", "block", "oak_leaves", 0.005),
        ("birch_sapling", "block", "birch_leaves", 0.05),
        ("wheat", "block", "wheat", 1),
        ("beef", "mob", "cow", 2),
        ("string", "mob", "spider", 1),
    ],
)
def test_the_best_source_comes_first(book, item, kind, name, expected):
    best = sources(book, item)[0]
    assert (best.kind, best.name, best.expected) == (kind, name, expected)


def test_wool_comes_from_sheep_of_its_colour_and_leaves_need_shears(book):
    assert [(source.name, source.colour) for source in sources(book, "black_wool")] == [("sheep", "black")]
    assert [source.shears for source in sources(book, "oak_leaves")] == [True]


@pytest.mark.parametrize("item", ["oak_planks", "white_bed", "crafting_table", "torch", "oak_sign", "stripped_oak_log"])
def test_what_somebody_placed_is_no_source(book, item):
    assert sources(book, item) == ()


@pytest.mark.parametrize(
    "clause",
    [
        "white_wool comes from white sheep (kill or shear)",
        "red_wool comes from red sheep (kill or shear), but none is born red: dye wool with red_dye",
        "cobblestone comes from stone (dig with wooden_pickaxe or better)",
        "flint comes from gravel (dig, about 1 in 10)",
        "iron_ingot comes from smelting raw_iron",
        "stick is crafted, not found",
    ],
)
def test_sources_are_told_in_a_clause(book, clause):
    assert describe_sources(book, clause.split()[0]) == clause


@pytest.mark.parametrize(
    ("ticks", "have", "fuel"),
    [
        (1600, {"oak_planks": 9, "charcoal": 2, "coal": 2}, {"coal": 1}),
        (200, {"oak_planks": 9, "coal": 2, "oak_log": 4}, {"oak_planks": 1}),
        (600, {"oak_log": 4, "birch_planks": 2}, {"birch_planks": 2}),
        (2000, {"coal": 1, "oak_planks": 1, "stick": 1}, {"coal": 1, "oak_planks": 1, "stick": 1}),
        (200, {"white_wool": 9, "wooden_axe": 1, "crafting_table": 1, "crimson_planks": 9, "stick": 1}, None),
        (0, {}, {}),
    ],
)
def test_the_cheapest_fuel_is_burnt_and_made_things_never(book, ticks, have, fuel):
    assert choose_fuel(book, ticks, have) == fuel


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(
    st.integers(1, 6000),
    st.dictionaries(st.sampled_from(["coal", "oak_planks", "birch_log", "stick", "oak_sapling"]), st.integers(0, 6)),
)
def test_fuel_is_found_whenever_enough_is_held(ticks, have):
    book = load_book()

    def burn_time(items):
        return sum(book.items[name].fuel * count for name, count in items.items())

    fuel = choose_fuel(book, ticks, have)
    assert (fuel is None) == (burn_time(have) < ticks)
    if fuel is not None:
        assert burn_time(fuel) >= ticks
        assert all(0 < count <= have[name] for name, count in fuel.items())
