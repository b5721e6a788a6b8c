"""Orders about what the owner is looking at."""

import math

from colony.frontends.companion.service import Service
from node_bridge.bot.pointing import gaze_of
from recipes import load_book
from tests.companion.test_conduct import careful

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


YARD = """
blocks = [
    { at = [6, 64, 0], block = "dirt" },
    { at = [-7, 64, 7], to = [-4, 66, 9], block = "dirt" },
    { at = [-7, 64, 0], block = "oak_fence_gate[facing=east]" },
    { at = [-4, 64, -4], block = "chest" },
    { at = [-7, 64, -3], block = "chest" },
    { at = [3, 67, 9], to = [5, 68, 11], block = "oak_leaves" },
    { at = [4, 64, 10], to = [4, 67, 10], block = "oak_log" },
    { at = [15, 67, 13], to = [17, 68, 15], block = "oak_leaves" },
    { at = [16, 64, 14], to = [16, 67, 14], block = "oak_log" },
]
entities = [{ kind = "pig", at = [2, 64, -3], still = true }, { kind = "pig", at = [0, 64, -12], still = true }]
residents = [
    { name = "Ada", at = [2, 64, 2], inventory = { iron_axe = 1, torch = 1, coal = 2 } },
    { name = "Sam", at = [0, 64, 0] },
]
"""
SKY = (0, 99, 9)
# What Sam looks at and says, and how the answer begins.
POINTED = [
    ((6, 64, 0), "whats that?", "That is dirt, at 6,64,0."),
    ((6, 64, 0), "kill that", "You are looking at no creature, only at dirt."),
    ((6, 64, 0), "break that log", "You are looking at dirt"),
    (SKY, "dig that", "You are looking at no block"),
    ((6, 64, 0), "dig that", "Broke the dirt at 6,64,0"),
    ((0, 63.45, 3), "put a torch there", "Placed torch at 0,64,3."),
    ((-7, 64, -3), "put the coal in that chest", "Stored 2 coal in the chest at -7,64,-3."),
    (SKY, "put the dirt in that chest", "You are looking at no block"),
    (SKY, "close the gate", "The oak_fence_gate at -7,64,0 is shut already."),
    ((-7, 64, 0), "open that", "Used the oak_fence_gate at -7,64,0: it is now open"),
    ((0, 64, -12), "kill that", "Killed the pig"),
    ((16, 68, 14), "chop that tree", "Collected 4 oak_log"),
    ((0, 63.45, 3), "dig a tunnel", "Look at the wall"),
    ((-5, 65, 7), "dig a tunnel 2 blocks long", "The box from -5,64,7 to -5,65,8 is clear."),
    ((-3, 63.45, 3), "go there", "I am at -3,64,3."),
    (SKY, "go 12 blocks west", "I am at -15,64,3."),
]


def test_orders_go_by_where_the_owner_looks_and_end_beside_them(stepped):
    async def script(residents, stage):
        service, replies, away = Service(load_book(), "Sam", "Ada", print), [], []
        (ada := careful(residents)).state.sites.invited = True
        service.leave_when_done()
        with ada.present(), ada.body.attended():
            await service.serve(ada)
            for (x, y, z), line, _ in POINTED:
                pitch = math.degrees(math.atan2(65.12 - y, math.hypot(x, z)))
                await stage.command(f"tp Sam 0.5 64 0.5 {math.degrees(math.atan2(-x, z)):.1f} {pitch:.1f}")
                await ada.body.wait(4)
                (errand,) = service.order(line)
                await service.serve(ada)
                replies.append(errand.reply)
                away.append(ada.body.senses.distance((0.5, 64, 0.5)))
            pigs = [each.position[2] for each in ada.body.senses.creatures if each.kind == "pig"]
            return replies, away, pigs, [(await ada.body.block(cell)).name for cell in ((4, 64, 10), (16, 64, 14))]

    replies, away, pigs, trunks = stepped.stage(YARD, script)
    assert [reply[: len(start)] for reply, (_, _, start) in zip(replies, POINTED, strict=True)] == [
        start for _, _, start in POINTED
    ]
    assert max(away[:-1]) < 9 < away[-1]
    assert (len(pigs), pigs[0] > -6, trunks) == (1, True, ["oak_log", "air"])
