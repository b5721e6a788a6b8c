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
from primitives.knowledge.danger import menaces, swoops
from primitives.knowledge.enclosure import HEIGHT, RADIUS, is_open_door, room_around
from primitives.knowledge.surroundings import room_here
from primitives.shared.sites import Site
from primitives.steps import protection
from primitives.steps.burrowing import check_mode, dig_in
from primitives.steps.digging import can_mine
from primitives.steps.walking import walk
from primitives.steps.walling import MOST_BLOCKS, wall_in_for_cover
from recipes import ground

_HOME_WITHIN = 64
_PATIENCE = 3


class Shelter(Tool, name="shelter", group="survival"):
    """Get under cover from monsters.

    You shut the door of the room that you are in, or walk into a finished hut or house within 64 blocks, or else dig a
    burrow on the spot and put your bed in it if you carry one. Where nothing can be dug, as on ice or in a swamp, you
    go ashore or wall yourself in with 10 blocks. Walking anywhere gets you out again.

    Done means that you are enclosed on all sides, with air, a way out and no monster inside.
    """

    summary = "Hide in a hut or house, or dig a burrow, with any bed you carry. Walk to leave."
    evidence = Enclosed()
    phrases = ("(hide|dig in)", "(take|find|seek|get to) (shelter|cover)")
    outlasts = ("dusk", "spoken_to")
    depends_on = ("sites",)

    @classmethod
    def carries_on(cls, interrupt: Code, ctx: Context) -> bool:
        """Half a burrow is a trap, unless what threatens is overhead."""
        overhead = interrupt == "threatened" and all(swoops(menace.mob) for menace in ctx.heard(Menace))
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

        if not any(site.encloses for site in ctx.known_sites.sites) and not ctx.senses.cover:
            check_mode(ctx)
        await ctx.begin(enclosed)
        if await _shut_doors(ctx):
            if not (await enclosed()).kept:
                step = call("flee") if ctx.senses.stuck_in else call("attack", target="monster")
                raise Blocked("not_safe", "", step if ctx.senses.stuck_in or menaces(ctx.senses) else None)
            return
        here = ctx.senses.position
        homes = [s for s in ctx.known_sites.sites if s.encloses and s.shell_done and s.distance(here) <= _HOME_WITHIN]
        if homes and not ctx.sites.invited and await _go_in(ctx, min(homes, key=lambda site: site.distance(here))):
            return
        if not await dig_in(ctx) and not await wall_in_for_cover(ctx):
            message = "There is no firm, dry ground here that you can dig into."
            walls = f"On level footing, {MOST_BLOCKS} blocks such as dirt or planks would wall you in."
            raise Blocked("no_space", f"{message} {walls}", call("explore"))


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
