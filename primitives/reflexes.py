"""What a resident does without asking its mind."""

from node_bridge.senses import Senses
from primitives.meals import best_food
from primitives.outcome import Call, call
from recipes import Book


def reflex(book: Book, senses: Senses) -> Call | None:
    """The call that cannot wait for a decision, if there is one."""
    if senses.food == 0 and (food := best_food(book, senses.inventory)):
        return call("eat", item=food)
    return None
