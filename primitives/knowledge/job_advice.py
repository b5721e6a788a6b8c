"""The one step that blocks a job, for whoever looks at it."""

import functools
import math
from collections import Counter
from collections.abc import Sequence

from node_bridge.bot.senses import Senses
from primitives.base.outcome import Call, call
from primitives.knowledge.pledged_goods import consumed
from primitives.knowledge.recipe_advice import first_step
from primitives.shared.board.jobs import Board, Job
from primitives.shared.sites import NEARBY, FurnaceLoad, Sites
from recipes import Book, Match, plan_any, sources

_THERE = 8


def bring(board: Board, senses: Senses, to: str, item: str, count: int) -> Call | None:
    """The gift, or the walk that must come first. None while the recipient is off the server, or not to be found."""
    if to not in board.present:
        return None
    if any(creature.name == to for creature in senses.creatures):
        return call("give", to=to, item=item, count=count)
    if (known := board.whereabouts(to)) is None:
        return None
    dimension, cell = known
    if dimension != senses.dimension:
        return call("go_to", target=to)
    return call("go_to", x=cell[0], z=cell[2]) if math.dist(cell[::2], senses.cell[::2]) > _THERE else None


def absence(board: Board, name: str) -> str:
    """Why nothing can be brought to somebody."""
    return f"{name} is out of sight: ask where" if name in board.present else f"{name} is away"


def next_step(
    board: Board, book: Book, sites: Sites, left: Sequence[FurnaceLoad], job: Job, senses: Senses, near: Sequence[str]
) -> Call | str:
    """The call, or why there is none. `senses` are without what is pledged, and `left` are batches without a cook."""
    have = senses.inventory
    held = Counter({item: have[item] for item in job.kinds if have[item]})
    if (gap := job.remaining - held.total()) > 0:
        if batch := next((batch for batch in left if batch.result in job.kinds), None):
            return call("smelt", item=batch.result, count=batch.count)
        if stored := _from_a_chest(sites, senses, job.kinds, gap):
            return stored
        if step := _towards(book, job.item, job.kinds, gap, frozenset(have.items()), tuple(near)):
            raw = step.tool == "collect"
            return (raw and _from_a_chest(sites, senses, [step.args["item"]], step.args["count"])) or step
        if not held:
            return f"nothing here yields {job.item}"
    item, count = held.most_common(1)[0]
    return bring(board, senses, job.requester, item, min(count, job.remaining)) or absence(board, job.requester)


def _from_a_chest(sites: Sites, senses: Senses, kinds: Sequence[str], count: int) -> Call | None:
    chests = (chest for chest in sites.chests if senses.distance(chest.cell) <= NEARBY)
    stacks = ((item, held) for chest in chests for item, held in chest.contents.items() if item in kinds)
    return next((call("take", item=item, count=min(count, held)) for item, held in stacks), None)


@functools.lru_cache(maxsize=1024)
def _towards(
    book: Book, item: str, kinds: tuple[str, ...], count: int, have: frozenset[tuple[str, int]], near: tuple[str, ...]
) -> Call | None:
    """Every view asks this of every open job, and mostly with the inventory of the view before."""
    if len(kinds) > 1 and any(sources(book, kind) for kind in kinds):
        return call("collect", item=item, count=count)
    return first_step(book, plan_any(book, Match(kinds), count, dict(have), near))


def gathered_for(book: Book, job: Job, senses: Senses) -> Counter[str]:
    """Of what the worker has come by since taking a job and still carries, that which the rest of it would use."""
    have = Counter(job.gathered) & senses.inventory
    goods: Counter[str] = Counter()
    for item in job.kinds:
        goods[item] = min(have[item], job.remaining - goods.total())
    if (gap := job.remaining - goods.total()) > 0:
        goods += consumed(plan_any(book, Match(job.kinds), gap, have)) & (have - goods)
    return +goods
