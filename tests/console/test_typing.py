import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from colony.errors import BadInput
from colony.frontends.console.syntax import parse_line
from primitives.base.outcome import Call, call
from primitives.toolset import Toolset


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("craft oak planks 4", call("craft", item="oak planks", count=4)),
        ("give Bo 2 white wool", call("give", to="Bo", item="white wool", count=2)),
        ("give to=Bo bread", call("give", to="Bo", item="bread")),
        ("place bed 2,64,-1", call("place", item="bed", x=2, y=64, z=-1)),
        ("dig 2, 64, 0", call("dig", x=2, y=64, z=0)),
        ("go_to 30 12", call("go_to", x=30, z=12)),
        ("say don't take 2 to=Bo", call("say", text="don't take 2", to="Bo")),
        ('say "a=b, c"', call("say", text="a=b, c")),
        ("cook beef", call("smelt", item="beef")),
        ("wait 0.5", call("wait", seconds=0.5)),
        ("take coal -9,64,0", call("take", item="coal", x=-9, y=64, z=0)),
    ],
)
def test_a_line_becomes_the_call_that_was_meant(line, meant):
    assert parse_line(line, Toolset.built_in()) == meant


@settings(max_examples=40)
@given(
    st.sampled_from(list(Toolset.built_in().without("aid"))),
    st.dictionaries(st.sampled_from(["item", "x"]), st.text() | st.integers()),
)
def test_a_call_can_be_pasted_as_messages_write_it(tool, args):
    assert parse_line(str(Call(tool=tool, args=args)), Toolset.built_in()) == Call(tool=tool, args=args)


@pytest.mark.parametrize("line", ["flee now", "craft stick 1 2", "craft(item=open('x'))", "craft(", "craft('stick')"])
def test_what_is_no_call_is_refused(line):
    with pytest.raises(BadInput):
        parse_line(line, Toolset.built_in())


def test_a_number_too_long_to_print_is_refused():
    with pytest.raises(BadInput, match="is not a call"):
        parse_line(f"craft(item='stick', count=0x{'f' * 5000})", Toolset.built_in())
