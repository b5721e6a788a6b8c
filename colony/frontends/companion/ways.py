"""The walks on either side of an order: to where it is to be done, and back to whoever gave it."""

import math
import re
from dataclasses import replace

from colony.frontends.companion.errand import Errand
from colony.frontends.companion.speech import one_line
from colony.frontends.companion.wishes import Goods, call_of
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

_HERE = re.compile(r"\b(here|these|this (as|area|place|spot|room|cave))\b", re.IGNORECASE)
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
    if not wanted or wanted.tool in ("go_to", "say") or not _HERE.search(errand.text):
        return None
    way = _untried([call("go_to", target=errand.owner)], errand.steps)
    if _is_unseen(errand, view):
        return way or call("say", text=f"I cannot see you, so I do not know where you mean. I am at {_where(view)}.")
    return way if (_distance_to_owner(errand, view) or 0) > _BESIDE else None


def plan_the_way_back(errand: Errand, after: Errand | None, view: View) -> None:
    """Between two orders for goods it stays out, unless it has some to hand over or there are chests to go back to."""
    origin, wish = errand.origin or errand.start or view, errand.wish
    errand.goes_on = bool(
        after
        and after.friend is errand.friend
        and isinstance(wish, Goods)
        and isinstance(after.wish, Goods)
        and not wish.for_owner
        and after.wish.verb != "give"
        and errand.worked is None
        and errand.met(view)
        and not (origin.stock or any(seen.what == "chest" for seen in origin.blocks))
    )
    if after and errand.goes_on:
        after.origin = origin


def way_into_sight(errand: Errand, view: View, since: int = 0) -> Call | None:
    """Out of the mine that the order led into, and to where it was given unless the owner is in sight."""
    if errand.goes_on:
        return None
    start, ways = errand.origin or errand.start or view, []
    if view.cover >= DEEP > start.cover:
        ways.append(SURFACE)
    if _is_unseen(errand, view):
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
    where = _where(view)
    if _has_lost_the_owner(errand, view):
        words = f'I cannot see you. I am at {where}. Say "go to" and your x y z, and I will come.'
        return replace(report, call=call("say", text=words))
    if errand.worked is None or errand.steps[-1].outcome.status == "done":
        return report
    return replace(report, call=call("say", text=one_line(f"I could not get back to you, and am at {where}. {text}")))


def left_below(errand: Errand, view: View) -> str:
    """A stop is obeyed on the spot, so it tells whoever is not with it in the mine how to get it back."""
    if view.cover < DEEP or not (_is_unseen(errand, view) or (_distance_to_owner(errand, view) or 0) > _NEAR):
        return ""
    return f'I am underground, at {_where(view)}. Say "come" to call me back.'


def _way_back(tools: Toolset, errand: Errand, view: View) -> Call | None:
    """Once the work is done or has failed. It stays where it was sent, and where it has taken refuge."""
    start, work = errand.origin or errand.start or view, errand.steps[: errand.worked]
    if errand.goes_on or not (work or errand.origin):
        return None
    if work and work[-1].outcome.status == "done" and _is_meant_to_stay(tools, work[-1].call):
        return None
    if len(work) == len(errand.steps) and _is_at_the_start(start, view):
        return None
    if way := way_into_sight(errand, view, len(work)):
        return way
    far = (_distance_to_owner(errand, view) or 0) > _NEAR
    return _untried([call("go_to", target=errand.owner)], errand.steps[len(work) :]) if far else None


def _has_lost_the_owner(errand: Errand, view: View) -> bool:
    """Of an order to come."""
    wanted, tries = call_of(errand.wish), errand.outcomes("go_to")
    coming = wanted == call("go_to", target=errand.owner) and bool(tries) and tries[-1].code == "not_found"
    return coming and _is_unseen(errand, view)


def _is_unseen(errand: Errand, view: View) -> bool:
    """Whoever gave the order is in the game, but out of range."""
    return any(other.name == errand.owner and other.distance is None for other in view.neighbours)


def _where(view: View) -> str:
    return at(view.position) + unless_overworld(view.dimension)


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
