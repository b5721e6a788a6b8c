"""Tells the user and the ledger what of a Minecraft save could not be brought along."""

import contextlib
from collections import Counter
from collections.abc import AsyncIterator, Callable, Mapping

from colony.ledger import events
from colony.ledger.file import Ledger
from node_bridge.errors import BridgeError
from node_bridge.server.save_source import Losses
from node_bridge.server.world import World
from primitives.base.words import clipped, printable

_NAMED = 5


def _commonest(counts: Mapping[str, int], stand_ins: Mapping[str, str] | None = None) -> str:
    named = [
        f"{count} {clipped(printable(name), 60)}{f' as {stand_ins[name]}' if stand_ins else ''}"
        for name, count in Counter(counts).most_common(_NAMED)
    ]
    return ", ".join(named) + (f", and {len(counts) - _NAMED} more" if len(counts) > _NAMED else "")


def lines_about(losses: Losses, version: str) -> list[str]:
    lacks = f"that Minecraft {version} lacks"
    counted = {
        f"blocks {lacks}": _commonest(losses.unknown_blocks, losses.stand_ins),
        f"items {lacks}, left out": _commonest(losses.unknown_items),
        "items that lost their contents, lore or the like": _commonest(losses.stripped_items),
        f"chunks with biomes {lacks}, read as plains": _commonest(losses.unknown_biomes),
        "entities left out": _commonest(losses.entities_left_out),
        "filled containers that cannot be opened here": _commonest(losses.closed_containers),
        "loot chests that were never opened, and so are empty": losses.loot_containers,
        "chunks from before 1.18, walled off": losses.outdated_chunks,
    }
    lines = [f"{what}: {count}" for what, count in counted.items() if count]
    worst = Counter(losses.damaged).most_common(_NAMED)
    return lines + [f"damaged chunks, left out: {count} in {printable(where)}" for where, count in worst]


@contextlib.asynccontextmanager
async def reporting_losses(
    world: World | None, tell: Callable[[str], None], ledger: Ledger | None = None
) -> AsyncIterator[None]:
    """Of the land round the spawn at the start, and of all that was read at the end. Other worlds have none."""
    if world is None or world.settings.source is None:
        yield
        return
    told: list[str] = []

    async def report(world: World, heading: str) -> events.Imported:
        tick, losses = await world.losses()
        if news := [line for line in lines_about(losses, world.settings.version) if line not in told]:
            tell("\n  ".join([heading, *news]))
            told.extend(news)
        return events.Imported(tick=tick, losses=losses)

    await report(world, "In the part of the save read so far:")
    try:
        yield
    finally:
        with contextlib.suppress(BridgeError):
            imported = await report(world, "In all that was read of the save:")
            # A ledger that has only its manifest is of a run that never started, and is taken away.
            if ledger and ledger.count > 1:
                ledger.record(imported)
