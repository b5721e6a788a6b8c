"""What a world is opened with, and the checks of what a program gives for it."""

import contextlib
import operator
import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import SupportsIndex

from colony.drills.scene import Scene
from colony.errors import BadInput
from colony.resident.thinking import Thinking
from colony.servers.layout import Speed
from colony.servers.minecraft_save import Spot, parse_spawn, refuse_inside
from colony.servers.remote import parse_address
from colony.servers.target import Target
from primitives.base.words import listed
from primitives.contract.tool import Tool
from primitives.toolset import Toolset

PathName = str | os.PathLike[str]


@dataclass(frozen=True)
class WorldOptions:
    """With a `scene`, its residents have joined from the start, and it says whether they are guests.

    The ledger and the logs go to `folder`. Without one, nothing is kept.
    """

    target: Target
    speed: Speed
    scene: Scene | None = None
    guest: bool = False
    tools: Toolset = field(default_factory=Toolset.built_in)
    folder: Path | None = None
    thinking: Thinking = field(default_factory=Thinking)
    reconnects: bool = True
    respawns: bool = True

    def __post_init__(self) -> None:
        refuse_inside(self.target.source, self.folder)


@contextlib.contextmanager
def naming_arguments(*names: str) -> Iterator[None]:
    """An error that is shared with the commands says `mc_version` for --mc-version, if that is one of the `names`."""

    def argument(found: re.Match[str]) -> str:
        name = (found["option"] or "").replace("-", "_")
        return f"`{name}`" if name in names else found[0]

    try:
        yield
    except BadInput as wrong:
        # A whole command, in backticks, stays as it is.
        wrong.args = (re.sub(r"`[^`]*`|(?<!\S)--(?P<option>[a-z-]+)", argument, str(wrong)),)
        raise


def check_name(option: str, name: object) -> None:
    if not (isinstance(name, str) and re.fullmatch(r"\w{1,16}", name, re.ASCII)):
        raise BadInput(f"{option} takes a player's name of 1 to 16 letters, digits or underscores, not {name!r:.60}.")


def name_in(scene: Scene | None, name: str | None) -> str:
    """Whom to play: Ada unless told otherwise, or the scene's first resident."""
    cast = [actor.name for actor in scene.residents] if scene else []
    if cast and name is not None and name not in cast:
        raise BadInput(f"The scene has no {name}, only {', '.join(cast)}.")
    return next(iter(cast), "Ada") if name is None else name


def seed_of(seed: object) -> int:
    """NumPy's integers will do too."""
    if isinstance(seed, bool) or not isinstance(seed, SupportsIndex) or not -(2**31) <= operator.index(seed) < 2**31:
        raise BadInput(f"`seed` is a 32-bit integer, not {seed!r:.60}.")
    return operator.index(seed)


def spot_of(spawn: object, world: object) -> Spot | None:
    if spawn is None:
        return None
    if world is None:
        raise BadInput("`spawn` goes with `world`.")
    with contextlib.suppress(BadInput, TypeError, ValueError, OverflowError):
        if isinstance(spawn, Iterable):
            return parse_spawn(spawn if isinstance(spawn, str) else ",".join(f"{float(n):f}" for n in spawn))
    raise BadInput(f"`spawn` is (x, z) or (x, y, z), inside the world, not {spawn!r:.60}.")


def check_choice(option: str, value: object, *choices: object) -> None:
    if value not in choices:
        raise BadInput(f"`{option}` is {listed(map(repr, choices), 'or')}, not {value!r:.60}.")


def path_of(option: str, value: object) -> Path:
    if not isinstance(value, str | os.PathLike) or not os.fspath(value):
        raise BadInput(f"`{option}` is a path, not {value!r:.60}.")
    return Path(value)


def name_or_path(option: str, value: object) -> str:
    """A `Path` is always a file, even if something built in has its name."""
    path = path_of(option, value)
    return value if isinstance(value, str) else str(path.absolute())


def server_of(server: object) -> str:
    if not isinstance(server, str):
        raise BadInput(f'`server` is text such as "localhost:25565", not {server!r:.60}.')
    if server == "vanilla":
        raise BadInput("Start one with `colony server --vanilla`, and give its address as `server`.")
    parse_address(server)
    return server


def own_tools(tools: Iterable[type[Tool]]) -> Toolset:
    if isinstance(tools, Toolset):
        return tools
    if isinstance(tools, str | Tool) or not isinstance(tools, Iterable):
        raise BadInput(f"`tools` is a list of classes that extend Tool, as in tools=[StockUp], not {tools!r:.60}.")
    return Toolset(tools)
