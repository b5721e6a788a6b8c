import asyncio

import pytest

import colony as library
from colony.analysis.score.estate import Estate
from colony.analysis.score.output import Output
from colony.dashboard.chart import Chart
from colony.frontends.companion.service import Service
from colony.resident.memory import Memory
from colony.resident.recording.land import LandRecorder
from primitives.base.geometry import UP
from primitives.base.outcome import call

PORTAL = """
blocks = [
  { at = [3, 63, 8], to = [6, 67, 8], block = "obsidian" },
  { at = [4, 64, 8], to = [5, 66, 8], block = "nether_portal" },
]
"""
BO = '{ name = "Bo", at = [0, 64, 0], inventory = { chest = 1, bread = 2 }'


async def do(resident, tool, **args):
    outcome = (await resident.act(call(tool, **args), "test")).outcome
    assert outcome.status == "done", outcome.message


@pytest.mark.parametrize("version", ["1.21.4", "26.1"])
def test_the_view_and_the_memory_tell_the_nether_from_the_overworld(stepped, version):
    async def script(residents, stage):
        ada = residents["Ada"]
        await do(ada, "go_to", target="portal")
        await ada.body.wait(40)
        view = await ada.view()
        assert 14000 < view.time < 15000 and not view.night and view.creatures == ()
        for words in ("in the Nether. Health", "no day or night", "may explode", "'home' in the overworld"):
            assert words in view.text().replace('"', "'")
        kept = Memory.model_validate_json(ada.memory.model_dump_json())
        assert {(each.dimension, each.leads_to) for each in kept.portals} == {
            ("overworld", "the_nether"),
            ("the_nether", "overworld"),
        }

        # Not even a tool of the user's own can set a bed off.
        x, y, z = ada.body.senses.cell
        for cell, part in (((x + 1, y + 1, z), "foot"), ((x + 2, y + 1, z), "head")):
            bed = "setblock {} {} {} ".format(*cell) + f"red_bed[facing=east,part={part}]"
            await stage.command(f"execute in the_nether run {bed}")
        await ada.body.catch_up()
        assert not await ada.body.use_block((x + 1, y + 1, z), UP)
        assert ada.body.senses.health == 20

        await do(ada, "go_to", target="home")
        assert (await ada.view()).night

    stepped.stage(
        f'''mc_version = "{version}"
        time = 14000
        entities = [{{ kind = "cow", at = [2, 64, 2], still = true }}]
        residents = [{{ name = "Ada", at = [0, 64, 0], places = {{ home = [0, 64, 0] }} }}]
        {PORTAL}''',
        script,
    )


def test_the_records_keep_two_chests_at_one_cell_of_two_dimensions_apart(stepped):
    async def script(residents, stage):
        state, events = residents["Bo"].state, []
        state.ledger.readers.append(events.append)
        async with LandRecorder(state, lambda: [each.body for each in residents.values()], real_time=False).surveying():
            for resident, count in zip(residents.values(), (1, 2), strict=True):
                await do(resident, "place", item="chest", x=2, y=64, z=0)
                await do(resident, "store", item="bread", count=count)
            assert [(await each.view()).stock for each in residents.values()] == [{"bread": 1}, {"bread": 2}]
            await stage.command("execute in the_nether run setblock 2 64 0 air")
            await residents["Bo"].body.wait(220)
        return state, events

    scene = f'residents = [{BO} }}, {BO.replace("Bo", "Cy")}, dimension = "the_nether" }}]'
    state, events = stepped.stage(scene, script)
    blocks = [event for event in events if event.kind == "block"]
    assert [(event.change, event.dimension) for event in blocks] == [
        ("placed", "overworld"),
        ("placed", "the_nether"),
        ("destroyed", "the_nether"),
    ]
    assert {event.dimension for event in events if event.kind in ("tile", "surface", "mobs")} == {"overworld"}
    assert state.provenance.containers["overworld"][2, 64, 0].items == {"bread": 1}
    chart, estate = Chart(), Estate(output := Output(state.book, print))
    output.produced["chest"].add(2, 0)
    for event in blocks:
        chart.add(event)
        estate.change(event)
    assert [block for _, _, block in chart.terrain(-1, 0).changes] == ["chest"]
    assert estate.standing("chest").value == 1


def test_a_companion_follows_its_owner_to_the_nether_and_back(stepped):
    async def script(residents, stage):
        ada, sam = residents["Ada"], residents["Sam"]
        # An owner is no teammate, so only what was seen says where he went.
        del ada.state.board.present["Sam"]
        service = Service(ada.state.book, "Sam", "Ada", lambda _: None)
        service.order("follow me")
        serving, seen = asyncio.create_task(service.serve(ada)), []
        for _ in range(2):
            await do(sam, "go_to", target="portal")
            await sam.body.wait(220)
            seen.append((ada.body.dimension, any(each.name == "Ada" for each in sam.body.senses.creatures)))
        service.leave()
        await serving
        return seen

    scene = PORTAL + 'residents = [{ name = "Ada", at = [0, 64, 0] }, { name = "Sam", at = [2, 64, 2] }]'
    assert stepped.stage(scene, script) == [("the_nether", True), ("overworld", True)]


@pytest.mark.parametrize(
    ("dimension", "roof", "calm"), [("overworld", 1, True), ("overworld", 4, False), ("the_nether", 1, False)]
)
def test_a_spider_that_no_daylight_reaches_is_a_menace_at_noon(stepped, dimension, roof, calm):
    async def script(residents, stage):
        ada = residents["Ada"]
        await stage.command(f"execute in {dimension} run summon spider 4 64 0 {{NoAI:1b}}")
        waited = (await ada.act(call("wait", seconds=1), "test")).outcome
        return waited.code, [threat.calm for threat in (await ada.view()).threats], await ada.react()

    scene = f'''time = 6000
    blocks = [{{ at = [2, 67, -2], to = [6, {66 + roof}, 2], block = "stone", dimension = "{dimension}" }}]
    residents = [{{ name = "Ada", at = [0, 64, 0], dimension = "{dimension}" }}]'''
    assert stepped.stage(scene, script) == (None if calm else "threatened", [calm], not calm)


def test_a_bot_reconnects_in_the_nether_and_respawns_in_the_overworld():
    async def program():
        async with library.open_world(terrain="flat") as world:
            ada = await world.join("Ada")
            await world.command("fill 3 63 8 6 67 8 obsidian")
            await world.command("fill 4 64 8 5 66 8 nether_portal")
            await world.command("give Ada chest 1")
            assert (await ada.act("remember", name="home")).status == "done"
            assert (await ada.act("go_to", target="nether")).status == "done"
            assert (await ada.act("remember", name="camp")).status == "done"
            first = ada.resident
            await world.command("kick Ada")
            await ada.act("wait", seconds=1)
            view = await ada.view()
            assert ada.resident is not first
            assert (view.dimension, list(view.places), view.beds) == ("the_nether", ["camp"], False)
            for place in ("home", "camp"):
                assert (await ada.act("go_to", target=place)).status == "done"

            # The embedded world is always hardcore, but answers a respawn as any server does.
            ada.resident.body.hardcore = False
            await world.command("kill Ada")
            assert (await ada.act("wait", seconds=1)).status == "done"
            view = await ada.view()
            assert (view.dimension, list(view.places), view.beds) == ("overworld", ["home"], True)
            assert len(ada.resident.memory.portals) == 2

    asyncio.run(asyncio.wait_for(program(), 120))


def test_the_view_takes_no_tunnel_wall_in_the_nether_for_a_cliff_and_a_fungus_for_a_tree(stepped):
    async def script(residents, _stage):
        return (await residents["Ada"].view()).text()

    scene = """blocks = [
      { at = [-4, 40, 0], to = [4, 41, 0], block = "air", dimension = "the_nether" },
      { at = [4, 40, 0], block = "crimson_stem", dimension = "the_nether" },
    ]
    residents = [{ name = "Ada", at = [0, 40, 0], dimension = "the_nether" }]"""
    assert "Land: nether_wastes.\n" in stepped.stage(scene, script)
