from collections.abc import Iterable, Mapping
from typing import ClassVar

from primitives.base.dimensions import title
from primitives.base.outcome import Blocked, Call, Effect
from primitives.base.words import at
from primitives.contract.arguments import Height, Level
from primitives.contract.context import Context, Verdict
from primitives.contract.evidence import Reports
from primitives.contract.tool import Tool
from primitives.knowledge.blueprints.file import blueprint_named
from primitives.knowledge.blueprints.ground import surface_at
from primitives.knowledge.blueprints.materials import blocks_in
from primitives.knowledge.game_modes import BUILDING
from primitives.steps.building import Builder
from primitives.steps.name_types import BlueprintName
from primitives.steps.siting import nearest_site, site_at
from recipes import Book


class Build(Tool, name="build", group="building"):
    """Build a blueprint, or help to finish one: "hut" (40 blocks), "house" (119 blocks, ten beds), "pen", "field",
    "bridge", or one of the user's own.

    You join the nearest unfinished site, or else pick and clear ground. A position is the building's middle. You place
    what you carry or can craft (stone, planks, dirt, a door, torches, furniture), and the outcome lists what is still
    missing.

    Done means that every cell matches the blueprint.
    """

    summary = (
        'Build a "hut" (40 blocks), "house" (119, ten beds), "pen", "field" or "bridge". Joins the nearest unfinished'
        " one, else picks ground; a position is its middle. Uses the stone, planks and dirt you carry, crafts the "
        "fittings, lists what is missing."
    )
    evidence = Reports("built")
    deadline: ClassVar[int] = 9600
    modes = BUILDING
    depends_on = ("sites",)

    blueprint: BlueprintName
    x: Level | None = None
    y: Height | None = None
    z: Level | None = None

    def also_uses(self, book: Book, have: Mapping[str, int], next_step: Call | None) -> Iterable[str]:
        return (item for item in have if blocks_in(book, {item: 1}))

    async def perform(self, ctx: Context) -> None:
        name, blueprint = blueprint_named(self.blueprint)
        if odd := blueprint.unknown_to(ctx.book):
            raise Blocked("impossible", f"The {name} needs {odd}, which Minecraft {ctx.book.version} lacks.")
        if blueprint.needs_bed and not ctx.senses.beds:
            raise Blocked("impossible", f"The {name} has a bed, which may explode in {title(ctx.dimension)}.")
        if self.x is not None and self.z is not None:
            cell = (self.x, ctx.senses.cell[1] if self.y is None else self.y, self.z)
            if self.y is None and not blueprint.spans:
                cell = await surface_at(ctx.body, ctx.book, cell)
            site, drawing = await site_at(ctx, name, blueprint, cell)
        elif (self.x, self.y, self.z) == (None, None, None):
            site, drawing = await nearest_site(ctx, name, blueprint)
        else:
            raise Blocked("bad_arguments", "Give both x and z, or no position.")
        building, what = Builder(ctx, site, drawing), f"{name} at {at(drawing.origin)}"
        await building.check()

        async def stands() -> Verdict:
            if not (await building.look()).left:
                ctx.effects.append(Effect(kind="built", what=name, at=drawing.origin))
                return Verdict(True, f"The {what} is finished.")
            placed = sum(effect.kind == "placed" for effect in ctx.effects)
            dug = sum(effect.kind == "broke" for effect in ctx.effects)
            closed = " Its walls, roof and door stand." if site.encloses and site.shell_done else ""
            work = f"Filled {placed} and cleared {dug} cells of the {what}.{closed}"
            return Verdict(False, work if placed or dug else "", bool(placed or dug))

        await ctx.begin(stands)
        await building.run()
