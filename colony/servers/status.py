"""The server list's ping, by which a server tells its version before anybody logs in."""

import asyncio
import struct

from pydantic import BaseModel

from node_bridge.body import Address

_WANTS_STATUS = 1
_LONGEST = 2**21
_SECONDS = 3


class Version(BaseModel):
    """`name` is free text, such as "Paper 1.21.4". Only `protocol` decides who can join."""

    name: str = ""
    protocol: int


class _Status(BaseModel):
    version: Version


async def ask_version(
    address: Address, protocol: int, reader: asyncio.StreamReader, writer: asyncio.StreamWriter
) -> Version | None:
    """None if the server does not say, as with `enable-status=false`; the login then has the last word."""
    host = address.host.encode()
    # A server that translates between versions answers with the protocol that was asked for, if it has it.
    greeting = _varint(protocol) + _sized(host) + struct.pack(">HB", address.port, _WANTS_STATUS)
    writer.write(_sized(b"\0" + greeting) + _sized(b"\0"))
    try:
        async with asyncio.timeout(_SECONDS):
            _, packet, length = [await _read_varint(reader) for _ in range(3)]
            if packet != 0 or length > _LONGEST:
                return None
            return _Status.model_validate_json(await reader.readexactly(length)).version
    except (OSError, EOFError, ValueError):
        return None


def _varint(number: int) -> bytes:
    return bytes([number]) if number < 0x80 else bytes([number & 0x7F | 0x80]) + _varint(number >> 7)


def _sized(data: bytes) -> bytes:
    return _varint(len(data)) + data


async def _read_varint(reader: asyncio.StreamReader) -> int:
    number = 0
    for shift in range(0, 35, 7):
        (byte,) = await reader.readexactly(1)
        number |= (byte & 0x7F) << shift
        if byte < 0x80:
            return number
    raise ValueError("a VarInt has five bytes at most")
