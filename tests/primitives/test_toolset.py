"""A tool that nothing else names gets its arguments, interrupts and orders from what it declares."""

import sys
from typing import Literal

import pytest

from colony.frontends.companion.reading.parse_orders import Unclear, understand
from primitives import verbs
from primitives.base.daylight import DUSK
from primitives.base.errors import BadInput
from primitives.base.outcome import Blocked, call
from primitives.contract.arguments import Count, Meaning
from primitives.contract.context import Verdict
from primitives.contract.tool import Tool
from primitives.runner.validate import validate
from primitives.steps.name_types import CarriedItemName, CreatureName, ItemName, PersonName
from primitives.toolset import Toolset
from recipes import load_book

BUILT_IN = Toolset.built_in()
STAGE = """
[[residents]]
name = "Ada"
at = [0, 64, 0]
inventory = { raw_iron = 1 }
[[residents]]
name = "Eva_Novak"
at = [3, 64, 0]
"""


class ShowOff(Tool):
    """Show things."""

    phrases = ("show {friend} [{times}] {goods} [{manner}]", "show off {goods} {friend=me}", "call {beast} to {friend}")

    friend: PersonName
    goods: CarriedItemName | None = None
    beast: CreatureName | None = None
    wares: tuple[ItemName, ...] = ()
    times: Count = 1
    manner: Literal["proudly", "in_secret"] | None = None

    async def perform(self, ctx):
        async def shown():
            return Verdict(True, f"{self.friend} {self.goods} {self.beast} {self.wares}")

        await ctx.begin(shown)


def tool(name="Mine", declared=None, **facts):
    return type(name, (ShowOff,), {"__module__": __name__, **facts}, **declared or {})


def test_a_new_verb_is_one_file(tmp_path, monkeypatch):
    (tmp_path / "bow.py").write_text(
        "from primitives.verbs.wait import Wait\nclass Bow(Wait, name='bow', group='manners'): pass\n"
    )
    monkeypatch.setattr(verbs, "__path__", [*verbs.__path__, str(tmp_path)])
    found = Toolset.built_in.__wrapped__()
    del sys.modules["primitives.verbs.bow"], verbs.bow
    assert set(found) == {*BUILT_IN, "bow"}
    assert list(found.only("manners")) == ["bow"]


def test_a_toolset_is_a_value():
    more = BUILT_IN.including(ShowOff)
    assert (more["show_off"], more.groups["custom"]) == (ShowOff, ["show_off"])
    assert "show_off" not in BUILT_IN
    assert more.without("custom") == BUILT_IN == BUILT_IN.including(BUILT_IN["eat"])
    assert list(more.only("say", "cook", "storage")) == ["say", "smelt", "drop", "store", "take"]
    assert more.parse(call("cook", item="beef")) == BUILT_IN["smelt"](item="beef")
    with pytest.raises(BadInput, match=r"no tool 'fly'.*farming"):
        more.only("fly")


@pytest.mark.parametrize(
    ("wrong", "why"),
    [
        (tool("Craft"), "Two tools are called craft"),
        (tool("Cook"), "Two tools are called cook"),
        (tool("Storage"), "both a tool and a group"),
        (tool(declared={"name": "two words"}), "cannot use the name"),
        (tool(outlasts={"died"}), "cannot outlast 'died'"),
        (tool(phrases="show"), "needs a list for phrases"),
        (tool(phrases=["show {thing}"]), "there is no argument thing"),
        (tool(phrases=["show [{goods})"]), "brackets do not match"),
        (tool(phrases=["{goods} {goods}"]), "goods twice"),
        (type("Idle", (Tool,), {"__module__": __name__}), "needs a method"),
        (print, "is not a tool"),
    ],
)
def test_a_tool_that_cannot_work_is_refused_with_the_reason(wrong, why):
    with pytest.raises(BadInput, match=why):
        BUILT_IN.including(wrong)


@pytest.mark.filterwarnings("ignore:Field name")
def test_an_argument_may_not_hide_a_fact_of_the_tool():
    with pytest.raises(BadInput, match="an argument called summary"):
        BUILT_IN.including(tool(__annotations__={"summary": str}))


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("Show Bo five eggs in secret", call("show_off", friend="bo", times=5, goods="eggs", manner="in_secret")),
        ("show me a stack of eggs", call("show_off", friend="Sam", times=16, goods="eggs")),
        ("Ada, show off your oak logs!", call("show_off", friend="Sam", goods="oak logs")),
        ("call the black sheep to me", call("show_off", friend="Sam", beast="black sheep")),
        ("go to bed", call("sleep")),
    ],
)
def test_a_tool_is_ordered_by_its_phrases(text, wanted):
    assert understand(BUILT_IN.including(ShowOff), load_book(), text, "Ada", "Sam") == wanted


def test_an_order_for_an_item_that_does_not_exist_says_so():
    assert 'no item called "florbs"' in understand(BUILT_IN, load_book(), "drop the florbs", "Ada", "Sam").why


def test_a_tool_that_is_not_there_cannot_be_ordered():
    assert understand(BUILT_IN.without("attack"), load_book(), "kill a cow", "Ada", "Sam") == Unclear()


def with_tools(resident, *tools):
    resident.state.tools = resident._runner.tools = BUILT_IN.including(*tools)
    return resident


def test_arguments_resolve_validate_and_complete_by_their_types(stepped):
    async def script(residents, _):
        ada = with_tools(residents["Ada"], ShowOff)
        calls = [
            call("show_off", friend="eva", goods="iron", beast="Cows", wares=["Oak Planks", "beds"]),
            call("show_off", friend="eva", wares=["lightsaber"]),
        ]
        return [(await ada.act(each, "test")).outcome for each in calls], ada.known

    (shown, refused), known = stepped.stage(STAGE, script)
    assert shown.message == "Eva_Novak raw_iron cow ('oak_planks', 'bed')"
    assert (refused.status, refused.code) == ("refused", "unknown_name")
    offers = {name: list(each.complete(known)) for name, each in ShowOff.meanings(Meaning).items()}
    assert (offers["friend"], offers["goods"]) == (["Eva_Novak"], ["raw_iron"])
    for args, why in [({"friend": "Zed"}, "Nobody here"), ({"friend": "eva", "beast": "cow"}, "No cow is in sight")]:
        with pytest.raises(Blocked, match=why):
            validate(call("show_off", **args), Toolset([ShowOff]), known, None)


@pytest.mark.parametrize(("outlasts", "ending"), [((), ("interrupted", "dusk")), ({"dusk"}, ("done", None))])
def test_a_tool_outlasts_the_interrupts_that_it_declares(stepped, outlasts, ending):
    watch = type("Watch", (BUILT_IN["wait"],), {"__module__": __name__, "outlasts": outlasts})

    async def script(residents, _):
        return (await with_tools(residents["Ada"], watch).act(call("watch", seconds=15), "test")).outcome

    outcome = stepped.stage(f"time = {DUSK - 100}\n{STAGE}", script)
    assert (outcome.status, outcome.code) == ending
