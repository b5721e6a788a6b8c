"""How a tool's text and arguments reach a model."""

import json
from typing import Annotated, Literal

import pytest
from pydantic import BaseModel, Field

from benchmarks.stand_ins.loopback import error, good
from colony.errors import BadInput
from colony.minds.llm import LlmMind
from colony.minds.llm.manual import pages_of
from primitives.base.outcome import Call
from primitives.contract.arguments import Count, Name
from primitives.toolset import Toolset

from .more_tools import Shown


class Load(BaseModel):
    item: Name
    count: int = Field(gt=0, le=64, description="How many")
    inside: list["Load"] = []


class Haul(Shown):
    """Carry loads to a corner.

    The second paragraph is kept. So is its last sentence.
    """

    loads: Annotated[list[Load], Field(max_length=4)]
    corner: tuple[int, int]
    title: Literal["urgent"] | None = None
    prices: dict[str, Count] | None = None
    by: int | Literal["dusk", "dawn"] = "dusk"


def page_of(tool):
    return pages_of(Toolset([tool]))[0]


def test_nested_arguments_are_spelt_out_with_their_bounds_and_descriptions():
    load = {
        "item": {"type": "string"},
        "count": {"type": "integer", "minimum": 1, "maximum": 64, "description": "How many"},
        "inside": {"type": "array", "items": {"type": "object"}, "default": []},
    }
    assert page_of(Haul).parameters == {
        "type": "object",
        "required": ["loads", "corner"],
        "properties": {
            "loads": {
                "type": "array",
                "maxItems": 4,
                "items": {"type": "object", "properties": load, "required": ["item", "count"]},
            },
            "corner": {"type": "array", "items": {"type": "integer"}, "minItems": 2, "maxItems": 2},
            "title": {"type": "string", "enum": ["urgent"]},
            "prices": {"type": "object", "additionalProperties": {"type": "integer"}},
            "by": {"anyOf": [{"type": "integer"}, {"type": "string", "enum": ["dusk", "dawn"]}], "default": "dusk"},
        },
    }


def test_a_list_in_text_has_the_nested_arguments_and_the_whole_docstring():
    assert page_of(Haul).line() == (
        "haul(loads: [{item, count: 1..64 (How many), inside: [object] = []}] of ..4, corner: [integer] of 2, "
        'title?: urgent, prices?: {key: integer}, by: integer|dusk|dawn = "dusk") '
        "Carry loads to a corner. The second paragraph is kept. So is its last sentence."
    )


@pytest.mark.parametrize("refusals", range(3))
def test_nested_arguments_come_back_whole_in_every_mode(server, connect, refusals):
    args = {"loads": [{"item": "chest", "count": 1, "inside": [{"item": "coal", "count": 3}]}], "corner": [0, -4]}
    server.script = [error(400, "tools and response_format are unsupported")] * refusals
    server.play = lambda body: good(body, "haul", **args)
    client, tools = connect(), Toolset([Haul])
    client.mind = LlmMind(client.gateway, client.endpoint, tools=tools)
    decision = client.decide()
    assert tools.parse(Call(tool=decision.tool, args=decision.args)).loads[0].inside[0].count == 3
    sent = json.dumps(server.requests[-1])
    assert ("How many" in sent, "$ref" in sent, "$defs" in sent) == (True, False, False)


def test_a_tool_with_its_own_docstring_does_not_inherit_a_summary():
    class Knit(Toolset.built_in()["craft"]):
        """Make things of wool."""

    assert page_of(Knit).description == "Make things of wool."


def test_an_argument_that_would_be_taken_for_the_models_note_is_refused(connect):
    class Play(Shown):
        note: str

    client = connect()
    with pytest.raises(BadInput, match="play has an argument `note`"):
        LlmMind(client.gateway, client.endpoint, tools=Toolset([Play]))
