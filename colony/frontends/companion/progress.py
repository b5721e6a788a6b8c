"""How far an order has got, from what the server has confirmed."""

import math
from collections import Counter

from colony.frontends.companion.errand import Errand
from colony.frontends.companion.wishes import Goods
from colony.minds.view import View
from colony.resident.resident import Resident
from primitives.base.words import at, listed
from primitives.knowledge.obtaining.welfare import DEEP
from primitives.steps.self_care import WAITING_OUT_THE_NIGHT

_DEEDS = ("bred", "killed", "stored", "gave", "placed", "broke")
_MOST_KINDS = 3
_FAR = 32


def news_of(errand: Errand, view: View, resident: Resident) -> str:
    """A clause, or nothing. It stays the same for as long as nothing is achieved."""
    start, wish = errand.start, errand.wish
    if start is None:
        return ""
    if errand.worked is not None or (isinstance(wish, Goods) and _is_bringing(errand, wish, view, resident)):
        return "I am on my way back"
    if resident.progress.endswith(WAITING_OUT_THE_NIGHT):
        return f"it is not safe out there, so I am {WAITING_OUT_THE_NIGHT}"
    clauses = []
    if isinstance(wish, Goods) and wish.count and (held := errand.held(wish, view).total()):
        clauses.append(f"I have {min(held, wish.count)} of {wish.count} {wish.name}")
    elif got := Counter(view.inventory) - Counter(start.inventory):
        clauses.append(f"got {_briefly(got)}")
    effects = [*(effect for step in errand.steps for effect in step.outcome.effects), *resident.effects_so_far]
    for kind in () if isinstance(wish, Goods) else _DEEDS:
        counts: Counter[str] = Counter()
        for effect in effects:
            if effect.kind == kind and effect.what:
                counts[effect.what] += effect.amount
        if counts:
            clauses.append(f"{kind} {_briefly(counts)}")
            break  # With every kind of deed, it runs to three lines of chat.
    if (running := resident.running) and running.progress:
        clauses.append(running.progress)
    if view.cover >= DEEP > start.cover:
        clauses.append(f"I am underground, at {at(view.position)}")
    if not clauses and view.dimension == start.dimension and math.dist(view.position, start.position) >= _FAR:
        clauses.append(f"I have come as far as {at(view.position)}")
    return "; ".join(clauses)


def _is_bringing(errand: Errand, goods: Goods, view: View, resident: Resident) -> bool:
    through = errand.trouble or (goods.count and errand.held(goods, view).total() >= goods.count)
    return bool(through and resident.running and resident.running.call.tool in ("go_to", "give"))


def _briefly(counts: Counter[str]) -> str:
    most = [f"{count} {thing}" for thing, count in counts.most_common(_MOST_KINDS)]
    return listed(most + ["more"] * (len(counts) > _MOST_KINDS))
