import asyncio
import re
from pathlib import Path

import pytest

from colony.drills.runner import play
from colony.drills.scene import load_scene
from colony.drills.variation import varied
from primitives.base.outcome import Blocked, call
from primitives.knowledge.blueprints.file import blueprint_named
from primitives.shared.sites import Sites

MANUAL = (Path(__file__).parents[2] / "docs" / "building.md").read_text("utf-8")
EXAMPLE = re.search(r"## TOML files.*?```toml\n(.*?)```", MANUAL, re.DOTALL)[1]


def ada(inventory=""):
    return f'[[residents]]\nname = "Ada"\nat = [0, 64, 8]\ninventory = {{ {inventory} }}\n'


def doing(stepped, scene, *calls):
    async def script(residents, _):
        return [await residents["Ada"].act(wish, "test") for wish in calls], residents["Ada"].state.sites

    return stepped.stage(scene, script)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("COLONY_BLUEPRINTS", str(tmp_path))
    return tmp_path


def test_the_manuals_blueprint_is_built_from_a_users_folder(stepped, folder):
    (folder / "Tool Shed.toml").write_text(EXAMPLE, encoding="utf-16")
    [acted], sites = doing(stepped, ada("dirt = 34, oak_door = 1, torch = 1"), call("build", blueprint="a tool shed"))
    assert (acted.outcome.status, acted.contradictions) == ("done", [])
    assert [(site.blueprint, site.shell_done, site.lacking) for site in sites.sites] == [("tool_shed", True, {})]


def test_the_last_block_of_a_doorless_box_is_not_placed_on_a_teammate(stepped, folder):
    (folder / "cell.toml").write_text('layers = ["### #@# ###", "### #.# ###"]\nlegend = { "#" = "blocks" }')
    bo = '[[residents]]\nname = "Bo"\nat = [0, 64, 0]\n'
    [acted], _ = doing(stepped, ada("dirt = 16") + bo, call("build", blueprint="cell", x=0, z=0))
    assert (acted.outcome.status, acted.outcome.code) == ("partial", "occupied")
    assert "would wall Bo in" in acted.outcome.message


def test_a_builder_closes_a_doorless_box_from_outside(stepped, folder):
    (folder / "cell.toml").write_text('layers = ["### #@# ###", "### #.# ###"]\nlegend = { "#" = "blocks" }')
    build, leave = call("build", blueprint="cell", x=0, z=8), call("go_to", x=9, y=64, z=9)
    acts, _ = doing(stepped, ada("dirt = 16"), build, leave)
    assert [acted.outcome.status for acted in acts] == ["done", "done"]


@pytest.mark.parametrize(
    ("right", "wrong", "words"),
    [
        ('"torch"', '"torhc"', "line 29.*nearest are torch"),
        ("#t.#", "#x.#", "'x' in layer 2, row 2 is not in the legend"),
        ("#t.#", "#t.", "layer 2 is not a rectangle"),
        ("#@B#", "#.B#", "there must be one @"),
        ("#.##", "####", "'D' in layer 1, row 4 needs a '.'"),
        ("door[facing=north]", "door", "which way it faces"),
        ("encloses", "enclose", "nearest known key is 'encloses'"),
        ("version = 1", "version = 2", "format 2, which needs a newer colony-bridge"),
        ("[legend]", "[legend", "not valid TOML"),
    ],
)
def test_a_malformed_blueprint_is_refused_with_the_place_and_the_cause(folder, right, wrong, words):
    (folder / "shed.toml").write_text(EXAMPLE.replace(right, wrong))
    with pytest.raises(Blocked, match=words):
        blueprint_named("shed")


def test_the_colony_knows_what_a_site_lacks_and_what_its_chests_hold(stepped):
    calls = call("build", blueprint="house"), call("craft", item="chest"), call("store", item="bread", count=4)
    _, sites = doing(stepped, ada("dirt = 119, oak_door = 1, bread = 5, oak_planks = 4"), *calls[:1])
    [house] = sites.sites
    assert house.shell_done and not house.finished
    assert house.lacking == {"bed": 10, "torch": 3, "chest": 2, "furnace": 2, "crafting_table": 1}

    _, sites = doing(stepped, ada("bread = 5, oak_log = 3"), *calls[1:], call("take", item="bread", count=1))
    assert Sites.model_validate_json(sites.model_dump_json()).stock() == {"bread": 3}


def test_what_a_dead_cook_left_does_not_block_the_colonys_furnace(stepped):
    async def script(residents, stage):
        await residents["Ada"].act(call("place", item="furnace", x=0, y=64, z=5), "test")
        await stage.command("setblock 0 64 5 minecraft:air")
        await stage.command('setblock 0 64 5 minecraft:furnace{Items:[{Slot:0b,id:"raw_iron",count:2}]}')
        return await residents["Ada"].act(call("smelt", item="beef"), "test"), residents["Ada"].body.senses.inventory

    acted, inventory = stepped.stage(ada("furnace = 1, beef = 1, coal = 1"), script)
    assert (acted.outcome.status, inventory) == ("done", {"cooked_beef": 1, "raw_iron": 2})


def test_four_seeds_turn_a_scene_every_way_and_leave_a_literal_one_alone():
    scene = load_scene("build-a-hut")
    plays = [varied(scene, seed) for seed in range(4)]
    assert plays[0] == scene
    assert len({play.expect.blocks[0].block for play in plays}) == len({play.residents[0].at for play in plays}) == 4
    literal = scene.model_copy(update={"vary": False})
    assert varied(literal, 1) == literal


def test_a_plot_trampled_as_it_is_tilled_is_tilled_again(stepped):
    # With this seed a teammate lands on the plot in the same tick.
    assert stepped.run(play(stepped.layout, load_scene("ten-farm-one-field"), 7)).problems == []


def test_another_finishes_a_drawing_from_a_save_and_takes_the_dead_builders_scaffold_away(stepped):
    mast = call("build", blueprint="mast", x=0, y=64, z=0, layers=["#"] * 10, legend="#=bricks")

    async def script(residents, _):
        ada, bo = residents["Ada"], residents["Bo"]
        building = asyncio.ensure_future(ada.act(mast, "test"))
        while len(ada.state.sites.scaffold.blocks) < 2 and not building.done():
            await bo.act(call("wait", seconds=1), "test")
        await bo.state.world.command("kill Ada")
        cut_short, sites = (await building).outcome, ada.state.sites
        saved = Sites.model_validate_json(sites.model_dump_json())
        sites.sites, sites.scaffold = saved.sites, saved.scaffold
        acted = await bo.act(call("build", blueprint="mast"), "test")
        region = await bo.body.region((0, 70, 0), 6, 6)
        return cut_short, acted, {block.name for block in region.palette}

    bo = '[[residents]]\nname = "Bo"\nat = [9, 64, 0]\ninventory = { bricks = 9, dirt = 12 }\n'
    cut_short, acted, standing = stepped.stage(ada("bricks = 10, dirt = 12") + bo, script)
    assert (cut_short.code, acted.outcome.status, acted.contradictions) == ("died", "done", [])
    assert standing == {"air", "bricks"}


def test_fill_does_not_pass_dirt_off_as_grass_and_spares_a_field(stepped):
    def fill(item, x, y):
        return call("fill", item=item, x=x, y=y, z=6, to_x=x + 1, to_y=y, to_z=6)

    scene = 'blocks = [{ at = [0, 63, 6], to = [1, 63, 6], block = "dirt" }]\n'
    scene += 'known.sites = [{ blueprint = "field", low = [6, 64, 5], high = [8, 64, 7] }]\n'
    calls = fill("grass_block", 0, 63), fill("dirt", 3, 63), fill("air", 6, 63), fill("dirt", 6, 64)
    drawn = call("build", blueprint="field", layers=["#"], legend="#=dirt")
    acts, _ = doing(stepped, scene + ada("grass_block = 1, dirt = 2"), *calls, drawn)
    assert [acted.outcome.code for acted in acts] == ["missing_items", None, "occupied", "occupied", "bad_arguments"]
    assert "it has 2 grass_block for dirt" in acts[1].outcome.message


@pytest.mark.parametrize(("tower", "hurt"), [("dirt", False), ("bedrock", True)])
def test_a_builder_jumps_only_if_there_is_no_other_way_down(stepped, tower, hurt):
    scene = f'[[blocks]]\nat = [0, 64, 0]\nto = [0, 68, 0]\nblock = "{tower}"\n'
    scene += '[[residents]]\nname = "Ada"\nat = [0, 69, 0]\ninventory = { bricks = 1 }\n'
    [acted], _ = doing(stepped, scene, call("fill", item="bricks", x=6, y=64, z=0, to_x=6, to_y=64, to_z=0))
    assert (acted.outcome.status, acted.contradictions) == ("done", [])
    assert ("You lost" in acted.outcome.message) == hurt
