"""Finding or making a furnace, and tending it until the food or the metal is out."""

import contextlib
import math
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass

from node_bridge.bot.body import Click
from node_bridge.bot.senses import Senses, Stack
from node_bridge.types import Cell
from primitives.base.outcome import Blame, Blocked, call
from primitives.base.words import at, counted
from primitives.contract.action import Action, unanswered
from primitives.knowledge.surroundings import SIGHT
from primitives.shared.claims import Claims
from primitives.shared.sites import NEARBY, FurnaceLoad, Sites
from primitives.steps import crafting, stations
from primitives.steps.placing import place_anywhere
from primitives.steps.pockets import SHIFT, click, dealing, no_room, room_for
from primitives.steps.protect_builds import is_uninvited, may_use
from recipes import CookingRecipe, choose_fuel

FURNACE = "furnace"
_INPUT, _FUEL, _OUTPUT = range(3)
_BURN_LEFT, _PROGRESS = 0, 2
_LOG_TICKS = 300
_QUEUE_TICKS = 2400
_SLOT_TICKS = 3
"""The input and the output change in separate packets."""


@dataclass(frozen=True)
class Hearth:
    """Furnaces to try, then the way to one's own if there is any, and what is `left` for fuel."""

    found: tuple[Cell, ...]
    own: bool
    left: Counter[str]


def fuel_in(have: Counter[str], products: Collection[str]) -> Counter[str]:
    """Charcoal is not burnt to make charcoal, of which fewer would then be gained than were asked for."""
    return Counter({item: count for item, count in have.items() if item not in products})


def no_fuel(ticks: int, products: Collection[str]) -> Blocked:
    logs = math.ceil(ticks / _LOG_TICKS)
    wood = f"{logs} logs or planks" if logs > 1 else "a log or a plank"
    coal = "coal" if "charcoal" in products else "coal, charcoal,"
    message = f"You have too little fuel: {ticks // 20} s of cooking takes {coal} or {wood}."
    return Blocked("missing_items", message, call("collect", item="wood", count=logs))


@contextlib.contextmanager
def _setting_aside(act: Action, items: Counter[str]) -> Iterator[None]:
    """Logs and cobblestone that are to be smelted must not go into the furnace or the table that it is made at."""
    pledged = act.withheld
    act.withheld = Counter(pledged) + items
    try:
        yield
    finally:
        act.withheld = pledged


async def prepare(act: Action, inputs: Counter[str]) -> Hearth:
    have = act.senses.inventory
    found = await act.body.find([FURNACE], SIGHT, each=64, where=lambda cell: may_use(act, cell), most=6)
    left = have
    if not have[FURNACE]:
        try:
            with _setting_aside(act, inputs):
                left = (await crafting.prepare(act, FURNACE, 1)).left + inputs
        except Blocked as blocked:
            if not found:
                lack = f"There is no furnace{' of your own' * is_uninvited(act)} near."
                message = f"{lack} {blocked.message} That is besides the {counted(inputs)} to smelt."
                raise Blocked(blocked.code, message, blocked.next_step) from None
            return Hearth(tuple(furnace.cell for furnace in found), False, have)
    handy = tuple(f.cell for f in found if f.distance <= stations.HANDY and not act.rival(f.cell))
    return Hearth(handy, True, have if handy else left)


async def cook(act: Action, hearth: Hearth, loads: Mapping[str, tuple[int, CookingRecipe]]) -> None:
    waiting = Counter({item: count for item, (count, _) in loads.items()})
    cell = await _open(act, hearth, waiting)
    others_fuel = stations.own_slots(act, FURNACE).slots[_FUEL]
    act.tidy_up.append(lambda: _empty(act, cell, others_fuel))
    for item, (count, recipe) in loads.items():
        if act.senses.inventory[item] > count:
            _check_room(act, recipe.result, count)
        if (held := act.senses.inventory[item]) < count:
            raise Blocked("missing_items", f"You have only {held} {item} left, not {count}.")
        await click(act, dealing(act.senses, item, {_INPUT: count}))
        if _in_furnace(act) < count:
            raise unanswered(f"putting {count} {item} into the furnace at {at(cell)}")
        act.sites.forget_batch(cell)
        act.sites.batches.append(
            FurnaceLoad(cell=cell, cook=act.body.name, input=item, result=recipe.result, count=count)
        )
        del waiting[item]
        await _tend(act, cell, recipe, count, waiting)
        await click(act, [Click(_OUTPUT, mode=SHIFT)])
        if left := stations.own_slots(act, FURNACE).slots[_OUTPUT]:
            full = no_room(act.senses, recipe.result)
            where = f"{left.count} {left.item} is still in the furnace: dig the furnace to get it."
            raise Blocked(full.code, f"{full.message} {where}", full.next_step)
        act.note(f"took {count} {recipe.result} out")


def _check_room(act: Action, item: str, count: int) -> None:
    if (room := room_for(act.book, act.senses, item)) < count:
        full = no_room(act.senses, item)
        message = f"You have room for only {room} more {item}, not {count}. Drop something."
        raise Blocked(full.code, message, full.next_step) if room else full


def left_behind(sites: Sites, claims: Claims, name: str, senses: Senses) -> list[FurnaceLoad]:
    """The batches nearby whose cook died or left, nearest first."""
    near = (batch for batch in sites.batches if senses.distance(batch.cell) <= NEARBY)
    return sorted((b for b in near if not claims.rival(b.cell, name)), key=lambda batch: senses.distance(batch.cell))


async def take_over(act: Action, batch: FurnaceLoad, recipe: CookingRecipe) -> None:
    """Finishes a batch where it is, on the fuel that is in it first."""
    if not act.claim(batch.cell):
        blame = Blame(kind="claimed", who=act.rival(batch.cell), at=batch.cell)
        raise Blocked("taken", f"{blame.who} has taken the furnace at {at(batch.cell)} over.", blame=blame)
    _check_room(act, batch.result, batch.count)
    try:
        raw, _, output = (await stations.open_station(act, FURNACE, batch.cell)).slots
    except Blocked as blocked:
        if blocked.code == "vanished":
            act.sites.forget_batch(batch.cell)
        raise
    stacks = [stack for stack in (raw, output) if stack]
    if not stacks or any(stack.item not in (batch.input, batch.result) for stack in stacks):
        act.sites.forget_batch(batch.cell)
        raise Blocked("vanished", f"What {batch.cook} left in the furnace at {at(batch.cell)} is gone.", at=batch.cell)
    act.tidy_up.append(lambda: _empty(act, batch.cell, None))
    await _tend(act, batch.cell, recipe, count := sum(stack.count for stack in stacks), Counter())
    if count < batch.count:
        raise Blocked("vanished", f"Only {count} of {batch.cook}'s {batch.count} were still in the furnace.")


async def _open(act: Action, hearth: Hearth, inputs: Counter[str]) -> Cell:
    """Leaves an empty furnace open, claimed by this resident."""
    untried, trouble, due = list(hearth.found), None, act.senses.tick + _QUEUE_TICKS
    while untried:
        cell = next((cell for cell in untried if act.claim(cell)), None)
        if cell is None:
            trouble = Blocked(
                "occupied", f"{act.rival(untried[0])} is using the furnace at {at(untried[0])}.", at=untried[0]
            )
            if hearth.own or act.senses.tick > due:
                break
            await act.body.wait(20)
            continue
        untried.remove(cell)
        try:
            window = await stations.open_station(act, FURNACE, cell)
            ours = act.sites.owns(cell) or any(batch.cell == cell for batch in act.sites.batches)
            if ours and (window.slots[_INPUT] or window.slots[_OUTPUT]):
                # Nobody has claimed it, so its last cook died or left.
                await click(act, [Click(_OUTPUT, mode=SHIFT), Click(_INPUT, mode=SHIFT)])
                window = stations.own_slots(act, FURNACE)
            # What a stranger left in it is not ours to take, nor to count as cooked.
            if not (stack := window.slots[_INPUT] or window.slots[_OUTPUT]):
                return cell
            await stations.close(act)
            trouble = Blocked("occupied", f"The furnace at {at(cell)} holds {stack.item} that is not yours.", at=cell)
        except Blocked as blocked:
            if blocked.code not in ("unreachable", "vanished"):
                raise
            trouble = blocked
        act.note(trouble.message)
        act.give_up(cell)
    if trouble and not hearth.own:
        raise trouble
    if not act.senses.inventory[FURNACE]:
        with _setting_aside(act, inputs):
            await crafting.carry_out(act, await crafting.prepare(act, FURNACE, 1))
    await stations.open_station(act, FURNACE, cell := await place_anywhere(act, FURNACE))
    return cell


def _in_furnace(act: Action) -> int:
    """Cooked or not."""
    slots = stations.own_slots(act, FURNACE).slots
    return sum(stack.count for stack in (slots[_INPUT], slots[_OUTPUT]) if stack)


async def _tend(act: Action, cell: Cell, recipe: CookingRecipe, count: int, waiting: Counter[str]) -> None:
    """Feeds the fire no more than it needs, one kind of fuel at a time, until the input is used up."""
    made, due = 0, act.senses.tick + 2 * recipe.ticks
    while True:
        window = stations.own_slots(act, FURNACE)
        raw, fuel, output = window.slots
        if output and output.count > made:
            made, due = output.count, act.senses.tick + 2 * recipe.ticks
        if made >= count:
            return
        if raw is None:
            await act.body.wait(_SLOT_TICKS)
            if (lost := count - _in_furnace(act)) > 0:
                # A player or a hopper: the window does not say.
                message = f"{lost} of your {count} left the furnace at {at(cell)} while it was cooking."
                raise Blocked("taken", message, at=cell, blame=Blame(kind="emptied", at=cell))
            continue
        if act.senses.tick > due:
            raise unanswered("that the furnace is cooking")
        burning = window.properties.get(_BURN_LEFT, 0)
        short = raw.count * recipe.ticks - window.properties.get(_PROGRESS, 0) - burning
        if fuel is None and (short > 2 or not burning):
            spare = fuel_in(act.senses.inventory - waiting, [recipe.result])
            enough = choose_fuel(act.book, max(short, 1), spare) or choose_fuel(act.book, 1, spare)
            if enough:
                item, amount = next(iter(enough.items()))
                amount = min(amount, act.book.items[item].stack)
                await click(act, dealing(act.senses, item, {_FUEL: amount}))
                act.note(f"put in {amount} {item} as fuel")
                await act.body.wait(3)
                continue
            if not burning:
                raise no_fuel(raw.count * recipe.ticks, [recipe.result])
        await act.body.wait(min(recipe.ticks, burning + 2) if burning else 20, "slots")


async def _empty(act: Action, cell: Cell, others_fuel: Stack | None) -> None:
    """Whatever happens, the food stays with the cook, and so does the cook's own fuel."""
    if window := act.senses.window:
        fuel = window.slots[_FUEL]
        theirs = fuel and others_fuel and fuel.item == others_fuel.item
        slots = [slot for slot in (_OUTPUT, _INPUT, _FUEL) if window.slots[slot] and not (slot == _FUEL and theirs)]
        if slots:
            await click(act, [Click(slot, mode=SHIFT) for slot in slots])
    if not ((window := act.senses.window) and (window.slots[_INPUT] or window.slots[_OUTPUT])):
        act.sites.forget_batch(cell)
