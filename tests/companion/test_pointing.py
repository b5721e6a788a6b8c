"""Orders about what the owner is looking at."""

from node_bridge.bot.pointing import gaze_of

FIELD = """
blocks = [
    { at = [4, 64, 0], block = "oak_slab" },
    { at = [7, 64, 0], block = "stone" },
    { at = [0, 64, -2], block = "short_grass" },
    { at = [-3, 64, 0], block = "poppy" },
]
entities = [{ kind = "cow", at = [0, 64, 6], still = true }]
residents = [{ name = "Ada", at = [2, 64, 2] }, { name = "Sam", at = [0, 64, 0], looks_at = [7.0, 64.5, 0.5] }]
"""


def test_a_gaze_follows_the_head_past_shapes_and_grass(stepped):
    async def script(residents, stage):
        ada, sam, seen = residents["Ada"].body, residents["Sam"].body, []
        for angles in (None, (180, 35), (90, 22), (0, 8), (0, -40)):
            if angles:
                await stage.command(f"tp Sam 0.5 64 0.5 {angles[0]} {angles[1]}")
            await sam.wait(4)
            gaze = await gaze_of(ada, "Sam")
            creature = (await ada.look()).creature(gaze.creature)
            seen.append(creature.kind if creature else gaze.hit and (gaze.hit.cell, gaze.hit.face))
        return seen, await gaze_of(ada, "Eve")

    seen, absent = stepped.stage(FIELD, script)
    assert seen == [((7, 64, 0), (-1, 0, 0)), ((0, 63, -2), (0, 1, 0)), ((-3, 64, 0), (1, 0, 0)), "cow", None]
    assert absent is None
