"""What scenes cannot show of armour, the off hand and boats: components, and a crossing that is cut short."""

import asyncio

from node_bridge.bot.boat import Boat
from primitives.base.outcome import call

LAKE = 'blocks = [{ at = [3, 62, -40], to = [60, 63, 40], block = "water" }]\n'


def ada(more=""):
    return f'reflexes = false\nresidents = [{{ name = "Ada", at = [0, 64, 0]{more} }}]\n'


async def did(resident, tool, **args):
    acted = await resident.act(call(tool, **args), "test")
    assert acted.contradictions == []
    return acted.outcome


def test_the_best_armour_is_by_material_enchantment_and_wear_and_never_a_curse_or_a_pumpkin(stepped):
    gifts = (
        "carved_pumpkin",
        'diamond_helmet[enchantments={levels:{"minecraft:binding_curse":1}}]',
        "diamond_chestplate[damage=525]",
        "iron_chestplate",
        "diamond_leggings",
        'iron_leggings[enchantments={levels:{"minecraft:protection":4}}]',
        "iron_boots[damage=100]",
        "iron_boots[damage=5]",
    )

    async def script(residents, stage):
        resident = residents["Ada"]
        for gift in gifts:
            await stage.command(f"give Ada {gift}")
        await did(resident, "wait", seconds=0.1)
        outcomes = [await did(resident, "equip", item=item) for item in ("armour", "armor", "diamond_helmet")]
        return outcomes, resident.body.senses

    (first, again, cursed), senses = stepped.stage(ada(', worn = ["leather_boots"]'), script)
    assert (first.status, first.message) == ("done", "Wearing iron_chestplate, iron_leggings and iron_boots.")
    assert (again.status, again.message) == ("done", first.message)
    assert (cursed.status, cursed.code) == ("refused", "not_safe")
    assert senses.worn == ["iron_chestplate", "iron_leggings", "iron_boots"]
    assert (senses.slots[8].wear, senses.inventory["leather_boots"]) == (5, 1)


def test_food_in_the_off_hand_is_found_and_eaten(stepped):
    async def script(residents, stage):
        await stage.command("item replace entity Ada weapon.offhand with bread 3")
        await residents["Ada"].body.catch_up()
        return await did(residents["Ada"], "eat"), residents["Ada"].body.senses

    outcome, senses = stepped.stage(ada(", food = 15"), script)
    assert (outcome.status, senses.inventory["bread"]) == ("done", 2)


def test_whoever_is_stopped_in_mid_lake_eats_in_the_boat_and_lands_for_the_next_walk(stepped):
    async def script(residents, _):
        resident = residents["Ada"]

        def stop_at_sea(event):
            if event.kind == "pulse" and event.position[0] > 10:
                resident.stop()

        with resident.body.listening(stop_at_sea):
            stopped = await asyncio.create_task(did(resident, "go_to", x=66, z=0))
        ate, aboard = await did(resident, "eat"), resident.body.senses.vehicle
        return stopped, ate, aboard, await did(resident, "dig", x=-3, y=63, z=5), resident.body.senses

    kit = ", food = 15, inventory = { oak_boat = 1, bread = 1 }"
    stopped, ate, aboard, dug, senses = stepped.stage(ada(kit) + LAKE, script)
    assert (stopped.status, ate.status, dug.status) == ("interrupted", "done", "done")
    assert aboard and "still aboard" in stopped.message and "took" not in stopped.message
    assert (senses.vehicle, senses.inventory["oak_boat"]) == (None, 1)


def test_a_teammate_who_picks_up_the_boat_at_the_landing_is_named(stepped, monkeypatch):
    async def script(residents, stage):
        break_up = Boat.break_up

        async def break_up_at_bos_feet(self, entity):
            broken = await break_up(self, entity)
            await stage.command("tp @e[type=item] 15 64 -3")
            return broken

        monkeypatch.setattr(Boat, "break_up", break_up_at_bos_feet)
        return await did(residents["Ada"], "use", item="boat", x=16, y=64, z=0)

    scene = """
    blocks = [{ at = [3, 62, -20], to = [12, 63, 20], block = "water" }]
    residents = [{ name = "Ada", at = [0, 64, 0], inventory = { oak_boat = 1 } }, { name = "Bo", at = [15, 64, -3] }]
    """
    assert stepped.stage(scene, script).message.endswith("Bo picked up your oak_boat.")
