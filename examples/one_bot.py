"""One bot makes a wooden pickaxe on the embedded world.

python one_bot.py                  # or: python one_bot.py HOST:PORT
"""

import asyncio
import sys

import colony


async def main(server: str | None = None) -> None:
    async with colony.connect("Ada", server=server) if server else colony.connect("Ada", seed=1) as bot:
        outcome = await bot.act("craft", item="wooden_pickaxe")
        print(f"{outcome.status}: {outcome.message}")

        # A failure names the next step. Take those until the pickaxe can be made.
        for _ in range(10):
            if outcome.status == "done" or outcome.next_step is None:
                break
            step = await bot.act(outcome.next_step)
            print(f"{outcome.next_step} -> {step.status}: {step.message}")
            outcome = await bot.act("craft", item="wooden_pickaxe")
            print(f"{outcome.status}: {outcome.message}")

        print("Ada holds", (await bot.view()).inventory)


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:2]))
