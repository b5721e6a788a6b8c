"""CPU for one view, against reading as much of it as Mineflayer can tell through the bridge's proxies.

The baseline reads its position, vitals, time, inventory, the entities, and the nearest block of each kind that a view
names. It is spared what is in sight, reachable or craftable. Most of its time goes to `findBlocks`, so further rows
compare the same view of ours with baselines that find fewer blocks, or none.
"""

import asyncio
import math
import random
from collections import Counter

from benchmarks.speed.arena import SPAWN, arena
from benchmarks.speed.row import Row, ratio_row
from benchmarks.speed.usage import Meter
from colony.minds.view import View
from primitives.knowledge.surroundings import ORE_SIGHT, SIGHT
from recipes import Book

_WARM_UP_PLACES, _WARM_UP_VIEWS = 3, 100
_VIEWS_A_PLACE = 10
_GIFTS = ("oak_log", "oak_planks", "stick", "cobblestone", "coal", "white_wool", "beef", "dirt", "raw_iron", "wheat")


def _groups(book: Book) -> list[tuple[list[str], int]]:
    """The kinds of block that a view tells of, and within how far."""

    def ending(suffix: str) -> list[str]:
        return [name for name in book.blocks if name.endswith(suffix) and "stripped" not in name]

    furniture = ["crafting_table", "furnace", "chest", *ending("_bed")]
    return [(ending("_log"), SIGHT), (["water"], SIGHT), (furniture, SIGHT), (ending("_ore"), ORE_SIGHT)]


def _differences(view: View, plain: dict) -> list[str]:
    carried = Counter()
    for item, count in plain["inventory"]:
        carried[item] += count
    kinds = {name for name, _ in plain["entities"]}
    agreed = {
        "position": math.dist(view.position, plain["position"]) <= 1,
        "vitals": (view.health, view.food) == (plain["health"], plain["food"]),
        "time": abs(view.time - plain["time"]) < 200,
        "inventory": view.inventory == carried,
        "creatures": all(seen.what.split()[-1] in kinds for seen in view.creatures),
        # The baseline also finds what is buried, and `findBlocks` leaves out the corners of its range.
        "blocks": all(seen.what in plain["blocks"] for seen in view.blocks if seen.distance <= 32),
    }
    return [fact for fact, same in agreed.items() if not same]


async def measure(*, places: int = 6, seed: int = 1) -> list[Row]:
    async with arena(seed) as place:
        resident, plain = await asyncio.gather(place.resident("Ours"), place.plain("Plain"))
        chance, groups = random.Random(seed), _groups(place.state.book)
        searches = [([name for names, _ in groups[:-1] for name in names], SIGHT), groups[-1]]
        ours, parts = Meter(place.our_processes), [Meter([process]) for process in place.our_processes]
        whole, rough, blind = (Meter(plain.processes) for _ in range(3))
        differences, entities = Counter(), []
        for _ in range(_WARM_UP_PLACES):
            await place.meet(await place.ground(chance, SPAWN, 0, 96))
            for _ in range(_WARM_UP_VIEWS):
                await resident.view()
        await plain.ask("view", searches)
        for _ in range(places):
            await place.meet(await place.ground(chance, SPAWN, 0, 96))
            for _ in range(_VIEWS_A_PLACE):
                # What can be crafted has to be worked out anew for each view.
                await place.console.run(f"give @a {chance.choice(_GIFTS)} {chance.randint(1, 3)}")
                await asyncio.sleep(0.15)
                # As before every view in a run. It is here that the ledger is told of the gift.
                await resident.react()
                with parts[0], parts[1], parts[2], ours:
                    view = await resident.view()
            with whole:
                facts = await plain.ask("view", searches)
            with rough:
                await plain.ask("view", groups, False)
            with blind:
                await plain.ask("view", [])
            differences.update(_differences(view, facts))
            entities.append(len(facts["entities"]))
    details = {
        "views": len(ours.milliseconds),
        "our_ms": dict(zip(("python", "bridge", "shard"), (part.mean for part in parts), strict=True)),
        "entities": entities,
        "disagreements": differences,
    }
    return [
        ratio_row("CPU for one view", ours.mean, whole.mean, "ms", 200, **details),
        ratio_row("The same, if the baseline finds only one block of each group", ours.mean, rough.mean, "ms", None),
        ratio_row("The same, if the baseline searches for no blocks", ours.mean, blind.mean, "ms", None),
    ]
