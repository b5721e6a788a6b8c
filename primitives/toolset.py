"""Every verb by name. A new one is one file in `actions` and one line here."""

from collections.abc import Mapping

from pydantic import ValidationError
from rapidfuzz import process

from primitives.base.outcome import Blocked, Call
from primitives.base.words import listed, quoted
from primitives.contract.tool import Tool
from primitives.verbs.accept import Accept
from primitives.verbs.attack import Attack
from primitives.verbs.build import Build
from primitives.verbs.cancel import Cancel
from primitives.verbs.collect import Collect
from primitives.verbs.craft import Craft
from primitives.verbs.dig import Dig
from primitives.verbs.drop import Drop
from primitives.verbs.eat import Eat
from primitives.verbs.equip import Equip
from primitives.verbs.explore import Explore
from primitives.verbs.farm import Farm
from primitives.verbs.flee import Flee
from primitives.verbs.follow import Follow
from primitives.verbs.give import Give
from primitives.verbs.go_to import GoTo
from primitives.verbs.hand_over import HandOver
from primitives.verbs.pick_up import PickUp
from primitives.verbs.place import Place
from primitives.verbs.plan import Plan
from primitives.verbs.plead import Plead
from primitives.verbs.pledge import Pledge
from primitives.verbs.remember import Remember
from primitives.verbs.request import Request
from primitives.verbs.say import Say
from primitives.verbs.shelter import Shelter
from primitives.verbs.sleep import Sleep
from primitives.verbs.smelt import Smelt
from primitives.verbs.step_aside import StepAside
from primitives.verbs.store import Store
from primitives.verbs.take import Take
from primitives.verbs.wait import Wait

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
