"""`colony import`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from colony.cli.options import say
from colony.errors import BadInput
from colony.scenario.minecollab.files import DIFFERENCES, convert
from primitives.base.words import printable, quoted


def import_(
    kind: Annotated[Literal["minecollab"], typer.Argument(help="Whose tasks: minecollab, which are Mindcraft's.")],
    file: Annotated[Path, typer.Argument(help="A JSON file of crafting tasks.")],
    out: Annotated[Path, typer.Option(help="The folder for the scenarios.")],
) -> None:
    """Turn published tasks into scenarios. The exit status is 1 if only some could be."""
    conversion = convert(file)
    for name, why in conversion.refused.items():
        say(f"Refused {quoted(name, 120)}: {why}.")
    if not conversion.texts:
        raise BadInput(f"No task of {file} can be imported.")
    files = conversion.write(out)
    for name, notes in conversion.left_out.items():
        say(f"In {quoted(name, 120)}: {' '.join(notes)}")
    print(printable(f"Wrote {len(files)} of {len(files) + len(conversion.refused)} tasks as scenarios in {out}."))
    print("What differs from Mindcraft:", *DIFFERENCES, sep="\n  ")
    print(printable(f"To play the first: colony run {files[0]}"))
    if conversion.refused:
        raise typer.Exit(1)
