"""One right click, on a block, on a creature or in the air, judged by what the server shows.

It has worked if the item in the hand was used up, worn or changed, which only the resident's own click does; or if the
block changed between the click and its answer, in a way that time alone does not change it. Where the whole point is a
change to the block, as in lighting or tilling it, a spent item counts only together with one.
"""

import contextlib
import functools
import itertools
from collections.abc import Awaitable, Callable, Iterator, Sequence

from node_bridge.bot.blocks import Block, Region
from node_bridge.bot.body import Click
from node_bridge.bot.goals import Reach, ToCreature
from node_bridge.bot.senses import CARRIED, HOTBAR, Creature, Drop, cell_of
from node_bridge.types import Cell, Point
from primitives.base.geometry import beside, middle
from primitives.base.outcome import Blocked, Effect, call
from primitives.base.words import at
from primitives.contract.context import Context, unanswered
from primitives.knowledge.uses import (
    CREATURE_USES,
    HINGED,
    SOILS,
    SWITCHES,
    describe_change,
    fits,
    is_a_clicks_work,
    must_show,
    use_for,
)
from primitives.steps import protection
from primitives.steps.fetching import drops_around, fetch_all
from primitives.steps.pockets import SWAP, click, hold, no_room
from primitives.steps.targets import trying
from primitives.steps.walking import walk

_TRIES = 3
_TURN_TICKS = 100
"""How long a teammate at the same block, or a button that is pressed, is waited for."""
_DRINK_TICKS = 32
_SLOT_TICKS = 4
_ARM = 2.5
_MILK = "milk_bucket"
_WIRING = 3
_ANSWERS = f"{SWITCHES}|{HINGED}"


class _Hand:
    """The item in use and the drops around, as they were just before a click."""

    def __init__(self, ctx: Context, item: str | None) -> None:
        self._ctx, self._item = ctx, item
        self._count, self._wear = self._tally()
        self.lying = ctx.senses.drops

    def _tally(self) -> tuple[int, int]:
        stacks = [stack for stack in self._ctx.senses.slots if stack and stack.item == self._item]
        return sum(s.count for s in stacks) - self._ctx.picked_up(self._item or ""), sum(s.wear for s in stacks)

    @property
    def spent(self) -> bool:
        count, wear = self._tally()
        return count < self._count or (count == self._count and wear > self._wear)

    async def is_spent_soon(self) -> bool:
        if self._item and not self.spent:
            await self._ctx.body.wait(_SLOT_TICKS, "slots")
        return self.spent

    @contextlib.contextmanager
    def owing(self, effect: Effect, shown: Callable[[], Awaitable[bool]] | None = None) -> Iterator[None]:
        """If an interrupt comes between the click and its judgement, a spent item still shows that it worked."""

        async def settle() -> None:
            if self.spent and (shown is None or await shown()):
                self._ctx.effects.append(effect)

        self._ctx.tidy_up.append(settle)
        yield
        self._ctx.tidy_up.remove(settle)


async def use_on_block(
    ctx: Context,
    item: str | None,
    cell: Cell,
    side: Cell | None = None,
    *,
    sets: Sequence[Cell] = (),
    named: Cell | None = None,
) -> str:
    """Picks up what it yields, and gives what came of it in words. If the click `sets` other cells, as with fire, the
    resident keeps out of those, and the first is watched. The effect is reported at the `named` cell, if any."""
    watched, name = sets[0] if sets else cell, (await ctx.body.block(cell)).name
    what = f"the {name} at {at(cell)}"
    await _await_turn(ctx, cell, what)
    await walk(ctx, Reach(cells=(watched,), clear_of=tuple(sets), within=3.5 if sets else 4.2), what, cell)
    await (hold(ctx, item) if item or fits(_ANSWERS, name) else _empty_hand(ctx))
    effect = Effect(kind="used", what=name, at=named or cell)
    # In creative mode nothing is used up, so growth or a fuller composter is all that shows.
    free = (item == "bone_meal" or name == "composter") and ctx.senses.game_mode == "creative"
    for _ in range(_TRIES):
        around = await _await_rest(ctx, cell, name, what)
        hand = _Hand(ctx, item)
        shown = functools.partial(_differs, ctx, watched, around[watched]) if must_show(item, name) else None
        with hand.owing(effect, shown):
            # Sneaking keeps a door or a chest from taking a click that is meant for the item.
            sneak = bool(item and (sets or fits(_ANSWERS, name)))
            reaction = await ctx.body.use_on(cell, side, watched, around[watched], sneak=sneak)
            changes = [
                pair for pair in itertools.pairwise((around[watched], *reaction.states)) if is_a_clicks_work(*pair)
            ]
            if free and not reaction.forestalled:
                changes = list(itertools.pairwise(reaction.states))
            worked = not reaction.forestalled and (changes or await hand.is_spent_soon())
            if worked and not changes and shown and not await shown():
                await ctx.body.wait(_SLOT_TICKS)
                if not await shown():
                    message = f"Your {item} was used, but the server shows no change at {at(watched)}."
                    raise Blocked("unconfirmed", message, at=watched)
        if worked:
            ctx.effects.append(effect)
            change = changes[0] if changes else (reaction.states[0], reaction.states[-1])
            words = await _result(ctx, item, what, watched if sets else None, change, around)
            if not sets and not fits(_ANSWERS, name):
                await fetch_yield(ctx, middle(cell), hand.lying)
            return words
        if not reaction.forestalled:
            break
        if changes:
            raise Blocked("taken", f"Just before your click, {what} became {describe_change(*changes[0])}.", at=cell)
    if ctx.senses.window:
        raise Blocked("impossible", f"A click on {what} only opens its window.", at=cell)
    if not reaction.confirmed:
        raise unanswered(f"your click on {what}")
    raise await protection.refusal(ctx, cell) or _nothing(item, what, cell, due=bool(sets or use_for(item, name)))


async def _differs(ctx: Context, cell: Cell, before: Block) -> bool:
    return bool(describe_change(before, await ctx.body.block(cell)))


async def _await_turn(ctx: Context, cell: Cell, what: str) -> None:
    """Of two who click at once, neither could tell whose click had worked."""
    due = ctx.senses.tick + _TURN_TICKS
    while not ctx.claim(cell):
        if ctx.senses.tick > due:
            raise Blocked(
                "taken", f"{ctx.as_seen(ctx.rival(cell))} is busy with {what}.", call("wait", seconds=5), cell
            )
        await ctx.body.wait(4)


async def _await_rest(ctx: Context, cell: Cell, name: str, what: str) -> Region:
    """A button that is in takes no click. Gives the blocks around."""
    for _ in range(_TURN_TICKS // 2):
        around = await ctx.body.region(cell, _WIRING, _WIRING)
        block = around[cell]
        if block.name != name and not {name, block.name} <= SOILS:
            raise Blocked("taken", f"On your way, {what} turned to {block.name}.", at=cell)
        if not (name.endswith("_button") and block.properties["powered"]):
            return around
        await ctx.body.wait(2)
    raise Blocked("taken", f"Something keeps {what} pressed.", at=cell)


async def _empty_hand(ctx: Context) -> None:
    """Whatever it held would be placed, or used."""
    senses = ctx.senses
    free = [slot for slot in (HOTBAR[senses.hand], *HOTBAR, *CARRIED) if senses.slots[slot] is None]
    if not free:
        raise no_room(senses, "what is in your hand")
    if free[0] not in HOTBAR:
        await click(ctx, [Click(free[0], senses.hand, SWAP)])
    elif senses.held:
        await ctx.body.select(HOTBAR.index(free[0]))
    if ctx.senses.held:
        raise unanswered("emptying your hand")


async def _result(
    ctx: Context, item: str | None, what: str, made: Cell | None, change: tuple[Block, Block], before: Region
) -> str:
    now = describe_change(*change)
    if made:
        now = f": there is {now} at {at(made)}" if now else ""
    elif now:
        now = f": it is now {now}"
    words = f"Used {item} on {what}{now}." if item else f"Used {what}{now}."
    ctx.note(words)
    if not fits(SWITCHES, change[0].name):
        return words
    after = await ctx.body.region(beside(before.low, (1, 1, 1), _WIRING), _WIRING, _WIRING)
    cells = itertools.product(*(range(low, high + 1) for low, high in zip(after.low, after.high, strict=True)))
    for x, y, z in cells:
        was, block = before[x, y, z], after[x, y, z]
        swung = block.hinged and was.name == block.name and was.properties["open"] != block.properties["open"]
        # One that a hand moved meanwhile has the signal that it had.
        if (
            swung
            and was.properties["powered"] != block.properties["powered"]
            and block.properties.get("half") != "upper"
        ):
            ctx.effects.append(Effect(kind="worked", what=block.name, at=(x, y, z)))
            words += f" The {block.name} at {at((x, y, z))} {'opened' if block.properties['open'] else 'shut'}."
    return words


async def use_on_creature(ctx: Context, item: str, creature: Creature) -> str:
    what = f"the {creature.label}"
    ctx.claim(creature.id)
    effect = Effect(kind="used", what=creature.kind, entity=creature.id)
    for _ in range(_TRIES):
        with trying(ctx, [creature]):
            await walk(ctx, ToCreature(id=creature.id, within=_ARM), what, cell_of(creature.position), chasing=True)
        await hold(ctx, item)
        if (before := ctx.senses.creature(creature.id)) is None:
            raise Blocked("vanished", f"The {creature.label} is gone from sight.")
        hand, milk = _Hand(ctx, item), ctx.senses.inventory[_MILK] - ctx.picked_up(_MILK)
        with hand.owing(effect):
            await ctx.body.touch(creature.id)
            await ctx.body.catch_up()
            after = ctx.senses.creature(creature.id)
            # Shears do not always wear.
            shorn = item == "shears" and after is not None and after.sheared > before.sheared
            worked = shorn or await hand.is_spent_soon()
            # In creative mode the empty bucket stays.
            worked |= item == "bucket" and ctx.senses.inventory[_MILK] - ctx.picked_up(_MILK) > milk
        if worked:
            ctx.effects.append(effect)
            ctx.note(words := f"Used {item} on {what}.")
            await fetch_yield(ctx, before.position, hand.lying)
            return words
        if after and ctx.senses.distance(after.position) < _ARM + after.width:
            break
    raise _nothing(item, what, None, due=CREATURE_USES.get(creature.kind) == item)


async def use_in_the_air(ctx: Context, item: str, *, drink: bool) -> str:
    await hold(ctx, item)
    hand, effect = _Hand(ctx, item), Effect(kind="used", what=item)
    with hand.owing(effect):
        answered = await (ctx.body.consume(_DRINK_TICKS) if drink else ctx.body.use_item(0, 0))
        worked = await hand.is_spent_soon() or (drink and answered and ctx.senses.game_mode == "creative")
    if not worked and drink:
        raise unanswered(f"drinking the {item}")
    if not worked:
        raise Blocked("impossible", f"You used {item} by itself, and nothing happened. It may need a target.")
    ctx.effects.append(effect)
    return f"Drank the {item}." if drink else f"Used {item}."


async def fetch_yield(ctx: Context, place: Point, lying: Sequence[Drop]) -> Blocked | None:
    """Picks up what a click has just dropped there, and gives the first reason why something was left."""
    await ctx.body.wait(2)
    return await fetch_all(ctx, drops_around(ctx, place, 3, lying))


def _nothing(item: str | None, what: str, cell: Cell | None, *, due: bool) -> Blocked:
    """If something was `due` by the game's rules, it was no mistake to ask."""
    words = f"You used {item or 'your bare hand'} on {what}, and nothing happened"
    if due:
        return Blocked("unconfirmed", f"{words}, though it should have: the server ignored the click.", at=cell)
    return Blocked("impossible", f"{words}.", at=cell)
