from typing import ClassVar

from node_bridge.bot.blocks import Block
from node_bridge.bot.events import Bed, Hurt, Notice
from node_bridge.bot.goals import Reach
from node_bridge.bot.senses import DAY
from node_bridge.types import OVERWORLD, Cell
from primitives.base.daylight import DUSK, NIGHT
from primitives.base.dimensions import title
from primitives.base.geometry import DOWN, LEVEL, UP, beside
from primitives.base.outcome import Blocked, Code, Effect, call
from primitives.base.words import at
from primitives.contract.context import Context, Verdict, unanswered
from primitives.contract.evidence import Reports
from primitives.contract.tool import Tool
from primitives.knowledge.surroundings import SIGHT, room_here
from primitives.steps import protection
from primitives.steps.placing import place_anywhere, reserve, set_down, survey
from primitives.steps.protect_builds import may_use
from primitives.steps.spots import Placement
from primitives.steps.walking import walk

_FACING = dict(zip(("north", "east", "south", "west"), LEVEL, strict=True))
_OWN_BED_BEYOND = 12
_REFUSALS: dict[str, tuple[Code, str]] = {
    "occupied": ("occupied", "Somebody is already in {}."),
    "obstructed": ("occupied", "A block right above {} leaves no room to lie down."),
    "too_far_away": ("unreachable", "You cannot get close enough to {}."),
    "not_safe": ("not_safe", "Monsters are too near {}."),
    "no_sleep": ("not_night", "It is not dark enough to use {}."),
}


class Sleep(Tool, name="sleep", group="survival"):
    """From dusk on, sleep until morning in a free bed nearby, or in one that you carry and set down.

    The night passes at once only if everybody sleeps. You do not leave a shelter to reach a bed, and use none where
    it would explode, as in the Nether and the End.

    Done means that you slept until morning, or were woken unhurt.
    """

    summary = "From dusk on, sleep in a bed nearby or carried. Skips the night only if everybody sleeps."
    evidence = Reports("slept")
    deadline: ClassVar[int] = DAY
    outlasts = ("dusk", "spoken_to")
    phrases = ("sleep", "go to (sleep|bed)", "get (some sleep|some rest|in bed)")
    depends_on = ("sites",)

    async def perform(self, ctx: Context) -> None:
        if not (ctx.senses.beds and ctx.senses.days):
            why = "It has no night" if ctx.senses.beds else "A bed may explode there"
            message = f"You cannot sleep in {title(ctx.dimension)}. {why}."
            raise Blocked(
                "impossible", message, None if ctx.dimension == OVERWORLD else call("go_to", target=OVERWORLD)
            )
        now = ctx.senses.time_of_day
        if not DUSK <= now < NIGHT.stop:
            raise Blocked("not_night", f"You can only sleep at night. Dusk is in {(DUSK - now) % DAY // 20} s.")
        beds = [name for name in ctx.book.blocks if name.endswith("_bed")]
        own = next((bed for bed in beds if ctx.senses.inventory[bed]), None)
        found = await ctx.body.find(beds, _OWN_BED_BEYOND if own else SIGHT, each=64)
        theirs = await _hosts_beds(ctx)
        found = [bed for bed in found if may_use(ctx, bed.cell) and bed.cell not in theirs]
        # Whoever is under cover does not leave it for a bed.
        room = await room_here(ctx.body)
        heads = [bed for bed in found if bed.block.properties["part"] == "head" and (room is None or bed.cell in room)]
        free = [bed.cell for bed in heads if not _occupied(bed.block) and not ctx.rival(bed.cell)]
        if not free and not own:
            if heads:
                raise Blocked("occupied", f"Every bed near is taken ({len(heads)}).", call("craft", item="bed"))
            raise Blocked(
                "missing_items", "You carry no bed, and none that you may use is near.", call("craft", item="bed")
            )
        if free:
            ctx.claim(free[0])
        woken = False

        async def slept() -> Verdict:
            if not any(event.asleep for event in ctx.heard(Bed)):
                return Verdict(False, "")
            ctx.effects.append(Effect(kind="slept"))
            if ctx.senses.time_of_day not in range(DUSK, NIGHT.stop - 20):
                return Verdict(True, "Slept until morning.")
            return Verdict(woken and not ctx.heard(Hurt), "Slept, and woke before morning.")

        async def get_up() -> None:
            if ctx.senses.asleep:
                await ctx.body.get_up()

        await ctx.begin(slept)
        ctx.tidy_up.append(get_up)
        await _go_to_bed(ctx, free, own, room)
        while ctx.senses.asleep:
            await ctx.body.wait(400, "bed")
            # Some servers skip the night without waking anybody.
            if ctx.senses.time_of_day < DUSK:
                break
        woken = True
        if ctx.heard(Hurt) and ctx.senses.time_of_day >= DUSK:
            raise Blocked("not_safe", "Something hurt you.")
        await ctx.body.wait(21)  # The new time of day follows within a second.


async def _hosts_beds(ctx: Context) -> set[Cell]:
    """Being invited is no leave to take the bed that somebody was seen to sleep in."""
    people = [await ctx.body.person(name) for name in ctx.senses.players] if ctx.sites.invited else []
    return {person.bed for person in people if person and person.bed}


def _occupied(bed: Block) -> bool:
    return str(bed.properties["occupied"]).lower() == "true"


async def _go_to_bed(ctx: Context, heads: list[Cell], own: str | None, room: set[Cell] | None) -> None:
    trouble = Blocked("occupied", "Others reached every free bed first.", call("craft", item="bed"))
    for head in heads:
        if not ctx.claim(head):
            continue
        try:
            return await _lie_down(ctx, head)
        except Blocked as blocked:
            if blocked.code not in ("occupied", "unreachable", "vanished"):
                raise
            ctx.note(blocked.message)
            ctx.give_up(head)
            trouble = blocked
    if own is None:
        raise trouble
    foot = await (place_anywhere(ctx, own) if room is None else _place_indoors(ctx, own, room))
    return await _lie_down(ctx, beside(foot, _FACING[str((await ctx.body.block(foot)).properties["facing"])]))


async def _place_indoors(ctx: Context, bed: str, room: set[Cell]) -> Cell:
    site = await survey(ctx, bed, ctx.senses.cell)
    floor = sorted((cell for cell in room if site.region[beside(cell, DOWN)].full), key=ctx.senses.distance)
    for layout in (site.free_spot(ctx.senses.cell), *map(site.fit, floor)):
        if isinstance(layout, Placement) and room.issuperset(layout.cells):
            return (await set_down(ctx, bed, await reserve(ctx, bed, layout.cells[0]), anywhere=False)).cells[0]
    raise Blocked("no_space", "There is no room for a bed in this shelter.", call("wait", seconds=60))


async def _lie_down(ctx: Context, head: Cell) -> None:
    what = f"the bed at {at(head)}"
    clear_of = tuple(ctx.claims.rival_cells(ctx.body.name))
    await walk(ctx, Reach(cells=(head,), clear_of=clear_of, within=2.6), what, head)
    if ctx.senses.time_of_day in range(DUSK, NIGHT.start + 5):
        ctx.note("waiting for dark")
        await ctx.body.wait(NIGHT.start + 5 - ctx.senses.time_of_day)
    if not (await ctx.body.block(head)).name.endswith("_bed"):
        raise Blocked("vanished", f"The bed at {at(head)} is gone.", at=head)
    since = len(ctx.events)
    await ctx.body.use_block(head, UP)
    for _ in range(10):
        if ctx.senses.asleep:
            ctx.note(f"asleep in {what}")
            return
        for notice in ctx.heard(Notice, since):
            if refusal := _REFUSALS.get(notice.key.rpartition(".")[2]):
                raise Blocked(refusal[0], refusal[1].format(what), at=head)
        await ctx.body.wait(4, "bed", "notice")
    raise await protection.refusal(ctx, head) or unanswered(f"lying down in {what}")
