"""Lines as players type them: what is carried out, what is only offered, and what never is."""

import pytest

from colony.frontends.companion.owner import Owner
from colony.frontends.companion.reading.ear import Ear
from colony.frontends.companion.wishes import Forbidden, Goods, Several, Standing, Unclear, call_of
from primitives.base.outcome import call
from primitives.toolset import Toolset
from recipes import load_book

TOOLS = Toolset.built_in()
# `obtain` does the work of these, and of `give`, in an order for goods.
GOODS = {"collect": "gather 2 sand", "craft": "craft a chest", "obtain": "fetch a bed", "give": "hand me an egg"}
ORDERS = {
    "abandon": "give up the hut",
    "accept": "take job 2",
    "attack": "slay that zombie",
    "breed": "breed my pigs",
    "build": "make us a tiny cabin over here",
    "cancel": "call off job 2",
    "dig": "break the block at 1 64 2",
    "dig_down": "dig down 10",
    "drop": "get rid of the gravel",
    "eat": "eat something",
    "equip": "put your helmet on",
    "explore": "head west",
    "farm": "sow some carrots",
    "fill": "fill 0 64 0 to 2 64 2 with dirt",
    "fish": "catch me 3 fish",
    "flee": "run away!",
    "follow": "follow the pig for a minute",
    "go_to": "cmere",
    "hand_over": "hand over job 2 to eve",
    "lead": "bring two sheep to the pen",
    "light": "light this place up",
    "look": "whats in the chest?",
    "pick_up": "pick that up",
    "place": "put the furnace down",
    "plan": "how do i make a piston?",
    "plead": "ask for aid",
    "pledge": "pledge 3 bread for job 2",
    "read": "read the sign",
    "remember": "call this place mine",
    "request": "post a job for 8 coal",
    "say": "say good night",
    "shelter": "take cover",
    "sleep": "get some rest",
    "smelt": "roast 2 mutton",
    "start_family": "start a family with eve named kim",
    "step_aside": "back off",
    "store": "stash the coal in my chest",
    "take": "grab 4 coal from the chest",
    "trade": "buy 3 bread",
    "use": "pull the lever",
    "vote": "vote for eve",
    "wait": "wait 5s",
    "write": "write gone north in a book called note",
}


@pytest.fixture
def ear():
    return Ear(TOOLS, load_book(), "Ada", Owner("Sam", print))


def heard(ear, line, **how):
    wishes = (wish for _, wish in ear.hear(line, **how))
    return [(w.verb, w.count, w.name, w.for_owner) if isinstance(w, Goods) else w for w in wishes]


@pytest.mark.parametrize("tool", TOOLS)
def test_every_verb_of_a_companion_can_be_ordered(ear, tool):
    ((_, wish),) = ear.hear((GOODS | ORDERS)[tool])
    if tool in GOODS:
        assert isinstance(wish, Goods)
    else:
        assert TOOLS.parse(call_of(wish)).tool_name == tool


@pytest.mark.parametrize(
    ("line", "wanted"),
    [
        ("hey ada, can u pls get me 2 stacks of cobble? thx", [("get", 128, "cobblestone", True)]),
        (
            "get 4 sand, 2 dirt and a bed",
            [("get", 4, "sand", False), ("get", 2, "dirt", False), ("get", 1, "bed", False)],
        ),
        ("put coal and sand in the chest", [call("store", item="coal"), call("store", item="sand")]),
        ("mine 2 gold and give it to me", [("get", 2, "raw_gold", False), ("give", 2, "raw_gold", True)]),
        ("craft tools", [("make", 1, f"stone_{each}", False) for each in ("pickaxe", "axe", "shovel", "sword")]),
        ("stop and come", ["stop", call("go_to", target="Sam")]),
        ("drop everything and come here", ["stop", call("go_to", target="Sam")]),
        ("kill the pigs, no wait", ["stop"]),
        ("kill 3 pigs", [Several(call("attack", target="pigs"), "creatures", 3)]),
        ("can you kill a pig?", [call("attack", target="pig")]),
        ("never attack a cow", [Forbidden(call("attack", target="cow"))]),
        ("cook everything", [call("smelt", item="food")]),
        ("come to my location", [call("go_to", target="Sam")]),
        ("keep going", [Standing("resume")]),
        ("where r u and wyd", ["status", "doing"]),
    ],
)
def test_a_line_gives_all_its_orders(ear, line, wanted):
    assert heard(ear, line) == wanted


@pytest.mark.parametrize("order", ["kill the pigs", "dig that", "drop everything", "get 3 beef", "build a hut"])
@pytest.mark.parametrize(
    "frame",
    [
        *("don't {}", "pls dont ever {}", "can you not {}", "did you {}?", "why did u {}", "should i {} and sleep"),
        *("{} unless they are mine", "{} but not yet", "don't eat and {}"),
    ],
)
def test_a_negation_a_question_or_an_exception_is_neither_done_nor_offered(ear, order, frame):
    (wish,) = heard(ear, frame.format(order))
    assert isinstance(wish, Unclear | Forbidden)
    assert heard(ear, "yes") == ["yes"]


@pytest.mark.parametrize(
    ("line", "says", "offered"),
    [
        ("kil a pig", '"kill a pig"?', [call("attack", target="pig")]),
        ("kill a pig?", '"kill a pig"?', [call("attack", target="pig")]),
        ("kill a pig on the hill", '"on the hill"', [call("attack", target="pig")]),
        ("get 3 sand and do a backflip", '"do a backflip"', [("get", 3, "sand", False)]),
        ("torches", '"get me some torches"?', [("get", 8, "torch", True)]),
        ('bot.gather("sand", 4)', "takes a model", [("get", 4, "sand", False)]),
        ("swap the dirt roof for stone", "did not understand", ["yes"]),
        ("eve said, kill a pig", "not sure that this is an order", ["yes"]),
        ("throw everything in the sea", "did not understand", ["yes"]),
        ("take off your armor", "I cannot take off", ["yes"]),
        ("get more", "with its name", ["yes"]),
        ("ven conmigo", "other languages take a model", ["yes"]),
    ],
)
def test_the_nearest_order_waits_for_a_yes(ear, line, says, offered):
    (answer,) = heard(ear, line)
    assert says in answer.why
    assert heard(ear, "yep") == offered
    assert heard(ear, "yep") == ["yes"]


def test_an_offer_lapses_with_the_next_line_and_none_is_made_to_talk_with_others(ear):
    heard(ear, "kil a pig")
    assert heard(ear, "no") + heard(ear, "yes") == ["no", "yes"]
    assert heard(ear, "kill the pigs, Eve", addressed=False) + heard(ear, "yes", addressed=False) == []


def test_stop_is_heeded_though_the_rest_is_not_understood(ear):
    stop, rest = heard(ear, "stop and juggle")
    assert (stop, type(rest)) == ("stop", Unclear)


def test_it_and_again_refer_to_the_last_order(ear):
    assert heard(ear, "get 2 sand") == heard(ear, "do it again pls")
    assert heard(ear, "put it in the chest") == [call("store", item="sand")]
    assert heard(ear, "make 4 sticks") == heard(ear, "more")
    assert heard(ear, "make another one") + heard(ear, "3 more") == [("make", n, "stick", False) for n in (1, 3)]
    assert heard(ear, "give them to me") == [("give", None, "stick", True)]
