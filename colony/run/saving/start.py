"""What a run began from, and each resume of it, in `starts/EVENT/`. A replay needs only that and the ledger."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Literal, Self

from pydantic import BaseModel

from colony.errors import BadInput, refuse_newer
from colony.run.saving.save import Save
from colony.run.settings import Settings
from colony.scenario.file import Scenario

STARTS = "starts"
_NAME = "start.json"


class Start(BaseModel):
    format_version: Literal[1] = 1
    scenario: Scenario
    """With the command's options and the seed filled in. It holds no key."""
    fallback: bool
    own_tools: list[str]
    unheard: list[str] = []
    """The residents whose minds, as the silent control's, are heard by nobody."""

    @classmethod
    def read(cls, run: Path, opening: int) -> Self | None:
        path = start_folder(run, opening) / _NAME
        try:
            stored = json.loads(path.read_bytes())
            refuse_newer(path, isinstance(stored, dict) and stored.get("format_version"), 1)
            return cls.model_validate(stored)
        except FileNotFoundError:
            return None
        except OSError as error:
            raise BadInput(f"Cannot read {path}: {error.strerror}.") from None
        except (ValueError, RecursionError):
            raise BadInput(f"{path} is damaged, so the run cannot be replayed.") from None


def start_folder(run: Path, opening: int) -> Path:
    """`opening` is the number of the manifest, or of the `resumed` event."""
    return run / STARTS / str(opening)


def own_tools(settings: Settings) -> list[str]:
    return sorted(name for name, tool in settings.tools.items() if not tool.is_built_in())


def keep_start(settings: Settings, opening: int, save: Save | None, tell: Callable[[str], None]) -> None:
    """Before the run's first save, which takes the place of the one that it was resumed from."""
    run, folder = settings.folder, start_folder(settings.folder, opening)
    start = Start(scenario=settings.scenario, fallback=bool(settings.thinking.fallback), own_tools=own_tools(settings))
    start.unheard = [part.name for part in settings.parts if getattr(part.mind, "unheard", False)]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if save:
            save.copy_files(run, folder)
        (folder / _NAME).write_text(json.dumps(start.model_dump(mode="json")), encoding="utf-8")
    except OSError as error:
        tell(f"The run goes on, but cannot be replayed from here: {folder}: {error.strerror}.")
