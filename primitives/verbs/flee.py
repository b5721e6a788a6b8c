from typing import ClassVar

from node_bridge.bot.senses import Creature, Senses
from primitives.base.outcome import Blocked, call
from primitives.base.words import at
from primitives.contract.action import Action, Verdict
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


class Flee(Tool):
    """Run from monsters, or get out of deep water, fire or fallen sand."""

    deadline: ClassVar[int] = 1200
    walks: ClassVar[bool] = True

    async def perform(self, act: Action) -> None:
        act.fighting = True
        senses = act.senses
        if not (_pursuers(senses, _HEEDED) or senses.stuck_in or senses.burning or await afloat(act)):
            if menaces(senses):
                raise Blocked("impossible", "Nobody outruns a phantom.", call("shelter"))
            raise Blocked("not_found", "There is nothing here to run from.")

        async def safe() -> Verdict:
            kept = not (_pursuers(act.senses) or act.senses.stuck_in or act.senses.burning or await afloat(act))
            moved = act.senses.distance(senses.position) > 2
            return Verdict(
                kept, f"You {'got away' if kept else 'ran'} to {at(act.senses.cell)}." if kept or moved else "", moved
            )

        await act.begin(safe)
        await dig_free(act)
        await surface(act)
        for _ in range(_BOUTS):
            health = act.senses.health
            try:
                await run_from(act, _pursuers(act.senses, _HEEDED), _HEEDED)
            except Blocked as blocked:
                if blocked.code != "unreachable":
                    raise
                if act.senses.stuck_in == "water" and not act.effects:
                    await break_ceiling(act)
                    if act.effects:
                        continue
                foe = next(iter(_pursuers(act.senses)), None)
                if foe is None and await afloat(act) and not act.senses.stuck_in:
                    return await swim_ashore(act)
                step = call("attack", target=foe.kind) if foe else None
                raise Blocked("unreachable", "You are cornered: no way leads to safety.", step) from None
            if act.senses.burning and not await douse(act):
                raise Blocked("not_safe", "You are on fire, and there is no water near. It will burn out.")
            await act.body.catch_up()  # A far or slow server has them nearer than they look.
            if not _pursuers(act.senses, OUT_OF_RANGE) and not act.senses.stuck_in:
                return None
            if (
                (foes := _pursuers(act.senses))
                and act.senses.health < health
                and act.senses.distance(foes[0].position) < 10
            ):
                raise Blocked(
                    "unreachable", f"You cannot shake off the {foes[0].label}.", call("attack", target=foes[0].kind)
                )
        raise Blocked("not_safe", "Monsters are still after you.", call("shelter"))
