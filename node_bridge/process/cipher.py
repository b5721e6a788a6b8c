"""The encryption of a login, for which Python's library has no means. Node does the sums, and opens no socket."""

import asyncio
import contextlib
from collections.abc import AsyncIterator
from dataclasses import dataclass
from subprocess import DEVNULL, PIPE

from node_bridge.process.environment import node_environment
from node_bridge.process.runtime import JS, find_node


@dataclass(frozen=True)
class Exchange:
    """The new secret and the server's token, sealed with its key; and what it sends from then on, deciphered."""

    secret: bytes
    token: bytes
    plain: asyncio.StreamReader


@contextlib.asynccontextmanager
async def key_exchange(key: bytes, token: bytes, source: asyncio.StreamReader) -> AsyncIterator[Exchange]:
    """Raises ValueError if `key` is not an RSA key, and SetupError without Node."""
    command = find_node().path, JS / "host" / "decipher.js", key.hex(), token.hex()
    node = await asyncio.create_subprocess_exec(
        *command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, env=node_environment()
    )
    assert node.stdin
    assert node.stdout
    feeding = asyncio.create_task(_copy(source, node.stdin))
    try:
        secret, sealed = map(bytes.fromhex, (await node.stdout.readline()).decode().split())
        yield Exchange(secret, sealed, node.stdout)
    finally:
        feeding.cancel()
        node.stdin.close()
        await node.stdout.read()
        await node.wait()


async def _copy(source: asyncio.StreamReader, sink: asyncio.StreamWriter) -> None:
    with contextlib.closing(sink), contextlib.suppress(OSError):
        while chunk := await source.read(2**16):
            sink.write(chunk)
            await sink.drain()
