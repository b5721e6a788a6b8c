from typing import ClassVar

from node_bridge.bot.senses import Creature, Senses
from primitives.base.outcome import Blocked, call
from primitives.base.words import at
from primitives.contract.context import Context, Verdict
from primitives.contract.evidence import Safe
from primitives.contract.tool import Tool
from primitives.knowledge.danger import menaces
from primitives.steps.escaping import OUT_OF_RANGE, break_ceiling, dig_free, douse, run_from
from primitives.steps.swimming import afloat, surface, swim_ashore

# What a pursuer may make up during one round trip to a far server.
_GAIN = 2
_BOUTS = 4
_HEEDED = OUT_OF_RANGE + _GAIN
"""An arrow may still arrive from this far, so a flight begins and ends there."""


def _pursuers(senses: Senses, within: float = OUT_OF_RANGE - _GAIN) -> list[Creature]:
    near = (c for c in senses.creatures if senses.distance(c.position) < within)
    return [c for c in near if c.visible and c.kind != "phantom"]


class Flee(Tool, name="flee", group="survival"):
    """Run from monsters, or get out of deep water, fire or fallen sand.

    You swim ashore, climb out of lava, dig free of sand, and run into water to put flames out.

    Done means that no monster within 16 blocks has you in sight, and that you are on land, with your head in air and
    not on fire.
    """

    summary = "Run from monsters, or get out of deep water, fire or fallen sand."
    evidence = Safe()
    deadline: ClassVar[int] = 1200
    walks: ClassVar[bool] = True
    outlasts = ("drowning", "burning", "suffocating", "dusk", "spoken_to")
    depends_on = ("moving_creatures",)

    async def perform(self, ctx: Context) -> None:
        ctx.fighting = True
        senses = ctx.senses
        if not (_pursuers(senses, _HEEDED) or senses.stuck_in or senses.burning or await afloat(ctx)):
            if menaces(senses):
                raise Blocked("impossible", "Nobody outruns a phantom.", call("shelter"))
            raise Blocked("not_found", "There is nothing here to run from.")

        async def safe() -> Verdict:
            kept = not (_pursuers(ctx.senses) or ctx.senses.stuck_in or ctx.senses.burning or await afloat(ctx))
            moved = ctx.senses.distance(senses.position) > 2
            return Verdict(
                kept, f"You {'got away' if kept else 'ran'} to {at(ctx.senses.cell)}." if kept or moved else "", moved
            )

        await ctx.begin(safe)
        await dig_free(ctx)
        await surface(ctx)
        for _ in range(_BOUTS):
            health = ctx.senses.health
            try:
                await run_from(ctx, _pursuers(ctx.senses, _HEEDED), _HEEDED)
            except Blocked as blocked:
                if blocked.code != "unreachable":
                    raise
                if ctx.senses.stuck_in == "water" and not ctx.effects:
                    await break_ceiling(ctx)
                    if ctx.effects:
                        continue
                foe = next(iter(_pursuers(ctx.senses)), None)
                if foe is None and await afloat(ctx) and not ctx.senses.stuck_in:
                    return await swim_ashore(ctx)
                step = call("attack", target=foe.kind) if foe else None
                raise Blocked("unreachable", "You are cornered: no way leads to safety.", step) from None
            if ctx.senses.burning and not await douse(ctx):
                raise Blocked("not_safe", "You are on fire, and there is no water near. It will burn out.")
            await ctx.body.catch_up()  # A far or slow server has them nearer than they look.
            if not _pursuers(ctx.senses, OUT_OF_RANGE) and not ctx.senses.stuck_in:
                return None
            if (
                (foes := _pursuers(ctx.senses))
                and ctx.senses.health < health
                and ctx.senses.distance(foes[0].position) < 10
            ):
                raise Blocked(
                    "unreachable", f"You cannot shake off the {foes[0].label}.", call("attack", target=foes[0].kind)
                )
        raise Blocked("not_safe", "Monsters are still after you.", call("shelter"))
