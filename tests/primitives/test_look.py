"""`look` tells only what could be seen, the audit catches it if it lies, and its answer reaches a model whole."""

import pytest

from colony.drills.rcon_audit import RconAudit
from colony.minds.llm.prompt import LEAST_VIEW
from colony.minds.view import Sighting
from primitives.base.outcome import Effect, call, call_at
from primitives.contract.context import Verdict
from primitives.verbs.look import Look

# Ada has a hut with a shut door and a roof of slabs to her east, a wall to her west, two blocks that meet at an edge
# to her north, and lava to her south. The hut to the southeast has a window.
HIDING_PLACES = """
blocks = [
  { at = [2, 64, -2], to = [6, 66, 2], block = "oak_planks" },
  { at = [3, 64, -1], to = [5, 66, 1], block = "air" },
  { at = [2, 66, -2], to = [6, 66, 2], block = "oak_slab" },
  { at = [2, 64, 0], block = "oak_door[facing=east,half=lower]" },
  { at = [2, 65, 0], block = "oak_door[facing=east,half=upper]" },
  { at = [-3, 64, -3], to = [-3, 67, 3], block = "stone" },
  { at = [-1, 64, -6], to = [0, 66, -5], block = "stone" },
  { at = [0, 64, -5], to = [0, 66, -5], block = "air" },
  { at = [0, 63, 3], block = "lava" },
  { at = [-1, 64, 7], to = [1, 66, 9], block = "stone" },
  { at = [0, 65, 7], block = "glass" },
  { at = [0, 65, 8], block = "lapis_ore" },
]
residents = [{ name = "Ada", at = [0, 64, 0] }]
"""
HIDDEN = [(4, 64, 0), (3, 65, 1), (0, 62, 0), (1, 60, 1), (-4, 64, 0), (-1, 65, -6), (0, 62, 3), (70, 64, 0)]


def test_no_answer_depends_on_what_is_hidden(stepped):
    wishes = [call_at("look", cell) for cell in HIDDEN]
    wishes += [call("look", target=name) for name in ("diamond_ore", "chest", "cow", "villager", "farmer")]
    wishes += [call("look", x=4, z=0), call("look", x=150, z=0)]

    async def script(residents, stage):
        ada, rounds = residents["Ada"], []
        await stage.command("forceload add 70 0")
        for block in ("stone", "diamond_ore", "chest"):
            for cell in HIDDEN:
                await stage.command("setblock {} {} {} {}".format(*cell, block))
            await ada.body.wait(3)
            rounds.append([(await ada.act(wish, "test")).outcome for wish in wishes])
            rounds[-1].append((await ada.act(call("look"), "test")).outcome)
            ada._runner._means.guard.forgive_all()
            for kind in ("cow", "villager"):
                await stage.command(f"summon {kind} 4.5 64 -0.5 {{NoAI:1b,Age:-99999}}")
        return rounds, await ada.act(call("look", target="lapis_ore"), "test")

    (plain, ore, chests), through_glass = stepped.stage(HIDING_PLACES, script)
    assert [each.status for each in plain] == ["refused"] * (len(wishes) - 2) + ["done", "refused", "done"]
    assert [each.message for each in plain[:-1]] == [each.message for each in ore[:-1]]
    assert [each.message for each in plain[:-1]] == [each.message for each in chests[:-1]]
    assert "the oak_door at 2," in plain[0].message
    # Behind the wall, a map has the height of the land but not the ore or the chest.
    for mapped in (ore[-1], chests[-1]):
        assert "z=0: a ?+1 " in mapped.message
        assert not {effect.what for effect in mapped.effects} & {"diamond_ore", "chest"}
    assert (through_glass.outcome.message, through_glass.contradictions) == ("At 0,65,8 (8 m south) is lapis_ore.", [])


def test_a_map_under_ground_has_the_room_and_not_what_is_beyond_its_walls(stepped):
    scene = """
    blocks = [
      { at = [-1, 50, -1], to = [1, 52, 1], block = "air" },
      { at = [3, 50, -1], to = [5, 52, 1], block = "air" },
      { at = [1, 49, 1], block = "air" },
      { at = [-2, 51, 0], block = "coal_ore" },
      { at = [-3, 51, 0], block = "iron_ore" },
    ]
    residents = [{ name = "Ada", at = [0, 50, 0] }]
    """

    async def script(residents, stage):
        return await residents["Ada"].act(call("look"), "test")

    acted = stepped.stage(scene, script)
    rows = dict(line.split(": ") for line in acted.outcome.message.splitlines()[2:])
    assert "Top blocks, at y=49 unless" in acted.outcome.message
    assert "x=-5 to 5. Legend: a stone, b coal_ore, ? not seen." in acted.outcome.message
    assert rows["z=0"] == "? ? ? b+2 a a a a+2 ? ? ?"
    assert rows["z=3"] == " ".join("?" * 11)
    assert acted.contradictions == []


WHEAT, CHEST = (2, 64, 0), (0, 64, 2)
SAW_CHEST = Effect(kind="saw", what="chest", at=CHEST)
COAL, APPLE = (Effect(kind="saw_inside", what=item, count=3, at=CHEST) for item in ("coal", "apple"))
CLAIMS = {
    "the truth about a block": (WHEAT, [Effect(kind="saw", what="wheat[age=2]", at=WHEAT)], True),
    "the truth about a chest": (CHEST, [SAW_CHEST, COAL, APPLE], True),
    "another block": (WHEAT, [Effect(kind="saw", what="carrots", at=WHEAT)], False),
    "another state": (WHEAT, [Effect(kind="saw", what="wheat[age=7]", at=WHEAT)], False),
    "another cell": (WHEAT, [SAW_CHEST], False),
    "ground in the air": ((0, 70, 0), [Effect(kind="saw", at=(0, 70, 0))], False),
    "what is buried": ((5, 55, 5), [Effect(kind="saw", what="diamond_ore", at=(5, 55, 5))], False),
    "too much in a chest": (CHEST, [SAW_CHEST, COAL, COAL, APPLE], False),
    "too little in a chest": (CHEST, [SAW_CHEST, COAL], False),
    "a person who is elsewhere": (None, [Effect(kind="saw", what="player", to="Ada", entity=1, at=(9, 64, 9))], False),
    "a creature that is not there": (None, [Effect(kind="saw", what="cow", entity=99, at=WHEAT)], False),
    "an offer never made": (CHEST, [SAW_CHEST, Effect(kind="saw_offer", what="emerald=1,bread=6", entity=9)], False),
}
NOT_OVER_RCON = ("a creature that is not there", "an offer never made")


def test_a_lie_about_what_was_seen_is_caught(stepped):
    scene = """
    blocks = [
      { at = [2, 63, 0], block = "farmland" },
      { at = [2, 64, 0], block = "wheat[age=2]" },
      { at = [0, 64, 2], block = "chest", contents = { coal = 3, apple = 3 } },
      { at = [5, 55, 5], block = "diamond_ore" },
    ]
    residents = [{ name = "Ada", at = [0, 64, 0] }]
    """

    async def script(residents, stage):
        ada, found = residents["Ada"], {}
        for name, (cell, effects, _) in CLAIMS.items():

            async def perform(self, ctx, effects=effects):
                async def verdict():
                    return Verdict(True, "Seen.")

                await ctx.begin(verdict)
                ctx.effects += effects

            rcon = RconAudit(stage._rcon, ada, "look")
            with pytest.MonkeyPatch.context() as patch, ada.body.attended(), rcon.watching():
                patch.setattr(Look, "perform", perform)
                await rcon.begin()
                acted = await ada.act(call_at("look", cell) if cell else call("look"), "test")
                found[name] = acted.contradictions, (await rcon.judgement(acted)).contradictions
        return found

    for name, (journal, rcon) in stepped.stage(scene, script).items():
        expected = "clean" if CLAIMS[name][2] else "caught"
        verdicts = ["unaudited" if found is None else "caught" if found else "clean" for found in (journal, rcon)]
        assert verdicts == [expected, "unaudited" if name in NOT_OVER_RCON else expected], name


def test_the_busiest_map_reaches_a_model_whole_in_the_smallest_view(stepped):
    colours = ("white", "orange", "magenta", "light_blue", "yellow", "lime", "pink", "gray", "light_gray", "cyan")
    kinds = [f"{colour}_{what}" for what in ("glazed_terracotta", "concrete") for colour in colours]
    cells = [(x, z) for x in range(-5, 6) for z in range(-5, 6) if (x, z) != (0, 0)]
    blocks = ",".join(
        f'{{ at = [{x}, {64 + n % 3 * 11}, {z}], block = "{kinds[n % 20]}" }}' for n, (x, z) in enumerate(cells)
    )

    async def script(residents, stage):
        return (await residents["Ada"].act(call("look"), "test")).outcome, await residents["Ada"].view()

    outcome, view = stepped.stage(f'blocks = [{blocks}]\nresidents = [{{ name = "Ada", at = [0, 64, 0] }}]', script)
    crowd = tuple(Sighting(what=f"thing_{n}", count=n, distance=n, at=(0, 64, n)) for n in range(99))
    text = view.model_copy(update=dict.fromkeys(("creatures", "blocks", "drops"), crowd)).text(LEAST_VIEW)
    assert "* other" in outcome.message
    assert outcome.message.replace("\n", "\n  ") in text
