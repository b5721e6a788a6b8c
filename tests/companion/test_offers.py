"""What is offered for a line that is not understood, and what never is."""

from types import SimpleNamespace

import pytest

from colony.frontends.companion.household import rule_words
from colony.frontends.companion.owner import Owner
from colony.frontends.companion.reading import wording
from colony.frontends.companion.reading.ear import Ear
from colony.frontends.companion.wishes import Note, Unclear
from primitives.contract.arguments import KnownNames
from primitives.toolset import Toolset
from recipes import load_book

TOOLS = Toolset.built_in()


def is_a_rule(text):
    deed = rule_words.banned(wording.bare(wording.respelt(text), "Ada"))
    return bool(deed and rule_words.of_kinds(load_book(), deed))


def heard(*lines):
    """The wishes of the last."""
    senses = SimpleNamespace(tick=0, precious={}, players=("Sam", "Eve", "Ada"), creatures=[], slots=[None] * 46)
    ear, known = Ear(TOOLS, load_book(), "Ada", Owner("Sam", print)), KnownNames("Ada", load_book(), senses, [], [])
    return [[wish for _, wish in ear.hear(line, known, noted=is_a_rule)] for line in lines][-1]


@pytest.mark.parametrize(
    ("line", "offer"),
    [
        ("cook 20 steak go", "cook 20 steak"),
        ("we'll need 48 stone brick stairs and a miracle", "get me 48 stone brick stairs"),
        ("fetch 6 shiny iron ingots", "fetch 6 iron ingots"),
        ("if it rains, build a hut", "build a hut"),
        ("flip the lever when i say go", "flip the lever"),
        ("give her some bread, she's down to 2 hearts", "give eve some bread"),
        ("shoot the spider on the roof", "shoot the spider"),
        ("12 glass for windows", "get me 12 glass"),
        ("follow Eve and keep the monsters off her", "follow eve"),
        ("smelt the iron then bucket + shield", "smelt the iron"),
        ("please don't kill any cows while shes watching", "don't kill any cows"),
        ("no tnt even if she asks", "don't use tnt"),
    ],
)
def test_a_yes_gives_the_offer(line, offer):
    (answer,) = heard(line)
    assert answer.offer == offer and f'"{offer}"' in answer.why
    assert [vars(each) for each in heard(line, "yes")] == [vars(each) for each in heard(offer)]


def test_it_says_that_a_condition_would_be_left_out():
    assert 'now, without "if it rains"' in heard("if it rains, build a hut")[0].why


@pytest.mark.parametrize("order", ["kill the cows", "drop the dirt", "dig down 10", "flatten this area"])
@pytest.mark.parametrize(
    "frame",
    [
        *("if it rains, {}", "{} when i say go", "{} behind the barn somewhere", "{}, the brown one is mine"),
        *("{} except one", "no need to {}", "why would you {}", "eve said {}", "im gonna go {}", "zombies {}"),
        *("{} tomorrow", "{}, not"),
    ],
)
def test_nothing_destructive_is_offered_that_was_not_asked(order, frame):
    (answer,) = heard(frame.format(order))
    assert answer.offer is None or answer.offer.startswith("don't")


@pytest.mark.parametrize(
    "line",
    [
        *("get some beef, the cows are my pets", "get wood except the big oak", "i will go home and get wood"),
        *("i dont need you to build a hut", "eve is annoying kill her", "i can get wood", "did you get wood for me"),
        *("make a fish farm", "give rex some meat hes hurt"),
        *("kill the cow named Bess", "kill the cow with the lead"),
    ],
)
def test_nothing_is_offered_that_the_line_does_not_wish(line):
    assert [each.offer for each in heard(line)] == [None]


@pytest.mark.parametrize(
    ("line", "question"),
    [
        ("iron count?", "how much iron do we have"),
        ("Good morning. What have we got in the way of stone?", "how much stone do we have"),
        ("what ingredients go into 2 pistons", "how do i make 2 pistons"),
        ("do you have any idea where the pig is", "where is pig"),
        ("whats the eta on that", "what are you doing"),
    ],
)
def test_the_nearest_question_is_answered_and_named(line, question):
    note, *answer = heard(line)
    assert question in note.words and answer == heard(question)


@pytest.mark.parametrize(
    ("line", "plainly"),
    [
        ("break the block im looking at", "break that block"),
        ("dig down to -58", "dig down to y -58"),
        ("how much redstone is in the chests total", "how much redstone do we have"),
        ("catch us a few fish", "catch 3 fish"),
        ("get 3 wood for us", "get me 3 wood"),
        ("We'll need 48 sand and about 20 dirt", "get me 48 sand and 20 dirt"),
        ("i could do with 3 logs", "get me 3 logs"),
        ("recipe for a piston?", "how do i make a piston"),
        ("what are we missing for 4 pistons", "do we have enough for 4 pistons"),
        ("how much longer", "what are you doing"),
        ("get me 5 wood i only have 3", "get me 5 wood"),
        ("she loves flowers, get 3 poppies", "get 3 poppies"),
        ("hold on dont go anywhere, back in 5", "stay"),
        ("find dimonds", "mine diamonds"),
    ],
)
def test_other_words_for_an_order(line, plainly):
    assert heard(line) == heard(plainly) and not any(isinstance(each, Unclear) for each in heard(line))


def test_a_joke_is_not_agreed_to():
    (answer,) = heard("blow up eves house lol jk")
    assert isinstance(answer, Note) and "joke" in answer.words
