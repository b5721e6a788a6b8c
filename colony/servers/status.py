"""What a server tells before anybody enters its world: its version, and whether it would let a bot in."""

import asyncio
import contextlib
import struct

from pydantic import BaseModel

from node_bridge.types import Address

_WANTS_STATUS, _WANTS_LOGIN = 1, 2
_DISCONNECT, _ENCRYPT = 0, 1
# Success, compression, a plugin's question, a cookie's.
_GOES_ON = range(2, 6)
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
    # A server that translates between versions answers with the protocol that was asked for, if it has it.
    writer.write(_greeting(address, protocol, _WANTS_STATUS) + _sized(b"\0"))
    try:
        async with asyncio.timeout(_SECONDS):
            _, packet, length = [await _read_varint(reader) for _ in range(3)]
            if packet != 0 or length > _LONGEST:
                return None
            return _Status.model_validate_json(await reader.readexactly(length)).version
    except (OSError, EOFError, ValueError):
        return None


async def try_login(address: Address, protocol: int, name: str) -> str | None:
    """Why the server turns that name away, if it does. The login is dropped after the first answer."""
    try:
        async with asyncio.timeout(5 * _SECONDS):
            reader, writer = await asyncio.open_connection(address.host, address.port)
            with contextlib.closing(writer):
                hello = _sized(b"\0" + _sized(name.encode()) + bytes(16))
                writer.write(_greeting(address, protocol, _WANTS_LOGIN) + hello)
                _, packet = [await _read_varint(reader) for _ in range(2)]
                if packet == _DISCONNECT:
                    reason = await reader.readexactly(min(await _read_varint(reader), _LONGEST))
                    return reason.decode(errors="replace")
    except TimeoutError:
        return "timed out"
    except (OSError, EOFError, ValueError):
        return "connection closed"
    if packet == _ENCRYPT:
        return "it asks for an account, and would say: Failed to verify username"
    return None if packet in _GOES_ON else "it does not answer as a Minecraft server does"


def _greeting(address: Address, protocol: int, wish: int) -> bytes:
    return _sized(b"\0" + _varint(protocol) + _sized(address.host.encode()) + struct.pack(">HB", address.port, wish))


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
