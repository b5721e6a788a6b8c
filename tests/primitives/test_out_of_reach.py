from dataclasses import replace

import pytest

from primitives.shared.out_of_reach import Attempt, OutOfReach

LOG, SHEEP = (20, 70, 0), 7
FAILED = Attempt(tick=100, position=(10, 64, 0), tools=frozenset({"wooden_pickaxe"}), blocks=3)


@pytest.mark.parametrize(
    ("change", "barred"),
    [
        ({}, True),
        ({"position": (-20, 64, 9), "tick": 5000}, True),
        ({"tools": frozenset(), "blocks": 5}, True),
        ({"tick": 6100}, False),
        ({"tools": frozenset({"stone_pickaxe"})}, False),
        ({"blocks": 10}, False),
        ({"position": (15, 70, 0)}, False),
        ({"position": (40, 64, 0)}, False),
    ],
)
def test_a_target_is_tried_again_only_when_something_has_changed(change, barred):
    known = OutOfReach()
    known.add([(LOG, LOG)], FAILED)
    assert known.cells(replace(FAILED, **change), 48) == [LOG] * barred


def test_a_second_side_that_fails_does_not_reopen_the_first():
    known, opposite = OutOfReach(), replace(FAILED, position=(30, 64, 0))
    for attempt in (FAILED, opposite):
        known.add([(LOG, LOG)], attempt)
    assert known.bars(LOG, LOG, FAILED) and known.bars(LOG, LOG, opposite)


def test_an_animal_that_has_moved_is_tried_again():
    known = OutOfReach()
    known.add([(SHEEP, LOG)], FAILED)
    assert known.bars(SHEEP, (21, 70, 0), FAILED)
    assert not known.bars(SHEEP, (20, 64, 5), FAILED)
