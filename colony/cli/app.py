"""The subcommands, and what becomes of their errors."""

import re
from importlib import import_module
from importlib.metadata import version
from keyword import iskeyword
from typing import Annotated

import typer

from colony.cli.loading import loading
from colony.cli.options import say
from colony.errors import BadInput
from node_bridge.errors import SetupError, ShardLost

_COMMANDS = (
    *("run", "companion", "bench", "score", "accounts", "watch", "report", "why", "replay", "export"),
    *("console", "drill", "recipe", "server", "mcp", "doctor", "import"),
)
"""Each is the function of that name in the module of that name. A keyword of Python takes an underscore."""


def _print_version(asked: bool) -> None:
    if asked:
        print(f"colony-bridge {version('colony-bridge')}")
        raise typer.Exit


def _colony(
    _: Annotated[
        bool, typer.Option("--version", help="Print the version.", callback=_print_version, is_eager=True)
    ] = False,
) -> None:
    """Minecraft colonies of Mineflayer bots, on primitives that the server confirms."""


def _app(arguments: list[str]) -> typer.Typer:
    """With only the subcommand that is asked for, since loading them all takes most of a second."""
    app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
    app.callback()(_colony)
    asked = [name for name in _COMMANDS if [name] == arguments[:1]] or _COMMANDS
    with loading():
        for name in () if arguments == ["--version"] else asked:
            spelt = name + "_" * iskeyword(name)
            app.command(name)(getattr(import_module(f"colony.cli.{spelt}"), spelt))
    return app


def invoke(arguments: list[str]) -> int:
    """Gives the exit status: 1 if the thing tried failed, 2 for bad input or set-up."""
    try:
        if any(re.fullmatch(r"(.*=)?[-+]?\d{41,}", each) for each in arguments):
            raise BadInput("No option takes a number of more than 40 digits.")
        _app(arguments)(arguments, prog_name="colony")
    except (BadInput, SetupError, ShardLost) as error:
        say(f"error: {error}")
        return 1 if isinstance(error, ShardLost) else 2
    return 0
