"""The loop of `obtain`: look, plan, make the first call, and learn from how it went."""

import math
from collections import Counter

from primitives.base.outcome import Blocked, Call, Outcome, call, call_at
from primitives.base.words import counted
from primitives.contract.context import Context, Verdict
from primitives.knowledge.meals import MEAT
from primitives.knowledge.obtaining.draft import MOST_SEEDS, seeds_for
from primitives.knowledge.obtaining.itinerary import itinerary
from primitives.knowledge.obtaining.prospects import Known, raw_materials
from primitives.knowledge.obtaining.tasks import Task
from primitives.knowledge.obtaining.welfare import HURT, is_deep, must_hide
from primitives.knowledge.surroundings import SIGHT, stations_in_sight
from primitives.steps import chests
from primitives.steps.borrowing import Borrowing
from primitives.steps.naming import label, named
from primitives.steps.pockets import junk_to_drop
from primitives.steps.protect_builds import may_use
from primitives.steps.scouting import Scout
from primitives.steps.self_care import SURFACE, SelfCare
from recipes import Match
from recipes.equipping import FURNACE

_ON_THE_WAY = ("iron_pickaxe", "torch", "diamond", *MEAT.values())
"""What a plan may want, whatever the goal."""
_LYING_WITHIN = 16
_WAIT_SECONDS = 90
_LARGEST_FIELD = 256
_CLOSE_BY, _WATER_WITHIN = 12, 24
# How often one thing may fail in a row. A search is a walk of about 50 blocks, and a tunnel is 120 long.
_RETRIES, _GUEST_SEARCHES, _SEARCHES, _SEARCHES_FOR_WOOD = 4, 4, 14, 28
_TUNNELS, _DEEP_TUNNELS, _WAITS = 5, 10, 60
HOSTS_PATIENCE = 3 * 60 * 20
"""Ticks of tunnelling at an ore's depth with nothing found, for a host who has not asked for mining."""
_AT_DEPTH = 4
_MOST_FRIGHTS, _BERTH = 16, 16
_MOST_STALLED = 150
"""Turns of the loop in which the work that is left has not fallen below its least so far."""
_FINAL = ("impossible", "pledged", "bad_arguments", "unknown_name", "unknown_tool", "bug", "changed_dimension")
_WANTS = ("missing_items", "needs_tool")
_SUPPLIES = (*_WANTS, "inventory_full")
_GOOD_STRETCH = 400
_HERE = ("not_found", "unreachable", "taken", "no_space", "protected", "not_safe", "repeated_failure", "occupied")
"""Failures that another place may mend."""


class Obtaining:
    def __init__(self, ctx: Context, goal: Match, count: int, *, new: bool = False) -> None:
        self._ctx, self._goal, self._count, self._new = ctx, goal, count, new
        self._borrowing = Borrowing(ctx, goal, new=new) if ctx.sites.invited else None
        self._scout = Scout(ctx, raw_materials(ctx.book, (*goal.names, *_ON_THE_WAY)))
        self._care = SelfCare(ctx, self._report)
        self._at_first = self._held().total()
        self._failures: Counter[str] = Counter()
        """In a row, by the item that was tried for."""
        self._frights: Counter[str] = Counter()
        """Interrupts by a monster, likewise."""
        self._dug_in_vain: Counter[str] = Counter()
        """Ticks at its depth, likewise."""
        self._last_failure: dict[str, Outcome] = {}
        self._first: dict[str, int] = {}
        self._not_stored = (
            {*goal.names, *(f"{name.removesuffix('_ingot')}_block" for name in goal.names)} if new else set()
        )
        """What is not to be looked for in chests."""
        self._tried: set[object] = set()
        """The drops and the chests that have had their one try."""
        self._no_stations = self._frugal = False
        self._detour: Call | None = None
        """A walk that comes before the next try."""
        self._searched_for = ""
        self._ran_out: dict[str, str] = {}
        """What a stretch of gathering ended for want of, by the item that it was after."""
        self._dry_walks = 0
        self._began_above = not is_deep(ctx.senses)

    def _held(self) -> Counter[str]:
        return +Counter({item: self._ctx.senses.inventory[item] for item in self._goal.names})

    def _report(self, doing: str) -> None:
        self._ctx.report(f"{self._held().total()} of {self._count} {label(self._goal)} held, {doing}")

    async def _verdict(self) -> Verdict:
        held = self._held()
        if held.total() >= self._count:
            below = self._began_above and is_deep(self._ctx.senses)
            words = f"You have {counted(held)}{' already' * (self._at_first >= self._count)}."
            return Verdict(True, words + " You are still down the mine: go_to surface leads out." * below)
        more = held.total() > self._at_first
        return Verdict(False, f"You have {counted(held)} of the {self._count} wanted." if more else "", more)

    async def run(self) -> str:
        await self._reach()
        for _ in range(_RETRIES):
            senses = self._ctx.senses
            # By night a lit mine is the safer place.
            if not (self._began_above and is_deep(senses)) or must_hide(senses, searching=True, quarry=None):
                break
            self._report("leaving the mine")
            await self._care.recover_from(await self._ctx.act(SURFACE))
            await self._reach()  # The climb may have used some up.
        return (await self._verdict()).message

    async def _reach(self) -> None:
        ctx, least, stalled = self._ctx, math.inf, 0
        while (held := self._held().total()) < self._count:
            way = await self._windfall(self._count - held) or await self._plan()
            find, tasks = (way, []) if isinstance(way, Call) else (None, way)
            ctx.rules.check(ctx.rules.about("items", [each.item for each in tasks if not each.optional]))
            if ctx.promise is None:
                await ctx.begin(self._verdict)
            if find:
                self._report("looking at what is lying or stored nearby")
                outcome = await ctx.act(find)
                if self._borrowing and outcome.code != "spoken_to":
                    self._borrowing.passed_over(find)
                continue
            task, work = tasks[0], sum(each.count for each in tasks) + 1000 * (self._count - held)
            least, stalled = (work, 0) if work < least else (least, stalled + 1)
            if stalled > _MOST_STALLED:
                raise Blocked("stalled", f"{self._lack(task)} {_MOST_STALLED} calls in a row brought it no nearer.")
            if task.verb == "take":  # What a chest has made needless was not missed for good.
                self._failures = Counter({each.item: self._failures[each.item] for each in tasks})
            if task.item != self._searched_for:
                self._detour = None
            needed = sum((Counter(each.uses) for each in tasks), Counter(dict.fromkeys(self._goal.names, self._count)))
            if await self._care.see_to(task, needed, searching=self._detour is not None or self._is_waiting(task)):
                continue
            if self._detour:
                self._report(f"looking for {task.item}")
                await self._search(self._detour)
            else:
                after = f", then {len(tasks) - 1} more step{'s' * (len(tasks) > 2)}" if tasks[1:] else ""
                self._report(f"going to {task}{after}")
                await self._attempt(task, needed)

    async def _plan(self) -> list[Task] | Call:
        if self._borrowing:
            return await self._borrowing.plan(self._count, await self._known())
        return itinerary(self._ctx.book, self._goal, self._count, await self._known())

    async def _windfall(self, lacking: int) -> Call | None:
        """The thing itself on the ground, or a search of the colony's unopened chests."""
        ctx, senses = self._ctx, self._ctx.senses
        lying = (d for d in senses.drops if d.item in self._goal.names and senses.distance(d.position) <= _LYING_WITHIN)
        if drop := next((drop for drop in lying if drop.id not in self._tried and not ctx.rival(drop.id)), None):
            self._tried.update(each.id for each in senses.drops if each.item == drop.item)
            return call("pick_up", item=drop.item)
        if ctx.careful or self._borrowing or self._new:
            return None
        if is_deep(senses) or not (unopened := set(await chests.unopened(ctx)) - self._tried):
            return None
        self._tried |= unopened
        return call("take", item=label(self._goal), count=lacking)

    async def _known(self) -> Known:
        ctx, senses = self._ctx, self._ctx.senses
        self._first = {
            name: count
            for name, count in self._first.items()
            if sum(senses.inventory[item] for item in named(ctx.book, name).names) < count
        }
        stations = [] if self._no_stations else await stations_in_sight(ctx.body)
        return Known(
            {item: count for item, count in senses.inventory.items() if item in ctx.book.items},
            await self._scout.look(),
            {
                item: n
                for item, n in chests.stock(ctx).items()
                if item in ctx.book.items and item not in self._not_stored
            },
            tuple(each.block.name for each in stations if each.block.name != FURNACE or may_use(ctx, each.cell)),
            ctx.dimension,
            senses.peaceful,
            is_deep(senses),
            self._frugal,
            self._first,
        )

    async def _search(self, walk: Call) -> None:
        self._detour = None
        outcome = await self._ctx.act(SURFACE) if self._ctx.senses.cover > 3 else None
        if outcome and outcome.status == "done" and chests.stock(self._ctx):
            return  # They were out of range from below, and may spare the search.
        if outcome is None or outcome.status != "interrupted":
            outcome = await self._ctx.act(walk)
        if outcome.status == "interrupted":
            self._detour = walk
            await self._care.recover_from(outcome)

    async def _attempt(self, task: Task, needed: Counter[str]) -> None:
        ctx, before = self._ctx, self._ctx.senses.inventory[task.item]
        if task.verb == "farm" and await self._too_dry(task):
            self._dry_walks += 1
            self._searched_for, self._detour = task.item, call("explore")
            return
        if task.gathers and ctx.careful and (walk := self._scout.way_to_ore(task.item)):
            self._searched_for, self._detour = task.item, walk
            return
        if task.verb == "smelt":
            ctx.planned_fuel[task.item] = Counter(task.uses)
        step = self._borrowing.take(task) if self._borrowing and task.verb == "take" else task.call
        at_depth = task.depth is not None and ctx.senses.cell[1] <= task.depth + _AT_DEPTH
        outcome = await ctx.act(await self._sized(task) if task.verb == "farm" else step)
        self._dug_in_vain[task.item] += outcome.ticks * at_depth
        if task.verb == "take" and step.tool != "take" and outcome.status == "done":
            return
        if gained := ctx.senses.inventory[task.item] > before:
            self._failures[task.item] = self._frights[task.item] = self._dug_in_vain[task.item] = 0
        self._ran_out.pop(task.item, None)
        if task.gathers and outcome.code in _WANTS and outcome.status != "refused" and outcome.next_step:
            self._ran_out[task.item] = str(outcome.next_step.args.get("item", ""))
        if outcome.code in ("attacked", "threatened") and task.gathers:
            self._take_fright(task, outcome)
        cut_short = outcome.status == "interrupted" or outcome.code == "dusk"
        if (gained or cut_short) and outcome.code not in _FINAL:
            await self._care.recover_from(outcome)
            return
        if outcome.code != "repeated_failure" or task.item not in self._last_failure:
            self._last_failure[task.item] = outcome
        # Running out of torches or room, after a good stretch of work, says nothing against the search.
        self._failures[task.item] += outcome.code not in _SUPPLIES or outcome.ticks < _GOOD_STRETCH
        await self._scout.look()
        if task.optional:
            self._frugal = self._failures[task.item] > 1 or outcome.code in _FINAL
            self._scout.give_up(task.item)
        elif task.verb == "take" and outcome.code != "inventory_full":
            self._not_stored.add(task.item)
        elif self._tries_the_host(task):
            minutes = self._dug_in_vain[task.item] // 1200
            raise Blocked("not_found", f"{self._lack(task)} You dug at its depth for {minutes} minutes and found none.")
        elif outcome.code in _FINAL or self._failures[task.item] > self._patience(task, outcome):
            raise self._giving_up(task)
        else:
            await self._mend(task, outcome, needed)

    def _take_fright(self, task: Task, outcome: Outcome) -> None:
        """A monster that was fled from is still there, so the same call would walk up to it again."""
        ctx, senses = self._ctx, self._ctx.senses
        self._frugal |= task.optional
        self._frights[task.item] += 1
        if (frights := self._frights[task.item]) > _MOST_FRIGHTS:
            raise Blocked("not_safe", f"{self._lack(task)} Monsters drove you off {frights} times. {outcome.message}")
        hunting = task.source is not None and task.source.kind == "mob" and ctx.book.mobs[task.source.name].hostile
        if not (hunting or task.optional or is_deep(senses)) and (frights % 2 == 0 or senses.health <= HURT):
            spot = next((effect.at for effect in outcome.effects if effect.kind == "moved" and effect.at), senses.cell)
            ctx.trail.note_danger(-frights, senses.tick, spot, _BERTH)
            self._scout.give_up(task.item)
            self._searched_for, self._detour = task.item, call("explore")

    async def _too_dry(self, task: Task) -> bool:
        """Whether to look for water before sowing. A dry field takes many days."""
        ctx = self._ctx
        if task.item in self._scout.in_sight or ctx.senses.inventory["water_bucket"] or ctx.careful:
            return False
        return self._dry_walks < _SEARCHES and not await ctx.body.find(["water"], _WATER_WITHIN, each=1)

    async def _sized(self, task: Task) -> Call:
        """Left to itself, `farm` would sow all the carrots that it has pulled."""
        plants = await self._ctx.body.find([task.source.name], SIGHT, each=_LARGEST_FIELD) if task.source else []
        size = max(len(plants), min(task.count, MOST_SEEDS)) if plants else seeds_for(task.count)
        return call("farm", crop=task.item, size=size)

    def _patience(self, task: Task, outcome: Outcome) -> int:
        if self._takes_time(task) or (outcome.status == "done" and task.verb == "fish"):
            return _WAITS
        if task.depth is not None:
            return _TUNNELS if task.depth >= 0 else _DEEP_TUNNELS
        if not task.gathers or outcome.code not in _HERE:
            return _RETRIES
        return _GUEST_SEARCHES if self._ctx.careful else _SEARCHES_FOR_WOOD if "_log" in task.item else _SEARCHES

    def _tries_the_host(self, task: Task) -> bool:
        """A mine uses up the host's wood, iron and torches. Whoever asks for new ore knows that."""
        ordered = self._new and bool({task.item, f"{task.item.removeprefix('raw_')}_ingot"} & set(self._goal.names))
        return self._ctx.sites.invited and not ordered and self._dug_in_vain[task.item] >= HOSTS_PATIENCE

    def _is_waiting(self, task: Task) -> bool:
        """Standing about is no safer at night than searching."""
        return task.verb in ("farm", "wait for") and self._failures[task.item] > 0

    def _takes_time(self, task: Task) -> bool:
        """Whether the field or the hens are there, so that nothing but time is lacking."""
        if (seen := self._scout.in_sight.get(task.item)) is None:
            return False
        return task.verb == "wait for" or (task.verb == "farm" and self._ctx.sites.owns(seen.cell))

    async def _mend(self, task: Task, outcome: Outcome, needed: Counter[str]) -> None:
        """Changes something, so that the next plan or the next try comes out differently."""
        ctx, advice, tries = self._ctx, outcome.next_step, self._failures[task.item]
        wanted = str(advice.args.get("item")) if advice else ""
        self._searched_for = task.item
        if outcome.code == "inventory_full":
            if (drop := junk_to_drop(ctx.senses, needed)) is None:
                raise self._giving_up(task)
            if (await ctx.act(drop)).code == "no_space":
                # At a tunnel's bend, what is thrown lands within reach.
                back = ctx.trail.way_back(ctx.senses.cell)
                await ctx.act(call_at("go_to", back[0]) if back else call("step_aside"))
                await ctx.act(drop)
        elif self._takes_time(task) and outcome.code != "needs_tool":
            self._report(f"waiting for {task.item}")
            if ctx.senses.distance((seen := self._scout.in_sight[task.item]).cell) > _CLOSE_BY:
                await ctx.act("go_to", target=seen.source.name)
            await self._care.recover_from(await ctx.act("wait", seconds=_WAIT_SECONDS))
        elif advice and advice.tool == "place":
            # As the campfire under a hive.
            if ctx.senses.inventory[wanted]:
                await ctx.act(advice)
            else:
                self._first[wanted] = 1
        elif task.depth is not None and wanted == "torch":
            pass  # The next plan makes as many as the depth calls for.
        elif outcome.code in _WANTS and advice and advice.tool in ("craft", "collect"):
            name = "log" if wanted.endswith("_log") and wanted not in needed else wanted
            held = sum(ctx.senses.inventory[item] for item in named(ctx.book, name).names)
            self._first[name] = held + int(advice.args.get("count", 1))
        elif not task.gathers:
            self._no_stations |= outcome.code in _HERE
            self._detour = call("explore") if outcome.code == "no_space" or tries > 2 else None
        elif task.depth is not None:
            # A tunnel goes on from where it ended. Only one that cannot is begun again elsewhere.
            self._detour = call("explore") if outcome.ticks < 20 and tries > 1 else None
        elif outcome.code in _HERE or (task.verb == "farm" and outcome.code):
            unseen = task.item not in self._scout.in_sight
            self._detour = self._scout.way_to(task.item) or (call("explore") if unseen else None)

    def _lack(self, task: Task) -> str:
        for sought, supply in self._ran_out.items():
            if sought != task.item and supply in self._ctx.book.items and not self._ctx.senses.inventory[supply]:
                return f"You had no {supply} to go on for {sought}, and then could not get {task.item}."
        purpose = "" if task.item in self._goal.names else f", which {label(self._goal)} takes"
        return f"You could not get {task.item}{purpose}."

    def _giving_up(self, task: Task) -> Blocked:
        last, tries = self._last_failure[task.item], self._failures[task.item]
        effort = f" That was try {tries}." if tries > 1 else ""
        return Blocked(last.code or "not_found", f"{self._lack(task)} {last.message}{effort}", last.next_step)
