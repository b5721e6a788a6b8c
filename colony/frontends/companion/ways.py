"""The walks on either side of an order: to where it is to be done, and back to whoever gave it."""

import math
import re
from dataclasses import replace

from colony.frontends.companion.errand import Errand
from colony.frontends.companion.speech import one_line
from colony.frontends.companion.wishes import call_of
from colony.ledger.events import Acted, Origin
from colony.minds.view import View
from colony.resident.thinking import Choice
from primitives.base.dimensions import unless_overworld
from primitives.base.outcome import Call, call, call_at
from primitives.base.words import at
from primitives.contract.evidence import Enclosed, Safe, pieces
from primitives.knowledge.obtaining.welfare import DEEP
from primitives.steps.self_care import SURFACE
from primitives.toolset import Toolset

_HERE = re.compile(r"\b(here|these|this (area|place|spot|room|cave))\b", re.IGNORECASE)
_BESIDE, _NEAR = 4, 8
_MOST_TRIES = 8
"""Of one walk that is cut short again and again."""


def way_there(errand: Errand, view: View) -> Call | None:
    """Tools work where the companion stands. "Here" is where its owner does, and "there" where they looked."""
    wanted = call_of(errand.wish)
    if any(step.call.tool != "go_to" for step in errand.steps):
        return None
    if errand.spot:
        return _untried([call_at("go_to", errand.spot)], errand.steps)
    if not wanted or wanted.tool in ("go_to", "say"):
        return None
    far = _HERE.search(errand.text) and (_distance_to_owner(errand, view) or 0) > _BESIDE
    return _untried([call("go_to", target=errand.owner)], errand.steps) if far else None


def way_into_sight(errand: Errand, view: View, since: int = 0) -> Call | None:
    """Out of the mine that the order led into, and to where it was given unless the owner is in sight."""
    start, ways = errand.start or view, []
    if view.cover >= DEEP > start.cover:
        ways.append(SURFACE)
    if any(other.name == errand.owner and other.distance is None for other in view.neighbours):
        x, _, z = start.position
        if start.dimension != view.dimension:
            ways.append(call("go_to", target=errand.owner))
        elif math.dist(start.position, view.position) > _BESIDE:
            ways.append(call("go_to", x=x, z=z))
    return _untried(ways, errand.steps[since:])


def homeward(tools: Toolset, errand: Errand, report: Choice, view: View) -> Choice:
    """The next walk back, and then the `report`, which also tells if that has failed."""
    text = str(report.call.args["text"])
    if way := _way_back(tools, errand, view):
        if errand.worked is None:
            errand.close("", view)
            errand.closing, errand.worked = report, len(errand.steps)
        return Choice(way, Origin(name="scripted"), f"going back to {errand.owner}")
    if errand.worked is None or errand.steps[-1].outcome.status == "done":
        return report
    where = at(view.position) + unless_overworld(view.dimension)
    return replace(report, call=call("say", text=one_line(f"I could not get back to you, and am at {where}. {text}")))


def _way_back(tools: Toolset, errand: Errand, view: View) -> Call | None:
    """Once the work is done or has failed. It stays where it was sent, and where it has taken refuge."""
    start, work = errand.start or view, errand.steps[: errand.worked]
    if not work or (work[-1].outcome.status == "done" and _is_meant_to_stay(tools, work[-1].call)):
        return None
    if len(work) == len(errand.steps) and _is_at_the_start(start, view):
        return None
    if way := way_into_sight(errand, view, len(work)):
        return way
    far = (_distance_to_owner(errand, view) or 0) > _NEAR
    return _untried([call("go_to", target=errand.owner)], errand.steps[len(work) :]) if far else None


def _is_at_the_start(start: View, view: View) -> bool:
    return start.dimension == view.dimension and math.dist(start.position, view.position) <= _BESIDE


def _is_meant_to_stay(tools: Toolset, last: Call) -> bool:
    tool = tools.called(last.tool)
    return (tool.walks and bool(last.args)) or any(
        isinstance(piece, Safe | Enclosed) for piece in pieces(tool.evidence)
    )


def _distance_to_owner(errand: Errand, view: View) -> int | None:
    return next((other.distance for other in view.neighbours if other.name == errand.owner), None)


def _untried(ways: list[Call], steps: list[Acted]) -> Call | None:
    for way in ways:
        tries = [step.outcome.status for step in steps if step.call == way]
        if len(tries) < _MOST_TRIES and all(status == "interrupted" for status in tries):
            return way
    return None
