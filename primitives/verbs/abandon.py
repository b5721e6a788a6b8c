from primitives.base.outcome import Blocked, Effect, call
from primitives.base.words import at, listed
from primitives.contract.arguments import Name
from primitives.contract.context import Context, Verdict
from primitives.contract.evidence import Reports
from primitives.contract.tool import Tool
from primitives.knowledge.blueprints.drawing import drawing_of
from primitives.knowledge.blueprints.file import plain_name, spellings
from primitives.shared.sites import NEARBY
from primitives.steps.building import at_work
from primitives.steps.crew import crew_of


class Abandon(Tool, name="abandon", group="building"):
    """Give up the nearest unfinished building of that name, and take its scaffold away.

    What has been built stays, but is no longer kept from being dug, and its ground is free for another building.

    Done means that the colony has no such site any more, and that the server removed its scaffold.
    """

    summary = "Give up an unfinished building."
    evidence = Reports("abandoned")
    phrases = ("(abandon|give up) [the] {blueprint}",)
    depends_on = ("sites",)

    blueprint: Name

    async def perform(self, ctx: Context) -> None:
        names, sites = spellings(self.blueprint), ctx.sites
        unfinished = [
            site for site in ctx.known_sites.near(ctx.senses.position, NEARBY) if site.origin and not site.finished
        ]
        site = next((site for site in unfinished if plain_name(site.blueprint) in names), None)
        if site is None or (origin := site.origin) is None:
            others = f" There is a {listed(dict.fromkeys(s.blueprint for s in unfinished))}." if unfinished else ""
            raise Blocked("not_found", f"No {names[2]} is under way within {NEARBY} blocks.{others}")
        name = site.blueprint

        def check_nobody_works() -> None:
            if (crew := crew_of(site)) and (others := crew.others(ctx.body.name)):
                raise Blocked(
                    "occupied", f"The {name} is being worked on by {listed(others)}.", call("wait", seconds=10)
                )

        async def given_up() -> Verdict:
            if any(each is site for each in sites.sites):
                broke = sum(effect.kind == "broke" for effect in ctx.effects)
                return Verdict(False, f"Took away {broke} blocks of scaffold." if broke else "", bool(broke))
            ctx.effects.append(Effect(kind="abandoned", what=name, at=origin))
            return Verdict(True, f"Gave up the {name} at {at(origin)}.")

        check_nobody_works()
        await ctx.begin(given_up)
        if drawing := drawing_of(site):
            async with at_work(ctx, site, drawing, ctx.call) as builder:
                await builder.take_scaffold_away()
                check_nobody_works()
        if left := [block.cell for block in sites.scaffold.blocks if block.site == origin]:
            raise Blocked(
                "unreachable", f"{len(left)} blocks of scaffold still stand, as at {at(left[-1])}.", at=left[-1]
            )
        sites.sites[:] = [each for each in sites.sites if each is not site]
