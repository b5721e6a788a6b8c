"""`colony export`."""

import contextlib
import json
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, TextIO

import typer

from colony.cli.options import say
from colony.errors import BadInput
from colony.ledger.file import ledger_folder
from colony.run.export import chats, for_training
from primitives.base.words import listed, printable, quoted


def _only(help_text: str) -> typer.models.OptionInfo:
    option: typer.models.OptionInfo = typer.Option(metavar="NAME,...", help=help_text)
    return option


def export(
    run: Annotated[Path, typer.Argument(metavar="RUN", help="A run's folder.")],
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A new file.", show_default="standard output")
    ] = None,
    resident: Annotated[list[str] | None, _only("Only these residents' requests.")] = None,
    model: Annotated[list[str] | None, _only("Only those to these models.")] = None,
    purpose: Annotated[list[str] | None, _only("Only those for a decision, or for a diary.")] = None,
    result: Annotated[list[str] | None, _only("Only those that ended so, such as done or refused,failed.")] = None,
    training: Annotated[
        bool, typer.Option("--training", help="Only `messages` and `tools`, and only where the model answered.")
    ] = False,
) -> None:
    """Write each request to a model, with its reply and what came of it, as a line of chat JSON."""
    given = {"resident": resident, "model": model, "purpose": purpose, "result": result}
    wanted = {
        key: {name.strip().lower() for name in ",".join(texts).split(",")} for key, texts in given.items() if texts
    }
    seen, total, written = {key: Counter[str]() for key in wanted}, 0, 0
    with contextlib.suppress(BrokenPipeError), _output(out) as file:
        for chat in chats(ledger_folder(run)):
            total += 1
            for key, values in seen.items():
                values[str(chat[key] or "")] += 1
            chosen = all(str(chat[key] or "").lower() in names for key, names in wanted.items())
            if chosen and (line := for_training(chat) if training else chat):
                file.write(json.dumps(line) + "\n")
                written += 1
        file.flush()
        for key, values in seen.items():
            if absent := sorted(wanted[key] - {value.lower() for value in values}):
                there = printable(listed(sorted(filter(None, values))))
                say(f"No request has the {key} {listed(map(quoted, absent), 'or')}. There is {there or 'none'}.")
        say(f"Wrote {written:,} of {total:,} requests.")


@contextlib.contextmanager
def _output(out: Path | None) -> Iterator[TextIO]:
    """Never over a file that is there, and half an export is not left behind."""
    if out is None:
        # Unlike `sys.stdout`, this says when its reader has gone.
        with open(sys.stdout.fileno(), "w", encoding="utf-8", newline="\n", closefd=False) as file:
            yield file
        return
    try:
        file = out.open("x", encoding="utf-8", newline="\n")
        try:
            with file:
                yield file
        except BaseException:
            out.unlink()
            raise
    except OSError as error:
        raise BadInput(f"Cannot write {out}: {error.strerror}. Choose another file with --out.") from None
