"""Finding or making a furnace, smoker or blast furnace, and tending it until the food or the metal is out."""

import contextlib
import math
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass

from node_bridge.bot.body import Click
from node_bridge.bot.senses import Senses
from node_bridge.bot.stacks import Stack, Window
from node_bridge.types import Cell
from primitives.base.outcome import Blame, Blocked, call
from primitives.base.words import at, counted
from primitives.contract.context import Context, unanswered
from primitives.knowledge.surroundings import SIGHT
from primitives.shared.claims import Claims
from primitives.shared.sites import NEARBY, FurnaceLoad, Sites
from primitives.steps import crafting, stations
from primitives.steps.placing import place_anywhere
from primitives.steps.pockets import SHIFT, click, dealing, no_room, room_for
from primitives.steps.protect_builds import is_uninvited, may_use
from recipes import Book, CookingRecipe, choose_fuel
from recipes.equipping import FURNACE
from recipes.materials import FURNACES

_TICKS_A_BLOCK = 5
_INPUT, _FUEL, _OUTPUT = range(3)
_BURN_LEFT, _PROGRESS = 0, 2
_LOG_TICKS = 300
_QUEUE_TICKS = 2400
_SLOT_TICKS = 3
"""The input and the output change in separate packets."""


@dataclass(frozen=True)
class Hearth:
    """Furnaces to try, then the kind of one's `own` if one is carried or can be made, and what is `left` for fuel."""

    found: tuple[Cell, ...]
    own: str | None
    left: Counter[str]


def fuel_in(have: Counter[str], products: Collection[str]) -> Counter[str]:
    """Charcoal is not burnt to make charcoal, of which fewer would then be gained than were asked for."""
    return Counter({item: count for item, count in have.items() if item not in products})


def _fuel_for(ctx: Context, ticks: int, spare: Counter[str], products: Collection[str]) -> dict[str, int] | None:
    """What a plan set aside for it comes first, or the logs for that: cheaper fuel may be the plan's ingredients."""
    spare = fuel_in(spare, products)
    planned = sum((ctx.planned_fuel.get(item, Counter()) for item in products), Counter[str]())
    logs = Counter({log: count for log, count in spare.items() if log.endswith("_log") and planned[_planks_of(log)]})
    choices = (choose_fuel(ctx.book, ticks, fuel) for fuel in (spare & planned, spare & planned | logs, spare))
    return next(filter(None, choices), None)


def _planks_of(log: str) -> str:
    return log.removeprefix("stripped_").removesuffix("_log") + "_planks"


def no_fuel(ticks: int, products: Collection[str]) -> Blocked:
    logs = math.ceil(ticks / _LOG_TICKS)
    wood = f"{logs} logs or planks" if logs > 1 else "a log or a plank"
    coal = "coal" if "charcoal" in products else "coal, charcoal,"
    message = f"You have too little fuel: {ticks // 20} s of cooking takes {coal} or {wood}."
    return Blocked("missing_items", message, call("collect", item="wood", count=logs))


@contextlib.contextmanager
def _setting_aside(ctx: Context, items: Counter[str]) -> Iterator[None]:
    """Logs and cobblestone that are to be smelted must not go into the furnace or the table that it is made at."""
    pledged = ctx.withheld
    ctx.withheld = Counter(pledged) + items
    try:
        yield
    finally:
        ctx.withheld = pledged


async def prepare(ctx: Context, inputs: Counter[str]) -> Hearth:
    have = ctx.senses.inventory
    ticks = _cooking_ticks(ctx.book, inputs)
    found = await ctx.body.find(ticks, SIGHT, each=64, where=lambda cell: may_use(ctx, cell), most=6)
    found.sort(key=lambda furnace: furnace.distance * _TICKS_A_BLOCK + ticks[furnace.block.name])
    left, carried = have, next((kind for kind in ticks if have[kind]), None)
    if not carried:
        try:
            with _setting_aside(ctx, inputs):
                left = (await crafting.prepare(ctx, FURNACE, 1)).left + inputs
        except Blocked as blocked:
            if not found:
                lack = f"There is no furnace{' of your own' * is_uninvited(ctx)} near."
                message = f"{lack} {blocked.message} That is besides the {counted(inputs)} to smelt."
                raise Blocked(blocked.code, message, blocked.next_step) from None
            return Hearth(tuple(furnace.cell for furnace in found), None, have)
    handy = tuple(f.cell for f in found if f.distance <= stations.HANDY and not ctx.rival(f.cell))
    return Hearth(handy, carried or FURNACE, have if handy else left)


def _cooking_ticks(book: Book, inputs: Counter[str]) -> dict[str, int]:
    """For each kind of furnace that takes all of them."""
    kinds = (kind for kind in FURNACES if all(book.cooking_of(item, kind) for item in inputs))
    return {kind: sum(n * book.cooking_of(item, kind)[0].ticks for item, n in inputs.items()) for kind in kinds}


async def _open_at(ctx: Context, cell: Cell) -> Window:
    name = (await ctx.body.block(cell)).name
    return await stations.open_station(ctx, name if name in FURNACES else FURNACE, cell)


async def cook(ctx: Context, hearth: Hearth, loads: Mapping[str, tuple[int, CookingRecipe]]) -> None:
    waiting = Counter({item: count for item, (count, _) in loads.items()})
    cell = await _open(ctx, hearth, loads)
    others_fuel = stations.own_slots(ctx, FURNACE).slots[_FUEL]
    ctx.tidy_up.append(lambda: _empty(ctx, cell, others_fuel))
    for item, (count, recipe) in loads.items():
        if ctx.senses.inventory[item] > count:
            _check_room(ctx, recipe.result, count)
        if (held := ctx.senses.inventory[item]) < count:
            raise Blocked("missing_items", f"You have only {held} {item} left, not {count}.")
        await click(ctx, dealing(ctx.senses, item, {_INPUT: count}))
        if _in_furnace(ctx) < count:
            raise unanswered(f"putting {count} {item} into the furnace at {at(cell)}")
        ctx.sites.forget_batch(cell)
        ctx.saw(cell)
        ctx.sites.batches.append(
            FurnaceLoad(cell=cell, cook=ctx.body.name, input=item, result=recipe.result, count=count)
        )
        del waiting[item]
        await _tend(ctx, cell, recipe, count, waiting)
        await click(ctx, [Click(_OUTPUT, mode=SHIFT)])
        if left := stations.own_slots(ctx, FURNACE).slots[_OUTPUT]:
            full = no_room(ctx.senses, recipe.result)
            where = f"{left.count} {left.item} is still in the furnace: dig the furnace to get it."
            raise Blocked(full.code, f"{full.message} {where}", full.next_step)
        ctx.note(f"took {count} {recipe.result} out")


async def _split_logs(ctx: Context, loads: Mapping[str, tuple[int, CookingRecipe]], inputs: Counter[str]) -> None:
    """A plank burns as long as the log that makes four of them."""
    ticks = sum(count * recipe.ticks for count, recipe in loads.values())
    products = {recipe.result for _, recipe in loads.values()}
    for log, count in (_fuel_for(ctx, ticks, ctx.senses.inventory - inputs, products) or {}).items():
        planks = _planks_of(log)
        if log.endswith("_log") and room_for(ctx.book, ctx.senses, planks) >= count + 3:
            with _setting_aside(ctx, inputs):
                await crafting.carry_out(ctx, await crafting.prepare(ctx, planks, count))


def _check_room(ctx: Context, item: str, count: int) -> None:
    if (room := room_for(ctx.book, ctx.senses, item)) < count:
        full = no_room(ctx.senses, item)
        message = f"You have room for only {room} more {item}, not {count}. Drop something."
        raise Blocked(full.code, message, full.next_step) if room else full


def left_behind(sites: Sites, claims: Claims, name: str, senses: Senses) -> list[FurnaceLoad]:
    """The batches nearby whose cook died or left, nearest first."""
    near = (batch for batch in sites.batches if senses.distance(batch.cell) <= NEARBY)
    return sorted((b for b in near if not claims.rival(b.cell, name)), key=lambda batch: senses.distance(batch.cell))


async def take_over(ctx: Context, batch: FurnaceLoad, recipe: CookingRecipe) -> None:
    """Finishes a batch where it is, on the fuel that is in it first."""
    if not ctx.claim(batch.cell):
        blame = Blame(kind="claimed", who=ctx.rival(batch.cell), at=batch.cell)
        raise Blocked("taken", f"{ctx.as_seen(blame.who)} has taken the furnace at {at(batch.cell)} over.", blame=blame)
    _check_room(ctx, batch.result, batch.count)
    try:
        raw, _, output = (await _open_at(ctx, batch.cell)).slots
    except Blocked as blocked:
        if blocked.code == "vanished":
            ctx.sites.forget_batch(batch.cell)
        raise
    stacks = [stack for stack in (raw, output) if stack]
    if not stacks or any(stack.item not in (batch.input, batch.result) for stack in stacks):
        ctx.sites.forget_batch(batch.cell)
        raise Blocked("vanished", f"What {batch.cook} left in the furnace at {at(batch.cell)} is gone.", at=batch.cell)
    ctx.tidy_up.append(lambda: _empty(ctx, batch.cell, None))
    await _tend(ctx, batch.cell, recipe, count := sum(stack.count for stack in stacks), Counter())
    if count < batch.count:
        raise Blocked("vanished", f"Only {count} of {batch.cook}'s {batch.count} were still in the furnace.")


async def _open(ctx: Context, hearth: Hearth, loads: Mapping[str, tuple[int, CookingRecipe]]) -> Cell:
    """Leaves an empty furnace open, claimed by this resident."""
    inputs = Counter({item: count for item, (count, _) in loads.items()})
    if hearth.found:
        await _split_logs(ctx, loads, inputs)
    untried, trouble, due = list(hearth.found), None, ctx.senses.tick + _QUEUE_TICKS
    while untried:
        cell = next((cell for cell in untried if ctx.claim(cell)), None)
        if cell is None:
            trouble = Blocked(
                "occupied",
                f"{ctx.as_seen(ctx.rival(untried[0]))} is using the furnace at {at(untried[0])}.",
                at=untried[0],
            )
            if hearth.own or ctx.senses.tick > due:
                break
            await ctx.body.wait(20)
            continue
        untried.remove(cell)
        try:
            window = await _open_at(ctx, cell)
            ours = ctx.sites.owns(cell) or any(batch.cell == cell for batch in ctx.sites.batches)
            if ours and (window.slots[_INPUT] or window.slots[_OUTPUT]):
                # Nobody has claimed it, so its last cook died or left.
                await click(ctx, [Click(_OUTPUT, mode=SHIFT), Click(_INPUT, mode=SHIFT)])
                window = stations.own_slots(ctx, FURNACE)
            # What a stranger left in it is not ours to take, nor to count as cooked.
            if not (stack := window.slots[_INPUT] or window.slots[_OUTPUT]):
                return cell
            await stations.close(ctx)
            trouble = Blocked("occupied", f"The furnace at {at(cell)} holds {stack.item} that is not yours.", at=cell)
        except Blocked as blocked:
            if blocked.code not in ("unreachable", "vanished"):
                raise
            trouble = blocked
        ctx.note(trouble.message)
        ctx.give_up(cell)
    if trouble and not hearth.own:
        raise trouble
    if not ctx.senses.inventory[kind := hearth.own or FURNACE]:
        with _setting_aside(ctx, inputs):
            await crafting.carry_out(ctx, await crafting.prepare(ctx, FURNACE, 1))
    await _split_logs(ctx, loads, inputs)
    await _open_at(ctx, cell := await place_anywhere(ctx, kind))
    return cell


def _in_furnace(ctx: Context) -> int:
    """Cooked or not."""
    slots = stations.own_slots(ctx, FURNACE).slots
    return sum(stack.count for stack in (slots[_INPUT], slots[_OUTPUT]) if stack)


async def _tend(ctx: Context, cell: Cell, recipe: CookingRecipe, count: int, waiting: Counter[str]) -> None:
    """Feeds the fire no more than it needs, one kind of fuel at a time, until the input is used up."""
    made, due = 0, ctx.senses.tick + 2 * recipe.ticks
    # A smoker or a blast furnace cooks and burns twice as fast. Fuel is reckoned as in a furnace.
    pace = 1 if stations.own_slots(ctx, FURNACE).type == FURNACE else 2
    while True:
        window = stations.own_slots(ctx, FURNACE)
        raw, fuel, output = window.slots
        if output and output.count > made:
            made, due = output.count, ctx.senses.tick + 2 * recipe.ticks
        if made >= count:
            return
        ctx.progress = f"{made} of {count} {recipe.result} ready in the furnace"
        if raw is None:
            await ctx.body.wait(_SLOT_TICKS)
            if (lost := count - _in_furnace(ctx)) > 0:
                # A player or a hopper: the window does not say.
                message = f"{lost} of your {count} left the furnace at {at(cell)} while it was cooking."
                raise Blocked("taken", message, at=cell, blame=Blame(kind="emptied", at=cell))
            continue
        if ctx.senses.tick > due:
            raise unanswered("that the furnace is cooking")
        burning = window.properties.get(_BURN_LEFT, 0)
        short = raw.count * recipe.ticks - pace * (window.properties.get(_PROGRESS, 0) + burning)
        if fuel is None and (short > 2 * pace or not burning):
            spare, product = ctx.senses.inventory - waiting, [recipe.result]
            enough = _fuel_for(ctx, max(short, 1), spare, product) or _fuel_for(ctx, 1, spare, product)
            if enough:
                item, amount = next(iter(enough.items()))
                amount = min(amount, ctx.book.items[item].stack)
                await click(ctx, dealing(ctx.senses, item, {_FUEL: amount}))
                ctx.note(f"put in {amount} {item} as fuel")
                ctx.planned_fuel.get(recipe.result, Counter()).subtract({item: amount})
                await ctx.body.wait(3)
                continue
            if not burning:
                raise no_fuel(raw.count * recipe.ticks, [recipe.result])
        await ctx.body.wait(min(recipe.ticks, burning + 2) if burning else 20, "slots")


async def _empty(ctx: Context, cell: Cell, others_fuel: Stack | None) -> None:
    """Whatever happens, the food stays with the cook, and so does the cook's own fuel."""
    if window := ctx.senses.window:
        fuel = window.slots[_FUEL]
        theirs = fuel and others_fuel and fuel.item == others_fuel.item
        slots = [slot for slot in (_OUTPUT, _INPUT, _FUEL) if window.slots[slot] and not (slot == _FUEL and theirs)]
        if slots:
            await click(ctx, [Click(slot, mode=SHIFT) for slot in slots])
    if not ((window := ctx.senses.window) and (window.slots[_INPUT] or window.slots[_OUTPUT])):
        ctx.sites.forget_batch(cell)
