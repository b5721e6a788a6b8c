"""`--switch NAME=VALUE`, for the subcommands that start the embedded world."""

import contextlib
from typing import Annotated

import typer
from pydantic import ValidationError

from colony.errors import BadInput
from node_bridge.server.switches import Switches
from primitives.base.toml_files import parse_toml
from primitives.base.words import listed, printable, quoted

SwitchTexts = Annotated[
    list[str] | None,
    typer.Option("--switch", metavar="NAME=VALUE", help="Give the embedded world a fault; see docs/debugging.md."),
]


def parse_switches(texts: list[str] | None) -> Switches:
    """Values are written as in TOML. A name alone stands for true, or 1."""
    values: dict[str, object] = {}
    for text in texts or ():
        name, equals, value = text.partition("=")
        name = name.strip().replace("-", "_")
        if name not in Switches.model_fields:
            raise BadInput(f"There is no switch {quoted(name)}. They are {listed(Switches.model_fields)}.")
        values[name] = value if equals else True
        with contextlib.suppress(ValueError):
            values[name] = parse_toml(f"value = {value}")["value"]
    try:
        return Switches.model_validate(values)
    except ValidationError as invalid:
        error = invalid.errors()[0]
        raise BadInput(f"--switch {error['loc'][0]}: {printable(error['msg'])}.") from None
