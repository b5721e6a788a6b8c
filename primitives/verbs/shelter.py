import contextlib
import itertools
import math

from node_bridge.bot.events import Menace
from node_bridge.bot.goals import Near, Reach
from node_bridge.bot.senses import cell_of
from node_bridge.types import Cell
from primitives.base.geometry import LEVEL, UP, beside, middle
from primitives.base.outcome import Blocked, Code, call
from primitives.base.words import at
from primitives.contract.context import Context, Verdict
from primitives.contract.evidence import Enclosed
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
from primitives.steps.walking import walk
from recipes import ground

_HOME_WITHIN = 64
_PATIENCE = 3
_LIDS = ("dirt", "coarse_dirt", "granite", "diorite", "andesite", "tuff", "cobbled_deepslate", "cobblestone")


class Shelter(Tool, name="shelter", group="survival"):
    """Get under cover from monsters.

    You shut the door of the room that you are in, or walk into a finished hut or house within 64 blocks, or else dig a
    burrow on the spot and put your bed in it if you carry one. Walking anywhere gets you out again.

    Done means that you are enclosed on all sides, with air, a way out and no monster inside.
    """

    summary = (
        "Hide from monsters in a finished hut or house nearby, or dig a burrow, with your bed in it if you carry one."
        " Walking gets you out."
    )
    evidence = Enclosed()
    outlasts = ("dusk", "spoken_to")
    depends_on = ("sites",)

    @classmethod
    def carries_on(cls, interrupt: Code, ctx: Context) -> bool:
        """Half a burrow is a trap, unless what threatens is overhead."""
        overhead = interrupt == "threatened" and all(menace.mob == "phantom" for menace in ctx.heard(Menace))
        return overhead or super().carries_on(interrupt, ctx)

    async def perform(self, ctx: Context) -> None:
        async def enclosed() -> Verdict:
            room = await room_here(ctx.body)
            if room is None:
                return Verdict(False, "")
            if intruder := next((c for c in ctx.senses.creatures if c.hostile and cell_of(c.position) in room), None):
                return Verdict(False, f"A {intruder.label} is in here with you.")
            if ctx.senses.stuck_in or not await _has_exit(ctx, room):
                return Verdict(False, f"You are shut in at {at(ctx.senses.cell)}, which is a trap, not a shelter.")
            return Verdict(True, f"You are under cover at {at(ctx.senses.cell)}.")

        if not any(site.encloses for site in ctx.sites.sites) and not ctx.senses.cover:
            _check_mode(ctx)
        await ctx.begin(enclosed)
        if await _shut_doors(ctx):
            if not (await enclosed()).kept:
                step = call("flee") if ctx.senses.stuck_in else call("attack", target="monster")
                raise Blocked("not_safe", "", step if ctx.senses.stuck_in or menaces(ctx.senses) else None)
            return
        here = ctx.senses.position
        homes = [s for s in ctx.sites.sites if s.encloses and s.shell_done and s.distance(here) <= _HOME_WITHIN]
        if homes and not ctx.sites.invited and await _go_in(ctx, min(homes, key=lambda site: site.distance(here))):
            return
        await _dig_in(ctx)


async def _has_exit(ctx: Context, room: set[Cell]) -> bool:
    region = await ctx.body.region(ctx.senses.cell, RADIUS, HEIGHT)
    walls = {region[beside(cell, way)].name for cell in room for way in LEVEL if beside(cell, way) not in room}
    return any(
        name in ground(ctx.book) or (ctx.book.blocks[name].hardness >= 0 and can_mine(ctx, name)) for name in walls
    )


async def _shut_doors(ctx: Context) -> bool:
    """Whether this is a closed room, once its doors are."""
    for tries in range(4 * _PATIENCE):
        region = await ctx.body.region(ctx.senses.cell, RADIUS, HEIGHT)
        room = room_around(region, ctx.senses.cell, doors_shut=True)
        if room is None:
            return False
        walls = (beside(cell, way) for cell in sorted(room, key=lambda cell: (cell[1], cell)) for way in LEVEL)
        door = next((cell for cell in walls if is_open_door(region[cell])), None)
        if door is None:
            return True
        if region[door].name == "iron_door":
            return False
        # Somebody on the way through is given a moment. Somebody who stays there can open it again.
        others = (c for c in ctx.senses.creatures if c.name and math.dist(c.position, middle(door)) < 1.5)
        if tries >= _PATIENCE or not any(others):
            if not ctx.claim(door):
                await ctx.body.wait(10)
                continue
            await walk(ctx, Reach(cells=(door,), within=3), "the door", door)
            if is_open_door(await ctx.body.block(door)):
                await ctx.body.use_block(door, UP)
        await ctx.body.wait(10)
    kept_open = Blocked("occupied", "Others keep the door open.", call("wait", seconds=3))
    raise (door and await protection.refusal(ctx, door)) or kept_open


async def _go_in(ctx: Context, site: Site) -> bool:
    try:
        await walk(ctx, Near(cell=site.inside or site.low, within=1.5, height=1), f"the {site.blueprint}", site.inside)
    except Blocked as blocked:
        ctx.note(blocked.message)
        return False
    if await _shut_doors(ctx):
        return True
    ctx.note(f"the {site.blueprint} has a hole in it")
    site.shell_done = False
    return False


def _check_mode(ctx: Context) -> None:
    """For a burrow, whose lid is what was dug out unless a block is carried."""
    require(ctx.senses, BUILDING if _lid(ctx) else WITH_DROPS)


async def _dig_in(ctx: Context) -> None:
    _check_mode(ctx)
    if away := await way_off_the_grounds(ctx):
        await walk(ctx, away, "ground away from buildings", away.cell)
    if outside := protection.way_out(ctx):
        await walk(ctx, outside, "ground that is not protected", None)
    bed = next((item for item in ctx.senses.inventory if item.endswith("_bed")), None)
    if not _lid(ctx) and not ctx.senses.free_slots:
        raise no_room(ctx.senses, "dirt to close a burrow with")
    region = await ctx.body.region(ctx.senses.cell, RADIUS, HEIGHT)
    grounds = await buildings_around(ctx, ctx.senses.cell, RADIUS)

    def diggable(cell: Cell) -> bool:
        near = (beside(cell, (dx, 0, dz)) for dx in (-1, 0, 1) for dz in (-1, 0, 1))
        mine = region[cell].name in ground(ctx.book) and can_mine(ctx, region[cell].name)
        spared = ctx.sites.spares(cell) or any(in_box(box, cell) for box in grounds)
        bears = ctx.careful and not is_wild(ctx, region[beside(cell, UP)].name)
        return mine and not spared and not bears and not any(map(ctx.rival, near))

    def options(with_chamber: bool) -> list[Burrow]:
        return list(itertools.islice(burrows(region, ctx.senses.cell, diggable, with_chamber=with_chamber), 3))

    for burrow in (bed and options(True)) or options(False):
        if not all(map(diggable, burrow.shaft + burrow.chamber)):
            continue
        for cell in (burrow.mouth, *burrow.shaft, *burrow.chamber):
            ctx.claim(cell)
        try:
            await walk(ctx, Near(cell=burrow.mouth, within=0.19, height=0.3), "firm ground", burrow.mouth)
        except Blocked as blocked:
            ctx.note(blocked.message)
            continue
        await _burrow(ctx, burrow, bed)
        return
    raise Blocked("no_space", "There is no firm, dry ground here that you can dig into.", call("explore"))


def _lid(ctx: Context) -> str | None:
    have = ctx.senses.inventory
    return next((item for item in (*_LIDS, *(item for item in have if item.endswith("_planks"))) if have[item]), None)


async def _burrow(ctx: Context, burrow: Burrow, bed: str | None) -> None:
    for cell in burrow.shaft:
        await break_block(ctx, cell)
        await ctx.body.wait(6)
    await ctx.body.wait(8)  # For the last clod to be picked up.
    lid = _lid(ctx)
    if lid is None:
        raise Blocked(
            "missing_items", "You have no block to close the hole with.", call("collect", item="dirt", count=1)
        )
    await set_down(ctx, lid, await reserve(ctx, lid, burrow.shaft[0]), anywhere=False)
    if lid in ground(ctx.book):
        ctx.sites.placed.discard(burrow.shaft[0])  # Or it would be spared on the way out.
    if bed and burrow.way:
        for cell in burrow.chamber:
            await break_block(ctx, cell)
        with contextlib.suppress(Blocked):  # It is a shelter without the bed too.
            await set_down(ctx, bed, await reserve(ctx, bed, beside(burrow.shaft[2], burrow.way)), anywhere=False)
