"""Python's cycle collector, tuned for a run."""

import contextlib
import gc
from collections.abc import Iterator

_YOUNG_OBJECTS = 10_000


@contextlib.contextmanager
def collecting_seldom() -> Iterator[None]:
    """Each full collection walks all modules and recipes, which with 100 residents was a third of Python's time.

    A run's garbage hardly has cycles, so counting references frees nearly all of it.
    """
    young, *older = gc.get_threshold()
    gc.freeze()
    gc.set_threshold(_YOUNG_OBJECTS, *older)
    try:
        yield
    finally:
        gc.set_threshold(young, *older)
        gc.unfreeze()
