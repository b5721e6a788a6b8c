"""How many of something a player asks for: "3", "five", "two stacks", "some", "everything"."""

import contextlib
import re

from primitives.contract.arguments import MAX_COUNT

_UNITS = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_TENS = "twenty thirty forty fifty sixty"
_NUMBERS = (
    {word: n for n, word in enumerate(_UNITS.split(), 1)}
    | {word: 10 * n for n, word in enumerate(_TENS.split(), 2)}
    | {"a": 1, "an": 1, "another": 1, "a couple": 2, "a few": 3, "a dozen": 12, "a hundred": 100}
)
_PLAIN = rf"-?\d+|{'|'.join(sorted(_NUMBERS, key=len, reverse=True))}"
# The "a" of "a bunch" is no number.
NUMBER = rf"half a stack|(?:{_PLAIN}) stacks?|(?:{_PLAIN})(?! (?:bunch|lot|bit|little)\b)"
AFTER_NUMBER = r"x?(?: more)?"
SOME = r"some more|some|more|any|a bunch|a lot|lots|a bit|a little|several|plenty"
BEFORE_ITEM = r"(?:all )?(?:(?:blocks |pieces )?of )?(?:your |the |my |these |those |this |that )?"
EVERYTHING = r"everything|it all|all|all of it|(?:all )?(?:of )?(?:your|the) (?:stuff|things|items|loot|inventory|inv)"
MOST_SET_DOWN = 8
_SET_DOWN = re.compile(
    rf"(?P<verb>(?:place|put|set)(?: down| up)?) (?:(?P<count>{NUMBER})|some){AFTER_NUMBER} (?:of )?(?P<rest>.+)"
)


def count_of(text: str, stack: int) -> int:
    """`text` matches `NUMBER`. Raises `ValueError` with words for the player."""
    number, in_stacks = re.subn(" stacks?$", "", text)
    count = (stack + 1) // 2 if number == "half a" else (_NUMBERS.get(number) or int(number)) * stack**in_stacks
    if not 0 < count <= MAX_COUNT:
        raise ValueError(f"I can manage between 1 and {MAX_COUNT} of something.")
    return count


def set_down_in(words: str) -> tuple[str, int]:
    """The order for one of the blocks, and their number: "place 2 chests" is twice "place a chests"."""
    if said := _SET_DOWN.fullmatch(words):
        with contextlib.suppress(ValueError):
            return f"{said['verb']} a {said['rest']}", count_of(said["count"] or "a few", 64)
    return words, 1
