"""The builders who are at work on one site, and what they know together. It lasts as long as any of them stays."""

import contextlib
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field

from node_bridge.bot.blocks import Region
from node_bridge.types import Cell
from primitives.base.geometry import beside
from primitives.contract.context import Context
from primitives.knowledge.blueprints.cover import Column
from primitives.knowledge.blueprints.design import cells_in
from primitives.knowledge.blueprints.drawing import Drawing
from primitives.knowledge.blueprints.progress import SIDES, BuildProgress
from primitives.shared.sites import Site

TRIES = 3
_AROUND = cells_in(((-1, -1, -1), (1, 1, 1)))


@dataclass
class Member:
    pockets: Callable[[], Counter[str]]
    failures: Counter[Cell] = field(default_factory=Counter)
    in_the_way: bool = False
    """A teammate waits to close the place where it, or its scaffold, stands."""

    def gave_up(self, cell: Cell) -> bool:
        return self.failures.get(cell, 0) >= TRIES


@dataclass
class Crew:
    site: Site
    drawing: Drawing
    razes: bool
    depths: Mapping[Column, int]
    """Of a box that lies under a ceiling."""
    progress: BuildProgress = field(init=False)
    members: dict[str, Member] = field(default_factory=dict)
    unsupported: set[Cell] = field(default_factory=set)
    """Pieces that cannot be set down until something beside them has changed."""
    deeds: int = 0
    """Grows with whatever anybody gets done."""
    openings: int = 0
    """Grows whenever a layer in which there was nothing to do may have work again."""

    async def survey(self, ctx: Context) -> BuildProgress:
        region = await self.drawing.look(ctx.body)
        self.progress = BuildProgress(ctx.book, self.drawing, region, self.site, razes=self.razes, depths=self.depths)
        self.progress.record(self.site)
        self.unsupported.clear()
        self.openings += 1
        return self.progress

    async def look_at(self, ctx: Context, cell: Cell) -> Region:
        """Brings the progress up to date around one cell."""
        region = await ctx.body.region(cell, 3, 3)
        self.progress.update([cell, *(beside(cell, side) for side in SIDES)], region)
        self.progress.record(self.site)
        return region

    def changed(self, cell: Cell) -> None:
        self.deeds += 1
        freed = self.unsupported.intersection(beside(cell, offset) for offset in _AROUND)
        self.unsupported -= freed
        self.openings += bool(freed)

    def others(self, name: str) -> list[str]:
        return [other for other in self.members if other != name]


def crew_of(site: Site) -> Crew | None:
    return site.crew if isinstance(site.crew, Crew) else None


@contextlib.contextmanager
def joined(ctx: Context, crew: Crew) -> Iterator[Crew]:
    """The site's crew, or the given one if it has none."""
    crew = crew.site.crew = crew_of(crew.site) or crew
    crew.members[ctx.body.name] = Member(lambda: ctx.senses.inventory)
    try:
        yield crew
    finally:
        del crew.members[ctx.body.name]
        crew.openings += 1
        if not crew.members:
            crew.site.crew = None
