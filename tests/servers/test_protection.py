from primitives.base.outcome import call, call_at

SCENE = """
reflexes = false
switches = { spawn_protection = 16 }
blocks = [
    { at = [8, 64, 3], block = "chest", contents = { bread = 2 } },
    { at = [8, 64, -3], block = "crafting_table" },
    { at = [10, 64, 2], block = "short_grass" },
    { at = [13, 64, 0], to = [13, 65, 0], block = "oak_log" },
    { at = [22, 64, 0], to = [22, 65, 0], block = "oak_log" },
]
residents = [{ name = "Ada", at = [10, 64, 0], inventory = { cobblestone = 64, stick = 2, stone_hoe = 1 } }]
"""


async def act(resident, wish):
    return (await resident.act(wish, "test")).outcome


def test_every_verb_names_spawn_protection_and_the_way_out(stepped):
    async def script(residents, _):
        ada = residents["Ada"]
        for wish in (
            call("build", blueprint="hut", x=4, z=10),
            call_at("dig", (11, 63, 0)),
            call_at("dig", (10, 64, 2)),
            call_at("place", (11, 64, 1), item="cobblestone"),
            call("take", item="bread"),
            call("craft", item="stone_pickaxe"),
            call("build", blueprint="hut"),
        ):
            outcome = await act(ada, wish)
            assert (outcome.code, outcome.fault) == ("protected", "world"), (wish, outcome.message)
            assert (
                "spawn protection: only operators can dig, build or use blocks within 16 of 0,64,0" in outcome.message
            )
            assert not [effect for effect in outcome.effects if effect.kind != "moved"]
        assert ada.state.sites.sites == []
        assert (await act(ada, outcome.next_step)).status == "done"
        assert (await act(ada, call("place", item="cobblestone"))).status == "done"

    stepped.stage(SCENE, script)


def test_collect_goes_on_outside_it(stepped):
    async def script(residents, _):
        outcome = await act(residents["Ada"], call("collect", item="oak_log", count=2))
        assert outcome.status == "done", outcome.message
        assert {effect.at[0] for effect in outcome.effects if effect.kind == "broke"} == {22}
        assert sum("spawn protection" in line.text for line in outcome.log) == 1

    stepped.stage(SCENE, script)


def test_a_lost_dig_near_the_spawn_is_not_blamed_on_it(stepped):
    async def script(residents, _):
        assert (await act(residents["Ada"], call_at("dig", (11, 63, 0)))).code == "unconfirmed"

    stepped.stage(SCENE.replace("spawn_protection = 16", "ignore_dig = 1"), script)
