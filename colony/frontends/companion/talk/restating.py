"""Which plain orders a model may give in its owner's name. What is not listed here, it may not."""

from colony.frontends.companion.wishes import QUESTIONS, Forbidden, Goods, HowMany, Note, Several, Standing, Wish
from primitives.base.outcome import Call

_WORDS = ("stop", "stay", "follow", "guard", *QUESTIONS)


def may_restate(wish: Wish) -> bool:
    """Never a "yes", which would be leave from itself, nor a `say`, whose words nobody would check.

    A `Note` can only be one that sets a rule or names a chest: the household reads no others from a model.
    """
    if isinstance(wish, Call):
        return wish.tool != "say"
    if isinstance(wish, Standing):
        return wish.action != "end"
    return wish in _WORDS or isinstance(wish, Goods | Several | HowMany | Forbidden | Note)
