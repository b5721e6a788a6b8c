"""What a server tells before anybody enters its world: its version, and whether it would let a bot in."""

import asyncio
import contextlib
import struct
from dataclasses import dataclass

from pydantic import BaseModel

from node_bridge.process.cipher import key_exchange
from node_bridge.types import Address

_WANTS_STATUS, _WANTS_LOGIN = 1, 2
_DISCONNECT, _ENCRYPT = 0, 1
# Success, compression, a plugin's question, a cookie's.
_GOES_ON = range(2, 6)
_LONGEST = 2**21
_LONGEST_KEY = 2**11
_SECONDS = 3
_NOT_MINECRAFT = "it does not answer as a Minecraft server does"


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


@dataclass(frozen=True)
class Welcome:
    """`refusal` is why a name was turned away. A `lan` host asked for an account, and then did without one."""

    refusal: str | None = None
    lan: bool = False


async def try_login(address: Address, protocol: int, name: str) -> Welcome:
    """Logs in without an account, and leaves before entering the world. If the server encrypts, it needs Node."""
    try:
        async with asyncio.timeout(5 * _SECONDS):
            reader, writer = await asyncio.open_connection(address.host, address.port)
            with contextlib.closing(writer):
                hello = _sized(b"\0" + _sized(name.encode()) + bytes(16))
                writer.write(_greeting(address, protocol, _WANTS_LOGIN) + hello)
                if (packet := await _read_packet_id(reader)) == _ENCRYPT:
                    return await _go_on_encrypted(reader, writer)
                return Welcome(await _refusal(packet, reader))
    except TimeoutError:
        return Welcome("timed out")
    except (OSError, EOFError):
        return Welcome("connection closed")
    except ValueError:
        return Welcome(_NOT_MINECRAFT)


async def _go_on_encrypted(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> Welcome:
    """Only the next answer tells a server that checks accounts from a world opened to LAN."""
    _, key, token = [await _read_sized(reader, _LONGEST_KEY) for _ in range(3)]
    wants_account = await reader.readexactly(1) != b"\0"
    async with key_exchange(key, token, reader) as exchange:
        writer.write(_sized(_varint(_ENCRYPT) + _sized(exchange.secret) + _sized(exchange.token)))
        refusal = await _refusal(await _read_packet_id(exchange.plain), exchange.plain)
    # The account is checked before the players are counted.
    return Welcome(refusal, lan=wants_account and (refusal is None or "disconnect.server_full" in refusal))


async def _refusal(packet: int, reader: asyncio.StreamReader) -> str | None:
    if packet == _DISCONNECT:
        return (await _read_sized(reader, _LONGEST)).decode(errors="replace")
    return None if packet in _GOES_ON else _NOT_MINECRAFT


async def _read_packet_id(reader: asyncio.StreamReader) -> int:
    await _read_varint(reader)
    return await _read_varint(reader)


async def _read_sized(reader: asyncio.StreamReader, longest: int) -> bytes:
    if (size := await _read_varint(reader)) > longest:
        raise ValueError(f"a field of {size} bytes")
    return await reader.readexactly(size)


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
