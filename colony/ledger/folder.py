"""The folder of a new run. It must be empty, so that whatever the run replaces or deletes in it is its own."""

import contextlib
import json
import os
from collections.abc import Iterator
from pathlib import Path

from colony.errors import BadInput
from colony.ledger.file import NAME, new_run_folder
from primitives.base.words import quoted

_LEFTOVERS = "failed-start.json"
"""Lists what a run that never started left behind, such as logs. Those do not keep the next try out."""


@contextlib.contextmanager
def folder_for_new_run(out: Path | None, *, resumes: bool = True) -> Iterator[Path]:
    """`out`, or else a new one under `runs/`. The folder is not made here. The caller may have no --resume."""
    folder = out or new_run_folder()
    require_empty(folder, resumes)
    try:
        yield folder
    finally:
        with contextlib.suppress(OSError):
            (folder / _LEFTOVERS).unlink(missing_ok=True)
            if (names := sorted(path.name for path in folder.iterdir())) and NAME not in names:
                (folder / _LEFTOVERS).write_text(json.dumps({"left_by_colony": names}), encoding="utf-8")


def require_empty(folder: Path, resumes: bool) -> None:
    try:
        # Resolved, or `new/../theirs` would count as missing until `new` is made.
        names = {path.name for path in Path(os.path.realpath(folder)).iterdir()} - _leftovers(folder)
    except FileNotFoundError:
        return
    except OSError as error:
        why = error.strerror
    else:
        if not names:
            return
        why = f"it is not empty ({quoted(min(names))} is there)"
        if NAME in names:
            why = "it already holds a run" + ", which --resume continues" * resumes
    raise BadInput(f"Cannot record the run in {folder}: {why}. Choose another folder with --out.")


def _leftovers(folder: Path) -> set[str]:
    try:
        return {_LEFTOVERS, *json.loads((folder / _LEFTOVERS).read_bytes())["left_by_colony"]}
    except (OSError, ValueError, TypeError, KeyError, RecursionError):
        return set()
