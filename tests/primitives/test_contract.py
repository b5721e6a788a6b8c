import json
import re
from pathlib import Path
from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st

from primitives.base.geometry import aim_throw, overlaps, throw_range
from primitives.base.outcome import Blocked, Call, Code, call
from primitives.contract.tool import Tool
from primitives.toolset import Toolset

ADA = '[[residents]]\nname = "Ada"\nat = [0, 64, 0]\n'


def acting(stepped, monkeypatch, tool, steps, **args):
    """Runs a tool whose steps have been swapped for faulty ones."""
    monkeypatch.setattr(Toolset.built_in()[tool], "perform", steps)
    return stepped.stage(ADA, lambda residents, _: residents["Ada"].act(call(tool, **args), "test"))


def test_steps_that_end_without_the_result_are_not_done(stepped, monkeypatch):
    async def idle(self, act):
        await act.begin(act.gain(["stick"], 1, "Crafted"))

    outcome = acting(stepped, monkeypatch, "craft", idle, item="stick").outcome
    assert (outcome.status, outcome.code, outcome.fault) == ("failed", "unconfirmed", "engine")


def test_a_bug_is_an_engine_fault_and_not_the_end_of_the_resident(stepped, monkeypatch):
    async def broken(self, act):
        raise KeyError("oops")

    outcome = acting(stepped, monkeypatch, "craft", broken, item="stick").outcome
    assert (outcome.status, outcome.code, outcome.fault) == ("failed", "bug", "engine")


def test_steps_that_never_end_meet_the_deadline(stepped, monkeypatch):
    async def endless(self, act):
        await act.begin(act.gain(["stick"], 1, "Crafted"))
        await act.body.wait(10**6)

    monkeypatch.setattr(Toolset.built_in()["craft"], "deadline", 100)
    outcome = acting(stepped, monkeypatch, "craft", endless, item="stick").outcome
    assert (outcome.status, outcome.code) == ("failed", "timed_out")
    assert 100 < outcome.ticks < 400


JUNK = st.recursive(st.none() | st.booleans() | st.integers() | st.floats() | st.text(), st.lists, max_leaves=3)


@given(
    st.sampled_from(list(Toolset.built_in().without("aid"))) | st.text(),
    st.dictionaries(st.sampled_from(["item", "count", "x", "y", "z", "seconds", "text"]), JUNK),
)
def test_any_call_parses_or_is_refused_in_a_short_printable_message(tool, args):
    try:
        assert isinstance(Toolset.built_in().parse(Call(tool=tool, args=args)), Tool)
    except Blocked as blocked:
        assert blocked.fault == "mind"
        assert blocked.message.isprintable()
        assert len(blocked.message) < 400


@given(st.floats(0, 2.9), st.sampled_from([-2, -1, 0]), st.floats(-1, 1), st.floats(0.1, 1))
def test_a_throw_lands_well_inside_the_pickup_box(distance, rise, dx, dz):
    scale = distance / (dx * dx + dz * dz) ** 0.5
    _, pitch = aim_throw((0, 64, 0), (dx * scale, 64 + rise, dz * scale))
    assert abs(throw_range(pitch, rise) - distance) < 0.3


@pytest.mark.parametrize(
    ("feet", "inside"),
    [((1.7, 64, 0.5), False), ((1.71, 64, 0.5), True), ((2.5, 65, 0.5), False), ((2.5, 62.3, 0.5), True)],
)
def test_a_body_is_in_a_cell_once_its_box_crosses_the_face(feet, inside):
    assert overlaps(feet, 0.6, 1.8, (2, 64, 0)) is inside


def test_the_manual_lists_every_code():
    manual = (Path(__file__).parents[2] / "docs" / "concepts.md").read_text()
    codes = {code for group in get_args(Code) for code in get_args(group)}
    assert len(codes) > 20
    assert codes - set(re.findall(r"`(\w+)[`(]", manual)) == set()


def test_schemas_are_flat():
    assert not any("$ref" in json.dumps(tool.describe()) for tool in Toolset.built_in().without("aid").values())


def test_what_is_walked_over_on_the_way_is_not_counted_as_made(stepped):
    scene = f"""{ADA}inventory = {{ oak_planks = 8 }}
[[blocks]]\nat = [12, 64, 0]\nblock = "crafting_table"
[[entities]]\nkind = "item"\nitem = "bread"\nat = [4, 64, 0]"""
    effects = stepped.stage(
        scene, lambda residents, _: residents["Ada"].act(call("craft", item="chest"), "test")
    ).outcome.effects
    assert {effect.what: effect.picked_up for effect in effects if effect.kind == "gained"} == {
        "bread": True,
        "chest": False,
    }
