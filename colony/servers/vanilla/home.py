"""The folder that a server lives in: its world, its settings and the EULA."""

import gzip
import itertools
import os
import re
import shutil
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from colony.errors import BadInput
from colony.servers.vanilla import properties

EULA_URL = "https://aka.ms/MinecraftEULA"
# In level.dat's NBT: the compound `Version`, and in it the string `Name` with its length.
_VERSION_NAME = re.compile(rb"\x0a\x00\x07Version.{0,100}?\x08\x00\x04Name\x00(.)", re.DOTALL)


@dataclass(frozen=True)
class Home:
    path: Path

    @property
    def properties_file(self) -> Path:
        return self.path / "server.properties"

    @property
    def log(self) -> Path:
        """All that Java printed since the last start, which is more than the server's own log has."""
        return self.path / "console.log"

    @property
    def properties(self) -> dict[str, str]:
        return properties.DEFAULTS | properties.read(self._text(self.properties_file))

    @property
    def eula_accepted(self) -> bool:
        return properties.read(self._text(self.path / "eula.txt")).get("eula", "").strip().lower() == "true"

    @property
    def has_world(self) -> bool:
        return self._level.exists()

    @property
    def was_paper(self) -> bool:
        return (self.path / "bukkit.yml").exists()

    @property
    def world_version(self) -> str | None:
        """The version that last played the world, if that can be read."""
        try:
            with gzip.open(self._level) as file:
                level = file.read(2**24)
        except (OSError, EOFError, zlib.error):
            return None
        match = _VERSION_NAME.search(level)
        return level[match.end() :][: ord(match[1])].decode(errors="replace") if match else None

    @property
    def _level(self) -> Path:
        return self.path / self.properties["level-name"] / "level.dat"

    def record_consent(self) -> None:
        (self.path / "eula.txt").write_text(f"# Accepted by the user: {EULA_URL}\neula=true\n", encoding="utf-8")

    def amend(self, changes: Mapping[str, str]) -> Path | None:
        """Gives the copy of the file as it was, if there was one. Only its owner may read the new one's password."""
        file, copy = self.properties_file, None
        text = properties.amended(self._text(file), changes)
        if file.exists():
            copy = next(p for n in itertools.count(1) if not (p := self.path / f"{file.name}.old-{n}").exists())
            shutil.copy2(file, copy)
        draft = file.with_suffix(".tmp")
        with os.fdopen(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "wb") as opened:
            opened.write(text.encode(errors="surrogateescape"))
        draft.replace(file)
        return copy

    @staticmethod
    def _text(path: Path) -> str:
        try:
            return path.read_bytes().decode(errors="surrogateescape")
        except FileNotFoundError:
            return ""
        except OSError as error:
            raise BadInput(f"Cannot read {path}: {error.strerror}.") from None
