"""Getting somewhere, through leaves, out of pits and down to stone, but never through anything built."""

from collections.abc import Callable
from typing import Literal

from node_bridge.goals import Goal, Trip
from node_bridge.senses import Cell
from primitives.action import Action
from primitives.manners import wild_blocks
from primitives.meals import FED
from primitives.outcome import Blocked, call
from primitives.steps.digging import break_block, can_mine
from primitives.words import at
from recipes import best_tool, dig_ticks

Digging = Literal["leaves", "out", "down"]

GROUND = frozenset(
    {"grass_block", "dirt", "coarse_dirt", "podzol", "sand", "gravel", "stone", "granite", "diorite", "andesite"}
    | {"deepslate", "tuff", "coal_ore"}
)
_TRIP_TICKS = 2400
_MAX_LEGS = 80


def _diggable(act: Action, digging: Digging) -> dict[str, int]:
    names = [name for name in act.book.blocks if name.endswith("_leaves")]
    if digging != "leaves":
        names += [name for name in sorted(GROUND) if can_mine(act, name)]
    return {name: dig_ticks(act.book, name, best_tool(act.book, name, act.senses.inventory)) or 0 for name in names}


async def walk(
    act: Action,
    goal: Goal,
    what: str,
    where: Cell | None,
    *,
    digging: Digging = "leaves",
    chasing: bool = False,
    enough: Callable[[], bool] = lambda: False,
) -> Trip:
    """Ends `arrived`; `gone` if what it went after is; or `blocked` once there has been `enough` digging."""
    start = act.senses.cell
    for _ in range(_MAX_LEGS):
        # Sprinting costs a point of food every 40 blocks; walking is free.
        sprint = chasing or act.senses.food > FED + 4
        trip = await act.body.travel(
            goal,
            _TRIP_TICKS,
            diggable=_diggable(act, digging),
            descend=digging == "down",
            sprint=sprint,
            wild=wild_blocks(act),
        )
        if trip.ended in ("arrived", "gone"):
            if act.senses.cell != start:
                act.note(f"walked to {at(act.senses.cell)}, for {what}")
            return trip
        if trip.ended == "blocked":
            await _clear_way(act, trip)
            if enough():
                return trip
        elif trip.ended == "no_path" and trip.enclosed and digging == "leaves":
            act.note("shut in; looking for a way to dig out")
            digging = "out"
        else:
            raise _failure(act, trip, what, where)
    raise Blocked("stalled", f"The way to {what} needed more digging than it should.", at=where)


async def _clear_way(act: Action, trip: Trip) -> None:
    for cell in trip.digs:
        if not act.claim(cell):
            await act.body.wait(10)
            return
        try:
            await break_block(act, cell)
        except Blocked as blocked:
            if blocked.code != "taken":
                raise
        finally:
            act.give_up(cell)


def _failure(act: Action, trip: Trip, what: str, where: Cell | None) -> Blocked:
    here = at(act.senses.cell)
    if trip.ended == "stalled":
        return Blocked("stalled", f"You got stuck at {here} on the way to {what}.", call("step_aside"), where)
    if trip.ended == "timed_out":
        return Blocked("timed_out", f"After two minutes you are at {here} and still not at {what}.", at=where)
    if trip.enclosed:
        return Blocked("unreachable", f"You are shut in at {here} by blocks that you cannot or may not dig.")
    nearest = at(trip.nearest or act.senses.cell)
    return Blocked(
        "unreachable", f"{what[0].upper()}{what[1:]} is out of reach: no way leads nearer than {nearest}.", at=where
    )
