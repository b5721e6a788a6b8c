"""A server that somebody else runs."""

import asyncio
import re

from tenacity import retry, retry_if_exception_type, stop_after_attempt, wait_fixed

from colony.errors import BadInput
from colony.servers.status import PROTOCOLS, Version, ask_version
from colony.servers.versions import DEFAULT_VERSION
from node_bridge.body import Address
from primitives.words import listed, quoted
from recipes import VERSIONS

DEFAULT_PORT = 25565


def parse_address(text: str, default_port: int = DEFAULT_PORT) -> Address:
    match = re.fullmatch(r"(?:\[([0-9a-fA-F:]+)\]|([\w.-]{1,253}))(?::(\d{1,5}))?", text, re.ASCII)
    if match is None or not 0 < (port := int(match[3] or default_port)) < 65536:
        raise BadInput(
            f"{quoted(text)} is not HOST:PORT with a port from 1 to 65535, such as localhost:{default_port}."
        )
    return Address(match[1] or match[2], port)


async def version_at(address: Address | None, asked: str | None = None) -> str:
    """The version to play on a server, or without one on the embedded world.

    Refuses a server that does not answer, or that runs a version which we have no tables for.
    """
    if address is None:
        return asked or DEFAULT_VERSION
    try:
        version = await _knock(address)
    except (OSError, UnicodeError) as error:
        raise BadInput(
            f"No server answers at {address}. Start it, or leave --server out to use the embedded world."
        ) from error
    if version is None:
        return asked or DEFAULT_VERSION
    alike = [name for name in VERSIONS if PROTOCOLS[name] == version.protocol]
    if not alike:
        raise BadInput(
            f"The server at {address} runs Minecraft {quoted(version.name)}, and colony-bridge plays only "
            f"{listed(VERSIONS)}. Use a server of that version, or leave --server out to use the embedded world."
        )
    return asked or next((name for name in alike if name in version.name), alike[-1])


# A server that is just starting refuses for a moment.
@retry(retry=retry_if_exception_type(ConnectionError), stop=stop_after_attempt(3), wait=wait_fixed(0.3), reraise=True)
async def _knock(address: Address) -> Version | None:
    async with asyncio.timeout(5):
        reader, writer = await asyncio.open_connection(address.host, address.port)
    try:
        return await ask_version(address, reader, writer)
    finally:
        writer.close()
