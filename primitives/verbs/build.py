import json
from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated, ClassVar, Self

from pydantic import BeforeValidator

from primitives.base.dimensions import title
from primitives.base.outcome import Blocked, Call, Effect, call, call_at
from primitives.base.words import at, quoted
from primitives.contract.arguments import Count, Facing, Height, KnownNames, Level, Meaning
from primitives.contract.context import Context, Verdict
from primitives.contract.evidence import Reports
from primitives.contract.tool import Tool
from primitives.knowledge.blueprints.design import Design
from primitives.knowledge.blueprints.editions import for_version
from primitives.knowledge.blueprints.file import BUILT_IN, blueprint_file, blueprint_named, blueprint_names, plain_name
from primitives.knowledge.blueprints.ground import surface_at
from primitives.knowledge.blueprints.house import HOUSE, MOST_BEDS, house_with
from primitives.knowledge.blueprints.layers import written_in_a_call
from primitives.knowledge.blueprints.materials import blocks_in, is_a
from primitives.knowledge.blueprints.progress import inspect
from primitives.knowledge.game_modes import BUILDING
from primitives.shared.sites import FIELD
from primitives.steps.build_report import beyond_a_placer, check_properties, unplaceable, work_so_far
from primitives.steps.building import at_work
from primitives.steps.name_types import BlueprintName
from primitives.steps.siting import Sited, Wish, nearest_site, site_at
from recipes import Book

_FRONTS = ("south", "west", "north", "east")
"""Where the last row of a blueprint lies, by quarter turns."""


def _as_layers(value: object) -> object:
    """Models also send one layer by itself, the list as JSON, or each layer as a list of rows."""
    if isinstance(value, str):
        try:
            value = json.loads(value) if value.lstrip().startswith('["') else [value]
        except (ValueError, RecursionError):
            value = [value]
    if not isinstance(value, list):
        return value
    return ["/".join(map(str, layer)) if isinstance(layer, list) else layer for layer in value]


def _as_legend(value: object) -> object:
    if isinstance(value, dict):
        return " ".join(f"{letter}={block}" for letter, block in value.items())
    return " ".join(map(str, value)) if isinstance(value, list) else value


class Build(Tool, name="build", group="building"):
    """Build a blueprint, or help to finish one: "hut" (40 blocks), "house" (119 blocks and ten beds, or as many `beds`
    as you say), "pen", "field", "bridge", or one of the user's files.

    Or draw your own, up to 64 blocks each way, and give it any name. `layers` run upwards. Each has rows from north to
    south, divided by `/`, and letters from west to east: `.` is air, and `~` is left as it is. `legend` says what the
    other letters are, as in `#=cobblestone s=oak_stairs[facing=east,half=top] D=door[facing=north]`. The name alone
    goes on with it later.

    You join the nearest unfinished site, or else pick and clear ground. A position is the middle of the first layer,
    and `facing` is the side on which the last row, or the door, lies. You place what you carry, can craft or find in
    chests nearby, and take your scaffold away. The outcome lists what is still missing.

    Done means that every cell matches the blueprint, in all that a placer decides, and that no scaffold is left.
    """

    summary = (
        "Build or join a hut (40 blocks), house (119), pen, field or bridge. Or draw one: layers=['#s/#.'] upwards, "
        "legend='#=stone s=oak_stairs[facing=east]', . is air."
    )
    evidence = Reports("built")
    phrases = (
        "build [me|us] [a|an|the] {blueprint}",
        "(build|make) [me|us] [a] (small|little|tiny|simple) (house|hut|home|base|cabin) {blueprint=hut}",
        "(build|make) [me|us] [a] (hut|shack|cabin|shelter) {blueprint=hut}",
        "(build|make) [me|us] [a] [big|large] (house|home|base) {blueprint=house}",
        "(build|make) [me|us] [a] [wheat] (farm|field) {blueprint=field}",
        "make [me|us] [a|an] [animal] pen {blueprint=pen}",
    )
    deadline: ClassVar[int] = 9600
    modes = BUILDING
    depends_on = ("sites",)

    blueprint: BlueprintName
    x: Level | None = None
    y: Height | None = None
    z: Level | None = None
    facing: Facing | None = None
    beds: Count | None = None
    layers: Annotated[list[str], BeforeValidator(_as_layers)] | None = None
    legend: Annotated[str, BeforeValidator(_as_legend)] | None = None

    def also_uses(self, book: Book, have: Mapping[str, int], next_step: Call | None) -> Iterable[str]:
        return (item for item in have if blocks_in(book, {item: 1}))

    def names(self) -> Iterator[tuple[Meaning, str]]:
        """A drawing's name is new."""
        return iter(()) if self.layers else super().names()

    def with_exact_names(self, known: KnownNames) -> Self:
        if self.layers:
            return self.model_copy(update={"blueprint": plain_name(self.blueprint) or "building"})
        return super().with_exact_names(known)

    async def perform(self, ctx: Context) -> None:
        site, drawing = await self._site(ctx)
        what = f"{site.blueprint} at {at(drawing.origin)}"
        nearest = ctx.known_sites.near(ctx.senses.position, site.distance(ctx.senses.position))
        alone = [each for each in nearest if each.blueprint == site.blueprint] == [site]
        again = (
            call("build", blueprint=site.blueprint)
            if alone
            else call_at("build", drawing.origin, blueprint=site.blueprint)
        )

        async def stands() -> Verdict:
            progress = await inspect(ctx.body, ctx.book, site, drawing)
            scaffolded = any(block.site == site.origin for block in ctx.sites.scaffold.blocks)
            if not (progress.left or progress.unplaceable or scaffolded):
                ctx.effects.append(Effect(kind="built", what=site.blueprint, at=drawing.origin))
                return Verdict(True, f"The {what} is finished.{beyond_a_placer(drawing, await drawing.look(ctx.body))}")
            return work_so_far(ctx, what, " Its walls, roof and door stand." * (site.encloses and site.shell_done))

        async with at_work(ctx, site, drawing, again) as builder:
            await builder.check()
            await ctx.begin(stands)
            await builder.run()
            if builder.progress.unplaceable:
                raise unplaceable(builder.progress)

    async def _site(self, ctx: Context) -> Sited:
        name, design = self.blueprint, self._design()
        if design:
            design = for_version(ctx.book, name, design)
            await check_properties(ctx, design.states, written=bool(self.layers))
            if any(is_a(state.name, "bed") for state in set(design.blocks.values())) and not ctx.senses.beds:
                raise Blocked("impossible", f"The {name} has a bed, which may explode in {title(ctx.dimension)}.")
        turn = _FRONTS.index(self.facing) if self.facing else None
        wish = Wish(name, design, exact=bool(self.layers or self.beds), turn=turn)
        if self.x is not None and self.z is not None:
            cell = (self.x, ctx.senses.cell[1] if self.y is None else self.y, self.z)
            if self.y is None and not (design and design.spans):
                cell = await surface_at(ctx.body, ctx.book, cell)
            return await site_at(ctx, wish, cell)
        if (self.x, self.y, self.z) != (None, None, None):
            raise Blocked("bad_arguments", "Give both x and z, or no position.")
        return await nearest_site(ctx, wish)

    def _design(self) -> Design | None:
        """None for the name of something that was drawn in an earlier call."""
        name = self.blueprint
        if bool(self.layers) != bool(self.legend):
            raise Blocked("bad_arguments", 'Give both layers and a legend, as in layers=["##/#."], legend="#=stone".')
        if self.beds and (self.layers or name != HOUSE or blueprint_file(name)[1].parent != BUILT_IN):
            raise Blocked("bad_arguments", f"Only the built-in house takes a number of beds, and not {quoted(name)}.")
        if self.beds and self.beds > MOST_BEDS:
            raise Blocked("bad_arguments", f"A house has at most {MOST_BEDS} beds. Build several.")
        if self.layers and name == FIELD:
            raise Blocked("bad_arguments", f"A {FIELD} is what `farm` sows and digs. Give the drawing another name.")
        if self.layers and self.legend:
            try:
                return written_in_a_call(self.layers, self.legend)
            except ValueError as wrong:
                raise Blocked("bad_arguments", f"That drawing cannot be built: {wrong}.") from None
        if self.beds:
            return house_with(self.beds)
        return blueprint_named(name)[1] if name in blueprint_names() else None
