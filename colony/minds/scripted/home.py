"""One house for everybody, where they first saw trees: lit, with beds, chests and furnaces."""

from collections.abc import Iterator

from colony.minds.mind import Decision
from colony.minds.scripted import bed, roles, torches
from colony.minds.scripted.knowledge import (
    building,
    do,
    fetch_wood,
    go_home,
    holding,
    holding_any,
    lately,
    planks,
    sees_wood,
)
from colony.minds.view import View
from node_bridge.types import NETHER, OVERWORLD

_LOAD = 24
_KEPT = 3
_PLANKS = {"door": 6, "chest": 8, "crafting_table": 4}
_FURNACE = 8
_BREACH = 12
_MOST_BEDS = 16
"""A longer room does not count as closed."""


def leave_the_nether(view: View) -> Iterator[Decision]:
    """It has no plan for living there."""
    if view.dimension == NETHER:
        yield do("go_to", "there is no living here", target=OVERWORLD)


def mark(view: View) -> Iterator[Decision]:
    """Where the server forbids building, home moves to the first open ground."""
    before, last = [None, None, *view.recent][-2:]
    if last and last.code == "protected" and last.next_step:
        yield do(last.next_step.tool, "this ground is protected", **last.next_step.args)
    moved = before and before.code == "protected" and last and last.call == before.next_step
    wooded = sees_wood(view) or planks(view) > 0
    if (moved or (wooded and "home" not in (*view.places, *view.places_elsewhere))) and not view.buildings:
        yield do("remember", "the colony starts here", name="home")


def build(view: View) -> Iterator[Decision]:
    """Everybody helps with the shell."""
    house = building(view, "house")
    if house and house.shell_done:
        if house.distance < 24:
            yield from bring_bed(view)
        return
    lacking = house.lacking if house else {"blocks": _LOAD}
    stone, load = holding(view, ["cobblestone"]), min(_LOAD, lacking.get("blocks", 0))
    if not load and planks(view) < 16:
        yield from fetch_wood(view, 3, "wood for the door")
        return
    yield from go_home(view, "to build the house", 32 if house else 12)
    if load and stone < load / 2 + _KEPT:
        if stored := view.stock.get("cobblestone"):
            yield do("take", "stone for the house", item="cobblestone", count=min(stored, load + _KEPT - stone))
        yield do("collect", "stone for the house", item="cobblestone", count=load + _KEPT - stone)
    else:
        yield _build(view, "a roof before dusk")


def can_close(view: View) -> bool:
    """Whether the house lacks so little that mending it is as quick as digging in, and the means are at hand."""
    house = building(view, "house")
    if not house or house.shell_done:
        return False
    blocks, wood = house.lacking.get("blocks", 0), _PLANKS["door"] * house.lacking.get("door", 0)
    spare = holding(view, ["cobblestone", "dirt"]) + planks(view) - wood
    return blocks <= min(_BREACH, spare) and (wood <= planks(view) or bool(holding_any(view, "_door")))


def close(view: View) -> Iterator[Decision]:
    if not any(threat.distance < 12 for threat in view.threats):
        yield _build(view, "closing the house for the night")


def furnish(view: View) -> Iterator[Decision]:
    house = building(view, "house")
    lacking = house.lacking if house and house.shell_done else {}
    if not any(lacking.get(thing) for thing in ("torch", "furnace", *_PLANKS)):
        return
    if lacking.get("torch"):
        yield from torches.get(view, lacking["torch"])
    wood = sum(each * lacking.get(thing, 0) for thing, each in _PLANKS.items())
    if wood and planks(view) < wood + 8:
        yield from fetch_wood(view, (wood + 8 - planks(view)) // 4 + 1, "wood for furniture")
    short = _FURNACE * lacking.get("furnace", 0) + _KEPT - holding(view, ["cobblestone"])
    if lacking.get("furnace") and short > 0:
        yield do("collect", "stone for furnaces", item="cobblestone", count=short)
    yield from go_home(view, "to furnish the house")
    yield _build(view, "furnishing the house")


def add_furniture(view: View) -> Iterator[Decision]:
    """In the evening, whoever carries what the house lacks puts it in."""
    house = building(view, "house")
    means = {"torch": holding(view, ["torch"]), "chest": planks(view) // _PLANKS["chest"]}
    means["furnace"] = holding(view, ["cobblestone"]) // _FURNACE
    if (
        house
        and any(house.lacking.get(thing) and count for thing, count in means.items())
        and not lately(view, "build", 8)
    ):
        yield _build(view, "furnishing the house")


def bring_bed(view: View) -> Iterator[Decision]:
    house = building(view, "house")
    if house and house.lacking.get("bed") and holding_any(view, "_bed"):
        yield _build(view, "my bed's place")


def _size(view: View) -> dict[str, int]:
    """With beds to spare. Until its walls stand, a call for another size might begin a second house."""
    house = building(view, "house")
    beds = house.beds if house else min(_MOST_BEDS, len(roles.adults(view)) + bed.SPARE_BEDS)
    refused = any(deed.call.tool == "build" and deed.code == "bad_arguments" for deed in view.recent)
    return {"beds": beds} if beds > bed.USUAL_BEDS and not (refused or (house and house.shell_done)) else {}


def _build(view: View, reason: str) -> Decision:
    decision = do("build", reason, blueprint="house", **_size(view))
    return decision.model_copy(update={"note": bed.IN_THE_HOUSE}) if holding_any(view, "_bed") else decision
