"""Eating, healing and getting through the night, between the calls of a goal."""

from collections import Counter
from collections.abc import Callable, Collection

from node_bridge.types import Cell
from primitives.base.outcome import Blocked, Call, Outcome, call, call_at
from primitives.contract.context import Context
from primitives.knowledge.danger import answer_to, menaces
from primitives.knowledge.meals import HEALING, HUNGRY, next_meal
from primitives.knowledge.obtaining.tasks import Task
from primitives.knowledge.obtaining.welfare import HURT, is_deep, meal, must_hide, seconds_to_hide
from primitives.knowledge.surroundings import room_here
from primitives.steps.prospecting import has_mine

WAITING_OUT_THE_NIGHT = "waiting for the morning"
SURFACE = call("go_to", target="surface")
_TRIES = 3
_REST_TICKS = 1200
_FAINT = 3
"""From here down, food is searched for and not only taken where it shows."""
_FORAYS, _GUEST_FORAYS = 10, 2
_HAUL = 3
_AT_THE_WALL = 8
_LONGEST_NIGHT = 13000
"""In ticks. A server may have stopped its clock."""
_LONGEST_CURE = 1200


class SelfCare:
    def __init__(self, ctx: Context, report: Callable[[str], None]) -> None:
        self._ctx, self._report = ctx, report
        self._failures: Counter[str] = Counter()
        self._rests_until: dict[str, int] = {}
        self._forays = self._cure = 0
        self._hiding_since: int | None = None
        self._slept = False
        self._bed: Cell | None = None

    async def see_to(self, task: Task, needed: Collection[str], *, searching: bool) -> bool:
        """Makes a call if something cannot wait for the task, and says whether it did."""
        senses = self._ctx.senses
        if (food := meal(self._ctx.book, senses, needed)) and await self._try("eating", call("eat", item=food)):
            self._forays = 0
            return True
        if (senses.food > 0 and await self._hide(task, searching)) or await self._forage(searching):
            return True
        if senses.health > HURT:
            self._cure = 0
        elif senses.food >= HEALING and self._cure < _LONGEST_CURE and task.gathers and not menaces(senses):
            self._cure += 200
            return await self._try("healing", call("wait", seconds=10)) is not None
        return False

    async def recover_from(self, outcome: Outcome) -> None:
        """Reflexes have seen to the danger that cut a call short, unless they are switched off."""
        senses = self._ctx.senses
        if outcome.code in ("drowning", "burning", "suffocating") and (senses.stuck_in or senses.burning):
            await self._try("escaping", call("flee"))
        elif outcome.code in ("attacked", "threatened") and (foes := menaces(senses)):
            await self._try("facing a monster", answer_to(self._ctx.book, senses, foes[0]))
        if outcome.code in ("attacked", "threatened"):
            await self._outwait()

    async def _outwait(self) -> None:
        """Whoever has just walled a monster out does not open the wall at once."""
        for _ in range(_TRIES):
            senses = self._ctx.senses
            besieged = any(c.hostile and senses.distance(c.position) < _AT_THE_WALL for c in senses.creatures)
            if not besieged or menaces(senses) or await room_here(self._ctx.body) is None:
                return
            await self._try("waiting for a monster to leave", call("wait", seconds=20))

    async def _try(self, doing: str, wish: Call) -> Outcome | None:
        """None if that tool has failed so often that it is left alone for a while."""
        ctx = self._ctx
        if ctx.senses.tick < self._rests_until.get(wish.tool, 0):
            return None
        self._report(doing)
        outcome = await ctx.act(wish)
        self._failures[wish.tool] = self._failures[wish.tool] + 1 if outcome.status in ("refused", "failed") else 0
        if self._failures[wish.tool] >= _TRIES:
            self._failures[wish.tool], self._rests_until[wish.tool] = 0, ctx.senses.tick + _REST_TICKS
        self._bed = next((e.at for e in outcome.effects if e.kind == "placed" and _is_bed(e.what)), self._bed)
        return outcome

    async def _forage(self, searching: bool) -> bool:
        ctx, senses = self._ctx, self._ctx.senses
        if senses.food > HUNGRY and (senses.health > HURT or senses.food >= HEALING or is_deep(senses)):
            return False
        advice, step = next_meal(ctx.book, senses, ctx.known_sites)
        if step.tool in ("pick_up", "take") and await self._try("fetching food", step):
            return True
        if step.tool == "collect" and not is_deep(senses):
            hunt = call("collect", **step.args | {"count": _HAUL})
            if await self._try("hunting for food", hunt):
                return True
        # A search for the task's own materials turns up game as well as any other.
        if step.tool == "eat" or senses.food > _FAINT or (searching and senses.food):
            return False
        if self._forays < (_GUEST_FORAYS if ctx.careful else _FORAYS) and not ctx.sites.barren:
            self._forays += 1
            if await self._try("looking for food", SURFACE if senses.cover > 3 else call("explore")):
                return True
        if senses.food == 0:
            raise Blocked("starving", f"You are starving, and have found nothing to eat. {advice}", step)
        return False

    async def _hide(self, task: Task, searching: bool) -> bool:
        ctx, senses = self._ctx, self._ctx.senses
        if not (seconds := seconds_to_hide(senses)):
            return await self._get_up()
        # A mine is no darker by night.
        if is_deep(senses) and task.verb != "take" and (task.equipped or not task.gathers) and not searching:
            return False
        if self._hiding_since is None:
            if not must_hide(senses, searching=searching, quarry=task.source):
                return False
            self._hiding_since = senses.tick
        if senses.tick - self._hiding_since > _LONGEST_NIGHT:
            return False
        if not is_deep(senses) and await room_here(ctx.body) is None:
            outcome = await self._try("taking cover for the night", call("shelter"))
            if outcome and outcome.code == "no_space" and not ctx.careful:
                await self._try("looking for cover", call("explore"))
            return outcome is not None
        if task.depth is not None and not (searching or has_mine(ctx) or self._bed):
            return False  # A tunnel that starts in the burrow is as safe as the burrow.
        if not self._slept:
            self._slept = True
            await self._try("sleeping", call("sleep"))
            return True
        return await self._try(WAITING_OUT_THE_NIGHT, call("wait", seconds=min(seconds, 120))) is not None

    async def _get_up(self) -> bool:
        """A bed that was set down for the night comes along."""
        bed, self._bed, self._hiding_since, self._slept = self._bed, None, None, False
        if bed is None or not _is_bed((await self._ctx.body.block(bed)).name):
            return False
        return await self._try("packing the bed", call_at("dig", bed)) is not None


def _is_bed(name: str | None) -> bool:
    return name is not None and name.endswith("_bed")
