from node_bridge.bot.goals import Near
from node_bridge.bot.senses import Creature, cell_of
from primitives.base.outcome import Blocked, call
from primitives.base.words import at, counted
from primitives.contract.context import Context, Verdict
from primitives.contract.evidence import Reports
from primitives.contract.tool import Tool
from primitives.knowledge.archery import can_shoot, has_bow
from primitives.knowledge.danger import menaces, why_hopeless
from primitives.knowledge.meals import MEAT
from primitives.knowledge.prey import why_spared
from primitives.shared.house_rules import Leave
from primitives.steps.childhood import check_may_fight
from primitives.steps.fetching import fetch_all
from primitives.steps.hunting import kill
from primitives.steps.name_types import CreatureName
from primitives.steps.naming import creature_in_sight
from primitives.steps.pens import breeding_pairs
from primitives.steps.shooting import Archer
from primitives.steps.targets import trying, worth_trying


class Attack(Tool, name="attack", group="survival"):
    """Kill the nearest creature of a kind, such as "cow" or "black sheep", and gather its drops.

    You pick the weapon that kills soonest, and break off if your health falls to 7. A creature that is tamed, named,
    leashed or saddled is never harmed, and a player only where the scenario or scene has `pvp = true`. You refuse a
    fight that you need not have and would lose, as with a warden, a golem or a pack of wolves.

    With a bow and arrows you shoot what is out of reach, a creeper or a flier, but never when the arrow could hit
    somebody else. You take a shield in the off hand, and raise it.

    Done means that it died of your blow or arrow, and that you gathered its drops. If you shot a monster, it is
    done also when its drops burn or no walk leads to them; the outcome lists those that still lie there.
    """

    summary = 'Kill the nearest of a kind, such as "black sheep", and take its drops.'
    evidence = Reports("killed")
    outlasts = ("dusk", "spoken_to")
    phrases = (
        "(kill|attack|hunt) {target*}",
        "go hunting {target=animal}",
        "([help me] fight|attack|(kill|attack|fight) [the|that] (mob|mobs)) {target=monster}",
    )
    depends_on = ("moving_creatures",)

    target: CreatureName

    async def perform(self, ctx: Context) -> None:
        check_may_fight(ctx)
        prey = await self._prey(ctx)
        if not prey.name and (reason := why_hopeless(ctx.book, ctx.senses, prey)):
            raise Blocked("not_safe", reason, call("flee") if prey in menaces(ctx.senses) else None)
        ctx.claim(prey.id)
        ctx.fighting = prey.hostile
        ctx.feeds = prey.kind in MEAT
        what, gathered = prey.name or f"the {prey.label}", False

        def dead() -> bool:
            return any(effect.kind == "killed" for effect in ctx.effects)

        async def killed() -> Verdict:
            got = counted({item: count for item, count in ctx.changes().items() if count > 0})
            return Verdict(dead() and gathered, f"Killed {what} and picked up {got}." if dead() else "", dead())

        await ctx.begin(killed)
        with trying(ctx, [prey]):
            spoils = await kill(ctx, prey, archer := Archer(ctx, prey, ordered=True))
        afar = prey.hostile and archer.shots > 0
        lost = ("unreachable", "vanished") if afar else ()
        if trouble := await fetch_all(ctx, spoils, "only_leaves" if afar else "leaves", excused=lost):
            raise trouble
        gathered = True
        for drop in spoils:
            if lying := ctx.senses.drop(drop.id):
                ctx.left_behind[lying.item] += lying.count
        await archer.gather_arrows()

    async def _prey(self, ctx: Context) -> Creature:
        named = creature_in_sight(ctx, self.target)
        if all(creature.spared for creature in named):
            ctx.rules.check(ctx.rules.about("creatures", [named[0].kind]))
        named = [creature for creature in named if not creature.spared] or named
        if ctx.leave:
            if allowed := next((creature for creature in named if creature.id == ctx.leave.creature), None):
                return allowed
            raise Blocked("vanished", f"The {self.target} that you may kill is gone from sight.")
        reasons = [why_spared(creature, guest=ctx.careful, pvp=ctx.pvp) for creature in named]
        seen = [creature for creature, reason in zip(named, reasons, strict=True) if reason is None]
        if not seen:
            if (first := named[0]).marks and not why_spared(first._replace(marks=()), guest=False, pvp=False):
                what = f"kill the {first.label} at {at(cell_of(first.position))}, which is somebody's"
                ctx.rules.wanted = Leave(ctx.call, what, ctx.dimension, creature=first.id)
            raise Blocked("impossible", reasons[0] or "")
        if hostile := [creature for creature in seen if creature.hostile]:
            urgent = menaces(ctx.senses)
            return await _monster(
                ctx, sorted(hostile, key=lambda c: (c not in urgent, ctx.senses.distance(c.position)))
            )
        seen = worth_trying(ctx, seen) or (seen if has_bow(ctx.senses) else await _within_a_walk(ctx, seen))
        pairs = await breeding_pairs(ctx, [seen[0].kind])
        seen.sort(key=lambda creature: creature.id in pairs)
        free = next((creature for creature in seen if not ctx.rival(creature.id)), None)
        if free is None:
            raise Blocked(
                "taken", f"{ctx.as_seen(ctx.rival(seen[0].id))} is already after the {seen[0].label}.", call("explore")
            )
        return free


async def _within_a_walk(ctx: Context, tried: list[Creature]) -> list[Creature]:
    """Somebody may have opened a way to them since."""
    ways = await ctx.body.reachable([Near(cell=cell_of(each.position), within=1.5, height=1) for each in tried], {})
    if not any(ways):
        message = f"Every {tried[0].label} in sight has been found out of reach. Look for another."
        raise Blocked("unreachable", message, call("explore"))
    return [creature for creature, way in zip(tried, ways, strict=True) if way]


async def _monster(ctx: Context, monsters: list[Creature]) -> Creature:
    """The first in sight, or else the first one that is heard, if it is only round a corner."""
    if seen := next((monster for monster in monsters if monster.visible), None):
        return seen
    heard = monsters[0]
    if (await ctx.body.reachable([Near(cell=cell_of(heard.position), within=1.5, height=1)], {}))[0]:
        return heard
    if can_shoot(ctx.senses, heard) and await ctx.body.bow.vantages(heard.id):
        return heard
    distance = ctx.senses.distance(heard.position)
    message = f"The {heard.label} {distance:.0f} blocks away is behind blocks, and digging to it would let it out."
    raise Blocked("unreachable", message)
