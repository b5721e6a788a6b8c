"""Ways in which a client or a server misleads a bot, which no scene can arrange."""

import asyncio

from node_bridge.bot.events import Hurt
from primitives.base.outcome import call

ADA = '[[residents]]\nname = "Ada"\nat = [0, 64, 0]\n'
BO = '[[residents]]\nname = "Bo"\nat = [0, 64, 9]\n'


def test_what_spawn_protection_ignores_is_neither_done_nor_waited_on_for_long(stepped):
    async def script(residents, stage):
        await stage._rcon.run("op Bo")
        ada = residents["Ada"]
        acts = [await ada.act(each, "test") for each in (call("dig", x=1, y=63, z=0), call("craft", item="chest"))]
        return [acted.outcome for acted in acts], await ada.body.block((1, 63, 0)), ada.body.senses.inventory

    table = '[[blocks]]\nat = [0, 64, 2]\nblock = "crafting_table"\n'
    outcomes, block, inventory = stepped.stage(f"{ADA}inventory = {{ oak_planks = 8 }}\n{BO}{table}", script)
    assert [(outcome.status, outcome.code, outcome.ticks < 100) for outcome in outcomes] == [
        ("failed", "protected", True)
    ] * 2
    assert (block.name, inventory) == ("grass_block", {"oak_planks": 8})


def test_the_inventory_stays_true_while_a_furnace_is_open(stepped):
    async def script(residents, stage):
        ada, bo = residents["Ada"], residents["Bo"].body

        async def give():
            with bo.attended():
                await bo.wait(60)
                await stage.command("give Ada minecraft:apple 3")
                await bo.wait(2)
                return await ada.body.look()

        return (await asyncio.gather(ada.act(call("smelt", item="beef"), "test"), give()))[1]

    senses = stepped.stage(f"{ADA}inventory = {{ furnace = 1, beef = 1, coal = 1 }}\n{BO}", script)
    assert senses.window.type == "furnace"
    assert senses.inventory == {"apple": 3}


def test_somebody_elses_air_is_not_ones_own(stepped):
    async def script(residents, _):
        await residents["Ada"].body.wait(150)
        return [(await resident.body.look()).air for resident in residents.values()]

    pool = '[[blocks]]\nat = [-1, 58, 8]\nto = [1, 63, 10]\nblock = "water"\n'
    pool += '[[blocks]]\nat = [-1, 63, 8]\nto = [1, 63, 10]\nblock = "stone"\n'
    ada, bo = stepped.stage(ADA + BO.replace("64", "58") + pool, script)
    assert ada == 300
    assert bo < 160


def test_a_blow_knocks_a_body_back_and_leaves_its_position_a_number(stepped):
    async def script(residents, _):
        body, news = residents["Ada"].body, []
        with body.listening(news.append):
            while not any(isinstance(event, Hurt) for event in news):
                await body.wait(2)
        await body.wait(12)
        return body.senses.position

    x, _, _ = stepped.stage(f'time = 18000\n{ADA}[[entities]]\nkind = "zombie"\nat = [3, 64, 0]', script)
    assert -4 < x < -0.3


def test_the_server_undoes_no_move_along_walls_and_corners(stepped):
    async def script(residents, _):
        ada, world = residents["Ada"], residents["Ada"].state.world
        mark = (await world.witness("Ada")).mark
        for x, z in ((8, 0), (-3, 3), (3, -3), (0, 0)):
            assert (await ada.act(call("go_to", x=x, z=z), "test")).outcome.status == "done"
        return [deed for deed in (await world.witness("Ada", mark)).entries if deed.kind == "refused"]

    steps = "".join(f'[[blocks]]\nat = [{x}, 64, -9]\nto = [{x}, 64, 9]\nblock = "stone"\n' for x in (-2, 1, 2, 5))
    assert stepped.stage(ADA + steps, script) == []
