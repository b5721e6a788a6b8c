"""What a builder can spare for a site, as it is or crafted on the spot."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from primitives.base.outcome import Blocked, Call, call
from primitives.base.words import counted
from primitives.contract.context import Context
from primitives.knowledge.blueprints.materials import BLOCKS, blocks_in, is_a, items_for
from primitives.knowledge.recipe_advice import first_step
from primitives.steps import crafting
from primitives.steps.digging import can_mine
from recipes import Book, Match, choose, plan

# Enough for a pickaxe or a table.
_KEPT_STONE, _KEPT_STICKS, _KEPT_PLANKS = 3, 2, 4
# Teammates may fill the other cells first, so little is made ahead.
_MADE_AT_ONCE = {BLOCKS: 16, "fence": 12, "torch": 4}


@dataclass(frozen=True)
class Supply:
    """An item to place, of which `to_craft` must be made first."""

    item: str
    to_craft: int = 0

    @property
    def wooden(self) -> bool:
        return is_a(self.item, "planks")


def spare(have: Counter[str]) -> Counter[str]:
    kept = Counter({"cobblestone" if have["cobblestone"] else "cobbled_deepslate": _KEPT_STONE, "stick": _KEPT_STICKS})
    planks = Counter([item for item in sorted(have.elements()) if is_a(item, "planks")][:_KEPT_PLANKS])
    if planks.total() < _KEPT_PLANKS and (log := min((item for item in have if is_a(item, "log")), default=None)):
        planks = Counter([log])
    return have - kept - planks


def carried_for(book: Book, material: str, have: Counter[str]) -> Supply | None:
    return next((Supply(item) for item in items_for(book, material) if have[item]), None)


def craftable_for(book: Book, material: str, wanted: int, have: Counter[str]) -> Supply | None:
    names = items_for(book, "planks" if material == BLOCKS else material)
    if len(names) > 1:
        # Only the woods and colours that are carried are worth planning for.
        kinds = {
            item.removeprefix("stripped_").rpartition("_")[0] for item in have if is_a(item, "log", "planks", "wool")
        }
        names = tuple(name for name in names if any(name.startswith(f"{kind}_") for kind in kinds))
    count = min(wanted, _MADE_AT_ONCE.get(material, 1))
    while count:
        for name in names:
            if book.crafting_for(name) and plan(book, name, count, have).craftable:
                return Supply(name, count)
        count //= 2
    return None


async def make(ctx: Context, supply: Supply) -> None:
    await crafting.carry_out(ctx, await crafting.prepare(ctx, supply.item, supply.to_craft))


def shortage(ctx: Context, name: str, lacking: Mapping[str, int]) -> Blocked:
    kinds = " Blocks are cobblestone or other stone, planks or dirt." if BLOCKS in lacking else ""
    kept = " You keep your last few for tools." if kinds and blocks_in(ctx.book, ctx.senses.inventory) else ""
    material = min(lacking, key=lambda material: (material != BLOCKS, not is_a(material, "door")))
    step = _way_to(ctx, material, lacking[material])
    return Blocked("missing_items", f"The {name} still needs {counted(lacking)}.{kinds}{kept}", step)


def _way_to(ctx: Context, material: str, count: int) -> Call | None:
    if material == BLOCKS:
        stone = can_mine(ctx, "stone")
        return call("collect", item="cobblestone" if stone else "dirt", count=min(count + _KEPT_STONE * stone, 64))
    have, count = spare(ctx.senses.inventory), min(count, _MADE_AT_ONCE.get(material, 1))
    names = items_for(ctx.book, material)
    item = choose(ctx.book, Match(names, material), count, have) if len(names) > 1 else names[0]
    step = first_step(ctx.book, plan(ctx.book, item, count, have))
    # With all the makings at hand, what is missing is wood for a table.
    return call("collect", item="wood", count=2) if step == call("craft", item=item, count=count) else step
