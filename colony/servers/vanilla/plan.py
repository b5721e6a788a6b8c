"""Everything that is checked, asked and fetched before a server starts. Its folder is not touched yet."""

import contextlib
import json
import re
import secrets
import socket
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from colony.errors import BadInput
from colony.servers.vanilla.home import EULA_URL, Home
from colony.servers.vanilla.jars import mojang_jar, own_jar
from colony.servers.vanilla.java import Java, find_java, java_for
from colony.servers.vanilla.properties import FOR_A_COLONY
from colony.servers.versions import DEFAULT_VERSION, parse_version
from primitives.base.words import printable, quoted

LOOPBACK = "127.0.0.1"
_ONLOOKERS = 10
# A jar of one of these is joined as the release whose protocol it shares.
_PATCHES = {"26.1.1": "26.1", "26.1.2": "26.1"}
# As on the stage of scenes, grass lies at y = 63.
_LAYERS = {"bedrock": 1, "stone": 123, "dirt": 3, "grass_block": 1}

Ask = Callable[[str], bool | None]
"""Puts a question to the user. None if there is nobody to ask."""


@dataclass(frozen=True)
class ServerRequest:
    """What the user asked for. A port of 0 is any free one; None is the folder's, or else the usual one."""

    folder: Path
    version: str | None = None
    jar: Path | None = None
    players: int = 10
    seed: int | None = None
    flat: bool = False
    difficulty: str | None = None
    host: str = LOOPBACK
    port: int | None = 0
    rcon_port: int = 0
    rcon_password: str | None = field(default=None, repr=False)
    accept_eula: bool = False
    update_properties: bool | None = None


@dataclass(frozen=True)
class ServerPlan:
    """Only made once the user has accepted the EULA. `version` is None until a jar that does not say has started."""

    home: Home
    java: Java
    jar: Path
    version: str | None
    changes: dict[str, str] = field(repr=False)


def prepare(order: ServerRequest, ask: Ask, tell: Callable[[str], None]) -> ServerPlan:
    home, own = Home(order.folder), order.jar and own_jar(order.jar)
    if home.has_world and (order.seed is not None or order.flat):
        raise BadInput(
            f"The world in {home.path} has its own land. Ask for no seed or terrain, or choose another folder."
        )
    if home.was_paper and not own:
        raise BadInput(f"{home.path} is a Paper or Spigot server's folder. Give that server's jar with --jar.")
    known = _version(order, home, own.version if own else None)
    version = known or DEFAULT_VERSION
    java = find_java(java_for(version))
    java.check(own.java if own and own.java else java_for(version), version)
    _get_consent(order, home, ask)
    changes = _changes(order, home, ask, tell)
    if own:
        return ServerPlan(home, java, own.path, known, changes)
    return ServerPlan(
        home, java, mojang_jar(version, lambda needed: java.check(needed, version), tell), version, changes
    )


def _version(order: ServerRequest, home: Home, of_jar: str | None) -> str | None:
    if of_jar and order.version and _PATCHES.get(of_jar, of_jar) != order.version:
        raise BadInput(f"{order.jar} is Minecraft {quoted(of_jar)}, not {order.version}. Leave out --mc-version.")
    chosen, of_world = of_jar or order.version, home.world_version
    if chosen and of_world and chosen != of_world:
        raise BadInput(
            f"The world in {home.path} is from Minecraft {quoted(of_world)}, and {quoted(chosen)} would convert it "
            "for good. Play it on its own version, or choose another folder."
        )
    if home.has_world and not (chosen or of_world or order.jar):
        raise BadInput(
            f"The version of the world in {home.path} cannot be read, and another would convert it for good. "
            "Name it with --mc-version, or choose another folder."
        )
    version = _PATCHES.get(of_jar or "") or chosen or of_world
    return version and parse_version(version)


def _get_consent(order: ServerRequest, home: Home, ask: Ask) -> None:
    if order.accept_eula or home.eula_accepted:
        return
    answer = ask(f"Minecraft's server comes under Mojang's EULA: {EULA_URL}\nDo you accept it?")
    if answer is None:
        raise BadInput(
            f"Minecraft's server comes under Mojang's EULA: {EULA_URL}. If you accept it, add --accept-eula."
        )
    if not answer:
        raise BadInput("The EULA was not accepted, so nothing was fetched or started. The embedded world needs none.")


def _changes(order: ServerRequest, home: Home, ask: Ask, tell: Callable[[str], None]) -> dict[str, str]:
    have, fresh = home.properties, not home.properties_file.exists()
    wanted = _wanted(order, have, fresh=fresh)
    if fresh:
        return wanted
    changes = {key: value for key, value in wanted.items() if have.get(key, "").strip() != value}
    if not changes:
        return {}
    lines = (
        "rcon.password: a new one"
        if key == "rcon.password"
        else f"{key}: {quoted(have.get(key, ''))}, to be {quoted(value)}"
        for key, value in changes.items()
    )
    differences = f"{home.properties_file} differs from what is needed:\n" + "".join(f"  {line}\n" for line in lines)
    update = order.update_properties
    if update is None:
        update = ask(f"{differences}Change these lines, and keep a copy of the file?")
    if update is None:
        raise BadInput(
            f"{differences}Add --update-properties to change these lines and keep a copy of the file, "
            "or --keep-properties to start with it as it is."
        )
    if not update:
        tell(f"Leaving {printable(', '.join(changes))} in {home.properties_file} as it is.")
    return changes if update else {}


def _wanted(order: ServerRequest, have: dict[str, str], *, fresh: bool) -> dict[str, str]:
    wanted = FOR_A_COLONY | {"server-ip": order.host}
    if order.difficulty not in (None, "hard"):
        wanted |= {"hardcore": "false", "difficulty": str(order.difficulty)}
    if not fresh and have["pause-when-empty-seconds"].startswith("-"):
        del wanted["pause-when-empty-seconds"]  # Paper's way of saying never.
    if fresh or not re.fullmatch("[0-9]{1,10}", have["max-players"]) or int(have["max-players"]) < order.players:
        wanted["max-players"] = str(order.players + _ONLOOKERS)
    free = _free_ports(2) if fresh else []
    for key, port in (("server-port", order.port), ("rcon.port", order.rcon_port)):
        if port or fresh:
            wanted[key] = have[key] if port is None else str(port or free.pop())
    if order.rcon_password or not have["rcon.password"]:
        wanted["rcon.password"] = order.rcon_password or secrets.token_hex(16)
    if order.seed is not None:
        wanted["level-seed"] = str(order.seed)
    if order.flat:
        layers = [{"block": f"minecraft:{block}", "height": height} for block, height in _LAYERS.items()]
        wanted["level-type"], wanted["generate-structures"] = "minecraft:flat", "false"
        wanted["generator-settings"] = json.dumps({"biome": "minecraft:plains", "layers": layers})
    return wanted


def _free_ports(count: int) -> list[int]:
    with contextlib.ExitStack() as stack:
        return [stack.enter_context(socket.create_server((LOOPBACK, 0))).getsockname()[1] for _ in range(count)]
