"""The stages in which a line is read: remarks, corrections, typos and pronouns, and what none may let through."""

import pytest

from colony.frontends.companion.errand import Errand
from colony.frontends.companion.household import rule_words, rules
from colony.frontends.companion.reading.clauses import Reader
from colony.frontends.companion.reading.parse_orders import understand
from colony.frontends.companion.wishes import Forbidden, Note, Unclear
from primitives.base.outcome import call
from primitives.toolset import Toolset
from recipes import load_book

TOOLS = Toolset.built_in()


def read(text):
    return Note() if text == "dont kill the cows" else understand(TOOLS, load_book(), text, "Ada", "Sam")


def parts(line, **how):
    return Reader(TOOLS, load_book(), "Ada", read, players=["eve"], **how).parts(line)


@pytest.mark.parametrize(
    ("line", "plainly"),
    [
        ("Nice work! Get 3 sand when you get a chance", ["get 3 sand"]),
        ("follow me i found a cave", ["follow me"]),
        ("im hungry can i have some bread", ["get me some bread"]),
        ("we need leather, kill 2 cows", ["kill 2 cows"]),
        ("i need a bed, shear the sheep", ["shear the sheep"]),
        ("i need bread, harvest the wheat", ["harvest the wheat"]),
        ("i need iron, smelt the raw iron", ["smelt raw iron"]),
        ("i need iron, harvest the wheat", ["get me iron", "harvest the wheat"]),
        ("kill 2 cows because we need leather", ["kill 2 cows"]),
        ("get 20 wood, its for the house", ["get 20 wood"]),
        ("a zombie is chasing my pet, kill it", ["kill the zombie"]),
        ("bring torches", ["bring 8 torches"]),
        ("chop trees", ["chop 8 logs"]),
        ("get glass and shears", ["get 1 glass", "get 1 shears"]),
        ("come here, i need 2 logs", ["come", "get me 2 logs"]),
        ("its dark place torches and follow me", ["place torches", "follow me"]),
        ("light up this area so mobs dont spawn", ["light up this area"]),
        ("i need 3 wool for a bed", ["get me 3 wool"]),
        ("would you mind chopping 4 logs?", ["chop 4 logs"]),
        ("wait no come back", ["stop", "come"]),
        ("kill the cows no wait get 2 sand", ["get 2 sand"]),
        ("get sand wait no dirt", ["get dirt"]),
        ("kill the cows jk", ["no"]),
        ("folow me", ["follow me"]),
        ("come hear", ["come"]),
        ("get 3 dimonds", ["get 3 diamonds"]),
        ("2 stacks oak logs", ["get me 128 oak logs"]),
        ("mine 3 iron and smelt it", ["mine 3 iron", "smelt 3 raw_iron"]),
        ("cook 2 beef and bring it here", ["cook 2 beef", "give me 2 cooked beef"]),
        ("get some sand and dirt and bring it back", ["get 8 sand", "get 8 dirt", "give me 8 sand", "give me 8 dirt"]),
        ("craft me some ladders, about 20", ["craft me 20 ladders"]),
        ("can u biuld me a tower", ["build me a tower"]),
        ("I SAID STOP", ["stop"]),
        ("harvest the wheat and replant it", ["harvest the wheat"]),
        ("find a cow and milk it", ["find a cow", "milk the cow"]),
        ("omg theres a creeper kill it", ["kill the creeper"]),
        ("turn the iron into a pickaxe", ["make an iron pickaxe"]),
        ("give me what you have", ["give me everything"]),
        ("cook the beef in the furnace", ["cook beef"]),
        ("get me some food", ["get me 8 food"]),
    ],
)
def test_a_line_means_its_plain_orders(line, plainly):
    assert not any(isinstance(read(order), Unclear) for order in plainly)
    assert [read(part) for part in parts(line)] == [read(order) for order in plainly]


@pytest.mark.parametrize("order", ["kill the cows", "drop everything", "dig down 10", "get 3 beef"])
@pytest.mark.parametrize(
    "frame",
    [
        *("eve said {}", "he keeps yelling {}", "i didnt say {}", "im gonna go {}", "i need to go {}", "jk {}"),
        *("i will go home and {}", "its wrong to {}", "maybe {}", "{} tomorrow", "{}, i changed my mind", "{}, not"),
        *("{} that are outside", "{}, the brown one is mine", "{} so long as it is safe", "dont kill the cows and {}"),
    ],
)
def test_what_is_not_meant_is_not_ordered(order, frame):
    (part,) = parts(frame.format(order))
    assert isinstance(read(part), Unclear | Forbidden)


@pytest.mark.parametrize(
    "line", ["kil the cows", "dorp the dirt", "the barn is full, kill the cows", "ride", "placed torch"]
)
def test_nothing_is_destroyed_on_a_guess_and_no_other_word_is_mended(line):
    assert [type(read(part)) for part in parts(line)] == [Unclear]


@pytest.mark.parametrize(
    "line",
    [
        *("kill the cows so that two are left", "kill the cows since i dont want the calves dead"),
        *("get some beef, the cows are my pets", "get me 5 iron, the chest is eves", "get wood, the limit is 5"),
        *("get wood, the field needs harvesting", "get wood, i need to have 5 stone too"),
    ],
)
def test_a_limit_or_an_order_is_not_passed_over_as_a_remark(line):
    assert [type(read(part)) for part in parts(line)] == [Unclear]


@pytest.mark.parametrize("line", ["look for a village", "take the iron out of the furnace"])
def test_what_it_has_no_way_to_do_is_not_understood(line):
    assert [Errand(part, read(part), "Sam").understood for part in parts(line)] == [False]


@pytest.mark.parametrize("line", ["folow me", "64 dirt", "the cave is huge, come here"])
def test_talk_with_others_is_not_guessed_at(line):
    assert parts(line, guesses=False) == [line] != parts(line)


def test_her_is_the_player_last_named():
    assert parts("eve is lost, go to her") == ["go to eve"]


def test_a_rule_and_an_order_share_a_line():
    assert parts("dont kill the cows just get the skeleton") == ["dont kill the cows", "just get the skeleton"]


@pytest.mark.parametrize(
    ("words", "subject", "name"),
    [
        ("never take diamonds out of my chest", "items", "diamond"),
        ("whatever you do do not break the beds", "blocks", "red_bed"),
        ("try not to hurt the sheep", "creatures", "sheep"),
        ("the pigs are off limits", "creatures", "pig"),
        ("do not use my gold without asking", "items", "gold_ingot"),
    ],
)
def test_a_ban_in_other_words(words, subject, name):
    assert name in getattr(rule_words.of_kinds(load_book(), rule_words.banned(words))[0], subject)


@pytest.mark.parametrize("wish", [rules.unkept(), Forbidden(call("build", blueprint="hut"))])
def test_a_rule_that_is_not_kept_is_not_understood(wish):
    assert not Errand("", wish, "Sam").understood
