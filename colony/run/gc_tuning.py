"""Python's cycle collector, tuned for a run. Only our own commands do this, since it affects the whole process."""

import contextlib
import gc
from collections.abc import Iterator

_THRESHOLDS = 10_000, 1, 1


@contextlib.contextmanager
def collecting_seldom() -> Iterator[None]:
    """Each full collection walks all modules and recipes, which with 100 residents was a third of Python's time.

    So those are frozen, and young objects are looked at less often. The old are looked at soon after: a failure that
    a step has caught holds its whole action in a cycle, and at the usual ratios those would pile up for days.
    """
    usual = gc.get_threshold()
    gc.freeze()
    gc.set_threshold(*_THRESHOLDS)
    try:
        yield
    finally:
        gc.set_threshold(*usual)
        gc.unfreeze()
