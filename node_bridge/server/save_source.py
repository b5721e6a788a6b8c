"""A Minecraft save as the embedded world's land, and what of it could not be brought along."""

import contextlib
import gzip
import hashlib
import json
import zipfile
import zlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from pydantic import BaseModel, Field

from node_bridge.errors import BadSave
from node_bridge.process.paths import path_for_node

_REGION_HEADER = 8192
_UNREADABLE = (KeyError, OSError, EOFError, zipfile.BadZipFile, zlib.error)


@dataclass(frozen=True)
class SaveSource:
    """`files` are by names such as level.dat and region/r.0.0.mca. `spawn` is x and z, or x, y and z.

    Unless it `keeps_time`, the day starts at dawn.
    """

    path: Path
    files: Mapping[str, Path | zipfile.ZipInfo] = field(repr=False)
    spawn: tuple[float, ...] | None = None
    keeps_time: bool = True

    def for_node(self) -> dict[str, object]:
        files = {
            name: path_for_node(file)
            if isinstance(file, Path)
            else {"offset": file.header_offset, "packed": file.compress_size, "deflated": bool(file.compress_type)}
            for name, file in self.files.items()
        }
        return {"path": path_for_node(self.path), "files": files, "spawn": self.spawn, "keepsTime": self.keeps_time}

    def changed(self, stamps: Mapping[str, str]) -> list[str]:
        """The region files that the game has written, or that have gone, since Node took these stamps of them."""
        return [name for name, stamp in self.stamps(stamps).items() if stamp != stamps[name]]

    def stamps(self, names: Iterable[str]) -> dict[str, str]:
        """A hash of the start of each file, where a region notes when each of its chunks was written."""
        headers = dict.fromkeys(names, b"")
        with contextlib.ExitStack() as stack:
            archive = None
            for name in headers:
                with contextlib.suppress(*_UNREADABLE):
                    if isinstance(file := self.files[name], Path):
                        with file.open("rb") as region:
                            headers[name] = region.read(_REGION_HEADER)
                    else:
                        archive = archive or stack.enter_context(zipfile.ZipFile(self.path))
                        with archive.open(file) as member:
                            headers[name] = member.read(_REGION_HEADER)
        return {name: hashlib.sha256(header).hexdigest() for name, header in headers.items()}


class SourceRecord(BaseModel):
    """What a saved world keeps of the Minecraft save that it was played in."""

    path: Path
    stamps: dict[str, str]

    @classmethod
    def kept_in(cls, saved_world: Path) -> Self | None:
        try:
            kept = json.loads(gzip.decompress(saved_world.read_bytes())).get("source")
            return cls.model_validate(kept) if kept else None
        except (OSError, EOFError, ValueError, AttributeError, zlib.error) as error:
            raise BadSave(f"Cannot read the saved world {saved_world}: {error}.") from None


class Losses(BaseModel):
    """In the chunks that have been read so far."""

    unknown_blocks: dict[str, int] = Field(default={})
    stand_ins: dict[str, str] = Field(default={})
    """What each unknown block became."""
    unknown_items: dict[str, int] = Field(default={})
    stripped_items: dict[str, int] = Field(default={})
    """Those that had enchantments, a name, contents or the like."""
    unknown_biomes: dict[str, int] = Field(default={})
    """In chunks."""
    entities_left_out: dict[str, int] = Field(default={})
    closed_containers: dict[str, int] = Field(default={})
    """Those with something in them, of kinds that the embedded world cannot open."""
    loot_containers: int = 0
    """Never opened, so the game had yet to fill them."""
    outdated_chunks: int = 0
    damaged: dict[str, int] = Field(default={})
    """Chunks, by file and cause."""
