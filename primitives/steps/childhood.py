"""Keeps a child from mining and fighting, whichever tool, goal, reflex or walk would have it do so."""

from collections.abc import Mapping
from typing import Any

from node_bridge.bot.body import Body
from node_bridge.bot.species import SPECIES
from node_bridge.types import Cell
from primitives.contract.context import Context
from primitives.knowledge.childhood import is_mining, too_young
from primitives.shared.families import FamilyRegister
from recipes import Book


def spared(families: FamilyRegister | None, body: Body, book: Book) -> frozenset[str]:
    """The creatures that no reflex or advice may pick a fight with: for a child, all."""
    child = families and families.seconds_to_adult(body.name, body.senses.time)
    return frozenset((*book.mobs, *SPECIES)) if child else frozenset()


async def vet(ctx: Context | None, job: str, args: Mapping[str, Any]) -> None:
    """Every motor job passes here before it begins. The checks below only let a tool refuse sooner."""
    if ctx is None:
        return
    if job in ("strike", "shoot"):
        check_may_fight(ctx)
    elif job == "dig" and ctx.seconds_to_adult:
        check_may_break(ctx, (await ctx.body.block(args["cell"])).name, args["cell"])


def check_may_fight(ctx: Context) -> None:
    if seconds := ctx.seconds_to_adult:
        raise too_young("fight or hunt", seconds)


def may_mine(ctx: Context, block: str) -> bool:
    return not (ctx.seconds_to_adult and is_mining(ctx.book, block))


def check_may_break(ctx: Context, block: str, cell: Cell) -> None:
    """A child may take a scaffold away, and break what buries it or keeps it under water."""
    if may_mine(ctx, block) or any(each.cell == cell for each in ctx.sites.scaffold.blocks):
        return
    senses = ctx.body.senses
    if senses.stuck_in in ("block", "snow", "water") and _is_at_the_head(senses.cell, cell):
        return
    raise too_young(f"mine {block}", ctx.seconds_to_adult)


def _is_at_the_head(feet: Cell, cell: Cell) -> bool:
    return max(abs(cell[0] - feet[0]), abs(cell[2] - feet[2])) <= 1 and 0 <= cell[1] - feet[1] <= 2
