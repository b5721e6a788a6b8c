"""What a builder does next: dig from above, then build from below, each block once it has something to go against."""

import heapq
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from node_bridge.bot.blocks import Region
from node_bridge.bot.senses import Creature
from node_bridge.types import Cell
from primitives.base.geometry import DOWN, LEVEL, UP, beside, middle
from primitives.base.outcome import Blocked
from primitives.contract.context import Context
from primitives.knowledge.blueprints.drawing import Piece
from primitives.knowledge.blueprints.materials import BLOCKS, LIQUIDS, blocks_in, is_a, is_way_in
from primitives.knowledge.blueprints.progress import Needs, Rank
from primitives.knowledge.blueprints.ways_out import buries
from primitives.knowledge.states.state import COMPASS, SIDES, BlockState, opposite
from primitives.knowledge.states.support import is_held
from primitives.steps.crew import Crew
from primitives.steps.placing_states import obstacle_to
from primitives.steps.site_stores import Stores
from primitives.steps.supplies import Supplies, Supply, count_of

_CANDIDATES = 24
_NEAR, _MARGIN = 6, 3
_PAUSE_TICKS = 20


@dataclass(frozen=True)
class Job:
    """One of the `cells` is to be done, whichever is reached first. To "wait" is to let a teammate finish a layer."""

    kind: Literal["dig", "place", "prop", "craft", "fetch", "wait"]
    cells: list[Cell] = field(default_factory=list)
    sorts: set[Needs] = field(default_factory=set)


class Order:
    def __init__(self, ctx: Context, crew: Crew, supplies: Supplies, stores: Stores) -> None:
        self._ctx, self._crew, self._supplies, self._stores = ctx, crew, supplies, stores
        self._me, self._rough = crew.members[ctx.body.name], crew.drawing.design.rough
        self._later: dict[Cell, int] = {}
        self._idle_ranks: dict[Rank, int] = {}
        self.trouble: Blocked | None = None

    def put_off(self, cell: Cell) -> None:
        self._later[cell] = self._ctx.senses.tick + _PAUSE_TICKS

    def _free(self, cells: Iterable[Cell]) -> list[Cell]:
        tick, claimed = self._ctx.senses.tick, set(self._ctx.claims.rival_cells(self._ctx.body.name))
        return [c for c in cells if not self._me.gave_up(c) and c not in claimed and self._later.get(c, 0) <= tick]

    def to_dig(self) -> list[Cell]:
        """Those with an open side. Scaffold is taken away at the end, unless it is where a piece belongs."""
        progress, pieces = self._crew.progress, self._crew.drawing.piece_in
        standing = {each.cell for each in self._ctx.sites.scaffold.blocks if each.site and each.cell not in pieces}
        cells = progress.to_dig if self._rough or not progress.exposed else progress.exposed
        return [cell for cell in cells if cell not in standing and not self._me.gave_up(cell)]

    def digging(self) -> Job | None:
        """From the top, so that nothing falls in and no cut is too deep to climb out of."""
        senses, progress, left = self._ctx.senses, self._crew.progress, self.to_dig()
        if not self._rough:
            # A hole beside water would only fill again.
            left = [cell for cell in left if progress.to_dig[cell].name in LIQUIDS] or left
            wanted = set(left)
            left = [cell for cell in left if beside(cell, UP) not in wanted]
            floor = min(senses.cell[1], max((cell[1] for cell in left), default=0))
            left = [cell for cell in left if cell[1] >= floor]
        cells = heapq.nsmallest(_CANDIDATES, self._free(left), lambda c: (senses.distance(middle(c)) - 2 * c[1], c))
        return Job("dig", cells) if cells else Job("wait") if left and not self._rough else None

    async def building(self) -> Job | None:
        """A rough building's pieces are set down as they come to hand. In any other, no layer is begun while somebody
        can still add to the one below, which it might hide."""
        crew, unsupplied = self._crew, set[Needs]()
        self._supplies.take_stock()
        for rank in sorted(crew.progress.ranks):
            if self._idle_ranks.get(rank) == (openings := crew.openings):
                continue
            progress = crew.progress
            pieces = [piece for piece in progress.ranks.get(rank, {}).values() if self._open(piece)]
            mine = {p.cell: p for p in pieces if not self._me.gave_up(p.cell) and self._supplies.for_piece(p)}
            sorts = {progress.needs[p.cell] for p in pieces if p.cell not in mine and not self._me.gave_up(p.cell)}
            to_craft = {cell for cell, piece in mine.items() if (s := self._supplies.for_piece(piece)) and s.to_craft}
            # What a chest holds is not made a second time.
            if not self._rough and await self._stores.may_hold(made := {progress.needs[cell] for cell in to_craft}):
                return Job("fetch", sorts=made)
            if job := await self._job([mine[cell] for cell in self._free(mine)]):
                return await self._door_first(job) if self._rough else job
            if self._rough:
                unsupplied |= sorts
                continue
            in_hand = self._in_others_hands(pieces)
            if await self._stores.may_hold(sorts - in_hand):
                return Job("fetch", sorts=sorts - in_hand)
            if in_hand or any(self._open(piece) and not self._me.gave_up(cell) for cell, piece in mine.items()):
                return Job("wait", [cell for piece in pieces for cell in piece.cells])
            self._idle_ranks[rank] = openings
        return Job("fetch", sorts=unsupplied) if await self._stores.may_hold(unsupplied) else None

    def _open(self, piece: Piece) -> bool:
        progress = self._crew.progress
        cleared = not any(cell in progress.to_dig or cell in progress.blocked for cell in piece.cells)
        return cleared and piece.cell in progress.missing and piece.cell not in self._crew.unsupported

    def _in_others_hands(self, pieces: list[Piece]) -> set[Needs]:
        book, needs, found = self._ctx.book, self._crew.progress.needs, set[Needs]()
        for member in map(self._crew.members.__getitem__, self._crew.others(self._ctx.body.name)):
            sorts = {needs[p.cell] for p in pieces if self._open(p) and not member.gave_up(p.cell)}
            have = member.pockets()
            found |= {sort for sort in sorts if all(count_of(book, need, have) for need, _ in sort)}
        return found

    async def _door_first(self, job: Job) -> Job:
        """The door is made before the wood for it goes into the walls."""
        ctx, progress = self._ctx, self._crew.progress
        supply = self._supplies.for_piece(piece) if (piece := progress.missing.get(job.cells[0])) else None
        doors = [progress.missing[c] for c in self._free(progress.missing) if is_way_in(progress.missing[c].material)]
        wood = blocks_in(ctx.book, ctx.senses.inventory) < progress.lacking.get(BLOCKS, 0) + 16
        takes_wood = supply and (wood if supply.wooden else is_a(supply.item, "fence") and supply.to_craft)
        return (takes_wood and await self._job(doors[:1])) or job

    async def _job(self, pieces: list[Piece]) -> Job | None:
        """The nearest that are ready. Only if none is, those that need a prop."""
        ctx, here = self._ctx, self._ctx.senses
        pieces.sort(key=lambda piece: here.distance(middle(piece.cell)))
        found: dict[str, list[Cell]] = {"place": [], "craft": [], "prop": []}
        while pieces and not found["place"]:
            focus, near = pieces[0].cell, 4 * _NEAR if self._rough else _NEAR
            region = await ctx.body.region(focus, near + _MARGIN if not self._rough else self._width(), _MARGIN + 2)
            further = []
            for piece in pieces:
                if len(found["place"]) == _CANDIDATES and not self._rough:
                    break
                x, y, z = (abs(a - b) for a, b in zip(piece.cell, focus, strict=True))
                if max(x, z) > near or y > 2:
                    further.append(piece)
                    continue
                supply = self._supplies.for_piece(piece) if self._open(piece) else None
                if supply and (kind := self._readiness(piece, supply, region)):
                    found["craft" if supply.to_craft else kind].append(piece.cell)
            if self._rough:
                found["place"] = [cell for cell in found["place"] if self._closes_up(cell, region)] or found["place"]
            pieces = further
        if found["place"]:
            return Job("place", found["place"][:_CANDIDATES])
        if found["craft"]:
            return Job("craft", found["craft"][:1])
        return Job("prop", found["prop"][:_CANDIDATES]) if found["prop"] else None

    def _width(self) -> int:
        low, high = self._crew.drawing.box
        return max(high[0] - low[0], high[2] - low[2]) + _MARGIN

    def _closes_up(self, cell: Cell, region: Region) -> bool:
        """A corner against a bank or a treetop is out of sight once its neighbours are in."""
        sides = (beside(cell, way) for way in (*LEVEL, DOWN))
        return all(side in self._crew.progress.missing or region[side].full for side in sides)

    def _readiness(self, piece: Piece, supply: Supply, region: Region) -> Literal["place", "prop"] | None:
        ctx, crew, cell = self._ctx, self._crew, piece.cell
        if piece.material in LIQUIDS:
            banks = (crew.progress.missing.get(beside(cell, side)) for side in (*LEVEL, DOWN))
            if not any(bank and bank.material != piece.material for bank in banks):
                return "place"
        elif not buries(region, cell, self._unfinished):
            state = self.state_for(piece, supply, region)
            if not (obstacle := obstacle_to(ctx, state, cell, region)):
                return "place"
            if obstacle.code != "no_support":
                self._obstructed(cell, obstacle)
                return None
            exact = not self._rough or piece.state.properties
            if exact and not obstacle_to(ctx, state, cell, region, prop=True):
                return "prop"
            if piece.state.properties and not self._rough:
                self.trouble = self.trouble or obstacle
        crew.unsupported.add(cell)
        return None

    def _unfinished(self, cell: Cell) -> bool:
        return not self._rough and cell in self._crew.progress.missing and not self._me.gave_up(cell)

    def _obstructed(self, cell: Cell, obstacle: Blocked) -> None:
        """A teammate or an animal moves on. Anybody or anything else is waited for only a little."""
        ctx = self._ctx
        if ctx.rival(cell):
            return
        self.trouble = obstacle
        if not self._rough:
            self.put_off(cell)
            mates = (c for c in ctx.senses.creatures if c.name in self._crew.members or _strays(c))
            if not any(_near(c.position, cell) for c in mates):
                self._me.failures[cell] += 1

    def animal_in_the_way(self) -> bool:
        cell = self.trouble.at if self.trouble and self.trouble.code == "occupied" else None
        missing = cell is not None and cell in self._crew.progress.missing
        return missing and any(cell and _strays(c) and _near(c.position, cell) for c in self._ctx.senses.creatures)

    def state_for(self, piece: Piece, supply: Supply, region: Region) -> BlockState:
        """A family's member is whichever is at hand, and a torch goes on a wall if there is no floor for it."""
        state, cell = piece.state, piece.cell
        if supply.stands_in:
            return BlockState(self._ctx.book.items[supply.item].places or supply.item, state.properties)
        if state.name != "torch" or is_held(state, cell, region) or beside(cell, DOWN) in self._crew.progress.missing:
            return state
        ways = (word for word in (state.get("facing"), *COMPASS) if word in COMPASS)
        walls = (word for word in ways if word and region[beside(cell, opposite(SIDES[word]))].full)
        return BlockState.of("wall_torch", {"facing": wall}) if (wall := next(walls, None)) else state


def _strays(creature: Creature) -> bool:
    return not (creature.name or creature.hostile)


def _near(feet: tuple[float, float, float], cell: Cell) -> bool:
    return all(abs(a - b) < 2.5 for a, b in zip(feet, middle(cell), strict=True))
