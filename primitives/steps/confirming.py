"""A click that sets a block down, and the wait for the server to show it."""

from collections.abc import Awaitable, Callable
from typing import Literal

from primitives.contract.context import Context
from primitives.knowledge.blueprints.materials import OVERGROWN
from primitives.knowledge.states.clicks import BlockClick

_LOOKS, _TICKS_BETWEEN = 4, 3


async def send(ctx: Context, click: BlockClick) -> None:
    await ctx.body.use_block(
        click.against, click.side, yaw=click.yaw, sneak=click.sneak, cursor=click.cursor, pitch=click.pitch
    )


def as_placed(block: str, item: str) -> str:
    """The block that it was a moment ago: grass can spread to dirt at once, and water sets concrete powder."""
    if item == f"{block}_powder":
        return item
    return "dirt" if item == "dirt" and block in OVERGROWN else block


async def confirm_click(
    ctx: Context, item: str | None, click: Callable[[], Awaitable[object]], record: Callable[[], Awaitable[bool]]
) -> Literal["shown", "taken", "refused"]:
    """Makes a click that uses up one `item`, if any. "taken" says that the item has gone and nothing shows for it.

    `record` says whether the block is there, and if so notes the effect. It is asked only once the stack is lighter,
    since somebody else may have set the same kind there. After an interrupt it is asked while the call settles.
    """

    def kept() -> int:
        return ctx.senses.inventory[item] - ctx.picked_up(item) if item else 0

    held = kept()

    async def shown() -> bool:
        return (not item or kept() < held or ctx.senses.game_mode == "creative") and await record()

    async def look() -> bool:
        for _ in range(_LOOKS):
            if await shown():
                return True
            await ctx.body.wait(_TICKS_BETWEEN, "slots")
        return await shown()

    async def after_interrupt() -> None:
        await ctx.body.wait(2)
        await shown()

    ctx.tidy_up.append(after_interrupt)
    await click()
    confirmed = await look()
    ctx.tidy_up.remove(after_interrupt)
    return "shown" if confirmed else "taken" if kept() < held else "refused"
