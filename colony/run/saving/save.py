"""One moment of a run, in the folder `save/`.

`colony.json` holds Python's half and names the world's file. Replacing it is what makes a save count, so a kill at any
point leaves the old save or the new one.
"""

import contextlib
import hashlib
import json
import os
import re
import shutil
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, Field

from colony.errors import BadInput, refuse_newer
from colony.ledger.events import Member
from colony.llm.spending import Spending
from colony.resident.memory import Memory, upgraded_memory
from colony.scenario.file import Scenario
from node_bridge.process.held_files import delete, rename
from primitives.shared.board.jobs import Board
from primitives.shared.sites import Sites

_FORMAT_VERSION = 2
_WORLD_FILE = r"^world-\d+\.json\.gz$"


class TeamSave(BaseModel):
    sites: Sites
    board: Board


class Save(BaseModel):
    format_version: Literal[2] = 2
    scenario: Scenario
    """With the command's options and the seed filled in. It holds no key."""
    seq: int
    """Of the ledger's last event."""
    tick: int
    time: int
    first_time: int
    """The world's time from which the days are counted."""
    cpu_seconds: float
    world_file: Annotated[str, Field(pattern=_WORLD_FILE)] | None = None
    """None for a vanilla server, which keeps its own."""
    world_sha256: str | None = None
    roster: list[Member]
    """Everybody, the dead too."""
    memories: dict[str, Memory]
    sites: Sites
    board: Board
    teams: dict[str, TeamSave] = {}
    deaths: dict[str, str]
    spending: Spending

    @classmethod
    def read(cls, run: Path) -> Self:
        path = save_folder(run) / "colony.json"
        try:
            stored = json.loads(path.read_bytes())
            refuse_newer(path, isinstance(stored, dict) and stored.get("format_version"), _FORMAT_VERSION)
            save = cls.model_validate(_upgraded(stored))
        except FileNotFoundError:
            raise BadInput(
                f"{run} has no save to resume. A colony is saved on the embedded world once everybody has joined, and "
                "with --server vanilla at a clean end. To play on in a vanilla world without one, use --server-dir."
            ) from None
        except OSError as error:
            raise BadInput(f"Cannot read {path}: {error.strerror}.") from None
        except (ValueError, RecursionError):
            raise damaged(path) from None
        if save.teams.keys() != {team.name for team in save.scenario.teams}:
            raise damaged(path)
        if world := save.world_in(run):
            try:
                whole = digest(world) == save.world_sha256
            except OSError as error:
                raise BadInput(f"Cannot read {world}: {error.strerror}.") from None
            if not whole:
                raise damaged(world)
        return save

    def world_in(self, run: Path) -> Path | None:
        return save_folder(run) / self.world_file if self.world_file else None

    def copy_files(self, run: Path, other: Path) -> None:
        """Only its own: whatever else is in the folder may be a link to anything."""
        save_folder(other).mkdir(exist_ok=True)
        for name in filter(None, (self.world_file, "colony.json")):
            shutil.copyfile(save_folder(run) / name, save_folder(other) / name)

    def write(self, run: Path) -> None:
        """The world's file must be there already. That of the old save goes. If it raises, the old save stands."""
        folder, old = save_folder(run), _saved_world(run)
        draft = folder / "colony.json.tmp"
        try:
            with draft.open("w", encoding="utf-8") as file:
                json.dump(self.model_dump(mode="json"), file)
                file.flush()
                os.fsync(file.fileno())
            rename(draft, folder / "colony.json")
        finally:
            draft.unlink(missing_ok=True)
        if old and old != self.world_in(run):
            with contextlib.suppress(OSError):
                delete(old)


def _upgraded(stored: Any) -> Any:
    """In version 1 the scenario's residents were all that there could be, and "natural" was the land "plains"."""
    match stored:
        case {"scenario": scenario, "memories": dict(memories)} if stored.get("format_version", 1) == 1:
            played = Scenario.model_validate(scenario)
            if played.world.terrain == "natural":
                played = played.model_copy(update={"world": played.world.model_copy(update={"terrain": "plains"})})
            return {
                **stored,
                "scenario": played,
                "format_version": 2,
                "roster": [Member(name=each.username) for each in played.residents],
                "memories": {name: upgraded_memory(memory) for name, memory in memories.items()},
            }
    return stored


def save_folder(run: Path) -> Path:
    return run / "save"


def discard_save(run: Path) -> None:
    """Deletes the save's own files, and its folder if nothing else is in it."""
    world = _saved_world(run)
    delete(save_folder(run) / "colony.json")
    with contextlib.suppress(OSError):
        if world:
            world.unlink()
        save_folder(run).rmdir()


def _saved_world(run: Path) -> Path | None:
    """The world's file that the save names. Any other in the folder may be a user's copy."""
    with contextlib.suppress(OSError, ValueError, TypeError, KeyError):
        name = json.loads((save_folder(run) / "colony.json").read_bytes())["world_file"]
        if re.match(_WORLD_FILE, name):
            return save_folder(run) / str(name)
    return None


def digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def damaged(path: Path) -> BadInput:
    return BadInput(f"{path} is damaged, so the run cannot be resumed. Nothing was changed.")
