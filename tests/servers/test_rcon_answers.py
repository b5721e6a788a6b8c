"""Answers that vanilla gives over RCON, and the embedded world does not."""

import asyncio
import contextlib
import struct

import pytest

from colony.drills.gamerules import drill_gamerules
from colony.drills.scene import Scene
from colony.drills.stage import Stage
from colony.errors import BadInput
from colony.servers import rcon
from node_bridge.types import Address


@contextlib.asynccontextmanager
async def console_that_says(answers, heard, before=b""):
    async def serve(reader, writer):
        with contextlib.suppress(asyncio.IncompleteReadError), contextlib.closing(writer):
            while True:
                asked = await reader.readexactly(*struct.unpack("<i", await reader.readexactly(4)))
                heard.append(command := asked[8:-2].decode())
                answer = frame(*struct.unpack("<i", asked[:4]), answers.get(command, "Unknown command"))
                writer.write(before * (len(heard) > 1) + answer)

    async with (
        await asyncio.start_server(serve, "127.0.0.1", 0) as server,
        rcon.connect(Address(*server.sockets[0].getsockname()), "password") as console,
    ):
        yield console


def frame(number, text):
    return struct.pack("<iii", len(text) + 10, number, 0) + text.encode() + b"\0\0"


def test_the_clock_of_26_1_is_set_and_put_back():
    answers = {
        "time query day": "Timeline minecraft:day is at 6000 tick(s)",
        "time query time": "Clock minecraft:overworld is at 54000 tick(s)",
        "time set 1000": "Set minecraft:overworld to 1000 tick(s)",
    }
    heard = []

    async def run():
        async with console_that_says(answers, heard) as console, drill_gamerules(console, lambda _: None):
            await Stage(console, Scene.model_construct(name="test")).command("time set 1000")

    asyncio.run(run())
    assert heard[-2:] == ["time set 1000", "time set 54000"]


def test_a_late_reply_is_not_taken_for_the_next_commands():
    async def run():
        async with console_that_says({"list": "Nobody"}, [], before=frame(1, "Killed 3 entities")) as console:
            return await console.run("list")

    assert asyncio.run(run()) == "Nobody"


def test_a_malformed_host_is_bad_input():
    async def run():
        async with rcon.connect(Address("a..b", 1), "password"):
            pass

    with pytest.raises(BadInput, match="Nothing answers RCON"):
        asyncio.run(run())
