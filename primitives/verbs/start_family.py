from typing import Annotated

from pydantic import Field

from node_bridge.bot.goals import Near
from primitives.base.outcome import Blocked, Effect, call
from primitives.base.words import at, counted
from primitives.contract.context import Context, Verdict
from primitives.contract.evidence import Arg, Reports
from primitives.contract.tool import Tool
from primitives.knowledge.childhood import nourishing
from primitives.knowledge.game_modes import ruled_out
from primitives.shared.families import NO_BIRTHS, FamilyRegister, Proposal
from primitives.steps.name_types import PersonName
from primitives.steps.walking import walk

_PATIENCE_TICKS = 1200
_LOOK_TICKS = 10


class StartFamily(Tool, name="start_family", group="social"):
    """Have a child with a `partner`, who must call this too. You go home, ask them, and wait there for a minute.

    You must both be adults, not close kin, and rested from your last child. The colony needs a built shelter, more
    beds than residents, and room under its limit on population. The birth uses up food that the two of you carry: 40
    points of hunger, such as 8 bread, unless the scenario says otherwise. The child gets the `name` that was proposed
    first: 2 to 11 letters, digits or underscores. It gets none of your goods, and cannot mine or fight for a day.

    Done means that you both asked for it, and that the child has joined.
    """

    summary = "Have a child. Both call it. Takes a home, a spare bed and food."
    evidence = Reports("born", to=Arg("partner"))
    occasion = "births"
    phrases = ("start a family with {partner} (named|called) {name}",)
    outlasts = ("dusk", "spoken_to")
    deadline = 6000
    private = True

    partner: PersonName
    name: Annotated[str, Field(min_length=1, max_length=64)]

    async def perform(self, ctx: Context) -> None:
        if (families := ctx.families) is None:
            raise ruled_out(NO_BIRTHS)
        await families.home_here(ctx.body)
        proposal = families.propose(ctx.body.name, self.partner, self.name, ctx.senses, ctx.known_sites.stock())
        # To agree is another call than to ask, which may have gone unanswered twice.
        ctx.resolved(agreeing=families.answer_to(proposal) is not None)

        async def born() -> Verdict:
            if not proposal.child:
                return Verdict(False, "")
            ctx.effects.append(Effect(kind="born", what=proposal.child, to=self.partner))
            used = counted(proposal.used)
            return Verdict(True, f"{proposal.child} was born to you and {self.partner}. That used up {used}.")

        async def see_it_through() -> None:
            """Once food has been taken, an interrupt must not lose the result."""
            while proposal.paying and not proposal.settled:
                await ctx.body.wait(1)
            if proposal.paying:
                await ctx.body.catch_up()

        try:
            await ctx.begin(born)
            ctx.tidy_up.append(see_it_through)
            if not families.answer_to(proposal):
                await ctx.body.chat(f"Will you start a family with me, and call the child {self.name}?", self.partner)
            await _go_home(ctx, families, proposal)
            await self._await_birth(ctx, families, proposal)
        finally:
            families.withdraw(proposal)

    async def _await_birth(self, ctx: Context, families: FamilyRegister, proposal: Proposal) -> None:
        until = ctx.senses.tick + _PATIENCE_TICKS
        while not proposal.settled:
            if not proposal.agreed:
                # The server cannot be told to take a plain stack and leave a precious one.
                precious = {stack.item for stack in ctx.senses.precious.values()}
                spare = {item: count for item, count in ctx.senses.inventory.items() if item not in precious}
                ctx.for_a_birth = proposal.food = nourishing(ctx.book, spare)
                families.pursue(proposal, ctx.senses)
            if ctx.senses.tick >= until and not (proposal.agreed or families.answer_to(proposal)):
                ask = call("say", text="Come home and start a family with me.", to=self.partner)
                raise Blocked("not_found", f"{self.partner} did not agree within a minute. Nothing was used up.", ask)
            await ctx.body.wait(_LOOK_TICKS)
        if proposal.trouble:
            raise proposal.trouble


async def _go_home(ctx: Context, families: FamilyRegister, proposal: Proposal) -> None:
    async def is_there() -> bool:
        here = await families.home_here(ctx.body)
        return here is not None and here.box == proposal.home.box

    if await is_there():
        return
    inside = proposal.home.inside
    await walk(ctx, Near(cell=inside, within=1.5, height=1), "home", inside)
    if not await families.home_here(ctx.body):
        message = f"The shelter at {at(inside)} is no longer closed. Mend it, or build another."
        raise Blocked("not_safe", message, call("build", blueprint="hut"), inside)
