"""What an action cost besides time, in words for its outcome."""

from collections import Counter

from node_bridge.bot.events import Broke, Pickup
from primitives.base.dimensions import title
from primitives.base.words import at, counted, listed
from primitives.contract.context import Context
from primitives.steps.making_room import thrown_away
from primitives.steps.name_types import MeansItem
from recipes.nature import is_boat

_HANDED_ON = ("gave", "dropped", "stored", "ate")


def losses(ctx: Context) -> str:
    """Tools that broke, goods used up or left behind, and health lost. The item that the call is about is left out."""
    broken = Counter(event.item for event in ctx.heard(Broke))
    used = Counter({item: -change for item, change in ctx.changes().items()})
    for effect in ctx.effects:
        if effect.kind in (*_HANDED_ON, "took") and effect.what:
            used[effect.what] += (effect.count or 1) * (1 if effect.kind == "took" else -1)
    used -= broken + (thrown := thrown_away(ctx))
    aboard = ctx.senses.vehicle is not None
    ridden = {effect.what for effect in ctx.effects if effect.kind == "used"}
    boats = [item for item in +used if is_boat(item) and (aboard or item in ridden)]
    used = Counter({item: count for item, count in used.items() if item not in boats})
    del used[str(ctx.tool.given(ctx.arguments, MeansItem))]
    wounds = round(ctx.before.health - ctx.senses.health)
    sentences = (
        broken and f"Your {listed(item if n == 1 else f'{n} {item}' for item, n in broken.items())} broke.",
        +used and f"It took {counted(+used)}.",
        thrown and f"You threw away {counted(thrown)} to make room.",
        *(_scaffold_left(ctx, each) for each in dict.fromkeys((ctx.before.dimension, ctx.dimension)) if ctx.careful),
        ctx.left_behind and f"{counted(ctx.left_behind)} dropped but could not be picked up.",
        *(_boat_lost(ctx, boat) for boat in boats if not aboard and boat not in ctx.left_behind),
        aboard and "You are still aboard; any walk goes on from there.",
        wounds > 0 and f"You lost {wounds} health.",
    )
    return " ".join(sentence for sentence in sentences if isinstance(sentence, str))


def _boat_lost(ctx: Context, boat: str) -> str:
    takers = [pickup.by for pickup in ctx.heard(Pickup) if pickup.item == boat and pickup.by != ctx.body.name]
    return f"{takers[-1]} picked up your {boat}." if takers else f"You left your {boat} behind."


def _scaffold_left(ctx: Context, dimension: str) -> str | None:
    own = {block.cell for block in ctx.all_sites.of(dimension).scaffold.blocks}
    standing = [e.at for e in ctx.effects if e.kind == "scaffolded" and e.at and e.at in own]
    if not standing:
        return None
    there = "" if dimension == ctx.body.dimension else f" in {title(dimension)}"
    return f"You left {len(set(standing))} of the blocks that you stood on{there}, from {at(standing[0])} on."
