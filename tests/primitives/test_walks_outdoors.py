"""A walk to some land, at any height, does not end in a cave under it."""

from primitives.base.outcome import call
from tests.primitives.test_flight import ADA, blocks


def test_an_explorer_climbs_the_hill_rather_than_walk_into_the_tunnel_through_it(stepped):
    async def script(residents, _):
        outcome = (await residents["Ada"].act(call("explore", direction="east"), "test")).outcome
        return outcome.status, residents["Ada"].body.senses.cover

    terraces = [("stone", [20 + 2 * step, 64 + step, -12], [60, 64 + step, 12]) for step in range(7)]
    assert stepped.stage(blocks(*terraces, ("air", [20, 64, 0], [60, 65, 0])) + ADA, script) == ("done", 0)
