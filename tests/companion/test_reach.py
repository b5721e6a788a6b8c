"""Orders that name a place or a shape, questions, and getting what an order lacks."""

import pytest

from colony.frontends.companion.landmarks import is_called
from colony.frontends.companion.reading.parse_orders import understand
from colony.frontends.companion.wishes import Question, Sited, Standing, Unclear
from primitives.base.outcome import call
from primitives.toolset import Toolset
from recipes import load_book
from tests.companion.test_conduct import obey


def read(line):
    return understand(Toolset.built_in(), load_book(), line, "Ada", "Sam")


@pytest.mark.parametrize(
    ("line", "work", "relation", "place"),
    [
        ("build a hut by the pond", call("build", blueprint="hut"), "by", "the pond"),
        ("build a hut at 10 64 5", call("build", blueprint="hut"), "in", "10 64 5"),
        ("wait for me behind the house", call("go_to"), "behind", "the house"),
        ("put a chest next to the field", call("place", item="chest"), "by", "the field"),
        ("put torches around the base", call("light"), "around", "the base"),
    ],
)
def test_any_order_can_say_where(line, work, relation, place):
    wish = read(line)
    assert (wish.work, wish.relation, wish.noun) == (work, relation, place)


@pytest.mark.parametrize(
    ("line", "shape", "size", "item"),
    [
        ("dig a 4x2 hole 3 deep right here", "pit", (4, 2, 3), "air"),
        ("build a 6x2 wall out of dirt", "solid", (6, 1, 2), "dirt"),
        ("build me a stone tower ten blocks tall", "solid", (2, 2, 10), "cobblestone"),
        ("flatten this area for me", "clearing", (9, 9, 4), "air"),
        ("fill in the creeper hole", "hole", (1, 1, 1), "dirt"),
        ("bridge across the river with planks", "span", (1, 1, 1), "planks"),
    ],
)
def test_a_shape_has_its_measures_and_material(line, shape, size, item):
    wish = read(line)
    assert (wish.shape, wish.size, wish.args["item"]) == (shape, size, item)


@pytest.mark.parametrize(
    "line",
    [
        *("dig a 100x100 hole", "dig a 0x3 hole", "dig down to y -200", "don't dig a hole by the pond"),
        *("build a wall around the house", "make a fence round the farm", "kill the cows in the pen if they are grown"),
    ],
)
def test_what_is_too_big_or_not_quite_that_is_not_begun(line):
    assert not isinstance(read(line), Sited)


def test_a_place_changes_no_order_that_has_its_own():
    assert read("drop wheat in the chest") == call("store", item="wheat")
    assert read("say meet me at the pond") == call("say", text="meet me at the pond")
    assert read("place a torch at 1 64 2") == call("place", item="torch", x=1, y=64, z=2)
    assert read("make a cobblestone wall").name == "cobblestone_wall"


def test_a_place_is_no_loose_likeness_of_a_name():
    words = "bit", "village", "cows", "dog"
    assert [is_called(load_book(), word, "mob") for word in words] == [False, False, True, True]


def test_questions_and_calls_for_help():
    asked = "how much iron do we have", "do we have enough wood for a boat?", "where am i", "why did u stop mining"
    assert [read(line).topic for line in asked] == ["stock", "enough", "where", "why"]
    assert read("any monsters near?") == Question("monsters")
    assert [read(line) for line in ("HELP CREEPER", "help me", "help")] == ["guard", "guard", "help"]
    assert isinstance(read("help the cow"), Unclear)
    assert read("guard the animals tonight") == Standing("begin", ("post",), "animals")


YARD = """
residents = [{ name = "Ada", at = [0, 64, 0] }, { name = "Sam", at = [1, 64, 2] }]
entities = [{ kind = "sheep", at = [-3, 64, 3], still = true }, { kind = "husk", at = [-16, 64, 12], still = true }]
blocks = [
    { at = [3, 64, -2], block = "chest", contents = { shears = 1, torch = 3, cobblestone = 9, dirt = 9, oak_log = 2 } },
    { at = [-3, 64, -3], block = "furnace" },
    { at = [0, 63, -9], to = [2, 63, -7], block = "water" },
    { at = [4, 63, 3], to = [5, 63, 3], block = "air" },
]
"""


def test_it_finds_places_fetches_what_it_lacks_and_answers_by_what_it_saw(stepped):
    replies = {
        "how many torches do we have": "I carry no torch. I have not looked into any chest yet.",
        "warn me of monsters": "I will tell you of the monsters",
        "shear the sheep": "Used shears on the white sheep.",
        "put a torch next to the furnace": "Placed torch at -",
        "how much torch have we got": "I carry no torch. The chests that I have opened held 2 torch when",
        "do we have enough for a chest": "Yes, there is enough for 1 chest",
        "do we have enough for a bucket": "No, 1 bucket takes 3 raw_iron",
        "fill in the hole": "The box from 4,63,3 to 5,63,3 is filled with dirt.",
        "bridge across the pond": "The box from 1,63,-9 to 1,63,-7 is filled with cobblestone.",
        "kill the sheep in the field": "I see no field, so I cannot tell where that is.",
        "milk the sheep by the furnace": "I have no bucket.",
        "why did you stop": '"milk the sheep by the furnace" ended so: I have no bucket.',
    }
    said, _, _ = obey(stepped, YARD, *replies)
    assert said.pop(2).startswith("Look out! I see 1 husk.")
    assert [line[: len(start)] for line, start in zip(said, replies.values(), strict=True)] == [*replies.values()]


PEN = """
residents = [{ name = "Ada", at = [0, 64, 0], inventory = { dirt = 2 } }, { name = "Sam", at = [1, 64, 2] }]
entities = [{ kind = "cow", at = [-4, 64, 0], still = true }, { kind = "pig", at = [-1, 64, -2], still = true }]
blocks = [
    { at = [-6, 64, -2], to = [-2, 64, 2], block = "oak_fence" },
    { at = [-5, 64, -1], to = [-3, 64, 1], block = "air" },
]
"""


def test_next_to_is_not_inside_and_a_report_covers_all_rounds(stepped):
    orders = "kill the cow next to the pen", "kill the pig behind the pen", "build a 2x2 dirt platform at 5 64 5"
    said, _, _ = obey(stepped, PEN, *orders)
    assert said[:2] == ["I see no cow there.", "I see no pig there."]
    assert "In all I placed 4 dirt." in said[2]
