"""Builds the data tables from minecraft-data, with rules for what it lacks or has wrong."""

import json
from pathlib import Path
from typing import Any

from recipes.generate.blocks import block_table
from recipes.generate.cooking import cooking_table
from recipes.generate.crafting import crafting_table
from recipes.generate.items import item_table
from recipes.generate.mobs import mob_table
from recipes.generate.upstream import Upstream

__all__ = ["render_tables"]


def render_tables(minecraft_data: Path, version: str) -> dict[str, str]:
    """The text of each table, by file name."""
    upstream = Upstream(minecraft_data, version)
    return {
        "crafting.json": _render(crafting_table(upstream)),
        "cooking.json": _render(cooking_table(upstream)),
        "items.json": _render(item_table(upstream)),
        "blocks.json": _render(block_table(upstream)),
        "mobs.json": _render(mob_table(upstream)),
    }


def _render(table: list[Any] | dict[str, Any]) -> str:
    """One entry per line, so that a change of rule reads well as a diff."""
    compact = json.JSONEncoder(separators=(",", ":")).encode
    if isinstance(table, dict):
        return "{\n" + ",\n".join(f"{compact(name)}:{compact(entry)}" for name, entry in table.items()) + "\n}\n"
    return "[\n" + ",\n".join(map(compact, table)) + "\n]\n"
