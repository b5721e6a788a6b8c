from typing import Annotated

from pydantic import Field

from primitives.base.dimensions import unless_overworld
from primitives.base.outcome import Blocked
from primitives.base.words import at, quoted
from primitives.contract.context import Context, Verdict
from primitives.contract.evidence import Arg, Remembered
from primitives.contract.tool import Tool
from primitives.knowledge.game_modes import ANY_MODE
from primitives.shared.places import LONGEST_NAME, MOST_PLACES
from primitives.steps.naming import place_name


class Remember(Tool, name="remember", group="moving"):
    """Name the place where you stand, such as "home", so that `go_to` can find it again. You keep 32 places at most.

    Done means that the place is saved.
    """

    summary = 'Name this place, as "home", for go_to.'
    evidence = Remembered(Arg("name"))
    modes = ANY_MODE
    phrases = (
        "(remember|mark|save) (this|here) [place|spot|location] as {name}",
        "call this (place|spot) {name}",
        "(this is [our|my|your] home|set home) {name=home}",
        "this is (our|my|the) base {name=base}",
    )

    name: Annotated[str, Field(min_length=1, max_length=LONGEST_NAME)]

    private = True

    async def perform(self, ctx: Context) -> None:
        name, cell = place_name(self.name), ctx.senses.cell
        if not name:
            raise Blocked("bad_arguments", "A place's name needs a letter or a digit.")
        ctx.resolved(name=name)
        if name in ctx.places.everywhere and ctx.rules.by_proxy:
            raise Blocked("impossible", f"Only your owner can move {quoted(name)}. Choose another name.")
        if name not in ctx.places.everywhere and len(ctx.places.everywhere) >= MOST_PLACES:
            raise Blocked("impossible", f"You remember {MOST_PLACES} places already. Use one of their names again.")

        async def saved() -> Verdict:
            return Verdict(
                ctx.places.get(name) == cell, f"{quoted(name)} is at {at(cell)}{unless_overworld(ctx.dimension)}."
            )

        await ctx.begin(saved)
        ctx.places[name] = cell
        if ctx.knowledge and (told := ctx.knowledge.told(name)):
            ctx.knowledge.hearsay.remove(told)
