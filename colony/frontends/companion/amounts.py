"""How many of something a player asks for: "3", "five", "a stack"."""

from primitives.contract.arguments import MAX_COUNT

_UNITS = "one two three four five six seven eight nine ten eleven twelve"
_NUMBERS = {word: n for n, word in enumerate(_UNITS.split(), 1)} | {"a": 1, "an": 1, "twenty": 20, "a dozen": 12}
NUMBER = rf"-?\d+|a stack|{'|'.join(sorted(_NUMBERS, key=len, reverse=True))}"
AFTER_NUMBER = r"x?(?: more)?"
BEFORE_ITEM = r"(?:all )?(?:of )?(?:your |the )?"


def count_of(text: str, stack: int) -> int:
    """`text` matches `NUMBER`. Raises `ValueError` with words for the player."""
    count = stack if text == "a stack" else _NUMBERS.get(text) or int(text)
    if not 0 < count <= MAX_COUNT:
        raise ValueError(f"I can manage between 1 and {MAX_COUNT} of something.")
    return count
