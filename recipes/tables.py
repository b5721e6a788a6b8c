"""Reads a version's tables. The oldest version has them whole, and each later one only its changes."""

import json
from pathlib import Path
from typing import Any

KEYED = ("items", "blocks", "mobs")  # by name
LISTED = ("crafting", "cooking")  # of recipes
CHANGES = "changes.json"

Tables = dict[str, Any]


def read_tables(folder: Path) -> Tables:
    if not (folder / CHANGES).exists():
        return {name: json.loads((folder / f"{name}.json").read_bytes()) for name in (*KEYED, *LISTED)}
    changes = json.loads((folder / CHANGES).read_bytes())
    tables = read_tables(folder.parent / changes["since"])
    for name in KEYED:
        tables[name] = {key: entry for key, entry in (tables[name] | changes[name]).items() if entry}
    for name in LISTED:
        kept = [recipe for recipe in tables[name] if recipe["result"] not in changes[name]]
        tables[name] = kept + [recipe for recipes in changes[name].values() for recipe in recipes]
    return tables
