from typing import ClassVar

from node_bridge.bot.senses import Creature, Senses
from primitives.base.outcome import Blocked, call
from primitives.base.words import at
from primitives.contract.context import Context, Verdict
from primitives.contract.evidence import Safe
from primitives.contract.tool import Tool
from primitives.knowledge.danger import is_aware, may_fight, menaces, outruns, safe_distance, swoops
from primitives.steps.dressing import ready_shield
from primitives.steps.escaping import dig_free, douse, run_from
from primitives.steps.powder_snow import leave_snow
from primitives.steps.swimming import afloat, surface, swim_ashore
from primitives.steps.walling import wall_in

# What a pursuer may make up during one round trip to a far server.
_GAIN = 2
_BOUTS = 4
_CAUGHT_WITHIN = 10


def _pursuers(senses: Senses, margin: float = 2 * _GAIN) -> list[Creature]:
    """Those that are more than `margin` inside the distance at which a flight from them begins and ends."""
    near = (c for c in senses.creatures if c.hostile and senses.distance(c.position) < safe_distance(c) - margin)
    return [c for c in near if (is_aware(c) or c in menaces(senses)) and not swoops(c.kind)]


class Flee(Tool, name="flee", group="survival"):
    """Run from monsters, or get out of deep water, fire, powder snow or fallen sand.

    You swim ashore, climb out of lava, dig free of sand or snow, and run into water to put flames out. You run until
    you are out of bowshot or, indoors and underground, behind cover. If you are cornered, or chased by something too
    fast to leave, you wall yourself in, given the time and up to 18 cheap blocks.

    Done means that no monster or attacker has you in sight within 16 blocks or the range of its shots, and that
    you are on land, with your head in air and not on fire.
    """

    summary = "Run from monsters, or out of deep water, fire, powder snow or sand."
    evidence = Safe()
    phrases = ("(flee|run|retreat|escape)", "(run|get) away")
    deadline: ClassVar[int] = 1200
    walks: ClassVar[bool] = True
    outlasts = ("drowning", "burning", "suffocating", "dusk", "spoken_to")
    depends_on = ("moving_creatures",)

    async def perform(self, ctx: Context) -> str | None:
        ctx.fighting = True
        senses = ctx.senses
        if not (_pursuers(senses, 0) or senses.stuck_in or senses.burning or await afloat(ctx)):
            if overhead := menaces(senses):
                raise Blocked("impossible", f"Nobody outruns a {overhead[0].label}.", call("shelter"))
            raise Blocked("not_found", "There is nothing here to run from.")

        async def safe() -> Verdict:
            kept = not (_pursuers(ctx.senses) or ctx.senses.stuck_in or ctx.senses.burning or await afloat(ctx))
            moved = ctx.senses.distance(senses.position) > 2
            return Verdict(
                kept, f"You {'got away' if kept else 'ran'} to {at(ctx.senses.cell)}." if kept or moved else "", moved
            )

        await ctx.begin(safe)
        if _pursuers(senses, 0):
            await ready_shield(ctx)
        await dig_free(ctx)
        await leave_snow(ctx)
        await surface(ctx)
        chasers = [foe for foe in _pursuers(ctx.senses) if foe.provoked]
        if not all(outruns(ctx.senses, foe) for foe in chasers) and await wall_in(ctx, _pursuers(ctx.senses, 0)):
            return _walled_in(ctx)
        # One that drops out of sight for a moment is still run from.
        foes: dict[int, Creature] = {}
        for _ in range(_BOUTS):
            health = ctx.senses.health
            foes |= {foe.id: foe for foe in _pursuers(ctx.senses, 0)}
            try:
                arrived = await run_from(ctx, list(foes.values()))
            except Blocked as blocked:
                if blocked.code != "unreachable":
                    raise
                if not _pursuers(ctx.senses) and await afloat(ctx) and not ctx.senses.stuck_in:
                    await swim_ashore(ctx)
                    return None
                if await wall_in(ctx, _pursuers(ctx.senses)):
                    return _walled_in(ctx)
                raise _no_escape(ctx, "You are cornered: no way leads to safety.") from None
            if ctx.senses.burning and not await douse(ctx):
                raise Blocked("not_safe", "You are on fire, and there is no water near. It will burn out.")
            await ctx.body.catch_up()  # A far or slow server has them nearer than they look.
            left = _pursuers(ctx.senses, _GAIN)
            if (arrived or not foes) and not left and not ctx.senses.stuck_in:
                if not arrived and await afloat(ctx):
                    await swim_ashore(ctx)
                return None
            caught = (c for c in left if c.struck and ctx.senses.distance(c.position) < _CAUGHT_WITHIN)
            if ctx.senses.health < health and (foe := next(caught, None)) and may_fight(foe):
                raise _no_escape(ctx, f"You cannot shake off the {foe.label}.")
        if _pursuers(ctx.senses, _GAIN) or ctx.senses.stuck_in:
            raise Blocked("not_safe", "Monsters are still after you.", call("shelter"))
        return None


def _walled_in(ctx: Context) -> str:
    if foe := next(iter(_pursuers(ctx.senses)), None):
        threat = "has struck you, and is still within reach" if foe.struck else "still knows where you are"
        raise _no_escape(ctx, f"You are walled in at {at(ctx.senses.cell)}, but the {foe.label} {threat}.")
    return f"You walled yourself in at {at(ctx.senses.cell)}. Wait for them to leave: walking gets you out."


def _no_escape(ctx: Context, message: str) -> Blocked:
    foe = next(iter(_pursuers(ctx.senses)), None)
    step = foe and (call("attack", target=foe.kind) if may_fight(foe) else call("shelter"))
    return Blocked("unreachable", message, step)
