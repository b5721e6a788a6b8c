"""One round of a field: harvest, gather, till and sow. It looks again before each plot, so teammates can join in."""

import contextlib
import itertools
import math
from collections import Counter
from collections.abc import Awaitable, Callable, Iterable

from node_bridge.bot.goals import Near, Reach
from node_bridge.types import Cell
from primitives.base.geometry import DOWN, UP, beside, middle
from primitives.base.outcome import Blame, Blocked, Call, Effect, call
from primitives.base.words import at, counted
from primitives.contract.context import Context, Verdict, unanswered
from primitives.knowledge.crops import FRUIT, ORIGINS, PRODUCE, SEEDS, plain
from primitives.shared.sites import FIELD
from primitives.steps import crafting, fields, protection, wells
from primitives.steps.digging import break_block
from primitives.steps.fetching import fetch_all
from primitives.steps.fields import Plots
from primitives.steps.placing import TooDark, put
from primitives.steps.pockets import cheapest_first, hold, no_room, room_for
from primitives.steps.spots import Placement
from primitives.steps.walking import walk
from primitives.steps.yields import Yields
from recipes import plan

_HOES = tuple(f"{tier}_hoe" for tier in ("stone", "wooden", "copper", "golden", "iron", "diamond", "netherite"))
_SETBACKS = ("occupied", "taken", "unreachable", "no_support", "stalled")
_IN_SIGHT = 24
_CANDIDATES = 16
_TILLINGS = 4
_TEAMMATE_TICKS = 100
# A strip of shore may hold only a few plots, so fields are added up to this many.
_ENOUGH_PLOTS, _WORTH_A_FIELD = 45, 4


class Farming:
    """Without a `crop`, whatever is ripe is harvested and sown again, and other ground gets wheat.

    With a `size`, new plots are sown until there are so many plants, and no further.
    """

    def __init__(self, ctx: Context, crop: str | None, size: int | None) -> None:
        self._size = size
        self._ctx, self._only, self._crop = ctx, crop, crop or "wheat"
        self._stood: dict[Cell, str] = {}
        self._harvested: list[Cell] = []
        self._skipped: set[Cell] = set()
        self._trouble: Blocked | None = None
        self._dark: TooDark | None = None
        self._finished = False
        self._yields = Yields(ctx)

    async def _look(self) -> Plots:
        return await fields.look_over(self._ctx, self._fields)

    async def check(self) -> None:
        """Finds or lays out the field, and refuses if there is nothing to do on it."""
        ctx = self._ctx
        await fields.adopt_farmland(ctx, self._only)
        if not fields.colony_fields(ctx):
            if not ctx.senses.inventory[SEEDS[self._crop]]:
                raise self._no_seeds("There is no field near.")
            await self._way_to_a_hoe()
            await fields.found_field(ctx, self._size)
        self._fields = fields.colony_fields(ctx)
        plots = await self._take_stock()
        if ripe := self._ripe(plots):
            if not room_for(ctx.book, ctx.senses, produce := PRODUCE[(plots.ripe | plots.fruit)[ripe[0]]]):
                raise no_room(ctx.senses, produce)
        elif plots.seen:
            well = await self._well(plots)
            if not self._to_sow(plots) and not well and not self._outgrown(plots):
                raise self._nothing_to_do(plots)
            if not plots.tilled and not well:
                await self._way_to_a_hoe()

    async def run(self) -> None:
        ctx, nearest = self._ctx, self._fields[0]
        if nearest.distance(ctx.senses.position) > _IN_SIGHT:
            cell = fields.centre(nearest)
            await walk(ctx, Near(cell=cell, within=_IN_SIGHT / 2, height=None), "the field", cell)
        await self._each(self._ripe, self._harvest)
        left = await self._gather() if self._harvested else None
        await self._water()
        await self._each(self._to_sow, self._sow)
        while self._outgrown(await self._look()) and (self._size or self._hoe() or not any(self._tally())):
            sown = self._tally()[1]
            # A teammate may have added a patch already.
            if all(site in self._fields for site in fields.colony_fields(ctx)):
                with contextlib.suppress(Blocked):
                    await (fields.extend(ctx, self._fields, self._size) if self._size else fields.found_field(ctx))
            self._fields += [site for site in fields.colony_fields(ctx) if site not in self._fields]
            await self._water()
            await self._each(self._to_sow, self._sow)
            if not self._size or sown == self._tally()[1]:
                break
        await self._each(self._weeds, self._weed)
        if trouble := left or self._trouble:
            raise trouble
        if not any(self._tally()):
            raise self._dark or self._nothing_to_do(await self._look())
        self._finished = not self._size
        await self._each(self._gaps, self._till)
        await self._check_size()
        self._finished = True

    async def _check_size(self) -> None:
        """Last of all, since a plant may be trampled or harvested at any time."""
        ctx = self._ctx
        if not self._size:
            return
        due = ctx.senses.tick + _TEAMMATE_TICKS
        while (short := self._short(plots := await self._look())) > 0 and ctx.senses.tick < due:
            if not any(map(ctx.rival, plots.tilled + plots.untilled)):
                break
            await ctx.body.wait(10)
        if short <= 0:
            return
        state = f"The field is {short} short of {self._size}."
        if not ctx.senses.inventory[SEEDS[self._crop]]:
            raise self._no_seeds(state, short)
        if self._open(plots, plots.tilled + plots.untilled):
            message = f"{state} Its free plots are a teammate's, or have only just come free."
            raise Blocked("taken", message, ctx.call, blame=Blame(kind="claimed"))
        raise Blocked("no_space", f"{state} There is no more level soil beside it.", call("build", blueprint=FIELD))

    async def verdict(self) -> Verdict:
        harvested, sown, watered = self._tally()
        got = {item: more for item, more in self._ctx.changes().items() if more > 0 and item in PRODUCE.values()}
        deeds = [
            harvested and f"Harvested {harvested.total()} plants{f' for {counted(got)}' if got else ''}.",
            watered and "Poured water into the field.",
            sown and f"Sowed {counted(sown)}.",
        ]
        if not any(deeds):
            return Verdict(False, "")
        message = " ".join(deed for deed in (*deeds, self._state(await self._take_stock())) if isinstance(deed, str))
        return Verdict(self._finished, message, True)

    def _tally(self) -> tuple[Counter[str], Counter[str], bool]:
        # A plant that made way for the water was not harvested.
        effects = [e for e in self._ctx.effects if e.kind != "broke" or e.at in self._harvested]
        harvested, sown = (
            Counter(e.what for e in effects if e.kind == kind and e.what and e.what in (*SEEDS, *FRUIT.values()))
            for kind in ("broke", "placed")
        )
        return harvested, sown, any((effect.kind, effect.what) == ("placed", "water") for effect in effects)

    async def _each(self, wanted: Callable[[Plots], list[Cell]], work: Callable[[Cell], Awaitable[None]]) -> None:
        ctx = self._ctx
        while cells := self._nearest(wanted(await self._look())):
            aim = cells
            ctx.claim(cells[0])
            try:
                trip = await walk(ctx, Reach(cells=tuple(cells)), f"the plot at {at(cells[0])}", cells[0])
                aim = [cell := trip.reached or cells[0]]
                if ctx.claim(cell) and cell in wanted(await self._look()):
                    await work(cell)
            except Blocked as blocked:
                if blocked.code not in _SETBACKS:
                    raise
                ctx.note(blocked.message)
                self._skipped.update(aim)
                self._trouble = self._trouble if blocked.code == "taken" else blocked
            finally:
                for claimed in (cells[0], *aim):
                    ctx.give_up(claimed)

    def _nearest(self, cells: Iterable[Cell]) -> list[Cell]:
        free = (cell for cell in cells if cell not in self._skipped and not self._ctx.rival(cell))
        return sorted(free, key=lambda cell: self._ctx.senses.distance(middle(cell)))[:_CANDIDATES]

    def _ripe(self, plots: Plots) -> list[Cell]:
        return [cell for cell, crop in (plots.ripe | plots.fruit).items() if self._only in (None, crop)]

    def _short(self, plots: Plots) -> int:
        """How many plants are lacking, of the size asked for or else the usual one."""
        crops = [*plots.growing.values(), *plots.ripe.values()]
        return (
            self._size - sum(self._only in (None, crop) for crop in crops) if self._size else _ENOUGH_PLOTS - len(crops)
        )

    def _open(self, plots: Plots, cells: Iterable[Cell]) -> list[Cell]:
        """Those where a plant would take no fruit's place, and would have one for its own."""
        stem = self._crop in FRUIT
        free = (cell for cell in cells if cell not in plots.for_fruit)
        return [cell for cell in free if not stem or cell in self._stood or cell in plots.for_stems]

    def _weeds(self, plots: Plots) -> list[Cell]:
        return [cell for cell, overgrown in plots.for_fruit.items() if overgrown]

    async def _weed(self, cell: Cell) -> None:
        await break_block(self._ctx, cell)

    def _seed(self, cell: Cell) -> str | None:
        seeds = (SEEDS[crop] for crop in (self._stood.get(cell, self._crop), self._crop))
        return next((seed for seed in seeds if self._ctx.senses.inventory[seed]), None)

    def _sowable(self, cells: Iterable[Cell]) -> list[Cell]:
        return [cell for cell in cells if self._seed(cell) and cell not in self._skipped and not self._ctx.rival(cell)]

    def _to_sow(self, plots: Plots) -> list[Cell]:
        """Few seeds go into the best ground."""
        moist = (cell for cell in plots.untilled if cell in plots.moist)
        enough = self._size and self._short(plots) <= 0
        for cells in (plots.tilled, moist, plots.untilled):
            if sowable := self._sowable(cell for cell in self._open(plots, cells) if not enough or cell in self._stood):
                return sowable
        return []

    def _outgrown(self, plots: Plots) -> bool:
        """A plot that a teammate is at is as good as sown."""
        free = self._open(plots, plots.tilled + plots.untilled)
        full = all(map(self._ctx.rival, free)) and self._short(plots) > len(free)
        if self._size:
            return full and self._ctx.senses.inventory[SEEDS[self._crop]] > 0
        hosts = self._ctx.careful and any(site.adopted for site in self._fields)
        return full and self._ctx.senses.inventory[SEEDS[self._crop]] >= _WORTH_A_FIELD and not hosts

    def _gaps(self, plots: Plots) -> list[Cell]:
        """Only moist farmland stays farmland while bare."""
        near = {beside(cell, (0, 0, dz)) for cell, dz in itertools.product(plots.growing, (-1, 1))}
        return [cell for cell in plots.gaps if cell in near and cell in plots.moist] if self._hoe() else []

    async def _well(self, plots: Plots) -> Cell | None:
        """Where to pour, for somebody with water."""
        found = await wells.wells_for(self._ctx, self._fields, plots) if self._ctx.senses.inventory[wells.WATER] else []
        return next((well.cell for well in found if self._nearest([well.cell])), None)

    async def _water(self) -> None:
        if cell := await self._well(await self._look()):
            await self._each(lambda _: [cell], self._pour)
            self._skipped.add(cell)
            await self._water()

    async def _take_stock(self) -> Plots:
        """Tells the colony how many plants each patch has, and whether it wants water."""
        plots = await self._look()
        if plots.seen:
            thirsty = [well.site for well in await wells.wells_for(self._ctx, self._fields, plots)]
            for site in self._fields:
                site.plants = sum(map(site.holds, (*plots.growing, *plots.ripe)))
                others = {need: count for need, count in site.lacking.items() if need != wells.WATER}
                site.lacking = others | ({wells.WATER: 1} if site in thirsty else {})
        return plots

    async def _harvest(self, cell: Cell) -> None:
        self._harvested.append(cell)
        if (name := (await self._ctx.body.block(cell)).name) in SEEDS:
            self._stood[cell] = name
        await break_block(self._ctx, cell)
        await self._yields.check()

    async def _gather(self) -> Blocked | None:
        ctx, yields = self._ctx, {*SEEDS.values(), *PRODUCE.values()}
        await ctx.body.wait(10)
        near = (
            d for d in ctx.senses.drops if any(math.dist(d.position, middle(cell)) < 2.5 for cell in self._harvested)
        )
        drops = [drop for drop in near if drop.item in yields and ctx.claim(drop.id)]
        # What a fellow farmer walked over is not lost.
        return await fetch_all(ctx, drops, excused=("taken", "vanished"))

    async def _sow(self, cell: Cell) -> None:
        """Bare farmland can dry out or be trampled at any moment, also between the hoe and the seed."""
        for tries_left in reversed(range(_TILLINGS)):
            if not await self._is_tilled(cell):
                await self._till(cell)
            try:
                if seed := self._seed(cell):
                    await put(self._ctx, seed, Placement((cell,)))
                return
            except TooDark as dark:
                self._ctx.note(dark.message)
                self._dark = dark
                self._skipped.add(cell)
                for site in self._fields:
                    site.too_dark += [cell] * (site.holds(cell) and cell not in site.too_dark)
                return
            except Blocked:
                if await self._is_tilled(cell):
                    raise
                if not tries_left:
                    message = f"The farmland under {at(cell)} keeps turning back to dirt."
                    raise Blocked("taken", message, at=cell, blame=Blame(kind="changed", at=cell)) from None

    async def _is_tilled(self, cell: Cell) -> bool:
        return (await self._ctx.body.block(beside(cell, DOWN))).name == "farmland"

    async def _till(self, cell: Cell) -> None:
        ctx, soil = self._ctx, beside(cell, DOWN)
        if job := await self._way_to_a_hoe():
            await crafting.carry_out(ctx, job)
            await walk(ctx, Reach(cells=(cell,)), f"the plot at {at(cell)}", cell)
        if not (await ctx.body.block(cell)).air:
            await break_block(ctx, cell)
        # A teammate who lands on the plot tramples it, even between the stroke and the look.
        for _ in range(_TILLINGS):
            if not (hoe := self._hoe()):
                break
            await hold(ctx, hoe)
            await ctx.body.use_block(soil, UP)
            if await self._shows(soil, "farmland"):
                ctx.effects.append(Effect(kind="tilled", at=soil))
                return
        raise await protection.refusal(ctx, soil) or unanswered(f"tilling {at(soil)}")

    async def _pour(self, cell: Cell) -> None:
        self._skipped.add(cell)
        await wells.fill(self._ctx, cell)

    async def _shows(self, cell: Cell, name: str) -> bool:
        for _ in range(5):
            if (await self._ctx.body.block(cell)).name == name:
                return True
            await self._ctx.body.wait(2)
        return False

    def _hoe(self) -> str | None:
        return next(iter(cheapest_first(self._ctx, _HOES)), None)

    async def _way_to_a_hoe(self) -> crafting.CraftJob | None:
        """None if one is carried."""
        ctx = self._ctx
        if self._hoe():
            return None
        hoe = "stone_hoe" if plan(ctx.book, "stone_hoe", 1, ctx.senses.inventory).craftable else "wooden_hoe"
        try:
            return await crafting.prepare(ctx, hoe, 1)
        except Blocked as lack:
            raise Blocked("needs_tool", f"Tilling takes a hoe. {lack.message}", lack.next_step) from None

    def _state(self, plots: Plots) -> str:
        state = f"{len(plots.growing)} growing in the field at {at(fields.centre(self._fields[0]))}."
        dry, thirsty = plots.growing.keys() - plots.moist, any(wells.WATER in site.lacking for site in self._fields)
        if dry and (thirsty or len(dry) == len(plots.growing)):
            state += f" {'They' if len(dry) == len(plots.growing) else len(dry)} are dry, so they grow slowly."
        return state + f" Farm with a {wells.WATER} to water the field." * thirsty

    def _nothing_to_do(self, plots: Plots) -> Blocked:
        state = f"{f'No {plain(self._crop)} are' if plots.ripe else 'Nothing is'} ripe; {self._state(plots)}"
        if self._size and self._short(plots) <= 0:
            return Blocked("not_found", f"{state} That is the size asked for, or more.")
        if (plots.tilled or plots.untilled or self._size) and not self._ctx.senses.inventory[SEEDS[self._crop]]:
            return self._no_seeds(state)
        if plots.dark:
            dark = f"The free plots, as at {at(plots.dark[0])}, are too dark. Each needs a torch within 2 blocks."
            return Blocked("not_found", f"{state} {dark}")
        return Blocked("not_found", f"{state} No plot is free.")

    def _no_seeds(self, state: str, count: int = 4) -> Blocked:
        seed = SEEDS[self._crop]
        other = next((plain(crop) for crop in SEEDS if self._ctx.senses.inventory[SEEDS[crop]]), None)
        step: Call | None = call("collect", item=seed, count=count) if self._crop == "wheat" else None
        step = call("craft", item=seed) if self._crop in FRUIT else step
        message = f"{state} You have no {seed} to sow. {ORIGINS[self._crop]}"
        return Blocked("missing_items", message, call("farm", crop=other) if other and not self._size else step)
