from typing import ClassVar

from node_bridge.bot.blocks import Region
from node_bridge.types import Cell
from primitives.base.outcome import Blocked
from primitives.base.words import at
from primitives.contract.arguments import Count
from primitives.contract.context import Context, Verdict
from primitives.contract.evidence import Arg, Moved
from primitives.contract.tool import Tool
from primitives.knowledge.game_modes import BUILDING
from primitives.steps.childhood import check_may_break
from primitives.steps.digging import can_mine, needs_tool
from primitives.steps.tunnelling import Tunnel

_BEDROCK_LAYERS = 5
_BY_HAND = 3
"""Soil is about so deep."""


class DigDown(Tool, name="dig_down", group="gathering"):
    """Dig a stair that many `blocks` down, which can be walked back up. It is never a shaft.

    The stair goes round caves, water and lava, and begins clear of buildings. You light it if you carry torches.

    This tool is not offered in a scored run unless its scenario names it.

    Done means that you stand that many blocks lower than you began.
    """

    summary = "Dig a safe stair down."
    evidence = Moved(at_least=Arg("blocks"), towards="down")
    occasion = "unscored"
    modes = BUILDING
    deadline: ClassVar[int] = 4800
    outlasts = ("dusk",)
    phrases = (
        "(dig|mine|tunnel) [straight] (down|downwards) [[by] {blocks} [block|blocks|levels]]",
        "(dig|mine|tunnel) {blocks} [block|blocks|levels] (down|deep)",
        "(dig|mine) [me] [a] (stair|stairs|staircase|stairway|mine) [down] [{blocks} [blocks] [down|deep]]",
    )

    blocks: Count = 10

    async def perform(self, ctx: Context) -> None:
        check_may_break(ctx, "stone", ctx.senses.cell)
        top = ctx.senses.position[1]
        if (room := top - ctx.senses.bottom - _BEDROCK_LAYERS) < self.blocks:
            where = f"begins {room:.0f} blocks below you" if room >= 1 else "is too near below you for a stair"
            raise Blocked("impossible", f"Bedrock {where}.")
        if self.blocks > _BY_HAND and ctx.senses.game_mode != "creative" and not can_mine(ctx, "stone"):
            raise needs_tool(ctx, "stone")

        async def lower() -> Verdict:
            depth = top - ctx.senses.position[1]
            words = f"Dug a stair {depth:.0f} blocks down, to {at(ctx.senses.cell)}."
            return Verdict(depth >= self.blocks, words if depth >= 1 else "", depth >= 1)

        await ctx.begin(lower)
        stair = _Stair(ctx)
        while top - ctx.senses.position[1] < self.blocks:
            await stair.advance()


class _Stair(Tunnel):
    def _deep_enough(self, region: Region, here: Cell) -> bool:
        return False
