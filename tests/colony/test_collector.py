import collections
import gc
import weakref

from colony.run.gc_tuning import collecting_seldom


class Knot:
    def __init__(self):
        self.itself = self


def test_cycles_that_lived_long_do_not_pile_up():
    usual, living, uncollected, most = gc.get_threshold(), collections.deque(maxlen=30), weakref.WeakSet(), 0
    with collecting_seldom():
        for _ in range(1000):
            living.append(knot := Knot())
            knot.load = [[] for _ in range(1000)]
            uncollected.add(knot)
            most = max(most, len(uncollected))
    assert most < 300 and gc.get_threshold() == usual and not gc.get_freeze_count()
