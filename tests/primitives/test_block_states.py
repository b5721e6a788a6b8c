"""Each kind of block is brought to an exact state, which the server is then asked about."""

import pytest

from primitives.base.geometry import beside
from primitives.base.outcome import call
from primitives.contract.context import Verdict
from primitives.knowledge.states.stages import makings, tools
from primitives.knowledge.states.state import BlockState
from primitives.knowledge.states.support import need_of, support
from primitives.steps.placing_states import put_state
from primitives.verbs.light import Light
from primitives.verbs.place import Place

STATES = """
    oak_stairs[facing=east,half=top] stone_slab[type=double] spruce_log[axis=z] stripped_oak_log[axis=x]
    oak_door[facing=south,half=lower,hinge=right,open=true] birch_door[facing=west,hinge=left,open=false]
    oak_trapdoor[facing=north,half=top,open=true] oak_fence_gate[facing=west,open=true] red_bed[facing=north,part=foot]
    torch wall_torch[facing=south] lantern[hanging=true] lantern[hanging=false] ladder[facing=east]
    oak_sign[rotation=5] oak_wall_sign[facing=north] red_banner[rotation=12] brown_wall_banner[facing=east]
    skeleton_skull[rotation=3] zombie_wall_head[facing=north] oak_hanging_sign[rotation=4]
    oak_wall_hanging_sign[facing=north] stone_button[face=ceiling,facing=east]
    lever[face=wall,facing=north,powered=true]
    chest[facing=north,type=single] smoker[facing=east] barrel[facing=up] barrel[facing=north] observer[facing=down]
    hopper[facing=west] end_rod[facing=down] lime_glazed_terracotta[facing=west] bell[attachment=ceiling,facing=east]
    bell[attachment=single_wall,facing=north] grindstone[face=wall,facing=south] lectern[facing=south]
    stonecutter[facing=north] anvil[facing=east] campfire[facing=north] red_carpet snow[layers=8] candle[candles=3]
    sea_pickle[pickles=2] potted_cactus dirt_path farmland wheat large_fern[half=lower] water_cauldron[level=3]
"""
CELL = (2, 64, 0)
ADA = 'residents = [{ name = "Ada", at = [0, 64, 0] }]'


async def placed(ada, stage, monkeypatch, state, cell):
    """With what it takes and one block of dirt to spare. Gives what went wrong."""
    book, bark = ada.state.book, [state.name.removeprefix("stripped_")]
    kit = makings(book, state, bark) + makings(book, BlockState("dirt"))
    await stage._rcon.run("clear Ada")
    await stage.command("tp Ada 0.5 64 0.5")
    for item, count in (*kit.items(), *((f"wooden_{kind}", 1) for kind in tools(book, state, bark))):
        await stage.command(f"give Ada {item} {count}")
    await ada.body.wait(2)

    async def perform(_, ctx):
        async def kept():
            return Verdict(state.matches(await ctx.body.block(cell)), "Placed.")

        await ctx.begin(kept)
        await put_state(ctx, state, cell, prop=True)

    monkeypatch.setattr(Place, "perform", perform)
    acted = await ada.act(call("place", item="stick"), "test")
    shown = await stage.command("execute if block {} {} {} {}".format(*cell, state))
    if acted.outcome.status != "done" or acted.contradictions or "passed" not in shown:
        return acted.outcome.message, acted.contradictions, shown
    return None


def test_every_kind_of_block_gets_its_state(stepped, monkeypatch):
    async def script(residents, stage):
        wrong = {}
        for state in map(BlockState.parse, STATES.split()):
            await stage.command("fill 1 64 -1 3 66 1 air")
            await stage.command("fill 1 63 -1 3 63 1 grass_block")
            await stage._rcon.run("kill @e[type=item]")
            side = support(state) or (state.name == "end_rod" and (0, 1, 0))
            if side:
                holder = {"soil": "dirt", "farmland": "farmland"}.get(need_of(state.name), "stone")
                await stage.command("setblock {} {} {} {}".format(*beside(CELL, side), holder))
            wrong[str(state)] = await placed(residents["Ada"], stage, monkeypatch, state, CELL)
        return {state: why for state, why in wrong.items() if why}

    assert not (wrong := stepped.stage(ADA, script)), str(wrong)


def test_a_hanging_sign_is_not_clicked_onto_a_fence(stepped, monkeypatch):
    async def script(residents, stage):
        await stage.command("setblock 2 64 1 oak_fence")
        sign = BlockState.parse("oak_wall_hanging_sign[facing=east]")
        return await placed(residents["Ada"], stage, monkeypatch, sign, CELL)

    assert stepped.stage(ADA, script) is None


def test_a_chest_joins_its_partner_and_a_single_one_keeps_apart(stepped, monkeypatch):
    async def script(residents, stage):
        await stage.command("setblock 2 64 0 chest[facing=west]")
        wanted = {(2, 64, 1): "single", (2, 64, -1): "right"}
        states = {cell: BlockState.of("chest", {"facing": "west", "type": kind}) for cell, kind in wanted.items()}
        wrong = [await placed(residents["Ada"], stage, monkeypatch, state, cell) for cell, state in states.items()]
        return wrong, await stage.command("execute if block 2 64 0 chest[type=left]")

    assert stepped.stage(ADA, script) == ([None, None], "Test passed")


@pytest.mark.parametrize(
    ("before", "quarters", "after"),
    [
        ("oak_stairs[facing=north,shape=outer_left]", 1, "oak_stairs[facing=east,shape=outer_left]"),
        ("oak_log[axis=x]", 3, "oak_log[axis=z]"),
        ("oak_sign[rotation=14]", 1, "oak_sign[rotation=2]"),
        ("cobblestone_wall[north=tall,up=true,west=low]", 2, "cobblestone_wall[east=low,south=tall,up=true]"),
        ("rail[shape=north_east]", 1, "rail[shape=south_east]"),
        ("rail[shape=north_south]", -1, "rail[shape=east_west]"),
    ],
)
def test_a_state_is_turned_clockwise(before, quarters, after):
    assert str(BlockState.parse(before).turned(quarters)) == after


def test_the_audit_catches_a_wrong_facing_a_wrong_half_and_too_small_a_light(stepped, monkeypatch):
    place, light = Place.perform, Light.perform
    careless = Place(item="oak_stairs", facing="north")
    monkeypatch.setattr(Place, "perform", lambda _, ctx: place(careless, ctx))
    monkeypatch.setattr(Light, "perform", lambda _, ctx: light(Light(radius=2), ctx))
    wishes = [
        call("place", item="oak_stairs", facing="east"),
        call("place", item="oak_stairs[half=top]"),
        call("light"),
    ]

    async def script(residents, _):
        return [" ".join((await residents["Ada"].act(wish, "test")).contradictions) for wish in wishes]

    ada = 'residents = [{ name = "Ada", at = [0, 64, 0], inventory = { oak_stairs = 2, torch = 9 } }]'
    facing, half, dark = stepped.stage(ada, script)
    assert "does not face east" in facing
    assert "does not have half=top" in half
    assert "a monster could spawn on" in dark
