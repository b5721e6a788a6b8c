"""The options with which `run` and `server` manage a vanilla server."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

import typer

from colony.errors import BadInput

JarOption = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Your own vanilla or Paper jar.", show_default="Mojang's")
]
AcceptEula = Annotated[
    bool, typer.Option("--accept-eula", help="You have read and accept https://aka.ms/MinecraftEULA.")
]
UpdateProperties = Annotated[
    bool | None,
    typer.Option(
        "--update-properties/--keep-properties",
        help="Whether an existing server.properties may be changed.",
        show_default="ask",
    ),
]


def refuse_given(options: Mapping[str, object], why: str) -> None:
    if name := next((name for name, value in options.items() if value is not None), None):
        raise BadInput(f"{name} {why}")
