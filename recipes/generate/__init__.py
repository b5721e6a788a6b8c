"""Builds the data tables from minecraft-data, with rules for what it lacks or has wrong."""

import json
from itertools import pairwise
from pathlib import Path
from typing import Any

from recipes.generate.blocks import block_table
from recipes.generate.cooking import cooking_table
from recipes.generate.crafting import crafting_table
from recipes.generate.items import item_table
from recipes.generate.mobs import mob_table
from recipes.generate.upstream import Row, Upstream
from recipes.tables import CHANGES, KEYED, LISTED, Tables
from recipes.versions import VERSIONS, tables_path

__all__ = ["build_tables", "render_files"]

_compact = json.JSONEncoder(separators=(",", ":")).encode


def build_tables(minecraft_data: Path, version: str) -> Tables:
    upstream = Upstream(minecraft_data, tables_path(version).name)
    return {
        "crafting": crafting_table(upstream),
        "cooking": cooking_table(upstream),
        "items": item_table(upstream),
        "blocks": block_table(upstream),
        "mobs": mob_table(upstream),
    }


def render_files(minecraft_data: Path) -> dict[Path, str]:
    """The text of every file of every version."""
    folders = list(dict.fromkeys(map(tables_path, VERSIONS)))
    built = {folder: build_tables(minecraft_data, folder.name) for folder in folders}
    files = {folders[0] / f"{name}.json": _render(table) + "\n" for name, table in built[folders[0]].items()}
    for before, folder in pairwise(folders):
        old, new = built[before], built[folder]
        changes = {name: _changes(old[name], new[name]) for name in KEYED}
        changes |= {name: _changes(_by_result(old[name]), _by_result(new[name]), gone=[]) for name in LISTED}
        parts = [f'"since":"{before.name}"', *(f'"{name}":{_render(table)}' for name, table in changes.items())]
        files[folder / CHANGES] = "{\n" + ",\n".join(parts) + "\n}\n"
    return files


def _by_result(recipes: list[Row]) -> dict[str, list[Row]]:
    grouped: dict[str, list[Row]] = {}
    for recipe in recipes:
        grouped.setdefault(recipe["result"], []).append(recipe)
    return grouped


def _changes(old: Row, new: Row, gone: object = None) -> Row:
    return {key: gone for key in old if key not in new} | {key: new[key] for key in new if new[key] != old.get(key)}


def _render(table: list[Any] | dict[str, Any]) -> str:
    """One entry per line, so that a change of rule reads well as a diff."""
    if not table:
        return _compact(table)
    if isinstance(table, dict):
        return "{\n" + ",\n".join(f"{_compact(name)}:{_compact(entry)}" for name, entry in table.items()) + "\n}"
    return "[\n" + ",\n".join(map(_compact, table)) + "\n]"
