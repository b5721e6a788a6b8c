"""A world opened to LAN. Its announcements are sent and heard on loopback alone."""

import asyncio
import contextlib
import os
import socket
import threading

import pytest

import colony
from colony.cli.drill import drill
from colony.cli.server_checks import server_checks
from colony.cli.target_options import target_from
from colony.errors import BadInput
from colony.run.setup import set_up
from colony.scenario.file import Scenario
from colony.servers import lan, rcon
from colony.servers.kicks import explain
from colony.servers.login import Refused
from colony.servers.remote import locate
from colony.servers.target import Target
from node_bridge.errors import Disconnected
from node_bridge.process.runtime import JS
from node_bridge.types import Address
from tests.servers.test_joining import server

LOOPBACK = "127.0.0.1"


@pytest.fixture
def announce(monkeypatch):
    """Repeats datagrams until the test ends, to a port that no game and no other test uses."""
    assert os.environ["COLONY_LAN_INTERFACE"] == LOOPBACK
    datagrams, over = [], threading.Event()
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as sender:
        sender.bind((LOOPBACK, 0))
        sender.setsockopt(socket.IPPROTO_IP, socket.IP_MULTICAST_IF, socket.inet_aton(LOOPBACK))
        sender.setsockopt(socket.IPPROTO_IP, socket.IP_MULTICAST_TTL, 0)
        port = sender.getsockname()[1]
        sender.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        monkeypatch.setattr(lan, "PORT", port)
        monkeypatch.setattr(lan, "LISTEN_SECONDS", 0.4)

        def repeat():
            while not over.wait(0.02):
                for datagram in list(datagrams):
                    sender.sendto(datagram, (lan.GROUP, port))

        thread = threading.Thread(target=repeat)
        thread.start()
        yield lambda *more: datagrams.extend(more)
        over.set()
        thread.join()


def world_at(port, name=b"Sam - New World"):
    return b"[MOTD]%b[/MOTD][AD]%b[/AD]" % (name, str(port).encode())


def test_only_a_well_formed_announcement_counts_and_its_text_names_no_host(announce):
    announce(b"", b"\xff" * 9000, b"[MOTD]" * 1000, *map(world_at, (0, 65536, -1, "", "٣", "other.invalid:25565")))
    with pytest.raises(BadInput, match=r"No world opened to LAN .*Open to LAN.*localhost:54321"):
        locate("lan")
    announce(world_at(50000, b"\xff[/MOTD][AD]22[/AD]"))
    assert str(locate("lan")) == "127.0.0.1:50000"
    assert locate("lan:25565") == Address("lan", 25565)


def test_several_worlds_are_listed_as_text_and_none_is_chosen(announce):
    announce(world_at(50000), world_at(50001, b"\x1b[2J\nok   Login" + b"!" * 900))
    with pytest.raises(BadInput, match="Several worlds") as several:
        locate("lan")
    _, first, second = str(several.value).splitlines()
    assert first == "  127.0.0.1:50000  'Sam - New World'"
    assert second.isprintable()
    assert len(second) < 90
    announce(*map(world_at, range(50002, 50050)))
    with pytest.raises(BadInput, match=r"yours:(\n.*){8}\n  and more$"):
        locate("lan")


def test_memories_of_a_found_world_outlast_its_port(announce):
    announce(world_at(50000))
    assert Target(locate("lan")).key == "lan-127.0.0.1"
    assert Target(locate("127.0.0.1:50000")).key == "127.0.0.1:50000"


def test_an_interface_that_is_no_address_is_refused(monkeypatch):
    monkeypatch.setenv("COLONY_LAN_INTERFACE", "eth0")
    with pytest.raises(BadInput, match=r"COLONY_LAN_INTERFACE is one of .* not 'eth0'"):
        locate("lan")


def test_drills_are_refused_since_such_a_world_has_no_rcon():
    with pytest.raises(BadInput, match="a world opened to LAN does not have"):
        drill(server="lan", rcon="127.0.0.1:25575")


@pytest.mark.slow
def test_every_way_in_finds_the_world_and_a_whisper_is_no_kick(real_time, announce, tmp_path, monkeypatch):
    monkeypatch.setenv("COLONY_DATA_DIR", str(tmp_path))

    async def play():
        (unheard,) = await server_checks("lan", None, None)
        assert str(unheard).startswith("BAD  Server: No world opened to LAN")
        async with server(real_time, lan_host=True, signed_chat=True) as (world, join, _):
            announce(world_at(world.address.port))
            found, login = map(str, await server_checks("lan", None, None))
            assert found.startswith(f"ok   Server: {world.address} answers")
            assert login.startswith("ok   Login: it takes players without an account, as a world opened to LAN")
            assert str((await asyncio.to_thread(target_from, "lan", None, 0)).server) == str(world.address)
            settings = await set_up(Scenario.model_validate({"server": {"address": "lan"}}), tmp_path, None)
            assert str(settings.target.server) == str(world.address)
            await join("Sam")
            async with colony.connect(server="lan", name="Ada", reconnect=False) as ada:
                for line in ({"text": "one"}, {"text": "two", "to": "Sam"}, {"text": "three"}):
                    assert (await ada.act("say", **line)).status == "done"
                assert (await world.witness("Ada")).player

    real_time.run(play())


@pytest.mark.slow
def test_a_colony_joins_the_world_that_it_hears(real_time, announce, tmp_path):
    async def play():
        async with server(real_time, lan_host=True) as (world, _, _):
            announce(world_at(world.address.port))
            seen, minds = [], {"Ada": colony.ScriptedMind()}
            await colony.arun_colony(
                minds, server="lan", out=tmp_path / "out", on_event=seen.append, until=lambda e: e.kind == "decision"
            )
            return [event.actor for event in seen if event.kind == "decision"]

    assert "Ada" in real_time.run(play())


def test_the_ninth_player_is_not_sent_to_a_file_that_does_not_exist(stepped):
    async def play():
        async with server(stepped, lan_host=True) as (world, join, _):
            bodies = [await join(f"Bot{number}") for number in range(8)]
            with pytest.raises(Refused, match="holds 8 players") as ninth:
                await join("Ninth")
            _, login = await server_checks(str(world.address), None, None)
            assert not login.ok
            assert "holds 8 players" in login.detail
            async with rcon.connect(world.rcon, world.settings.rcon_password) as console:
                await console.run("kick Bot0 Kicked for spamming")
            with pytest.raises(Disconnected) as kicked:
                await bodies[0].wait(100)
            assert explain(kicked.value).kind == "spam"
            assert "properties" not in f"{ninth.value} {login} {explain(kicked.value)}"

    stepped.run(play())


CHECKS_ACCOUNTS = """
const { createServer } = require('node:net')
const { createCipheriv } = require('node:crypto')
const { keyRequest, secretOf } = require(process.argv[1] + '/world/net/encryption')
const version = require(process.argv[1] + '/world/data/version').loadVersion('1.21.4')
const reason = JSON.stringify({ translate: 'multiplayer.disconnect.unverified_username' })
const server = createServer((socket) => {
  socket.on('error', () => {}).once('data', (hello) => {
    if (!hello.includes('colony_doctor')) return socket.end()
    socket.write(version.encode('login', 'encryption_begin', keyRequest()))
    socket.once('data', (frame) => {
      const secret = secretOf(version.decode('login', frame.subarray(2)).params)
      const cipher = createCipheriv('aes-128-cfb8', secret, secret)
      socket.end(cipher.update(version.encode('login', 'disconnect', { reason })))
    })
  })
}).listen(0, '127.0.0.1', () => console.log(server.address().port))
"""


def test_a_server_that_does_check_accounts_is_still_a_refusal(runtime):
    async def ask():
        environment = os.environ | {"NODE_PATH": str(runtime.modules)}
        command = runtime.node.path, "-e", CHECKS_ACCOUNTS, JS
        node = await asyncio.create_subprocess_exec(*command, stdout=asyncio.subprocess.PIPE, env=environment)
        try:
            return await server_checks(f"{LOOPBACK}:{int(await node.stdout.readline())}", None, None)
        finally:
            node.kill()
            await node.wait()

    _, login = asyncio.run(ask())
    assert not login.ok
    assert "online-mode=false" in login.detail


def test_a_key_that_is_none_fails_the_doctor_without_a_traceback():
    async def answer(reader, writer):
        with contextlib.closing(writer):
            await reader.read(100)
            writer.write(b"\x09\x01\x00\x03key\x01t\x01")

    async def ask():
        async with await asyncio.start_server(answer, LOOPBACK, 0) as host:
            return await server_checks(str(Address(*host.sockets[0].getsockname())), None, None)

    assert "does not answer as a Minecraft server does" in asyncio.run(ask())[-1].detail
