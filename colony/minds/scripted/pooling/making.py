"""The maker's steps: listening for another maker, calling, pooling, making, and handing out."""

from collections import Counter
from collections.abc import Iterator

from colony.minds.mind import Decision
from colony.minds.scripted.knowledge import do
from colony.minds.scripted.pooling import needs, talk
from colony.minds.scripted.pooling.talk import Progress, second
from colony.minds.view import View
from primitives.knowledge.recipe_advice import first_step
from primitives.shared.board.jobs import MOST_ITEMS, MOST_REQUESTS
from recipes.book import book_with

STEPS = ("calling", "pooling", "making", "handing")
# In seconds.
_TURN, _FOR_ANSWERS, _FOR_A_GIFT, _BETWEEN_CALLS = 10, 40, 20, 60


def lead(view: View, own: Progress) -> Iterator[Decision]:
    match own.step:
        case "calling":
            yield from _await_answers(view, own)
        case "pooling":
            yield from _pool(view, own)
        case "making":
            yield from _make(view, own)
        case "handing":
            yield from _hand_out(view, own)
        case _:
            yield from _await_turn(view, own if own.step == "listening" else Progress("listening", second(view)))


def _others(view: View) -> set[str]:
    return set(view.residents) - {view.name}


def _await_turn(view: View, own: Progress) -> Iterator[Decision]:
    """Holders call first, and whoever cannot craft last. Nobody can tell who else knows the goal."""
    order = [*dict.fromkeys([*(name for each in view.wanted for name in each.holders), *view.residents, view.name])]
    turn = order.index(view.name) + len(order) * (view.tools is not None and "craft" not in view.tools)
    if _others(view) and second(view) < own.since + _TURN * turn:
        yield own.noted_with(do("wait", "listening for a call", seconds=2))
    yield from _call(view)


def _call(view: View) -> Iterator[Decision]:
    if _others(view):
        call = do("say", "to pool what we hold", text=talk.call_for(view, needs.total(view)))
        yield Progress("calling", second(view)).noted_with(call)
    yield from _make(view, Progress("making", second(view)), may_call=False)


def _await_answers(view: View, own: Progress) -> Iterator[Decision]:
    answers = talk.answers(view, own.since)
    if _others(view) - answers.keys() and second(view) < own.since + _FOR_ANSWERS:
        yield do("wait", "for answers to my call", seconds=1)
    pool = sum(answers.values(), Counter(view.inventory))
    yield from _pool(view, Progress("pooling", second(view), items=needs.from_the_pool(view, pool)))


def _pool(view: View, own: Progress) -> Iterator[Decision]:
    """The maker stands still meanwhile, or nothing could be handed to it."""
    lacks = Counter(own.items) - Counter(view.inventory)
    asked = {job.item: job for job in view.jobs if job.requester == view.name}
    in_vain = second(view) > own.since + _FOR_A_GIFT * (2 + len(_others(view)))
    for item, job in asked.items():
        if in_vain or item not in lacks:
            yield own.noted_with(do("cancel", "no longer needed", job=job.id))
    if in_vain or not lacks:
        yield from _make(view, Progress("making", second(view)))
    for item in lacks if len(asked) < MOST_REQUESTS else ():
        if item not in asked:
            request = do("request", "for the goal", item=item, count=min(lacks[item], MOST_ITEMS))
            yield own._replace(since=second(view)).noted_with(request)
    yield own.noted_with(do("wait", "for what I asked for", seconds=3))


def _make(view: View, own: Progress, *, may_call: bool = True) -> Iterator[Decision]:
    plans = list(needs.plans(view, Counter(view.inventory) + Counter(view.worn)))
    if not plans:
        yield from _hand_out(view, Progress("handing", second(view)))
    steps = [step for plan in plans if (step := first_step(book_with(plan.item), plan))]
    for step in steps:
        yield own.noted_with(do(step.tool, "for the goal", **step.args))
    last = view.recent[-1] if view.recent else None
    if steps and last and last.status != "done" and (hint := last.next_step):
        yield own.noted_with(do(hint.tool, "to clear the way to the goal", **hint.args))
    if any(step.tool == "collect" for step in steps) and not view.barren:
        yield own.noted_with(do("explore", "looking for what the goal takes"))
    if may_call and second(view) > own.since + _BETWEEN_CALLS:
        yield from _call(view)
    lacking = ", ".join(item for plan in plans for item in plan.missing)
    yield own.noted_with(do("wait", f"I know no way to {lacking or 'the goal'}", seconds=20))


def _hand_out(view: View, own: Progress) -> Iterator[Decision]:
    for name, item, count in _next_gifts(view):
        if not any(each.name == name and each.distance is not None for each in view.neighbours):
            yield own.noted_with(do("go_to", f"taking {item} to {name}", target=name))
        yield own._replace(since=second(view)).noted_with(do("give", "for the goal", to=name, item=item, count=count))
    if second(view) > own.since + _BETWEEN_CALLS:
        yield Progress("listening").noted_with(do("wait", "a share may have been lost, so I start again", seconds=1))
    yield own.noted_with(do("wait", "the goods are made", seconds=10))


def _next_gifts(view: View) -> Iterator[tuple[str, str, int]]:
    """Shares go out in order, the first with what is left over. So what is still carried tells whose is next."""
    shares = needs.shares(view)
    for item, kept in needs.total(view).items():
        for name, share in shares.items():
            kept -= share[item]
            if share[item] and name != view.name and (count := view.inventory.get(item, 0) - kept) > 0:
                yield name, item, count
                break
