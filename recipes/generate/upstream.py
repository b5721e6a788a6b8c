"""One version's files in the minecraft-data npm package."""

import json
from pathlib import Path
from typing import Any

from recipes.versions import VERSIONS

Row = dict[str, Any]


class Upstream:
    def __init__(self, package: Path, version: str) -> None:
        self._version = version
        self._root = package / "minecraft-data" / "data"
        self._folders = json.loads((self._root / "dataPaths.json").read_bytes())["pc"]
        self.items: dict[str, Row] = {item["name"]: item for item in self.read("items")}
        self.blocks: dict[str, Row] = {block["name"]: block for block in self.read("blocks")}
        self.item_names: dict[int, str] = {item["id"]: name for name, item in self.items.items()}

    def read(self, table: str, version: str | None = None) -> Any:
        folder = self._folders[version or self._version][table]
        return json.loads((self._root / folder / f"{table}.json").read_bytes())

    def since(self, version: str) -> bool:
        return VERSIONS.index(self._version) >= VERSIONS.index(version)
