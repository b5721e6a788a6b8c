import json
import os
from pathlib import Path

import pytest

from recipes import VERSIONS, load_book, tables_path
from recipes.generate import build_tables, render_files
from recipes.tables import LISTED, read_tables


@pytest.fixture
def minecraft_data():
    modules = os.environ.get("COLONY_NODE_MODULES")
    if not modules:
        pytest.skip("COLONY_NODE_MODULES is not set")
    return Path(modules) / "minecraft-data"


def test_the_committed_tables_are_what_the_generator_writes(minecraft_data):
    generated = render_files(minecraft_data)
    committed = {path: path.read_text(encoding="utf-8") for path in tables_path("1.21.4").parent.glob("*/*.json")}
    assert [path for path in generated.keys() | committed.keys() if generated.get(path) != committed.get(path)] == []


def test_the_changes_add_up_to_the_newest_versions_own_tables(minecraft_data):
    read, built = read_tables(tables_path(VERSIONS[-1])), build_tables(minecraft_data, VERSIONS[-1])
    for name, table in json.loads(json.dumps(built)).items():
        assert sorted(read[name], key=str) == sorted(table, key=str) if name in LISTED else read[name] == table


@pytest.mark.parametrize("version", VERSIONS)
def test_the_tables_mention_only_things_that_exist(version):
    book = load_book(version)
    recipes = [recipe for found in book.crafting.values() for recipe in found]
    pools = [pool for entry in (*book.blocks.values(), *book.mobs.values()) for pool in entry.drops]
    pools += [pool for block in book.blocks.values() for case in block.states for pool in case.drops]
    pools += [pool for block in book.blocks.values() for pool in block.shears]
    mentioned = {
        *(name for recipe in recipes for cell in (*recipe.ingredients, [recipe.result]) for name in cell),
        *(name for recipe in book.cooking for name in (*recipe.input, recipe.result)),
        *(drop.item for pool in pools for drop in pool),
    }
    assert mentioned - book.items.keys() == set()
    assert {item.places for item in book.items.values() if item.places} - book.blocks.keys() == set()


def test_the_book_answers_in_typed_entries(book):
    assert (book.items["cooked_beef"].food.points, book.items["chicken"].food.effects[0].effect) == (8, "hunger")
    assert (book.items["wheat_seeds"].places, book.items["wheat"].places) == ("wheat", None)
    assert (book.blocks["iron_ore"].needs.tier, book.items["stone_pickaxe"].tool.tier) == (1, 1)
    assert (book.mobs["sheep"].health, book.mobs["sheep"].hostile, book.mobs["creeper"].hostile) == (8, False, True)
    assert [recipe.needs_table for item in ("crafting_table", "chest") for recipe in book.crafting_for(item)] == [
        False,
        True,
    ]
    assert [(recipe.result, recipe.ticks) for recipe in book.cooking_of("beef")] == [("cooked_beef", 200)]
    assert [recipe.ticks for recipe in book.cooking_for("cooked_beef", "campfire")] == [600]


def test_an_unsupported_version_is_refused_with_the_supported_ones():
    with pytest.raises(ValueError, match=r"supported versions: 1\.21\.4"):
        load_book("1.8.9")
