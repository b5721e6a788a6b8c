"""A server that somebody else runs."""

import asyncio
import re

from tenacity import retry, retry_if_exception_type, stop_after_attempt, wait_fixed

from colony.errors import BadInput
from node_bridge.body import Address
from primitives.words import quoted

DEFAULT_PORT = 25565


def parse_address(text: str, default_port: int = DEFAULT_PORT) -> Address:
    match = re.fullmatch(r"(?:\[([0-9a-fA-F:]+)\]|([\w.-]{1,253}))(?::(\d{1,5}))?", text, re.ASCII)
    if match is None or not 0 < (port := int(match[3] or default_port)) < 65536:
        raise BadInput(
            f"{quoted(text)} is not HOST:PORT with a port from 1 to 65535, such as localhost:{default_port}."
        )
    return Address(match[1] or match[2], port)


async def check_reachable(address: Address) -> None:
    try:
        await _knock(address)
    except (OSError, UnicodeError) as error:
        raise BadInput(
            f"No server answers at {address}. Start it, or leave --server out to use the embedded world."
        ) from error


# A server that is just starting refuses for a moment.
@retry(retry=retry_if_exception_type(ConnectionError), stop=stop_after_attempt(3), wait=wait_fixed(0.3), reraise=True)
async def _knock(address: Address) -> None:
    async with asyncio.timeout(5):
        _, writer = await asyncio.open_connection(address.host, address.port)
    writer.close()
