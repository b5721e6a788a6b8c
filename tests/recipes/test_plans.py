import pytest

from recipes import CraftStep, GatherStep, SmeltStep, choose, plan, plan_any, resolve, whole_plan


@pytest.mark.parametrize(
    ("item", "count", "have"),
    [
        ("white_bed", 1, {"white_wool": 3, "oak_planks": 1, "birch_planks": 1, "crimson_planks": 1}),
        ("furnace", 1, {"cobblestone": 3, "blackstone": 3, "cobbled_deepslate": 2}),
        ("torch", 8, {"coal": 1, "charcoal": 1, "stick": 2}),
        ("wooden_pickaxe", 1, {"oak_log": 1, "stripped_birch_wood": 1}),
        ("wooden_pickaxe", 2, {"oak_log": 2}),  # one batch of sticks serves both
        ("wooden_pickaxe", 1, {"oak_planks": 3, "bamboo": 4}),
        ("stick", 5, {"oak_planks": 2, "bamboo": 2}),  # two recipes together
        ("oak_fence", 3, {"oak_planks": 4, "birch_planks": 2}),  # the sticks must leave the oak alone
        ("barrel", 1, {"birch_planks": 5, "oak_planks": 2, "spruce_planks": 2}),  # slabs need three of a kind
        ("iron_pickaxe", 1, {"iron_block": 1, "stick": 2}),
        ("iron_pickaxe", 1, {"iron_ingot": 2, "iron_nugget": 9, "stick": 2}),
        ("white_bed", 1, {"white_wool": 2, "black_wool": 1, "bone": 1, "oak_planks": 3}),
        ("white_bed", 1, {"white_wool": 2, "string": 4, "oak_log": 1}),
        ("red_bed", 3, {"red_dye": 3, "white_wool": 9, "oak_planks": 9}),  # dye the beds, not the wool
        ("chest", 288, {"oak_log": 300, "birch_log": 276}),
    ],
)
def test_what_is_just_enough_is_craftable_and_one_less_is_not(book, item, count, have):
    assert plan(book, item, count, have).craftable
    for name in have:
        assert not plan(book, item, count, have | {name: have[name] - 1}).craftable, name


@pytest.mark.parametrize(
    ("item", "count", "have", "missing"),
    [
        ("white_bed", 1, {"white_wool": 2, "black_wool": 1, "oak_planks": 3}, {"white_wool": 1}),
        ("white_bed", 1, {}, {"white_wool": 3, "oak_log": 1}),
        ("white_bed", 1, {"white_wool": 2, "string": 3, "oak_planks": 3}, {"white_wool": 1}),
        ("red_bed", 1, {"red_wool": 2, "oak_planks": 3}, {"red_wool": 1}),
        ("red_bed", 1, {"red_dye": 1, "oak_planks": 3}, {"white_wool": 3}),
        ("wooden_pickaxe", 1, {}, {"oak_log": 2}),
        ("wooden_pickaxe", 1, {"birch_planks": 1}, {"birch_log": 1}),
        ("stone_pickaxe", 1, {"blackstone": 1, "stick": 2}, {"cobblestone": 2}),
        ("iron_pickaxe", 1, {"stick": 2}, {"raw_iron": 3, "coal": 1}),
        ("iron_pickaxe", 1, {"stick": 2, "iron_ore": 2, "coal": 2}, {"raw_iron": 1}),
        ("iron_block", 1, {"iron_ingot": 8, "coal": 1}, {"raw_iron": 1}),
        ("iron_nugget", 1, {"iron_sword": 1, "coal": 1}, {"raw_iron": 1}),
        ("diamond_sword", 1, {"stick": 1}, {"diamond": 2}),
        ("red_shulker_box", 1, {"chest": 1, "poppy": 1}, {"shulker_shell": 2}),
        ("bread", 2, {"wheat": 4}, {"wheat": 2}),
        ("cooked_beef", 3, {"beef": 3}, {"oak_log": 1}),
        ("cooked_beef", 9, {"beef": 9, "wooden_pickaxe": 1}, {"coal": 2}),
        ("cooked_beef", 6, {"beef": 6, "oak_log": 1}, {}),  # as planks, one log cooks six
        ("stick", 4, {"stick": 64}, {"oak_log": 1}),
        ("iron_ingot", 9, {"iron_ingot": 9, "coal": 2}, {"raw_iron": 9}),
        ("bedrock", 1, {}, {"bedrock": 1}),
    ],
)
def test_the_gap_is_exact_and_made_of_things_to_gather(book, item, count, have, missing):
    result = plan(book, item, count, have)
    assert (result.missing, result.craftable) == (missing, False)


def test_the_nearest_wood_is_the_one_to_fetch(book):
    assert plan(book, "crafting_table", 1, {}, near=["dirt", "spruce_log", "oak_log"]).missing == {"spruce_log": 1}
    assert plan(book, "oak_door", 1, {}, near=["spruce_log"]).missing == {"oak_log": 2}


def test_a_plan_reads_as_instructions(book):
    assert [step.describe() for step in plan(book, "iron_pickaxe", 1, {"wooden_pickaxe": 1}).steps] == [
        "gather 1 oak_log",
        "gather 3 raw_iron from iron_ore (needs stone_pickaxe)",
        "craft 4 oak_planks from 1 oak_log",
        "craft 4 stick from 2 oak_planks",
        "smelt 3 raw_iron into iron_ingot, burning 2 oak_planks",
        "craft 1 iron_pickaxe from 3 iron_ingot and 2 stick at a table",
    ]


def test_no_tool_is_asked_for_when_a_better_one_is_held(book):
    (step,) = plan(book, "raw_iron", 2, {"diamond_pickaxe": 1}).steps
    assert isinstance(step, GatherStep)
    assert (step.tool, step.sources[0].name) == (None, "iron_ore")


def test_fuel_never_takes_an_ingredient(book):
    result = plan(book, "iron_pickaxe", 1, {"raw_iron": 3, "oak_planks": 2, "coal": 1})
    assert [step.fuel for step in result.steps if isinstance(step, SmeltStep)] == [{"coal": 1}]
    assert result.missing == {}


def test_mixed_planks_are_dealt_into_few_grids(book):
    result = plan(book, "stick", 20, {"oak_planks": 7, "birch_planks": 3})
    (step,) = result.steps
    assert isinstance(step, CraftStep)
    assert [(batch.grid, batch.times) for batch in step.batches] == [
        ((("oak_planks",), ("oak_planks",)), 3),
        ((("oak_planks",), ("birch_planks",)), 1),
        ((("birch_planks",), ("birch_planks",)), 1),
    ]
    assert not result.needs_table


@pytest.mark.parametrize(("item", "count"), [("bed", 1), ("stick", 0)])
def test_a_loose_name_or_a_count_of_nothing_is_refused(book, item, count):
    with pytest.raises(ValueError, match="Cannot plan"):
        plan(book, item, count, {})


@pytest.mark.parametrize(
    ("family", "have", "near", "chosen"),
    [
        ("bed", {"black_wool": 3}, [], "black_bed"),
        ("bed", {"white_wool": 2, "black_wool": 1}, [], "white_bed"),
        ("bed", {"white_wool": 1, "black_wool": 2}, [], "black_bed"),
        ("bed", {}, [], "white_bed"),
        ("bed", {}, ["oak_log", "brown_wool", "white_wool"], "brown_bed"),
        ("bed", {"black_wool": 3, "oak_planks": 3, "white_dye": 1}, [], "black_bed"),
        ("bed", {"white_bed": 1, "red_dye": 1, "gray_wool": 3, "oak_log": 1}, [], "gray_bed"),
        ("pickaxe", {}, [], "wooden_pickaxe"),
        ("pickaxe", {"oak_log": 3, "cobblestone": 3}, [], "stone_pickaxe"),
        ("pickaxe", {"oak_log": 3, "diamond_pickaxe": 1}, [], "wooden_pickaxe"),
        ("helmet", {"leather": 5, "iron_ingot": 5}, [], "iron_helmet"),
        ("planks", {"oak_planks": 9, "birch_log": 1}, [], "birch_planks"),
        ("wood", {}, ["birch_log"], "birch_log"),
        ("food", {"mutton": 1}, [], "cooked_mutton"),
        ("food", {}, ["porkchop"], "cooked_porkchop"),
    ],
)
def test_a_family_is_narrowed_by_what_is_held_or_near(book, family, have, near, chosen):
    assert choose(book, resolve(book, family), 1, have, near) == chosen


@pytest.mark.parametrize(
    ("item", "have", "missing"),
    [
        ("green_wool", {"cactus": 1, "white_wool": 1, "coal": 1}, {}),
        ("green_wool", {"cactus": 1, "coal": 1}, {"white_wool": 1}),
        ("lime_bed", {"sea_pickle": 1, "red_bed": 1, "coal": 1}, {}),
        ("diorite_slab", {"nether_quartz_ore": 4, "cobblestone": 4, "coal": 1}, {}),
        ("light_blue_dye", {"lapis_ore": 1, "white_dye": 1, "coal": 1}, {}),
        ("iron_nugget", {"iron_pickaxe": 1, "coal": 1}, {"raw_iron": 1}),
    ],
)
def test_what_is_held_is_smelted_on_the_way_but_no_tool_is_melted(book, item, have, missing):
    assert plan(book, item, 1, have).missing == missing


@pytest.mark.parametrize(
    ("have", "missing"),
    [
        ({"white_wool": 3, "black_wool": 3, "oak_planks": 6}, {}),
        ({"white_wool": 3, "black_wool": 3}, {"oak_log": 2}),
        ({"white_wool": 3, "black_wool": 2, "oak_planks": 6, "red_dye": 1}, {"black_wool": 1}),
        ({"white_wool": 4, "black_wool": 2, "oak_planks": 6, "ink_sac": 1}, {}),
    ],
)
def test_several_beds_may_be_of_several_colours(book, have, missing):
    result = plan_any(book, resolve(book, "bed"), 2, have)
    assert (result.missing, result.makes) == (missing, {"white_bed": 1, "black_bed": 1})


def test_a_whole_plan_asks_for_all_its_logs_at_once(book):
    pickaxe = resolve(book, "iron_pickaxe")
    assert whole_plan(book, pickaxe, 1, {}).missing == {"oak_log": 4, "cobblestone": 11, "raw_iron": 3}
    at_home = whole_plan(book, pickaxe, 1, {"stone_pickaxe": 1, "coal": 1}, stations=["crafting_table", "furnace"])
    assert at_home.missing == {"oak_log": 1, "raw_iron": 3}
