"""Keeping a tool for the blocks that a long job is after."""

from collections.abc import Collection

from node_bridge.bot.stacks import LAST_USES
from primitives.base.outcome import Blocked, call
from primitives.contract.context import Context
from primitives.knowledge.tools import comes_whole, tool_for, tools_at_hand
from primitives.steps import crafting
from primitives.steps.digging import can_mine
from recipes import best_tool, can_harvest, is_costly

_CHEAP_PICKAXE = "stone_pickaxe"
_SPARE_USES = 8
"""For one step of a tunnel, and for the rock round a find."""


class ToolUpkeep:
    def __init__(self, ctx: Context, blocks: Collection[str]) -> None:
        self._ctx, self._blocks = ctx, blocks
        self._tools = {tool for block in blocks if (tool := best_tool(ctx.book, block, ctx.senses.inventory))}

    async def replace_broken(self) -> None:
        """Makes a new one for each that has worn out, if it is needed and can be made from what is carried."""
        ctx = self._ctx
        for tool in sorted(tool for tool in self._tools if not ctx.senses.inventory[tool]):
            self._tools.remove(tool)
            if any(can_mine(ctx, block) and not comes_whole(ctx.book, ctx.senses, block) for block in self._blocks):
                continue
            for name in dict.fromkeys((tool, f"stone_{tool.partition('_')[2]}")):
                if await self._make(name, f"the {tool} broke"):
                    break

    async def spare_for(self, wanted: int) -> None:
        """Before rock is dug on the way to ore: the last tool that can mine the ore is not worn out on the rock."""
        ctx = self._ctx
        chosen = tool_for(ctx.book, tools_at_hand(ctx.book, ctx.senses), "stone")
        if chosen is None or not self._harvests(digger := chosen.item):
            return
        uses = sum(
            tool.durability - stack.wear - LAST_USES * stack.precious
            for slot, stack in enumerate(ctx.senses.slots)
            if stack and stack.known and slot not in ctx.senses.kept
            if (tool := ctx.book.items[stack.item].tool) and self._harvests(stack.item)
        )
        low = uses <= min(wanted, 2 * _SPARE_USES) + _SPARE_USES
        dear = chosen.precious or is_costly(ctx.book, digger)
        if (low or dear) and await self._make(_CHEAP_PICKAXE, f"sparing the {digger}"):
            return
        if low:
            message = f"Your {digger} has {uses} uses left, which are kept for the ore. The tunnel needs another."
            raise Blocked("needs_tool", message, call("craft", item=_CHEAP_PICKAXE))

    def _harvests(self, tool: str) -> bool:
        return any(can_harvest(self._ctx.book, block, tool) for block in self._blocks)

    async def _make(self, tool: str, why: str) -> bool:
        try:
            job = await crafting.prepare(self._ctx, tool, 1)
        except Blocked:
            return False
        self._ctx.note(f"{why}; making a {tool}")
        await crafting.carry_out(self._ctx, job)
        self._tools.add(tool)
        return True
