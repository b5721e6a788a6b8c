import asyncio
import json

import pytest

from colony.errors import BadInput
from colony.servers.remote import version_at
from node_bridge.body import Address


def check(reply):
    async def answer(reader, writer):
        await reader.read(100)
        writer.write(reply)
        writer.close()

    async def ask():
        async with await asyncio.start_server(answer, "127.0.0.1", 0) as server:
            await version_at(Address(*server.sockets[0].getsockname()))

    asyncio.run(ask())


def status(name, protocol):
    text = json.dumps({"version": {"name": name, "protocol": protocol}}).encode()
    return bytes([len(text) + 2, 0, len(text)]) + text


def test_another_version_is_refused_by_name():
    with pytest.raises(BadInput, match=r"runs Minecraft 'Paper 1\.20\.1'.*only 1\.21\.4"):
        check(status("Paper 1.20.1", 763))


@pytest.mark.parametrize("reply", [status("Velocity 3.4", 769), b"", b"\xff" * 9, b"\x03\x00\x01{"])
def test_our_protocol_or_no_clear_answer_is_left_to_the_login(reply):
    check(reply)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("companion --owner Sam/op", "--owner takes a player's name"),
        ("companion --owner ada", "cannot both be"),
        ("companion --owner Sam --auth microsoft", "goes with --server"),
        ("companion --owner Sam --mind llm", "COLONY_API_KEY"),
        ("mcp --scene first-plank --name Zed", "has no Zed"),
    ],
)
def test_bad_set_up_is_one_message_and_leaves_no_run(colony, arguments, words):
    result = colony(*arguments.split(), COLONY_API_KEY=None, OPENROUTER_API_KEY=None)
    assert (result.returncode, result.stdout) == (2, "")
    assert words in result.stderr
    assert not (colony.folder / "runs").exists()
