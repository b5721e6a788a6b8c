import asyncio
import os
import re
import sys

import pytest
from mcp import Client, StdioServerParameters

from primitives.toolset import Toolset


def test_the_official_client_crafts_a_bed(tmp_path):
    arguments = ["-m", "colony", "mcp", "--scene", "bed-from-logs-without-a-table"]
    command = StdioServerParameters(command=sys.executable, args=arguments, env=dict(os.environ), cwd=tmp_path)

    async def play():
        async with Client(command) as client:
            offered = {tool.name: tool.input_schema for tool in (await client.list_tools()).tools}
            assert set(offered) == {"view", *Toolset.built_in().without("jobs", "aid")}
            assert offered["craft"] == Toolset.built_in().without("jobs", "aid")["craft"].describe()["parameters"]
            assert "3 white_wool" in (await client.call_tool("view")).content[0].text

            # Calls that are sent together take turns.
            waited, crafted = await asyncio.gather(
                client.call_tool("wait", {"seconds": 5}), client.call_tool("craft", {"item": "bed"})
            )
            assert waited.structured_content["status"] == crafted.structured_content["status"] == "done"
            assert (
                crafted.content[0].text
                == "done: Crafted 1 white_bed. It took 3 white_wool, 1 spruce_log and 1 birch_log."
            )
            assert re.search("You carry: .*1 white_bed", (await client.call_tool("view")).content[0].text)

            again = await client.call_tool("craft", {"item": "bed"})
            assert again.is_error
            assert again.structured_content["next_step"]["tool"] == "collect"
            assert (await client.call_tool("craft", {"count": "many"})).structured_content["code"] == "bad_arguments"

            told = asyncio.Queue()

            async def tell(progress, total, message):
                told.put_nowait(message)

            goal = asyncio.create_task(
                client.call_tool("obtain", {"item": "dirt", "count": 999}, progress_callback=tell)
            )
            assert re.fullmatch(r"0 of 999 dirt held, going to collect 999 dirt", await told.get())
            goal.cancel()
            await asyncio.wait([goal])
            assert "count=999) interrupted" in (await client.call_tool("view")).content[0].text

            with pytest.raises(TimeoutError):
                await asyncio.wait_for(client.call_tool("wait", {"seconds": 600}), 0.2)
            assert "wait(seconds=600) interrupted" in (await client.call_tool("view")).content[0].text

    asyncio.run(asyncio.wait_for(play(), 60))


def test_standard_output_carries_only_the_protocol_and_the_end_of_input_ends_it(colony):
    result = colony("mcp", "--seed", 1)
    assert (result.returncode, result.stdout) == (0, "")
    assert "Ada has joined" in result.stderr
