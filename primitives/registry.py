"""Every verb by name. A new one is one file in `actions` and one line here."""

from collections.abc import Mapping

from pydantic import ValidationError
from rapidfuzz import process

from primitives.actions.accept import Accept
from primitives.actions.attack import Attack
from primitives.actions.build import Build
from primitives.actions.cancel import Cancel
from primitives.actions.collect import Collect
from primitives.actions.craft import Craft
from primitives.actions.dig import Dig
from primitives.actions.drop import Drop
from primitives.actions.eat import Eat
from primitives.actions.equip import Equip
from primitives.actions.explore import Explore
from primitives.actions.farm import Farm
from primitives.actions.flee import Flee
from primitives.actions.follow import Follow
from primitives.actions.give import Give
from primitives.actions.go_to import GoTo
from primitives.actions.hand_over import HandOver
from primitives.actions.pick_up import PickUp
from primitives.actions.place import Place
from primitives.actions.plan import Plan
from primitives.actions.plead import Plead
from primitives.actions.pledge import Pledge
from primitives.actions.remember import Remember
from primitives.actions.request import Request
from primitives.actions.say import Say
from primitives.actions.shelter import Shelter
from primitives.actions.sleep import Sleep
from primitives.actions.smelt import Smelt
from primitives.actions.step_aside import StepAside
from primitives.actions.store import Store
from primitives.actions.take import Take
from primitives.actions.wait import Wait
from primitives.outcome import Blocked, Call
from primitives.tool import Tool
from primitives.words import listed, quoted

TOOLS: Mapping[str, type[Tool]] = {
    "go_to": GoTo,
    "explore": Explore,
    "follow": Follow,
    "flee": Flee,
    "shelter": Shelter,
    "step_aside": StepAside,
    "collect": Collect,
    "dig": Dig,
    "pick_up": PickUp,
    "craft": Craft,
    "smelt": Smelt,
    "place": Place,
    "build": Build,
    "farm": Farm,
    "store": Store,
    "take": Take,
    "eat": Eat,
    "equip": Equip,
    "sleep": Sleep,
    "attack": Attack,
    "give": Give,
    "drop": Drop,
    "say": Say,
    "wait": Wait,
    "remember": Remember,
    "plan": Plan,
    "request": Request,
    "accept": Accept,
    "pledge": Pledge,
    "hand_over": HandOver,
    "cancel": Cancel,
}
_OF_A_COLONY = (Request, Accept, Pledge, HandOver, Cancel)
SOLO_TOOLS: Mapping[str, type[Tool]] = {name: tool for name, tool in TOOLS.items() if tool not in _OF_A_COLONY}
"""For a bot without fellow residents."""
EVERY_TOOL: Mapping[str, type[Tool]] = {**TOOLS, "plead": Plead}
"""With the one that only a scenario with outside aid offers."""
_ALSO = {"cook": "smelt"}


def canonical(tool: str) -> str:
    return _ALSO.get(tool, tool)


def parse(call: Call) -> Tool:
    """The call's arguments, checked against its tool's schema."""
    tool = EVERY_TOOL.get(canonical(call.tool))
    if tool is None:
        nearest = listed((match[0] for match in process.extract(call.tool[:64], list(TOOLS), limit=3)), "or")
        raise Blocked("unknown_tool", f"There is no tool {quoted(call.tool)}. Did you mean {nearest}?")
    try:
        return tool.model_validate({name: value for name, value in call.args.items() if value is not None})
    except ValidationError as invalid:
        error = invalid.errors()[0]
        field = quoted(str(error["loc"][0]))
        problem = {"missing": f"needs {field}", "extra_forbidden": f"has no argument {field}"}.get(
            error["type"], f"cannot take that {field}: {error['msg'].removeprefix('Value error, ').lower()}"
        )
        raise Blocked("bad_arguments", f"{call.tool} {problem}. Its arguments: {listed(tool.model_fields)}.") from None
