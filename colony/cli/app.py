"""The subcommands, and what becomes of their errors."""

from importlib.metadata import version
from typing import Annotated

import typer

from colony.cli.accounts import accounts
from colony.cli.companion import companion
from colony.cli.console import console
from colony.cli.doctor import doctor
from colony.cli.drill import drill
from colony.cli.mcp import mcp
from colony.cli.options import say
from colony.cli.recipe import recipe
from colony.cli.report import report
from colony.cli.run import run
from colony.cli.score import score
from colony.cli.server import server
from colony.cli.watch import watch
from colony.cli.why import why
from colony.errors import BadInput
from node_bridge.errors import SetupError, ShardLost

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
for command in (run, companion, score, accounts, watch, report, why, console, drill, recipe, server, mcp, doctor):
    app.command()(command)


def _print_version(asked: bool) -> None:
    if asked:
        print(f"colony-bridge {version('colony-bridge')}")
        raise typer.Exit


@app.callback()
def _colony(
    _: Annotated[
        bool, typer.Option("--version", help="Print the version.", callback=_print_version, is_eager=True)
    ] = False,
) -> None:
    """Minecraft colonies of Mineflayer bots, on primitives that the server confirms."""


def invoke(arguments: list[str]) -> int:
    """Gives the exit status: 1 if the thing tried failed, 2 for bad input or set-up."""
    try:
        app(arguments, prog_name="colony")
    except (BadInput, SetupError, ShardLost) as error:
        say(f"error: {error}")
        return 1 if isinstance(error, ShardLost) else 2
    return 0
