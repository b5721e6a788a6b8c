import asyncio
import contextlib
import json
import re

import pytest

from colony.cli.server_checks import java_check, server_checks
from colony.errors import BadInput
from colony.servers import rcon
from colony.servers.kicks import explain
from colony.servers.login import Login, Refused
from colony.servers.remote import version_at
from colony.servers.target import Target
from node_bridge.errors import Disconnected
from node_bridge.server.switches import Switches
from node_bridge.types import Address


def detected(reply, asked=None):
    """`reply` is bytes, or makes them from the protocol that was asked for."""

    async def answer(reader, writer):
        greeting = await reader.read(100)
        writer.write(reply(greeting[2] & 0x7F | greeting[3] << 7) if callable(reply) else reply)
        writer.close()

    async def ask():
        async with await asyncio.start_server(answer, "127.0.0.1", 0) as server:
            return await version_at(Address(*server.sockets[0].getsockname()), asked)

    return asyncio.run(ask())


def status(name, protocol):
    text = json.dumps({"version": {"name": name, "protocol": protocol}}).encode()
    return bytes([len(text) + 2, 0, len(text)]) + text


@pytest.mark.parametrize(
    ("reply", "asked", "version"),
    [
        (status("1.21.5", 770), None, "1.21.5"),
        (status("Paper 1.21.7", 772), None, "1.21.7"),
        (status("Paper 1.21.10", 773), None, "1.21.10"),
        (status("Velocity 3.4.0", 772), None, "1.21.8"),
        (lambda protocol: status("Paper 1.21.5", protocol), None, "1.21.5"),
        (lambda protocol: status("Velocity 1.7.2-1.21.11", protocol), "1.21.6", "1.21.6"),
        (status("Maintenance", -1), "1.21.8", "1.21.8"),
        *[(odd, None, "1.21.4") for odd in (b"", b"\xff" * 9, b"\x03\x00\x01{", b"HTTP/1.1 400 Bad Request\r\n")],
    ],
)
def test_the_version_is_detected_or_left_to_the_login(reply, asked, version):
    assert detected(reply, asked) == version


def test_another_version_is_refused_by_name():
    with pytest.raises(BadInput, match=r"runs Minecraft 'Paper 1\.20\.1'.*only 1\.21\.4, 1\.21\.5"):
        detected(status("Paper 1.20.1", 763))
    with pytest.raises(BadInput, match=r"runs Minecraft '1\.21\.8', not 1\.21\.4"):
        detected(status("1.21.8", 772), "1.21.4")


@contextlib.asynccontextmanager
async def server(theatre, **switches):
    _, world = await Target(terrain="flat", switches=Switches(**switches)).open(theatre.layout)
    told, bodies = [], []
    login = Login(world.address, world.settings.version, told.append)

    async def join(name, through=login):
        bodies.append(await through.join(world.shard, name))
        return bodies[-1]

    try:
        yield world, join, told
    finally:
        for body in bodies:
            await body.leave()
        await world.stop()


def test_a_newer_release_is_refused_with_both_ways_round(stepped):
    async def play():
        async with server(stepped, newer_release=True) as (world, _, _):
            with pytest.raises(BadInput, match=r"'26\.2'.*installation of 26\.1.*ViaVersion and ViaBackwards"):
                await version_at(world.address)

    stepped.run(play())


def test_refusals_and_kicks_come_with_their_cure(stepped):
    async def play():
        async with server(stepped, whitelist="Ada,Bo", max_players=1) as (world, join, told):
            with pytest.raises(Refused, match=r"Cy could not join .*whitelist add NAME") as refused:
                await join("Cy")
            assert refused.value.kick.lasting
            with pytest.raises(Refused, match=r"--mc-version.*Please use 1\.21\.4"):
                await join("Ada", Login(world.address, "1.21.5"))
            ada = await join("Ada")
            with pytest.raises(Refused, match="Raise max-players"):
                await join("Bo")
            async with rcon.connect(world.rcon, world.settings.rcon_password) as console:
                await console.run("kick Ada Kicked for spamming")
            with pytest.raises(Disconnected) as kicked:
                await ada.wait(100)
            assert explain(kicked.value).kind == "spam"
            assert told == []

    stepped.run(play())


def test_the_doctor_tries_the_login_and_rcon(stepped, monkeypatch):
    async def play():
        async with server(stepped, max_players=1) as (world, join, _):

            async def verdicts(password):
                monkeypatch.setenv("COLONY_RCON_PASSWORD", password)
                return "\n".join(map(str, await server_checks(str(world.address), str(world.rcon), None)))

            assert re.fullmatch(
                r"ok .*1\.21\.4\nok   Login.*\nok .*There are 0.*", await verdicts(world.settings.rcon_password)
            )
            await join("Ada")
            assert re.search(r"BAD  Login.*max-players.*\nBAD  RCON.*refused the password", await verdicts("wrong"))

    stepped.run(play())


def test_an_old_java_fails_the_doctor_only_where_it_is_needed(java):
    java("17.0.15")
    assert str(java_check("1.21.4", needed=False)).startswith("WARN")
    assert str(java_check("1.21.4", needed=True)).startswith("BAD  Java: Minecraft 1.21.4 needs Java 21")


def test_logins_are_staggered_past_a_throttle(real_time, monkeypatch):
    monkeypatch.setattr("colony.servers.login.THROTTLE_PAUSES", (0.1, 1.5, 6, 20))

    async def play():
        async with server(real_time, connection_throttle=1000) as (world, join, told):
            bodies = await asyncio.gather(*map(join, ("Ada", "Bo", "Cy")))
            assert all([(await world.witness(body.name)).player for body in bodies])
            assert "throttles logins" in told[0]
            await world.flip(Switches(connection_throttle=10**6))
            monkeypatch.setattr("colony.servers.login.THROTTLE_PAUSES", (0.01, 0.02))
            with pytest.raises(Refused, match=r"connection-throttle to -1 in bukkit\.yml"):
                await join("Di", Login(world.address, world.settings.version))

    real_time.run(play())


@pytest.mark.parametrize(
    ("kind", "reasons"),
    {
        "online_mode": ["Failed to verify username!", "Not authenticated with Minecraft.net"],
        "whitelist": ["You are not white-listed on this server!", "You are not whitelisted on this server!"],
        "banned": ["You are banned from this server.\nReason: spam", "Your IP address is banned from this server."],
        "version": ["Outdated server! I'm still on 1.21.4", "Incompatible client! Please use 1.21.8"],
        "duplicate": ["You logged in from another location"],
        "lingering": ["You are already connected to this proxy!"],
        "flying": ["Flying is not enabled on this server"],
        "spam": ["Kicked for exceeding packet rate limit"],
        "idle": ["You have been idle for too long!"],
        "shutdown": ["Server closed"],
        "timeout": ["Timed out"],
        "proxy": ["This server requires you to connect with Velocity."],
        "other": ["Kicked by an operator", "\x1b[2J" * 500],
    }.items(),
)
def test_a_kick_is_known_by_vanillas_and_papers_words(kind, reasons):
    for kick in (explain(f"kicked: {reason}") for reason in reasons):
        assert kick.kind == kind
        assert kick.words.isprintable()
        assert len(kick.words) < 450
