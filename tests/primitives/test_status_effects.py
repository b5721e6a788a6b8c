"""Status effects in the senses, the physics and the view, and what the view says of the land."""

import pytest

from primitives.base.outcome import call

ADA = 'residents = [{ name = "Ada", at = [0, 64, 0], food = 17 }]\n'


def under(stepped, effect, wish, scene=""):
    async def script(residents, stage):
        if effect:
            await stage.command(f"effect give Ada minecraft:{effect}")
        await residents["Ada"].body.wait(2)
        return (await residents["Ada"].act(wish, "test")).outcome

    return stepped.stage(scene + ADA, script)


@pytest.mark.parametrize(
    ("version", "effect", "pace"),
    [("1.21.4", "speed 60 1", 1.4), ("1.21.8", "slowness 60 2", 0.55), ("26.1", "speed 60 1", 1.4)],
)
def test_speed_and_slowness_set_the_pace_of_a_walk(stepped, version, effect, pace):
    walked = under(stepped, effect, call("go_to", x=30, z=0), f'mc_version = "{version}"\n')
    assert (walked.status, walked.ticks) == ("done", pytest.approx(30 / (4.317 * pace) * 20, rel=0.1))


@pytest.mark.parametrize(
    "effect", ["jump_boost 60 3", "slow_falling 60", "levitation 3", "speed 60 4", "slowness 60 4"]
)
def test_a_walk_over_a_hill_arrives_under_an_effect_on_movement(stepped, effect):
    steps = ", ".join(f'{{ at = [{x}, 64, -20], to = [6, {x + 61}, 20], block = "stone" }}' for x in (3, 4, 5))
    assert under(stepped, effect, call("go_to", x=10, z=0), f"blocks = [{steps}]\n").status == "done"


@pytest.mark.parametrize(("effect", "ticks"), [("haste 60 4", 30), ("mining_fatigue 60", 200)])
def test_a_dig_takes_the_time_that_its_effects_give(stepped, effect, ticks):
    dug = under(stepped, effect, call("dig", x=1, y=64, z=0), 'blocks = [{ at = [1, 64, 0], block = "oak_log" }]\n')
    broke = next(line for line in dug.log if line.text.startswith(("broke", "dug")))
    assert (dug.status, broke.text[:5]) == ("done", "broke")
    assert ticks <= dug.ticks < ticks + 25


def test_a_dig_that_fatigue_would_drag_out_is_not_begun(stepped):
    dug = under(stepped, "mining_fatigue 60 2", call("dig", x=1, y=63, z=0))
    assert (dug.next_step.tool, "mining fatigue" in dug.message, dug.ticks < 20) == ("wait", True, True)


@pytest.mark.parametrize("switches", ["", "switches = { unexplained_harm = true }\n"])
@pytest.mark.parametrize("effect", ["poison", "wither"])
def test_harm_from_an_effect_is_blamed_on_no_bystander(stepped, effect, switches):
    async def script(residents, stage):
        ada = residents["Ada"]
        await stage.command(f"effect give Ada minecraft:{effect} 4")
        return (
            (await ada.act(call("wait", seconds=3), "test")).outcome.status,
            await ada.react(),
            ada.body.senses.health,
        )

    spider = 'time = 6000\nentities = [{ kind = "spider", at = [2, 64, 0], still = true }]\n'
    status, reacted, health = stepped.stage(switches + spider + ADA, script)
    assert (status, reacted, health < 20) == ("done", False, True)


@pytest.mark.parametrize(("seconds", "flees"), [(60, False), (5, True)])
def test_flames_are_run_from_unless_fire_resistance_outlasts_them(stepped, seconds, flees):
    async def script(residents, stage):
        ada = residents["Ada"]
        await stage.command(f"effect give Ada minecraft:fire_resistance {seconds}")
        for block in ("lava", "air"):
            await stage.command(f"setblock 0 64 0 minecraft:{block}")
            await ada.body.wait(3)
        return ada.body.senses.burning, await ada.react()

    assert stepped.stage(ADA, script) == (True, flees)


def test_the_view_tells_of_effects_the_land_threats_and_dawn(stepped):
    scene = """
    time = 22460
    blocks = [
      { at = [-2, 63, -12], to = [2, 63, -8], block = "water" },
      { at = [-14, 64, -6], to = [-10, 72, 6], block = "stone" },
      { at = [-20, 63, -2], to = [-17, 63, 2], block = "lava" },
    ]
    entities = [
      { kind = "zombie", at = [10, 64, 10], still = true },
      { kind = "enderman", at = [0, 64, 20], still = true },
    ]
    """

    async def script(residents, stage):
        for effect in ("speed 30 1", "water_breathing infinite", "haste 1"):
            await stage.command(f"effect give Ada minecraft:{effect}")
        await residents["Ada"].body.wait(42)
        return await residents["Ada"].view()

    lines = stepped.stage(scene + ADA, script).text().splitlines()
    assert "Effects: speed 2 (28 s), water_breathing 1 (no end)." in lines
    assert "Threats: 1 zombie (14 m southeast), 1 enderman (20 m south, calm)." in lines
    assert "Land: plains, water (8 m north), cliff (10 m west), no trees nearby." in lines
    assert any("dawn in 47 s" in line for line in lines)
