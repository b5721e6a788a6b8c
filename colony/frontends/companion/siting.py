"""From an order that names a place or a shape to a plain one, by what is in sight when its turn comes."""

import math
from dataclasses import replace

from colony.frontends.companion.duty import Duty
from colony.frontends.companion.errand import Errand
from colony.frontends.companion.landmarks import Landmark, box_round, joined, locate, spot_at
from colony.frontends.companion.wishes import CannotError, Goods, Several, Sited, call_of
from node_bridge.bot.pointing import Gaze
from node_bridge.bot.senses import cell_of
from node_bridge.bot.sights import blocks_in
from node_bridge.types import Cell, Point
from primitives.base.geometry import DOWN, LEVEL, UP, beside
from primitives.base.outcome import Call, call, call_at
from primitives.base.words import at, coordinates
from primitives.steps.naming import creatures_named

_THEREABOUTS, _ARMS_LENGTH = 8, 2
_HOLE_WITHIN, _HOLE_DEPTH, _LONGEST_SPAN = 12, 8, 32
_WIDEST_LIGHT = 24


class Siting:
    """Its methods raise `CannotError`."""

    def __init__(self, errand: Errand, wish: Sited, gaze: Gaze | None, duty: Duty) -> None:
        self._errand, self._wish, self._gaze, self._duty = errand, wish, gaze, duty
        self._resident, self._senses = duty.resident, duty.senses
        speaker = next((each for each in self._senses.creatures if each.name == errand.owner), None)
        self._viewer = speaker.position if speaker else self._senses.position

    async def order(self) -> Goods | Several | Call:
        wish = self._wish
        mark = await locate(self._resident, wish.noun, self._errand.owner) if wish.noun else None
        match wish.shape:
            case "back":
                return self._back()
            case "depth":
                return self._descent()
            case "span":
                return await self._bridge(mark)
            case "hole":
                return await self._hole(mark)
            case "pit" | "solid" | "clearing":
                return await self._box(mark)
        assert mark and wish.work
        return await self._there(wish.work, mark)

    async def _spot(self, mark: Landmark) -> Cell:
        if coordinates(self._wish.noun) and self._wish.relation == "in":
            return mark.cell
        return await spot_at(self._resident, mark, self._wish.relation, self._viewer)

    async def _there(self, work: Goods | Several | Call, mark: Landmark) -> Goods | Several | Call:
        """What is set down is aimed at the spot. Anything else is done after a walk there."""
        wish, made = self._wish, call_of(work)
        if made and made.tool == "lead":
            return call("lead", **made.args | {"to": at(await self._spot(mark))})
        if made and made.tool == "attack":
            return self._quarry(work, made, mark)
        spot = await self._spot(mark)
        if made and made.tool == "go_to":
            return call_at("go_to", spot)
        if made and made.tool == "build" and coordinates(wish.noun):
            return call_at("build", spot, **made.args)
        if made and made.tool == "place":
            return call_at("place", spot, **made.args)
        self._errand.spot = spot
        if made and made.tool == "light" and wish.relation == "around":
            widest = max(abs(corner[n] - spot[n]) for corner in (mark.low, mark.high) for n in (0, 2))
            return call("light", radius=min(widest + _THEREABOUTS, _WIDEST_LIGHT))
        return work

    def _quarry(self, work: Goods | Several | Call, made: Call, mark: Landmark) -> Several | Call:
        """Only what is there, so that no other of its kind is killed in its place."""
        kind, seen = creatures_named(self._duty.book, self._senses, made.args["target"]) or (made.args["target"], [])
        there = [each for each in seen if self._is_there(cell_of(each.position), mark)]
        there.sort(key=lambda each: (each.baby, mark.gap(cell_of(each.position))))
        if not there:
            raise CannotError(f"I see no {kind} there.")
        if not isinstance(work, Several):
            return call("attack", target=f"{there[0].kind} #{there[0].id}")
        if len(there) < len(seen):
            raise CannotError(f'Not every {kind} that I see is there. Point at one and say "kill that".')
        return replace(work, times=min(work.times or len(there), len(there)))

    def _is_there(self, cell: Cell, mark: Landmark) -> bool:
        """What is in a pen is not next to it, and what is before a house is not behind it."""
        gap, relation, middle, front = mark.gap(cell), self._wish.relation, mark.cell, mark.door or self._viewer
        if relation == "behind" and sum((cell[n] - middle[n]) * (front[n] - middle[n]) for n in (0, 2)) >= 0:
            return False
        if mark.low == mark.high:
            return gap <= _THEREABOUTS
        return gap == 0 if relation == "in" else 0 < gap <= _THEREABOUTS

    def _back(self) -> Call:
        start = self._duty.last_walk
        if start is None or start.dimension != self._senses.dimension:
            raise CannotError('I do not know where "back" is. Say "come", or name the place.')
        return call_at("go_to", start.position)

    def _descent(self) -> Call:
        here, (depth, _, _) = self._senses.cell[1], self._wish.size
        if depth >= here:
            raise CannotError(f"I am at y {here} already.")
        return call("dig_down", blocks=here - depth)

    def _heading(self, towards: Point | None = None) -> Cell:
        """The way that the speaker faces, or that from them to a point."""
        dx, _, dz = self._gaze.along if self._gaze else (0, 0, -1)
        if towards:
            dx, dz = towards[0] - self._viewer[0], towards[2] - self._viewer[2]
        return max(LEVEL, key=lambda side: side[0] * dx + side[2] * dz)

    def _looked_at(self) -> Cell | None:
        """The cell over the ground that the speaker looks at."""
        hit = self._gaze.hit if self._gaze else None
        return beside(hit.cell, UP) if hit and hit.face == UP else None

    async def _box(self, mark: Landmark | None) -> Call:
        """It begins before the speaker and leads away, so that nobody is dug under or walled in."""
        wish, onward, feet = self._wish, self._heading(), cell_of(self._viewer)
        across, length, height = wish.size
        if mark:
            start = await self._spot(mark)
            onward = max(LEVEL, key=lambda side: mark.gap(beside(start, side)))
            start = beside(start, onward, bool(mark.gap(start)))
        elif wish.aim == "spot":
            if (looked_at := self._looked_at()) is None:
                raise CannotError("Look at the ground where it is to be, and say that again.")
            start = looked_at
        else:
            start = beside(feet, onward, -(length // 2) if wish.shape == "clearing" else _ARMS_LENGTH)
        right = (-onward[2], 0, onward[0])
        first = beside(beside(start, right, -(across // 2)), DOWN, height if wish.shape == "pit" else 0)
        last = beside(beside(beside(first, right, across - 1), onward, length - 1), UP, height - 1)
        return self._fill(box_round((first, last)))

    async def _bridge(self, mark: Landmark | None) -> Call:
        """Level with the bank, from the first gap on the way to the ground beyond it."""
        feet = await self._spot(mark) if mark else cell_of(self._viewer)
        onward = self._heading()
        if mark:
            onward = min(
                LEVEL, key=lambda side: (mark.gap(beside(feet, side)), math.dist(beside(feet, side), mark.cell))
            )
        line = [beside(beside(feet, DOWN), onward, n) for n in range(_THEREABOUTS + _LONGEST_SPAN)]
        box = box_round(line)
        region = await blocks_in(self._resident.body, box.low, box.high)
        firm = "".join("#" if region[cell].top else " " for cell in line)
        first = firm.find(" ")
        if not 0 <= first < _THEREABOUTS:
            raise CannotError("I see no gap before you. Stand at its edge, look across, and say that again.")
        last = firm.find("#", first)
        if last < 0 or not region[line[last]].loaded:
            raise CannotError(f"I see no bank at that height within {_LONGEST_SPAN} blocks.")
        return self._fill(box_round(line[first:last]))

    async def _hole(self, mark: Landmark | None) -> Call:
        """The nearest dip in the ground that is rimmed all round and has a bottom, and so is no mine or valley."""
        centre = await self._spot(mark) if mark else cell_of(self._viewer)
        near, (x, y, z) = self._looked_at() or centre, beside(centre, DOWN)
        low, high = (x - _HOLE_WITHIN, y - _HOLE_DEPTH, z - _HOLE_WITHIN), (x + _HOLE_WITHIN, y, z + _HOLE_WITHIN)
        region, judged = await blocks_in(self._resident.body, low, high), set[Cell]()
        top = [(a, y, b) for a in range(low[0], high[0] + 1) for b in range(low[2], high[2] + 1)]
        for seed in sorted((cell for cell in top if region[cell].air), key=lambda cell: math.dist(cell, near)):
            if seed not in judged:
                judged |= (cells := joined(seed, lambda cell: region[cell].air, (*LEVEL, UP, DOWN)))
                if all(region[beside(cell, side)].loaded for cell in cells for side in (*LEVEL, DOWN)):
                    return self._fill(box_round(cells))
        raise CannotError("I see no hole with a rim and a bottom near you. Stand at its edge and say that again.")

    def _fill(self, box: Landmark) -> Call:
        x, y, z = box.high
        return call_at("fill", box.low, to_x=x, to_y=y, to_z=z, **self._wish.args)
