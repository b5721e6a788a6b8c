"""One version's files in the minecraft-data npm package."""

import json
from pathlib import Path
from typing import Any

Row = dict[str, Any]


class Upstream:
    def __init__(self, package: Path, version: str) -> None:
        self._root = package / "minecraft-data" / "data"
        self._folders = json.loads((self._root / "dataPaths.json").read_bytes())["pc"][version]
        self.items: dict[str, Row] = {item["name"]: item for item in self.read("items")}
        self.blocks: dict[str, Row] = {block["name"]: block for block in self.read("blocks")}
        self.item_names: dict[int, str] = {item["id"]: name for name, item in self.items.items()}

    def read(self, table: str) -> Any:
        return json.loads((self._root / self._folders[table] / f"{table}.json").read_bytes())
