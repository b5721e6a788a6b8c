"""A scenario's difficulty on a server that is somebody else's."""

import asyncio
import contextlib

import pytest

from colony.errors import BadInput
from colony.run.run import Run
from colony.run.setup import set_up
from colony.servers import rcon
from colony.servers.layout import Layout, parse_speed
from node_bridge.server.world import World, WorldSettings
from recipes import tables_path


@pytest.mark.slow
@pytest.mark.parametrize(("theirs", "ours"), [("peaceful", "hard"), ("hard", "peaceful")])
def test_the_difficulty_is_put_back_after_a_run_and_after_a_refusal(
    stage, runtime, tmp_path, monkeypatch, theirs, ours
):
    settings = WorldSettings("1.21.4", tables_path("1.21.4"), terrain="flat", view_distance=2, hardcore=False)
    monkeypatch.setenv("COLONY_RCON_PASSWORD", settings.rcon_password)
    monkeypatch.setenv("COLONY_DATA_DIR", str(tmp_path))
    text = f'days = 0.001\nworld.difficulty = "{ours}"\nresidents = [{{ name = "Ada", kit = {{ stick = 1 }} }}]\n'
    refused = ours == "peaceful"
    text += 'goal = { says = "Met.", holds = [{ items = { stick = 1 } }] }\n' * refused
    told = []

    async def play():
        async with contextlib.AsyncExitStack() as stack:
            world = await World.start(await Layout(stack, runtime, tmp_path, parse_speed("1")).for_world(), settings)
            stack.push_async_callback(world.stop)
            console = await stack.enter_async_context(rcon.connect(world.rcon, settings.rcon_password))
            await console.run(f"difficulty {theirs}")
            scenario = stage.load(f'{text}server = {{ address = "{world.address}", rcon = "{world.rcon}" }}')
            with pytest.raises(BadInput, match="is met before") if refused else contextlib.nullcontext():
                await Run(await set_up(scenario, stage.run, None), runtime, told.append).play()
            return await console.run("difficulty")

    assert asyncio.run(play()) == f"The difficulty is {theirs.title()}"
    assert any(f"difficulty {theirs}" in line for line in told)
    assert refused or stage.events("intervention")[0].command == f"difficulty {ours}"
