"""The folder that a server lives in: its world, its settings and the EULA."""

import gzip
import os
import re
import shutil
import tempfile
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from colony.errors import BadInput
from colony.servers.vanilla import properties
from colony.servers.vanilla.set_aside import old_name
from node_bridge.process.held_files import rename

EULA_URL = "https://aka.ms/MinecraftEULA"
_LOG_HEADING = b"The server's output, kept by colony-bridge until its next start.\n"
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
        return properties.DEFAULTS | properties.read(_bytes(self.properties_file))

    @property
    def eula_accepted(self) -> bool:
        return properties.read(_bytes(self.path / "eula.txt")).get("eula", "").strip().lower() == "true"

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

    def new_log(self) -> BinaryIO:
        """Takes the place of our last one. A user's own file of that name is set aside."""
        if self.log.exists():
            with self.log.open("rb") as old:
                ours = _LOG_HEADING.startswith(old.read(len(_LOG_HEADING)))
            if not ours:
                rename(self.log, old_name(self.log))
        file = self.log.open("wb", buffering=0)
        file.write(_LOG_HEADING)
        return file

    def record_consent(self) -> None:
        file = self.path / "eula.txt"
        heading = f"# Accepted by the user: {EULA_URL}\n".encode()
        file.write_bytes(properties.amended(_bytes(file) or heading, {"eula": "true"}))

    def amend(self, changes: Mapping[str, str]) -> Path | None:
        """Gives the copy of the file as it was, if there was one. Only its owner may read the new one's password."""
        file, copy = self.properties_file, None
        content = properties.amended(_bytes(file), changes)
        if file.exists():
            shutil.copy2(file, copy := old_name(file))
        descriptor, draft = tempfile.mkstemp(prefix=f".{file.name}.", dir=self.path)
        with os.fdopen(descriptor, "wb") as opened:
            opened.write(content)
        rename(Path(draft), file)
        return copy


def _bytes(path: Path) -> bytes:
    try:
        content = path.read_bytes()
    except FileNotFoundError:
        return b""
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {error.strerror}.") from None
    if b"\0" in content:
        raise BadInput(f"{path} has zero bytes in it, as UTF-16 has, which the server cannot read. Save it as UTF-8.")
    return content
