"""Keeps pledged goods out of every other use, by leaving them out of the inventory that a primitive is shown."""

from collections import Counter
from collections.abc import Iterable, Mapping

from node_bridge.bot.senses import Senses
from node_bridge.bot.stacks import Stack
from primitives.base.outcome import Blocked, Call, call
from primitives.knowledge.meals import best_food, is_food
from primitives.shared.board.jobs import Board, Pledge
from recipes import Book, Plan, plan_any, resolve


def withheld(board: Board, book: Book, name: str, senses: Senses, *, eating: bool = False) -> Counter[str]:
    """Nobody has to die for a pledge: at food 0, whoever has nothing else to eat may eat what is pledged."""
    held = board.held_back(name)
    if held and eating and senses.food == 0 and not best_food(book, senses.inventory - held):
        return Counter({item: count for item, count in held.items() if not is_food(book, item)})
    return held


def for_a_meal(board: Board, book: Book, name: str, senses: Senses) -> Senses:
    pledged = withheld(board, book, name, senses, eating=True)
    return senses.sparing(last_meal(book, senses)).without(pledged)


def last_meal(book: Book, senses: Senses) -> Stack | None:
    """Nor has anybody to die for a name: at food 0, precious food is eaten if there is no other."""
    if senses.food > 0 or not senses.precious or best_food(book, senses.sparing().inventory):
        return None
    item = best_food(book, senses.inventory)
    return next((stack for stack in senses.precious.values() if stack.item == item), None)


def consumed(way: Plan) -> Counter[str]:
    """Ingredients and fuel, with those that the plan itself makes."""
    return sum((Counter(step.uses) for step in way.steps), Counter())


def blame_pledge(board: Board, name: str, wanted: Iterable[str], blocked: Blocked) -> Blocked:
    """Where something is lacking that a pledge holds back, the refusal names the pledge and the way out."""
    own = [pledge for pledge in board.pledges if pledge.by == name]
    if not own or blocked.code not in ("missing_items", "needs_tool"):
        return blocked
    # A debt cannot be cancelled, so it is the last to be blamed.
    own.sort(key=lambda pledge: pledge.to is not None)
    lacking = set(wanted)
    pledge = next((pledge for pledge in own if pledge.item in lacking), None)
    if pledge is None:
        return blocked
    advice, step = _way_out(pledge)
    pledged = Blocked("pledged", f"{advice} {blocked.message}", step, blocked.at)
    pledged.fault = blocked.fault
    return pledged


def _way_out(pledge: Pledge) -> tuple[str, Call]:
    goods = f"{pledge.count} {pledge.item}"
    if pledge.to:
        step = call("give", to=pledge.to, item=pledge.item, count=pledge.count)
        return f"You owe {pledge.to} {goods} for job {pledge.job}, which you cannot use otherwise.", step
    advice = f"Your pledge on job {pledge.job} holds back {goods}; cancel frees it."
    return advice, call("cancel", job=pledge.job)


def ingredients(book: Book, text: str, count: int, have: Mapping[str, int]) -> Counter[str]:
    """What making that many would use up."""
    return consumed(plan_any(book, resolve(book, text), count, have))
