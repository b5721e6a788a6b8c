import string

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recipes import UnknownName, load_book, resolve
from recipes.aliases import ALIASES
from recipes.families import families, names_of

ITEMS = sorted(load_book().items)
quick = settings(max_examples=400, derandomize=True, deadline=None, database=None)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        *[(text, "crafting_table") for text in ("Crafting Table", "crafting-table", "craftingtable", " workbench\n")],
        *[(text, "stone_pickaxe") for text in ("pickaxe of stone", "a stone pick", "stone pikaxe", "stone pick axe")],
        ("Minecraft:Torches", "torch"),
        ("steak", "cooked_beef"),
        ("raw beef", "beef"),
        ("cooked pork chops", "cooked_porkchop"),
        ("wood pickaxe", "wooden_pickaxe"),
        ("gold sword", "golden_sword"),
        ("cobble", "cobblestone"),
        ("light grey wool", "light_gray_wool"),
        ("oak wood planks", "oak_planks"),
        ("oak wood", "oak_wood"),
        ("bed_white", "white_bed"),
        ("iron", "iron_ingot"),
        ("block of iron", "iron_block"),
        ("dirt block", "dirt"),
        ("potatoes", "potato"),
        ("a brick", "brick"),
        ("Bricks", "bricks"),
        ("rabbit's foot", "rabbit_foot"),
        ("furnance", "furnace"),
        ("stik", "stick"),
    ],
)
def test_an_item_resolves_as_people_write_it(book, text, name):
    match = resolve(book, text)
    assert (match.names, match.family) == ((name,), None)


@pytest.mark.parametrize(
    ("text", "kind", "family", "first"),
    [
        ("bed", "item", "bed", "white_bed"),
        ("wooden planks", "item", "planks", "oak_planks"),
        ("wood", "item", "log", "oak_log"),
        ("trees", "block", "log", "oak_log"),
        ("Pickaxes", "item", "pickaxe", "wooden_pickaxe"),
        ("cooked meat", "item", "cooked_meat", "cooked_beef"),
        ("ore", "block", "ore", "coal_ore"),
        ("iron", "block", None, "iron_ore"),
        ("animals", "mob", "animal", "cow"),
        ("hostile mobs", "mob", "monster", "zombie"),
        ("wolves", "mob", None, "wolf"),
    ],
)
def test_families_blocks_and_mobs_resolve_commonest_first(book, text, kind, family, first):
    match = resolve(book, text, kind)
    assert (match.family, match.names[0]) == (family, first)


def test_a_bed_is_any_of_sixteen_and_never_bedrock(book):
    for kind in ("item", "block"):
        assert [name.rpartition("_")[2] for name in resolve(book, "bed", kind).names] == ["bed"] * 16


def test_food_is_safe_and_best_first(book):
    food = resolve(book, "food").names
    assert not {"rotten_flesh", "chicken", "pufferfish", "spider_eye", "suspicious_stew"} & set(food)
    assert food.index("cooked_beef") < food.index("bread") < food.index("beef")


@pytest.mark.parametrize(
    ("text", "candidate"),
    [
        ("bead", "bread"),
        ("beer", "beef"),
        ("limestone", "lodestone"),
        ("red wood", "red_wool"),
        ("plant", "planks"),
        ("copper sword", "sword"),
        ("wooden helmet", "helmet"),
        ("diamond hore", "diamond_hoe"),
    ],
)
def test_a_doubtful_name_is_refused_with_candidates(book, text, candidate):
    with pytest.raises(UnknownName) as refusal:
        resolve(book, text)
    assert candidate in refusal.value.candidates
    assert str(refusal.value).startswith(f'There is no item called "{text}"; did you mean ')


@pytest.mark.parametrize("text", ["", "the", "stone\x1b[2J", "oak\nlog", "log " * 100_000, "mod:stone"], ids=len)
def test_unusable_text_is_refused_in_one_short_printable_line(book, text):
    with pytest.raises(UnknownName) as refusal:
        resolve(book, text)
    assert str(refusal.value).isprintable()
    assert len(str(refusal.value)) < 200


@pytest.mark.parametrize("kind", ["item", "block", "mob"])
def test_every_real_name_means_itself_however_it_is_dressed(book, kind):
    for name in names_of(book, kind):
        for text in (f"minecraft:{name}", name.replace("_", " ").title(), f"the {name.replace('_', '-')}"):
            assert resolve(book, text, kind).names == (name,)


def test_every_alias_points_at_something_and_hides_no_real_name(book):
    for kind, aliases in ALIASES.items():
        known = {*names_of(book, kind), *families(book, kind)}
        assert not known & {alias for names in aliases.values() for alias in names}
        assert aliases.keys() - known <= {"dirt_path"}


@quick
@given(st.sampled_from(ITEMS), st.data())
def test_a_typo_never_resolves_to_another_item(name, data):
    at = data.draw(st.integers(0, len(name) - 1))
    letter = data.draw(st.sampled_from(string.ascii_lowercase))
    head, tail = name[:at], name[at + 1 :]
    swapped = head + tail[:1] + name[at] + tail[1:]
    typo = data.draw(st.sampled_from([head + tail, head + letter + tail, head + letter + name[at:], swapped]))
    try:
        meant = resolve(load_book(), typo).names
    except UnknownName:
        return
    assert meant == (name,) or typo in ITEMS
