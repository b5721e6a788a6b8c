"""A server that ignores a right click, or takes it for something else."""

import math

import pytest

from primitives.base.geometry import EYE_HEIGHT, UP
from primitives.base.outcome import call
from primitives.steps import buckets

YARD = """
blocks = [
  { at = [2, 64, 0], block = "campfire[lit=false]" },
  { at = [0, 64, 2], block = "barrel" },
  { at = [0, 64, -4], block = "chest", contents = { coal = 3 } },
  { at = [-3, 63, 0], block = "water" },
]
entities = [{ kind = "cow", at = [-1, 64, -1], still = true }]
[[residents]]
name = "Ada"
at = [0, 64, 0]
inventory = { flint_and_steel = 1, iron_hoe = 1, bucket = 1, milk_bucket = 1 }
"""


@pytest.mark.parametrize(
    "wish",
    [
        call("use", item="flint_and_steel", target="campfire"),
        call("use", item="flint_and_steel", x=3, y=63, z=-3),
        call("use", item="iron_hoe", x=1, y=63, z=1),
    ],
    ids=["campfire", "fire", "hoe"],
)
def test_a_tool_that_wore_on_another_block_has_not_done_its_work(stepped, monkeypatch, wish):
    async def script(residents, _):
        ada = residents["Ada"]
        use_on = ada.body.use_on

        async def astray(_cell, _side, *watched, sneak):
            return await use_on((2, 63, -1), UP, *watched, sneak=sneak)

        monkeypatch.setattr(ada.body, "use_on", astray)
        return (await ada.act(wish, "test")).outcome

    outcome = stepped.stage(YARD, script)
    assert (outcome.status, outcome.code) == ("failed", "unconfirmed")
    assert "was used, but the server shows no change" in outcome.message


def test_a_click_that_should_have_worked_is_not_the_minds_mistake(stepped, monkeypatch):
    async def script(residents, _):
        ada = residents["Ada"]
        use_on, touch = ada.body.use_on, ada.body.touch
        monkeypatch.setattr(ada.body, "use_on", lambda _cell, *rest, sneak: use_on((0, 60, 0), *rest, sneak=sneak))
        monkeypatch.setattr(ada.body, "touch", lambda _: touch(-1))
        monkeypatch.setattr(ada.body, "consume", lambda _: touch(-1))
        wishes = [
            call("use", item="milk_bucket"),
            call("use", item="iron_hoe", x=1, y=63, z=1),
            call("use", item="bucket", target="cow"),
            call("use", item="iron_hoe", target="cow"),
        ]
        return [(await ada.act(wish, "test")).outcome.code for wish in wishes]

    assert stepped.stage(YARD, script) == ["unconfirmed"] * 3 + ["impossible"]


def test_a_container_that_stays_shut_is_passed_over_for_the_next(stepped, monkeypatch):
    async def script(residents, _):
        ada, ignored = residents["Ada"], []
        use_block = ada.body.use_block

        async def locked(cell, side, **how):
            if cell != (0, 64, 2):
                return await use_block(cell, side, **how)
            ignored.append(cell)
            return True

        monkeypatch.setattr(ada.body, "use_block", locked)
        outcome = (await ada.act(call("take", item="coal"), "test")).outcome
        return outcome.status, ada.body.senses.inventory["coal"], len(ignored)

    assert stepped.stage(YARD, script) == ("done", 3, 2)


def test_a_bucket_is_aimed_well_clear_of_the_bank(stepped, monkeypatch):
    """From eyes that the server takes to be a little lower, the look must still get into the water."""
    swings, swing = [], buckets.swing

    async def noted(ctx, aim, becomes):
        swings.append((ctx.senses.position, aim))
        return await swing(ctx, aim, becomes)

    async def script(residents, _):
        return (await residents["Ada"].act(call("use", item="bucket", x=-3, y=63, z=0), "test")).outcome.status

    monkeypatch.setattr(buckets, "swing", noted)
    assert stepped.stage(YARD, script) == "done"
    [((x, _, _), aim)] = swings
    to_the_bank = (x + 2) / abs(math.sin(aim.yaw))
    assert EYE_HEIGHT + to_the_bank * math.tan(aim.pitch) > 0.15
