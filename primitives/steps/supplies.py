"""What a builder can spare for a site, as it is or crafted on the spot."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from primitives.base.outcome import Call, call
from primitives.contract.context import Context
from primitives.knowledge.blueprints.drawing import Piece
from primitives.knowledge.blueprints.materials import (
    BLOCKS,
    FAMILIES,
    SOIL,
    TOOLS,
    blocks_in,
    is_a,
    is_furniture,
    items_for,
)
from primitives.knowledge.blueprints.progress import Needs
from primitives.knowledge.recipe_advice import first_step
from primitives.steps import crafting
from primitives.steps.crew import Crew
from primitives.steps.digging import can_mine
from recipes import Book, Match, choose, plan

MORE_DIRT = call("collect", item="dirt", count=16)
# Enough for a pickaxe or a table.
_KEPT_STONE, _KEPT_STICKS, _KEPT_PLANKS = 3, 2, 4
# Teammates may fill the other cells first, so little is made ahead.
_MADE_AT_ONCE = {BLOCKS: 16, "fence": 12, "torch": 4}


@dataclass(frozen=True)
class Supply:
    """An item to place, of which `to_craft` must be made first. It `stands_in` for a family, or for grass."""

    item: str
    to_craft: int = 0
    stands_in: bool = False

    @property
    def wooden(self) -> bool:
        return is_a(self.item, "planks")


def spare(have: Counter[str]) -> Counter[str]:
    kept = Counter({"cobblestone" if have["cobblestone"] else "cobbled_deepslate": _KEPT_STONE, "stick": _KEPT_STICKS})
    planks = Counter([item for item in sorted(have.elements()) if is_a(item, "planks")][:_KEPT_PLANKS])
    if planks.total() < _KEPT_PLANKS and (log := min((item for item in have if is_a(item, "log")), default=None)):
        planks = Counter([log])
    return have - kept - planks


def count_of(book: Book, need: str, have: Mapping[str, int]) -> int:
    return sum(have.get(item, 0) for item in items_for(book, need))


def craftable_for(book: Book, material: str, wanted: int, have: Counter[str]) -> Supply | None:
    names = items_for(book, "planks" if material == BLOCKS else material)
    if len(names) > 1 and material not in TOOLS:
        # Only the woods and colours that are carried are worth planning for.
        kinds = {
            item.removeprefix("stripped_").rpartition("_")[0] for item in have if is_a(item, "log", "planks", "wool")
        }
        names = tuple(name for name in names if any(name.startswith(f"{kind}_") for kind in kinds))
    count = min(wanted, _MADE_AT_ONCE.get(material, 1 if is_furniture(material) else 8))
    while count:
        for name in names:
            if book.crafting_for(name) and plan(book, name, count, have).craftable:
                return Supply(name, count)
        count //= 2
    return None


async def make(ctx: Context, supply: Supply) -> None:
    await crafting.carry_out(ctx, await crafting.prepare(ctx, supply.item, supply.to_craft))


class Supplies:
    """One builder's. For a rough building it keeps back enough for a tool, and puts walls before furniture."""

    def __init__(self, ctx: Context, crew: Crew, in_chests: Callable[[], Counter[str]]) -> None:
        self._ctx, self._crew, self._in_chests = ctx, crew, in_chests
        self.uncraftable: set[str] = {"dirt"}
        self._found: dict[tuple[Needs, str], Supply | None] = {}
        self._as_of: object = None

    def take_stock(self) -> None:
        """Answers hold until the next call of this."""
        as_of = self._ctx.senses.inventory, self._crew.openings, len(self.uncraftable)
        if as_of != self._as_of:
            self._as_of, self._found = as_of, {}

    def for_piece(self, piece: Piece) -> Supply | None:
        if (needs := self._crew.progress.needs.get(piece.cell)) is None:
            return None
        if (key := (needs, piece.material)) not in self._found:
            found = [self._for_need(piece, need) for need, _ in needs]
            supplies = sorted(filter(None, found), key=lambda supply: not supply.to_craft)
            # A hatch that is only to be opened takes nothing.
            supply = next(iter(supplies), Supply(piece.material)) if all(found) else None
            family = supply and piece.material in (*FAMILIES, SOIL)
            self._found[key] = replace(supply, stands_in=True) if supply and family else supply
        return self._found[key]

    def _for_need(self, piece: Piece, need: str) -> Supply | None:
        """One is enough to begin a double slab or a heap: a teammate may carry the rest."""
        ctx, crew, have = self._ctx, self._crew, self._ctx.senses.inventory
        if is_a(need, "bed") and not ctx.senses.beds:
            return None
        lacking, rough = crew.progress.lacking, crew.drawing.design.rough
        # The last planks and stones go in only where they close the shell, and nobody else is about to.
        closing = piece.shell and blocks_in(ctx.book, have) >= lacking.get(BLOCKS, 0) and len(crew.members) == 1
        for stock in (spare(have), *[have] * closing) if rough else (have,):
            if item := next((item for item in items_for(ctx.book, need) if stock[item]), None):
                return Supply(item)
            # Wood and stone are for the walls until those stand.
            too_soon = not piece.shell and BLOCKS in lacking and not is_a(need, "torch", "bed")
            makings = stock if rough else stock - Counter(lacking)
            if too_soon or need in self.uncraftable or not makings or not (rough or self._nobody_has(need)):
                continue
            if supply := craftable_for(ctx.book, need, lacking.get(need, 1), makings):
                return supply
        # Grass is to be had only with silk touch. It spreads to dirt by itself.
        dirt_will_do = need == "grass_block" and have["dirt"] and not crew.razes
        if dirt_will_do and self._nobody_has(need) and not self._in_chests()[need]:
            return Supply("dirt", stands_in=True)
        return None

    def _nobody_has(self, need: str) -> bool:
        others = (self._crew.members[name] for name in self._crew.others(self._ctx.body.name))
        return not any(count_of(self._ctx.book, need, member.pockets()) for member in others)


def way_to(ctx: Context, lacking: Mapping[str, int]) -> Call | None:
    """The first step towards some of it."""
    material = min(lacking, key=lambda material: (material != BLOCKS, not is_a(material, "door")))
    material, count = "dirt" if material == "grass_block" else material, lacking[material]
    if material == BLOCKS:
        stone = can_mine(ctx, "stone")
        return call("collect", item="cobblestone" if stone else "dirt", count=min(count + _KEPT_STONE * stone, 64))
    most = _MADE_AT_ONCE.get(material, 1 if is_furniture(material) else 64)
    have, count = spare(ctx.senses.inventory), min(count, most)
    names = items_for(ctx.book, material)
    item = choose(ctx.book, Match(names, material), count, have) if len(names) > 1 else names[0]
    step = first_step(ctx.book, plan(ctx.book, item, count, have))
    # With all the makings at hand, what is missing is wood for a table.
    return call("collect", item="wood", count=2) if step == call("craft", item=item, count=count) else step
