"""What `colony doctor` finds out about Java, a server and its RCON."""

import asyncio
import os
from collections.abc import AsyncIterator

from pydantic import BaseModel

from colony.errors import BadInput
from colony.servers import rcon
from colony.servers.kicks import FROM_LAN, explain
from colony.servers.lan import LAN, find_lan_world
from colony.servers.remote import DEFAULT_RCON_PORT, parse_address, version_at
from colony.servers.status import try_login
from colony.servers.vanilla.java import find_java, java_for
from node_bridge.errors import SetupError
from node_bridge.types import Address
from primitives.base.words import quoted
from recipes import PROTOCOLS

_NAME = "colony_doctor"


class Finding(BaseModel):
    name: str
    ok: bool
    detail: str
    warning: bool = False

    def __str__(self) -> str:
        return f"{'BAD ' if not self.ok else 'WARN' if self.warning else 'ok  '} {self.name}: {self.detail}"


def java_check(minecraft: str, *, needed: bool) -> Finding:
    try:
        java = find_java(java_for(minecraft))
        java.check(java_for(minecraft), minecraft)
    except BadInput as error:
        if needed:
            return Finding(name="Java", ok=False, detail=str(error))
        return Finding(name="Java", ok=True, warning=True, detail=f"only --server vanilla needs it. {error}")
    return Finding(name="Java", ok=True, detail=f"{java.version} at {java.path}")


async def server_checks(server: str | None, console: str | None, asked: str | None) -> list[Finding]:
    address = None if server is None or server == LAN else parse_address(server)
    rcon_address = None if console is None else parse_address(console, DEFAULT_RCON_PORT)
    checks = [check async for check in _game(address, asked)] if server else []
    return [*checks, await _rcon(rcon_address)] if rcon_address else checks


async def _game(address: Address | None, asked: str | None) -> AsyncIterator[Finding]:
    """Without an address, of the world that is open to LAN."""
    try:
        address = address or await asyncio.to_thread(find_lan_world)
        version = await version_at(address, asked)
    except BadInput as error:
        yield Finding(name="Server", ok=False, detail=str(error))
        return
    yield Finding(name="Server", ok=True, detail=f"{address} answers, and would be joined as Minecraft {version}")
    try:
        welcome = await try_login(address, PROTOCOLS[version], _NAME)
    except SetupError as error:
        yield Finding(name="Login", ok=False, detail=f"not tried, since the server encrypts it. {error}")
        return
    if welcome.refusal is None:
        room = ", as a world opened to LAN does. Such a world holds 8, its host among them" if welcome.lan else ""
        yield Finding(name="Login", ok=True, detail=f"it takes players without an account{room}")
        return
    kick = explain(FROM_LAN + welcome.refusal if welcome.lan else welcome.refusal)
    # The bots' own names may well be on the list.
    harmless = kick.kind in ("whitelist", "throttled")
    yield Finding(name="Login", ok=harmless, warning=harmless, detail=f"{_NAME} was turned away. {kick}")


async def _rcon(address: Address) -> Finding:
    try:
        if not (password := os.environ.get("COLONY_RCON_PASSWORD")):
            raise BadInput("Set COLONY_RCON_PASSWORD to rcon.password from the server's server.properties.")
        async with rcon.connect(address, password) as console:
            return Finding(name="RCON", ok=True, detail=f"{address} says {quoted(await console.run('list'), 100)}")
    except BadInput as error:
        return Finding(name="RCON", ok=False, detail=str(error))
