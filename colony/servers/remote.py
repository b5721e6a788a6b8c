"""A server that somebody else runs."""

import asyncio
import re

from tenacity import retry, retry_if_exception_type, stop_after_attempt, wait_fixed

from colony.errors import BadInput
from colony.servers.lan import LAN, find_lan_world
from colony.servers.status import Version, ask_version
from colony.servers.versions import DEFAULT_VERSION
from node_bridge.types import Address
from primitives.base.words import listed, quoted
from recipes import PROTOCOLS, VERSIONS

DEFAULT_PORT, DEFAULT_RCON_PORT = 25565, 25575


def parse_address(text: str, default_port: int = DEFAULT_PORT) -> Address:
    match = re.fullmatch(r"(?:\[([0-9a-fA-F:]+)\]|([\w.-]{1,253}))(?::(\d{1,5}))?", text, re.ASCII)
    if match is None or not 0 < (port := int(match[3] or default_port)) < 65536:
        raise BadInput(
            f"{quoted(text)} is not HOST:PORT with a port from 1 to 65535, such as localhost:{default_port}."
        )
    return Address(match[1] or match[2], port)


def locate(server: str) -> Address:
    """Where the game server is that a user named: HOST:PORT, or "lan", which blocks for a few seconds."""
    return find_lan_world() if server == LAN else parse_address(server)


async def version_at(address: Address | None, asked: str | None = None) -> str:
    """The version to play on a server, or without one on the embedded world.

    Refuses a server that does not answer, or that runs another version than was asked for or than we can play.
    """
    if address is None:
        return asked or DEFAULT_VERSION
    said = await _ask(address, asked or VERSIONS[-1])
    if said is None:
        return asked or DEFAULT_VERSION
    numbers = re.findall(r"\d+(?:\.\w+)+", said.name)
    own = numbers[0] if len(numbers) == 1 and numbers[0] in VERSIONS else None
    if said.protocol <= 0:  # As plugins for maintenance answer, to have their text shown.
        return asked or own or DEFAULT_VERSION
    # A server that translates takes any version, but its recipes are those of the one in its name.
    if own and not asked and PROTOCOLS[own] != said.protocol:
        again = await _ask(address, own)
        said = again if again and again.protocol == PROTOCOLS[own] else said
    alike = [name for name in VERSIONS if PROTOCOLS[name] == said.protocol]
    if not alike:
        raise BadInput(
            f"The server at {address} runs Minecraft {quoted(said.name)}, and colony-bridge plays only "
            f"{listed(VERSIONS)}. {_ways_round(said.protocol)} Or leave --server out to use the embedded world."
        )
    if asked and asked not in alike:
        raise BadInput(
            f"The server at {address} runs Minecraft {quoted(said.name)}, not {asked}. Leave out --mc-version."
        )
    return asked or (own if own and own in alike else alike[-1])


def _ways_round(protocol: int) -> str:
    newest = VERSIONS[-1]
    if protocol < PROTOCOLS[newest]:
        return "Use a server of such a version."
    return (
        f"There are two ways round. For a world of your own, add an installation of {newest} in the Minecraft "
        "launcher and make a new world with it, since an older game can damage a newer world. "
        f"On a server, install both ViaVersion and ViaBackwards, which let a {newest} client in."
    )


async def _ask(address: Address, version: str) -> Version | None:
    try:
        return await _knock(address, PROTOCOLS[version])
    except (OSError, UnicodeError) as error:
        raise BadInput(
            f"No server answers at {address}. Start it, or leave --server out to use the embedded world."
        ) from error


# A server that is just starting refuses for a moment.
@retry(retry=retry_if_exception_type(ConnectionError), stop=stop_after_attempt(3), wait=wait_fixed(0.3), reraise=True)
async def _knock(address: Address, protocol: int) -> Version | None:
    async with asyncio.timeout(5):
        reader, writer = await asyncio.open_connection(address.host, address.port)
    try:
        return await ask_version(address, protocol, reader, writer)
    finally:
        writer.close()
