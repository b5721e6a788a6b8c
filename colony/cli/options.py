"""Options and terminal habits that several subcommands share."""

import asyncio
import contextlib
import os
import secrets
import signal
import sys
from collections.abc import Callable, Iterator
from typing import Annotated

import typer
from rich.console import Console

from colony.cli.closed_window import on_closed_window
from colony.errors import BadInput
from colony.servers.minecraft_save import find_save, parse_spawn
from colony.servers.versions import DEFAULT_VERSION, parse_version
from node_bridge.process.runtime import Runtime, ensure_runtime
from node_bridge.server.save_source import SaveSource
from node_bridge.server.world import Terrain

AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object; progress goes to standard error.")]
Seed = Annotated[int | None, typer.Option(min=-(2**31), max=2**31 - 1, help="The world's seed.", show_default="random")]
TerrainOption = Annotated[
    Terrain | None,
    typer.Option(
        help="The embedded world's land: every biome, gentle plains, or a bare stage.", show_default="natural"
    ),
]
McVersion = Annotated[
    str | None,
    typer.Option(
        metavar="VERSION",
        help="Minecraft's version.",
        show_default=f"{DEFAULT_VERSION}, or the server's",
        callback=lambda text: text if text is None else parse_version(text),
    ),
]
Guest = Annotated[
    bool | None,
    typer.Option(
        help="Leave alone what others have built, stored, sown or penned.", show_default="with --server HOST:PORT"
    ),
]
WorldPath = Annotated[
    str | None,
    typer.Option(metavar="PATH", help="Play in this Minecraft Java save: a folder, zip or .mca. It is only read."),
]
Spawn = Annotated[
    str | None,
    typer.Option(metavar="X,Z", help="Where to start in that save; X,Y,Z for an exact spot.", show_default="its spawn"),
]

progress = Console(stderr=True, markup=False, highlight=False, emoji=False)


def say(text: str) -> None:
    with contextlib.suppress(OSError):  # The terminal has been closed, and there is still the saving to do.
        progress.print(text, soft_wrap=True)


def runtime() -> Runtime:
    return ensure_runtime(say)


def source_from(world: str | None, spawn: str | None) -> SaveSource | None:
    if world is None and spawn is not None:
        raise BadInput("--spawn goes with --world.")
    return None if world is None else find_save(world, None if spawn is None else parse_spawn(spawn))


def pick_seed(seed: int | None) -> int:
    return secrets.randbelow(1_000_000) if seed is None else seed


@contextlib.contextmanager
def on_interrupt(stop: Callable[[], None], warning: str | None = None) -> Iterator[None]:
    """The first Ctrl-C or SIGTERM asks for a clean end. A second Ctrl-C does not wait; Node notices and exits.

    With a `warning` of what that would cost, the second only says so, and it takes a third.
    """
    loop, warnings = asyncio.get_running_loop(), [warning] if warning else []

    def insist(*_: object) -> None:
        if not warnings:
            os._exit(1)
        loop.call_soon_threadsafe(say, warnings.pop())

    def stop_soon() -> None:
        loop.call_soon_threadsafe(stop)

    def ask(*_: object) -> None:
        signal.signal(signal.SIGINT, insist)
        stop_soon()

    signals = [signal.SIGINT, signal.SIGTERM]
    if hasattr(signal, "SIGBREAK"):
        signals.append(signal.SIGBREAK)
    # A closed terminal too, unless under nohup: a drill must still give its server back.
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        signals.append(signal.SIGHUP)
    before = {number: signal.signal(number, ask) for number in signals}
    try:
        with on_closed_window(stop_soon):
            yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


def ask(question: str) -> bool | None:
    """Only a person at a terminal is asked, and only a yes is a yes."""
    if not (sys.stdin and sys.stdin.isatty() and sys.stderr.isatty()):
        return None
    progress.print(f"{question} [y/N] ", end="", soft_wrap=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes")
