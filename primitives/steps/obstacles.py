"""What is in the way of a walk and what would overcome it, in words and as the next step."""

from node_bridge.bot.goals import Obstacle
from primitives.base.outcome import Call, call, call_at
from primitives.base.words import at
from primitives.contract.context import Context
from primitives.knowledge.cheap_blocks import CHEAP
from primitives.knowledge.game_modes import BUILDING
from primitives.knowledge.meals import HEALING
from primitives.steps.digging import can_mine
from primitives.steps.scaffolding import spare_blocks
from recipes import dig_ticks, tool_needed

_HEALTH_KEPT = 6
"""As in js/bot/path/obstacles/falling.js."""


def describe(ctx: Context, obstacle: Obstacle) -> tuple[str, Call | None]:
    """The words follow "there is"."""
    where, block, size = at(obstacle.at), obstacle.block, obstacle.size
    match obstacle.kind:
        case "gap":
            return _blocks(ctx, obstacle, f"a gap {size} wide at {where}", "bridge it")
        case "lava":
            return _blocks(ctx, obstacle, f"lava at {where}", "bridge it")
        case "height":
            return _blocks(ctx, obstacle, f"a climb of {size} at {where}", "get you up")
        case "trap":
            return _blocks(ctx, obstacle, f"a drop of {size} at {where} with no way back up", "get you out again")
        case "drop":
            return _drop(ctx, obstacle)
        case "holds":
            return f"ground at {where} that cannot be dug, because of the {block} next to it", None
        case "spared":
            protected = ctx.sites.preserve_at(obstacle.at)
            return f"{block} at {where} that {'the server protects' if protected else 'your colony built on'}", None
        case "grounds":
            return f"{block} at {where}, too near to what somebody built for you to dig it", None
        case "one_way":
            return f"an iron_door at {where} that would shut you in: it takes a button or plate on the far side", None
        case "no_scaffold":
            why = "on built or protected land you set none: it takes a ladder, stairs or a bridge"
            return f"a climb or gap at {where} that needs blocks to stand on, and {why}", None
        case "edge":
            return f"the edge of the world at {where}", None
    return _block(ctx, obstacle)


def _blocks(ctx: Context, obstacle: Obstacle, what: str, use: str) -> tuple[str, Call | None]:
    if ctx.senses.game_mode not in BUILDING:
        return f"{what}, and in {ctx.senses.game_mode} mode you cannot place blocks", None
    wanted, spare = obstacle.blocks, spare_blocks(ctx).total()
    carried = sum(ctx.body.senses.inventory[item] for item in CHEAP)
    blocks = "1 block" if wanted == 1 else f"{wanted} blocks"
    have = f"you can spare {spare or 'none'} of your {carried}" if carried > spare else f"you have {spare or 'none'}"
    step = call("collect", item="dirt", count=min(64, max(1, wanted - spare)))
    return f"{what}: {blocks} such as dirt would {use}, and {have}", step


def _drop(ctx: Context, obstacle: Obstacle) -> tuple[str, Call | None]:
    what = f"a drop of {obstacle.size} at {at(obstacle.at)} that would cost {obstacle.harm} health"
    health = ctx.senses.health
    if sickness := next((name for name in ("wither", "poison") if ctx.senses.level(name)), None):
        return f"{what}, which is too much while the {sickness} lasts", call("wait", seconds=10)
    if health - obstacle.harm >= _HEALTH_KEPT:
        if ctx.yard:
            return f"{what}: it takes a ladder, or blocks for scaffold", None
        return f"{what}, which is too much after the drops before it", None
    what += f", and you have {'only ' * (health <= obstacle.harm)}{health:.0f}"
    if obstacle.harm + _HEALTH_KEPT > 20:
        return f"{what}: it takes water to land in, or a ladder", None
    step = call("wait", seconds=30) if ctx.senses.food >= HEALING else call("eat")
    return f"{what}: with {obstacle.harm + _HEALTH_KEPT} you would risk it", step


def _block(ctx: Context, obstacle: Obstacle) -> tuple[str, Call | None]:
    where, block = at(obstacle.at), obstacle.block
    if block == "barrier":
        return f"the edge of the world at {where}", None
    if block in ("iron_door", "iron_trapdoor"):
        return f"an {block} at {where} with no button or plate that you can use", None
    if obstacle.kind == "built":
        return f"a wall of {block} at {where} that somebody built: it takes a door or a gap", None
    if not ctx.book.blocks[block].solid:
        return f"{block} at {where}", None
    if dig_ticks(ctx.book, block, None) is None:
        return f"{block} at {where}, which cannot be broken", None
    if ctx.senses.game_mode not in BUILDING:
        return f"{block} at {where}, and in {ctx.senses.game_mode} mode you cannot dig", None
    if not can_mine(ctx, block) and (tool := tool_needed(ctx.book, block)):
        return f"{block} at {where}, which needs a {tool}", call("craft", item=tool)
    return f"{block} at {where}, which you do not dig unasked", call_at("dig", obstacle.at)
