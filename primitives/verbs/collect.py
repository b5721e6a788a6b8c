from collections import Counter
from typing import ClassVar

from node_bridge.bot.senses import Senses
from primitives.base.outcome import Blocked
from primitives.contract.arguments import Count
from primitives.contract.context import Context
from primitives.contract.evidence import Arg, Gained
from primitives.contract.tool import Tool
from primitives.knowledge.meals import is_food
from primitives.knowledge.recipe_advice import first_step
from primitives.knowledge.surroundings import SIGHT
from primitives.steps.filling import Filling
from primitives.steps.gathering import Gathering
from primitives.steps.name_types import LooseItemName
from primitives.steps.naming import label, meant
from primitives.steps.obsidian import OBSIDIAN, ObsidianQuarry
from primitives.steps.treating import Treating
from recipes import Book, Match, is_gathered, plan, sources
from recipes.handwork import handwork_for

_BED = 3
_DEAD_BUSH = "dead_bush"
"""Where it grows there are seldom trees, so sticks are found there more easily than made."""


class Collect(Tool, name="collect", group="gathering"):
    """Get `count` more of a raw item, such as logs, cobblestone, coal, raw_iron, wool or meat.

    It comes from drops, animals and blocks within 48 blocks. "wood" takes any log, and "wool" the colour that is
    nearest to a set of three. A tree is felled whole, so you may get more logs than you asked for, and replanted if you
    have its sapling. Sugar cane is cut above its lowest block, berries are picked, and a pen keeps its last two grown
    animals of a kind. You tunnel for stone that is not in sight, and for ore if you have torches, or coal and wood to
    make some. A tool that wears out is made again if it can be. What is better made than found, such as ingots, or
    sticks where no dead bush grows, is refused with the first step towards making it. What anybody has found out of
    reach is passed over for five minutes, unless you have a better pickaxe or more blocks, or come from nearer or from
    another side. Once a day, a dig for ore stops when the way home to the colony's shelter would take until dusk.

    With a full inventory you throw away a stack of rubble for each slot that is needed, and say so: the least useful
    of what you dug on the way, or else of what you arrived with and no building lacks. It is never what was asked for,
    pledged or given to you, nor your last blocks to stand on.
    Crafting, picking up, taking and trading do the same, with only what you dug.

    With empty buckets you get water_bucket, lava_bucket, milk_bucket or powder_snow_bucket, but never a field's only
    water. A full hive over a campfire gives honeycomb to shears and honey_bottle to bottles. With a bucket, obsidian is
    made from lava if there is none to dig. Stripped logs, concrete and carved_pumpkin are made from logs, powder or
    pumpkins that you carry: each is set down, treated and dug up again.

    Done means that your inventory has at least that many more.
    """

    summary = (
        'Get more of a raw item: "wood" (any log), cobblestone, coal, raw_iron, meat, water, "wool" (completes 3 of a'
        " colour). With torches, tunnels for ore."
    )
    evidence = Gained(Arg("item"), at_least=Arg("count"), by=("picked_up", "filled"))
    deadline: ClassVar[int] = 12000
    depends_on = ("moving_creatures", "depth")

    item: LooseItemName
    count: Count = 1

    async def perform(self, ctx: Context) -> None:
        match = meant(ctx.book, self.item, lambda item: is_gathered(ctx.book, item))
        if not match.family and (work := _handwork(ctx, item := match.names[0], self.count)):
            ctx.resolved(item=item)
            await work.check()
            await ctx.begin(ctx.gain([item], self.count, "Collected"))
            await work.run()
            return
        items = [wool_to_collect(ctx.senses)] if match.family == "wool" else _raw_items(ctx.book, match)
        only = None
        if match.names == ("stick",) and await ctx.body.find([_DEAD_BUSH], SIGHT, each=1):
            items, only = ["stick"], _DEAD_BUSH
        if not items:
            how = plan(ctx.book, match.names[0], self.count, ctx.senses.inventory)
            why = "it has to be made" if first_step(ctx.book, how) else "nothing here yields it"
            raise Blocked("impossible", f"{label(match)} cannot be collected: {why}.", first_step(ctx.book, how))
        name = items[0] if len(items) == 1 else label(match)
        ctx.resolved(item=name)
        ctx.feeds = all(is_food(ctx.book, item) for item in items)
        gathering = Gathering(ctx, name, items, self.count, only)
        await gathering.check()
        await ctx.begin(ctx.gain(items, self.count, "Collected"))
        await gathering.run()


def _handwork(ctx: Context, item: str, count: int) -> Filling | ObsidianQuarry | Treating | None:
    """For what takes more than digging or hunting."""
    if (work := handwork_for(item)) and not work.laid:
        return (Filling if work.at else Treating)(ctx, item, work.takes or work.tools[0], count)
    return ObsidianQuarry(ctx, count) if item == OBSIDIAN else None


def wool_to_collect(senses: Senses) -> str:
    """The colour that gets nearest to three alike with the sheep in sight, for the fewest more."""
    held = Counter({item: count % _BED for item, count in senses.inventory.items() if item.endswith("_wool")})
    seen = Counter(f"{c.colour}_wool" for c in senses.creatures if c.has_wool and not c.baby)
    colours = dict.fromkeys(["white_wool", *held, *seen])
    return max(colours, key=lambda wool: (min(_BED, held[wool] + seen[wool]), held[wool], seen[wool]))


def _raw_items(book: Book, match: Match) -> list[str]:
    """Those that a player would go and find. A block that drops something else, such as stone, stands for its drop."""
    items = [name for name in match.names if is_gathered(book, name)]
    if items or match.family or match.names[0] not in book.blocks:
        return items
    block = match.names[0]
    dropped = dict.fromkeys(item for pool in book.blocks[block].drops for item, _, _ in pool)
    return [item for item in dropped if any(source.name == block for source in sources(book, item))]
