"""What a resident keeps between decisions, and between runs: one file for each world and resident."""

import contextlib
import itertools
import json
import os
import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, Literal, Self

from pydantic import BaseModel, Field, PrivateAttr

from colony.errors import BadInput, refuse_newer
from colony.minds.view import Deed
from colony.resident.hearing import Hearing
from colony.resident.standing_orders import OwnersDeath, StandingOrder
from node_bridge.process.held_files import rename
from node_bridge.types import OVERWORLD, Cell
from primitives.shared.house_rules import Rule
from primitives.shared.own_knowledge import OwnKnowledge
from primitives.shared.places import Places, Portal
from primitives.shared.rubble import Rubble
from primitives.shared.scaffold import ScaffoldBlock
from primitives.shared.sites import Chest, Sites

RECENT = 8
NOTE_LENGTH = 200
_DEVICE = re.compile(r"(CON|PRN|AUX|NUL|COM\d|LPT\d)(\.|$)", re.IGNORECASE)
_VERSION = 2
_MOST_CHESTS = 512


class DiaryEntry(BaseModel):
    day: int
    text: str


class Memory(BaseModel):
    """Kept nowhere, unless it came from `open`."""

    version: Literal[2] = 2
    seed_hash: str | None = None
    """Of the world that all this is about."""
    recent: list[Deed] = []
    note: str = ""
    goal: tuple[str, int] | None = None
    places: dict[str, Cell] = {}
    place_dimensions: dict[str, str] = {}
    """Of those `places` that are not in the overworld."""
    portals: list[Portal] = []
    knowledge: OwnKnowledge | None = None
    """Of one who was born in the colony. Anybody else knows all its buildings, chests and blueprints."""
    placed: list[tuple[Cell, str]] = []
    """The blocks that it set down as a guest."""
    scaffold: list[ScaffoldBlock] = []
    """Those of them that it stood on, and has yet to take away."""
    placed_elsewhere: dict[str, list[tuple[Cell, str]]] = {}
    scaffold_elsewhere: dict[str, list[ScaffoldBlock]] = {}
    """Those two, by dimension, outside the overworld."""
    chests: dict[str, list[Chest]] = {}
    """Those that it has opened as a guest, by dimension. A colony saves its own with its sites."""
    rubble: Rubble = Field(default_factory=Rubble)
    diary: list[DiaryEntry] = []
    hearing: Hearing = Field(default_factory=Hearing)
    standing_orders: list[StandingOrder] = []
    owners_death: OwnersDeath | None = None
    rested_at: int | None = None
    """The world's time when it last slept, or first joined."""
    owners: dict[str, str] = {}
    """For a companion: the UUID of each owner that it has met, by the name that it was given."""
    friends: dict[str, str] = {}
    """For a companion: the name of each player whom its owner has named a friend, by UUID."""
    rules: list[Rule] = []
    """For a companion: its owner's."""

    _path: Path | None = PrivateAttr(None)
    _tell: Callable[[str], None] | None = PrivateAttr(None)

    @classmethod
    def open(cls, folder: Path, world: str, name: str, tell: Callable[[str], None], saved: Self | None = None) -> Self:
        """A file that cannot be understood is set aside, never overwritten, and the resident starts afresh.

        A `saved` memory takes the place of the file's, which may be from after the save.
        """
        path = folder / file_name(world) / f"{file_name(name)}.json"
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            memory = saved or (cls._read(path, tell) if path.exists() else cls())
        except OSError as error:
            raise BadInput(f"Cannot keep {name}'s memory in {path}: {error.strerror}.") from None
        memory._path, memory._tell = path, tell
        return memory

    @classmethod
    def _read(cls, path: Path, tell: Callable[[str], None]) -> Self:
        try:
            stored = json.loads(path.read_bytes())
            refuse_newer(path, isinstance(stored, dict) and stored.get("version"), _VERSION)
            return cls.model_validate(upgraded_memory(stored))
        except (ValueError, RecursionError):
            aside = next(p for n in itertools.count(1) if not (p := path.with_suffix(f".corrupt-{n}")).exists())
            rename(path, aside)
            tell(f"{path.stem}'s memory could not be read, and was set aside as {aside}.")
            return cls()

    @property
    def path(self) -> Path | None:
        return self._path

    def places_in(self, dimension: str) -> Places:
        return Places(self.places, self.place_dimensions, self.portals, dimension)

    def placed_in(self, dimension: str) -> list[tuple[Cell, str]]:
        return self.placed if dimension == OVERWORLD else self.placed_elsewhere.setdefault(dimension, [])

    def scaffold_in(self, dimension: str) -> list[ScaffoldBlock]:
        return self.scaffold if dimension == OVERWORLD else self.scaffold_elsewhere.setdefault(dimension, [])

    def keep_chests(self, sites: Sites, dimension: str) -> None:
        self.chests[dimension] = sites.of(dimension).chests[-_MOST_CHESTS:]

    def recall_chests(self, sites: Sites) -> None:
        for dimension, chests in self.chests.items():
            known = sites.of(dimension)
            known.chests[:0] = [chest for chest in chests if not known.chest(chest.cell)]

    def enter(self, seed_hash: str) -> None:
        """A server may have another world than last time. What was known of that one is kept for its return."""
        if self._path and self._tell and self.seed_hash not in (None, seed_hash):
            left, met = (
                self._path.with_suffix(f".{file_name(each or '')}.json") for each in (self.seed_hash, seed_hash)
            )
            known = self._read(met, self._tell) if met.exists() else type(self)()
            if not self._write(left):
                self._path = None  # The file is the only copy of what was known of the other world.
            for field in type(self).model_fields.keys() - {"owners", "friends"}:
                setattr(self, field, getattr(known, field))
        self.seed_hash = seed_hash

    def add(self, deed: Deed) -> None:
        self.recent = [*self.recent, deed][-RECENT:]

    def save(self) -> None:
        if self._path:
            self._write(self._path)

    def _write(self, path: Path) -> bool:
        """Atomically. A resident who cannot save lives on, and says so once."""
        draft = path.with_suffix(f".{os.getpid()}.tmp")
        try:
            draft.write_text(json.dumps(self.model_dump(), indent=1), encoding="utf-8")
            rename(draft, path)
        except OSError as error:
            if self._tell:
                self._tell(f"Cannot save {path}: {error.strerror}.")
            self._tell = None
            with contextlib.suppress(OSError):
                draft.unlink()
            return False
        return True


def upgraded_memory(stored: Any) -> Any:
    """Version 1 differs only in having no place outside the overworld."""
    return {**stored, "version": 2} if isinstance(stored, dict) and stored.get("version") == 1 else stored


def file_name(text: str) -> str:
    name = re.sub(r"[^\w.-]|^\.", "_", text)
    # On Windows, a resident called Con or Aux would write to a device. No player's name has a hyphen.
    return f"-{name}" if sys.platform == "win32" and _DEVICE.match(name) else name
