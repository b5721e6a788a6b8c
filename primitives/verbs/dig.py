from node_bridge.bot.goals import Reach
from primitives.base.geometry import middle
from primitives.base.outcome import Blocked, call_at
from primitives.base.words import at, counted
from primitives.contract.arguments import Height, Level
from primitives.contract.context import Context, Verdict
from primitives.contract.evidence import XYZ, Reports
from primitives.contract.tool import Tool
from primitives.knowledge.game_modes import BUILDING
from primitives.steps.childhood import check_may_break
from primitives.steps.digging import break_block, can_mine, check_no_lava, needs_tool
from primitives.steps.fetching import drops_around, fetch_all
from primitives.steps.protect_builds import check_natural
from primitives.steps.walking import walk
from recipes import best_tool, dig_ticks


class Dig(Tool, name="dig", group="gathering"):
    """Break the block at a position with a suitable tool, and pick up what it drops.

    A block is refused if your tools would get nothing from it, or if breaking it would let lava out, bring sand or
    gravel down on somebody, or make somebody fall.

    Done means that the server removed the block.
    """

    summary = "Break a block and take its drops."
    evidence = Reports("broke", at=XYZ)
    phrases = ("(dig|break|mine) [the] [block] [at] {x} {y} {z}",)
    modes = BUILDING

    x: Level
    y: Height
    z: Level

    async def perform(self, ctx: Context) -> None:
        cell = (self.x, self.y, self.z)
        block = await ctx.body.block(cell)
        if not block.loaded:
            raise Blocked("unreachable", f"{at(cell)} is too far away to see.", call_at("go_to", cell))
        if block.air or block.name in ("water", "lava"):
            raise Blocked("impossible", f"There is nothing to dig at {at(cell)}, only {block.name}.")
        if ctx.book.blocks[block.name].hardness < 0:
            raise Blocked("impossible", f"{block.name} cannot be broken.")
        check_may_break(ctx, block.name, cell)
        await check_natural(ctx, block.name, cell)
        await check_no_lava(ctx, cell)
        if ctx.senses.game_mode != "creative" and not can_mine(ctx, block.name):
            raise needs_tool(ctx, block.name)
        if not ctx.claim(cell):
            raise Blocked("occupied", f"{ctx.as_seen(ctx.rival(cell))} is using the {block.name} at {at(cell)}.")
        left: Blocked | None = None

        def broken() -> bool:
            return any(effect.kind == "broke" and effect.at == cell for effect in ctx.effects)

        async def dug() -> Verdict:
            got = counted({item: count for item, count in ctx.changes().items() if count > 0})
            message = f"Broke the {block.name} at {at(cell)} and picked up {got}. {left.message if left else ''}"
            return Verdict(broken(), message if broken() else "")

        await ctx.begin(dug)
        work = dig_ticks(ctx.book, block.name, best_tool(ctx.book, block.name, ctx.senses.inventory)) or 0
        await walk(ctx, Reach(cells=(cell,), work=work), f"the {block.name} at {at(cell)}", cell, enough=broken)
        lying = ctx.senses.drops
        if not broken():
            await break_block(ctx, cell)
        await ctx.body.wait(2)
        left = await fetch_all(ctx, drops_around(ctx, middle(cell), 2.5, lying), "out")
