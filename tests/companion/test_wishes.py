import pytest
from hypothesis import given
from hypothesis import strategies as st

from colony.frontends.companion.reading.clauses import Reader
from colony.frontends.companion.reading.parse_orders import Goods, Unclear, understand
from colony.frontends.companion.speech import in_first_person, one_line
from primitives.base.outcome import call
from primitives.toolset import Toolset
from recipes import load_book


def meaning(text):
    return understand(Toolset.built_in(), load_book(), text, "Ada", "Sam")


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("get 10 wood", ("get", "oak_log", 10, False)),
        ("Ada, could you get me five logs, please?", ("get", "oak_log", 5, True)),
        ("make a bed", ("make", "white_bed", 1, False)),
        ("craft 4 torches for me", ("make", "torch", 4, True)),
        ("bring a stack of dirt", ("get", "dirt", 64, True)),
        ("mine 3 iron ore", ("get", "raw_iron", 3, False)),
        ("get me some stone", ("get", "cobblestone", 8, True)),
        ("give me all your bread", ("give", "bread", None, True)),
        ("give me an apple", ("give", "apple", 1, True)),
    ],
)
def test_goods(text, wanted):
    goods = meaning(text)
    assert isinstance(goods, Goods)
    assert (goods.verb, goods.match.names[0], goods.count, goods.for_owner) == wanted


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("STOP!!", "stop"),
        ("ada stop following me", "stop"),
        ("follow me, Ada", "follow"),
        ("wait here", "stay"),
        ("What do you have?", "inventory"),
        ("come here", call("go_to", target="Sam")),
        ("go home", call("go_to", target="home")),
        ("go to 10, 64, -3", call("go_to", x=10, y=64, z=-3)),
        ("remember this as home", call("remember", name="home")),
        ("cook 3 beef", call("smelt", item="beef", count=3)),
        ("get out of the way", call("step_aside")),
    ],
)
def test_other_orders(text, wanted):
    assert meaning(text) == wanted
    assert isinstance(wanted, str) or Toolset.built_in().parse(wanted)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("don't stop", "did not understand"),
        ("get 0 wood", "between 1"),
        ("get -3 wood", "between 1"),
        ("get 2 florbs", "florbs"),
    ],
)
def test_what_is_unclear_says_why(text, why):
    assert why in meaning(text).why


def test_a_line_is_split_only_where_each_part_is_an_order():
    parts = Reader(Toolset.built_in(), load_book(), "Ada", meaning).parts
    assert parts("get 3 wood, then come here") == ["get 3 wood", "come here"]
    assert parts("make a flint and steel") == ["make a flint and steel"]


@given(st.sampled_from(["", "get ", "give me ", "go to ", "drop 2 "]), st.text(max_size=300))
def test_any_text_gets_an_answer_that_fits_a_chat_line(start, rest):
    wish = meaning(start + rest)
    line = one_line(f"{wish.why if isinstance(wish, Unclear) else ''} {rest}")
    assert line.isprintable()
    assert len(line.encode("utf-16-le")) <= 460


def test_outcomes_are_retold_in_the_first_person():
    told = in_first_person("You are shut in. The server did not let you dig, and you need your axe.")
    assert told == "I am shut in. The server did not let me dig, and I need my axe."
    assert in_first_person("Bedrock begins 3 blocks below you.") == "Bedrock begins 3 blocks below me."
