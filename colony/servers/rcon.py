"""An RCON client, strict enough for vanilla: one frame at a time, and a sentinel to end a split reply."""

import asyncio
import contextlib
import itertools
import struct
from collections.abc import AsyncIterator
from typing import Protocol

from colony.errors import BadInput
from node_bridge.errors import ShardLost
from node_bridge.server.world import World
from node_bridge.types import Address

_LOGIN, _COMMAND, _REPLY = 3, 2, 0
_LONGEST_COMMAND = 1446
_SPLIT_AT = 4096
_SECONDS = 30


class Operator(Protocol):
    async def run(self, command: str) -> str: ...


def _check_length(command: str) -> None:
    if len(command.encode()) > _LONGEST_COMMAND:
        raise BadInput(f"RCON takes commands of at most {_LONGEST_COMMAND} bytes: {command[:60]}...")


class InStep:
    """RCON's commands for a stepped world. Over a socket they would land on whichever tick it had got to."""

    def __init__(self, world: World) -> None:
        self._world = world

    async def run(self, command: str) -> str:
        _check_length(command)
        try:
            return await self._world.command(command)
        except ShardLost as lost:
            raise BadInput(str(lost)) from lost


class Rcon:
    def __init__(self, address: Address, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._address, self._reader, self._writer = address, reader, writer
        self._ids = itertools.count(1)
        self._turn = asyncio.Lock()

    async def run(self, command: str) -> str:
        _check_length(command)
        # A caller that is cancelled must not leave its reply to be read by the next.
        return await asyncio.shield(self._exchange(command))

    async def _exchange(self, command: str) -> str:
        async with self._turn:
            number = self._send(_COMMAND, command)
            # The reply to a command that was given up on may still come first.
            while (frame := await self._receive())[0] != number:
                pass
            reply = frame[1]
            if len(reply) >= _SPLIT_AT:
                self._send(_REPLY, "")
                while (frame := await self._receive())[0] == number:
                    reply += frame[1]
        return reply.decode(errors="replace")

    async def log_in(self, password: str) -> None:
        self._send(_LOGIN, password)
        if (await self._receive())[0] == -1:
            raise BadInput(f"RCON at {self._address} refused the password.")

    def _send(self, kind: int, body: str) -> int:
        frame = struct.pack("<ii", number := next(self._ids), kind) + body.encode() + b"\0\0"
        self._writer.write(struct.pack("<i", len(frame)) + frame)
        return number

    async def _receive(self) -> tuple[int, bytes]:
        try:
            async with asyncio.timeout(_SECONDS):
                (length,) = struct.unpack("<i", await self._reader.readexactly(4))
                frame = await self._reader.readexactly(length)
            return struct.unpack("<i", frame[:4])[0], frame[8:-2]
        except (OSError, EOFError, ValueError, struct.error) as error:
            raise BadInput(f"RCON at {self._address} stopped answering.") from error


@contextlib.asynccontextmanager
async def connect(address: Address, password: str) -> AsyncIterator[Rcon]:
    try:
        reader, writer = await asyncio.open_connection(address.host, address.port)
    except (OSError, UnicodeError) as error:
        raise BadInput(
            f"Nothing answers RCON at {address}. Check enable-rcon and rcon.port in server.properties."
        ) from error
    try:
        await (rcon := Rcon(address, reader, writer)).log_in(password)
        yield rcon
    finally:
        writer.close()
