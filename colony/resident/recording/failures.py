"""Watches one action, and gathers its surroundings if it fails. Until then it only holds on to what it overhears."""

import contextlib
import logging
import math
from collections import deque
from collections.abc import Mapping
from typing import Any

from colony.ledger.surroundings import Moment, Opened, Surroundings
from colony.resident.colony_state import ColonyState
from colony.resident.recording.trace import IDLE, trace_of
from node_bridge.bot.body import Body
from node_bridge.bot.history import Exchange
from node_bridge.errors import BridgeError
from node_bridge.types import Cell
from primitives.base.outcome import Outcome
from primitives.contract.context import Context
from primitives.shared.sites import NEARBY

_log = logging.getLogger(__name__)
_OVERHEARD = 600
_WIDEST, _TALLEST = 96, 96
"""A scene's commands reach 112 blocks across."""
_MARGIN, _GLANCE = 16, 8
_BELOW, _ABOVE = 8, 12
_FINDS = 8


class FailureRecorder:
    def __init__(self, body: Body, state: ColonyState, places: Mapping[str, Cell]) -> None:
        self._body, self._state, self._places = body, state, dict(places)
        self._dimension = body.dimension
        self._sites = [site.model_copy() for site in state.sites.of(body.dimension).sites]
        self._chests = list(state.sites.of(body.dimension).chests)
        self._claims = state.claims.of_others(body.name)
        self._exchanges: deque[Exchange] = deque(maxlen=_OVERHEARD)
        self._used: Cell | None = None
        self.opened: dict[Cell, Opened] = {}

    def watching(self) -> contextlib.AbstractContextManager[None]:
        return self._body.overhearing(self._overhear)

    def _overhear(self, exchange: Exchange) -> None:
        self._exchanges.append(exchange)
        if exchange.op == "use_block":
            self._used = exchange.args["cell"]
        window = exchange.senses.window
        if window and self._used and not window.is_crafting_table:
            first = self.opened[self._used].first if self._used in self.opened else window.slots
            self.opened[self._used] = Opened(at=self._used, type=window.type, first=first, last=window.slots)

    async def surroundings(self, ctx: Context, outcome: Outcome) -> Surroundings | None:
        """A bug in describing a failure must not end the run, or lose the failure."""
        if self._body.dimension != self._dimension:
            return None  # The land in which it began is out of sight.
        try:
            return await self._gather(ctx, outcome)
        except Exception:
            _log.exception("The surroundings of %s's %s could not be kept", self._body.name, ctx.call)
            return None

    async def _gather(self, ctx: Context, outcome: Outcome) -> Surroundings:
        state, before, after = self._state, ctx.before, ctx.senses
        found = self._found()
        low, high = self._box(ctx, outcome, found)
        land = None
        with contextlib.suppress(BridgeError):
            land = await self._body.survey(low, high, before)

        def inside(cell: Cell) -> bool:
            return all(a <= n <= b for a, n, b in zip(low, cell, high, strict=True))

        beyond = [(cell, block) for cell, block in found.items() if not inside(cell)][:_FINDS]
        end = Moment.of(after, state.claims.of_others(self._body.name)) if after.tick > before.tick else None
        return Surroundings(
            start=Moment.of(before, self._claims),
            end=end,
            arguments=ctx.arguments,
            trouble=ctx.trouble,
            trace=trace_of(ctx, self._exchanges),
            land=land,
            beyond=beyond,
            opened=list(self.opened.values()),
            players=list(before.players),
            sites=[site for site in self._sites if site.distance(before.position) <= NEARBY],
            chests=self._chests,
            placed=sorted(cell for cell in ctx.sites.placed if inside(cell) or cell in found),
            dug=sorted(filter(inside, ctx.sites.dug)),
            places=self._places,
            visited=ctx.trail.patches if "trail" in ctx.tool.depends_on else [],
            careful=state.careful,
            invited=state.sites.invited,
            pvp=state.pvp,
            switches=state.world.settings.switches.model_dump(exclude_defaults=True) if state.world else {},
        )

    def _found(self) -> dict[Cell, str]:
        """The nearest blocks that its searches came upon, the last search's first."""
        searches = (exchange.answer for exchange in reversed(self._exchanges) if exchange.op == "find")
        return {_cell(found["cell"]): found["block"]["name"] for answer in searches for found in answer["nearest"]}

    def _box(self, ctx: Context, outcome: Outcome, found: Mapping[Cell, str]) -> tuple[Cell, Cell]:
        """Around the end, and as many of the other places that mattered as fit."""
        end, cells = ctx.senses.cell, list[Cell | None]()
        looked = any(exchange.op not in IDLE for exchange in self._exchanges)
        margin = _MARGIN if looked and outcome.status != "interrupted" else _GLANCE
        if margin == _MARGIN:
            trips = (exchange.args["goal"] for exchange in reversed(self._exchanges) if exchange.op == "travel")
            goal: dict[str, Any] = next(trips, {})
            reads = (exchange.args for exchange in reversed(self._exchanges) if exchange.op == "region")
            cells += [ctx.trouble, ctx.before.cell, goal.get("cell"), *goal.get("cells", ())[:1], *list(found)[:1]]
            cells += [_middle(read["low"], read["high"]) for read in sorted(reads, key=_size, reverse=True)[:1]]
        low, high = end, (end[0], end[1] + min(ctx.senses.cover, 40), end[2])
        room = (_WIDEST - 2 * margin, _TALLEST - _BELOW - _ABOVE, _WIDEST - 2 * margin)
        for cell in filter(None, cells):
            lower, higher = _cell(list(map(min, low, cell))), _cell(list(map(max, high, cell)))
            if all(b - a < most for a, b, most in zip(lower, higher, room, strict=True)):
                low, high = lower, higher
        return (
            (low[0] - margin, low[1] - _BELOW, low[2] - margin),
            (high[0] + margin, high[1] + _ABOVE, high[2] + margin),
        )


def _size(read: dict[str, Cell]) -> float:
    return math.dist(read["low"], read["high"])


def _middle(low: Cell, high: Cell) -> Cell:
    return _cell([(a + b) // 2 for a, b in zip(low, high, strict=True)])


def _cell(numbers: list[int]) -> Cell:
    return numbers[0], numbers[1], numbers[2]
