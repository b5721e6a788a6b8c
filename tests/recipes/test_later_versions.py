import pytest

from recipes import VERSIONS, UnknownName, best_tool, choose, dig_ticks, load_book, plan, resolve, tool_needed


def steps(version, item):
    return [step.describe() for step in plan(load_book(version), item, 1, {}).steps]


@pytest.mark.parametrize("version", VERSIONS)
def test_what_a_colony_lives_on_is_the_same_in_every_version(version):
    book = load_book(version)
    for item in ("stone_pickaxe", "iron_sword", "white_bed", "torch", "bread", "cooked_beef", "chest", "bucket"):
        assert steps(version, item) == steps("1.21.4", item)
    assert (book.items["bread"].food.points, book.items["bread"].food.saturation) == (5, 6)
    assert (tool_needed(book, "iron_ore"), dig_ticks(book, "iron_ore", "stone_pickaxe")) == ("stone_pickaxe", 23)
    assert not book.mobs["strider"].hostile


def test_a_recipe_changes_in_the_version_that_changed_it():
    assert [v for v in VERSIONS if "slime_ball" in plan(load_book(v), "lead", 1, {}).missing] == ["1.21.4", "1.21.5"]


@pytest.mark.parametrize(("version", "name"), [("1.21.8", "chain"), ("1.21.10", "iron_chain")])
def test_a_chain_answers_to_both_its_names(version, name):
    book = load_book(version)
    assert {resolve(book, text, kind).names for text in ("chain", "iron chain") for kind in ("item", "block")} == {
        (name,)
    }


def test_copper_tools_rank_between_stone_and_iron_once_they_exist():
    book, have = load_book("1.21.9"), {"cobblestone": 3, "copper_ingot": 3, "stick": 2}
    pickaxe = resolve(book, "pickaxe")
    assert choose(book, pickaxe, 1, have) == "copper_pickaxe"
    assert choose(book, pickaxe, 1, have | {"iron_ingot": 3}) == "iron_pickaxe"
    assert best_tool(book, "iron_ore", {"stone_pickaxe": 1, "copper_pickaxe": 1}) == "copper_pickaxe"
    with pytest.raises(UnknownName):
        resolve(load_book("1.21.8"), "copper pickaxe")


def test_a_spear_can_be_made_but_is_no_weapon_for_a_bot():
    book = load_book("1.21.11")
    assert choose(book, resolve(book, "spear"), 1, {"cobblestone": 1, "stick": 2}) == "stone_spear"
    assert book.items["stone_spear"].weapon is None


def test_the_command_plans_for_the_version_asked(colony):
    assert "craft 1 saddle" in colony("recipe", "saddle", "--mc-version", "1.21.7").stdout
    refused = colony("recipe", "saddle", "--mc-version", "1.20")
    assert (refused.returncode, "1.21.11" in refused.stderr) == (2, True)
