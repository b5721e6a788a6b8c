import contextlib
import itertools
import math

from node_bridge.bot.goals import Near, Reach
from node_bridge.bot.senses import cell_of
from node_bridge.types import Cell
from primitives.base.geometry import LEVEL, UP, beside, middle
from primitives.base.outcome import Blocked, call
from primitives.base.words import at
from primitives.contract.action import Action, Verdict
from primitives.contract.tool import Tool
from primitives.knowledge.danger import menaces
from primitives.knowledge.enclosure import HEIGHT, RADIUS, Burrow, burrows, is_open_door, room_around
from primitives.knowledge.game_modes import BUILDING, WITH_DROPS, require
from primitives.knowledge.surroundings import room_here
from primitives.shared.sites import Site, in_box
from primitives.steps import protection
from primitives.steps.digging import break_block, can_mine
from primitives.steps.placing import reserve, set_down
from primitives.steps.pockets import no_room
from primitives.steps.protect_builds import buildings_around, is_wild, way_off_the_grounds
from primitives.steps.walking import GROUND, walk

_HOME_WITHIN = 64
_PATIENCE = 3
_LIDS = ("dirt", "coarse_dirt", "granite", "diorite", "andesite", "tuff", "cobbled_deepslate", "cobblestone")


class Shelter(Tool):
    """Get under cover from monsters: into a finished hut or house nearby, or else into a burrow dug on the spot, with
    your bed in it if you carry one. Walking anywhere gets you out again."""

    async def perform(self, act: Action) -> None:
        async def enclosed() -> Verdict:
            room = await room_here(act.body)
            if room is None:
                return Verdict(False, "")
            if intruder := next((c for c in act.senses.creatures if c.hostile and cell_of(c.position) in room), None):
                return Verdict(False, f"A {intruder.label} is in here with you.")
            if act.senses.stuck_in or not await _has_exit(act, room):
                return Verdict(False, f"You are shut in at {at(act.senses.cell)}, which is a trap, not a shelter.")
            return Verdict(True, f"You are under cover at {at(act.senses.cell)}.")

        if not any(site.encloses for site in act.sites.sites) and not act.senses.cover:
            _check_mode(act)
        await act.begin(enclosed)
        if await _shut_doors(act):
            if not (await enclosed()).kept:
                step = call("flee") if act.senses.stuck_in else call("attack", target="monster")
                raise Blocked("not_safe", "", step if act.senses.stuck_in or menaces(act.senses) else None)
            return
        here = act.senses.position
        homes = [s for s in act.sites.sites if s.encloses and s.shell_done and s.distance(here) <= _HOME_WITHIN]
        if homes and not act.sites.invited and await _go_in(act, min(homes, key=lambda site: site.distance(here))):
            return
        await _dig_in(act)


async def _has_exit(act: Action, room: set[Cell]) -> bool:
    region = await act.body.region(act.senses.cell, RADIUS, HEIGHT)
    walls = {region[beside(cell, way)].name for cell in room for way in LEVEL if beside(cell, way) not in room}
    return any(name in GROUND or (act.book.blocks[name].hardness >= 0 and can_mine(act, name)) for name in walls)


async def _shut_doors(act: Action) -> bool:
    """Whether this is a closed room, once its doors are."""
    for tries in range(4 * _PATIENCE):
        region = await act.body.region(act.senses.cell, RADIUS, HEIGHT)
        room = room_around(region, act.senses.cell, doors_shut=True)
        if room is None:
            return False
        walls = (beside(cell, way) for cell in sorted(room, key=lambda cell: (cell[1], cell)) for way in LEVEL)
        door = next((cell for cell in walls if is_open_door(region[cell])), None)
        if door is None:
            return True
        if region[door].name == "iron_door":
            return False
        # Somebody on the way through is given a moment. Somebody who stays there can open it again.
        others = (c for c in act.senses.creatures if c.name and math.dist(c.position, middle(door)) < 1.5)
        if tries >= _PATIENCE or not any(others):
            if not act.claim(door):
                await act.body.wait(10)
                continue
            await walk(act, Reach(cells=(door,), within=3), "the door", door)
            if is_open_door(await act.body.block(door)):
                await act.body.use_block(door, UP)
        await act.body.wait(10)
    kept_open = Blocked("occupied", "Others keep the door open.", call("wait", seconds=3))
    raise (door and await protection.refusal(act, door)) or kept_open


async def _go_in(act: Action, site: Site) -> bool:
    try:
        await walk(act, Near(cell=site.inside or site.low, within=1.5, height=1), f"the {site.blueprint}", site.inside)
    except Blocked as blocked:
        act.note(blocked.message)
        return False
    if await _shut_doors(act):
        return True
    act.note(f"the {site.blueprint} has a hole in it")
    site.shell_done = False
    return False


def _check_mode(act: Action) -> None:
    """For a burrow, whose lid is what was dug out unless a block is carried."""
    require(act.senses, BUILDING if _lid(act) else WITH_DROPS)


async def _dig_in(act: Action) -> None:
    _check_mode(act)
    if away := await way_off_the_grounds(act):
        await walk(act, away, "ground away from buildings", away.cell)
    if outside := protection.way_out(act):
        await walk(act, outside, "ground that is not protected", None)
    bed = next((item for item in act.senses.inventory if item.endswith("_bed")), None)
    if not _lid(act) and not act.senses.free_slots:
        raise no_room(act.senses, "dirt to close a burrow with")
    region = await act.body.region(act.senses.cell, RADIUS, HEIGHT)
    grounds = await buildings_around(act, act.senses.cell, RADIUS)

    def diggable(cell: Cell) -> bool:
        near = (beside(cell, (dx, 0, dz)) for dx in (-1, 0, 1) for dz in (-1, 0, 1))
        mine = region[cell].name in GROUND and can_mine(act, region[cell].name)
        spared = act.sites.spares(cell) or any(in_box(box, cell) for box in grounds)
        bears = act.careful and not is_wild(act, region[beside(cell, UP)].name)
        return mine and not spared and not bears and not any(map(act.rival, near))

    def options(with_chamber: bool) -> list[Burrow]:
        return list(itertools.islice(burrows(region, act.senses.cell, diggable, with_chamber=with_chamber), 3))

    for burrow in (bed and options(True)) or options(False):
        if not all(map(diggable, burrow.shaft + burrow.chamber)):
            continue
        for cell in (burrow.mouth, *burrow.shaft, *burrow.chamber):
            act.claim(cell)
        try:
            await walk(act, Near(cell=burrow.mouth, within=0.19, height=0.3), "firm ground", burrow.mouth)
        except Blocked as blocked:
            act.note(blocked.message)
            continue
        await _burrow(act, burrow, bed)
        return
    raise Blocked("no_space", "There is no firm, dry ground here that you can dig into.", call("explore"))


def _lid(act: Action) -> str | None:
    have = act.senses.inventory
    return next((item for item in (*_LIDS, *(item for item in have if item.endswith("_planks"))) if have[item]), None)


async def _burrow(act: Action, burrow: Burrow, bed: str | None) -> None:
    for cell in burrow.shaft:
        await break_block(act, cell)
        await act.body.wait(6)
    await act.body.wait(8)  # For the last clod to be picked up.
    lid = _lid(act)
    if lid is None:
        raise Blocked(
            "missing_items", "You have no block to close the hole with.", call("collect", item="dirt", count=1)
        )
    await set_down(act, lid, await reserve(act, lid, burrow.shaft[0]), anywhere=False)
    if lid in GROUND:
        act.sites.placed.discard(burrow.shaft[0])  # Or it would be spared on the way out.
    if bed and burrow.way:
        for cell in burrow.chamber:
            await break_block(act, cell)
        with contextlib.suppress(Blocked):  # It is a shelter without the bed too.
            await set_down(act, bed, await reserve(act, bed, beside(burrow.shaft[2], burrow.way)), anywhere=False)
