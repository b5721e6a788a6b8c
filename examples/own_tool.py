"""A tool of your own, made of other tools.

python own_tool.py
colony console --tools own_tool.py      # then type: stock_up logs=3
"""

import asyncio

import colony
from colony.evidence import Gained


class StockUp(colony.Tool, name="stock_up"):
    """Fell trees and turn them into planks."""

    evidence = Gained("planks")

    logs: int = 2

    async def perform(self, ctx: colony.Context) -> str:
        got = await ctx.act("collect", item="wood", count=self.logs)
        if got.status != "done":
            raise colony.Blocked(got.code, got.message)
        made = await ctx.act("craft", item="planks", count=4 * self.logs)
        if made.status != "done":
            raise colony.Blocked(made.code, made.message)
        return made.message


async def main() -> None:
    async with colony.connect(name="Ada", seed=1, tools=[StockUp]) as bot:
        outcome = await bot.act("stock_up", logs=3)
        print(outcome.status, outcome.message)
        print((await bot.view()).inventory)


if __name__ == "__main__":
    asyncio.run(main())
