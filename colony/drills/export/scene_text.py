"""A scene as TOML that reads like one written by hand: short values inline, no defaults, the land last."""

import textwrap
from collections.abc import Iterable
from typing import Any

import tomlkit
from tomlkit.items import Array, Item

from colony.drills.scene import Scene
from primitives.base.words import printable

_SECTIONS = ("steps", "residents", "entities", "known", "blocks")
_WIDTH, _PER_ROW = 120, 6


def scene_text(scene: Scene, comments: Iterable[str]) -> str:
    """Each of the `comments` is a paragraph at the top."""
    written = scene.model_dump(exclude_defaults=True)
    sections = {key: written.pop(key) for key in _SECTIONS if written.get(key)}
    document = _pairs({"version": scene.version, **written})
    for key, section in sections.items():
        if key == "known":
            lists = {name: _tables(section.pop(name)) for name in ("sites", "chests") if section.get(name)}
            document[key] = _pairs(section) | lists
        else:
            document[key] = _tables(section)
    paragraphs = (textwrap.wrap(printable(comment), _WIDTH - 2) for comment in comments)
    header = "\n#\n".join("\n".join(f"# {line}" for line in lines) for lines in paragraphs)
    # tomlkit leaves characters in strings that a terminal would act on, such as U+009B and U+202E.
    body = "".join(c if c.isprintable() or c == "\n" else f"\\U{ord(c):08x}" for c in tomlkit.dumps(document))
    return f"{header}\n\n{body}"


def _tables(tables: Iterable[dict[str, Any]]) -> list[dict[str, Any]]:
    return [_pairs(table) for table in tables]


def _pairs(table: dict[str, Any]) -> dict[str, Any]:
    pairs = {key: _inline(value) for key, value in table.items() if value is not None}
    for key, value in pairs.items():
        if isinstance(value, Array) and len(f"{key} = {value.as_string()}") > _WIDTH:
            pairs[key] = _in_rows(table[key])
    return pairs


def _in_rows(values: list[Any]) -> Array:
    rows = tomlkit.array()
    for start in range(0, len(values), _PER_ROW):
        rows.add_line(*map(_inline, values[start : start + _PER_ROW]), indent="  ")
    rows.add_line(indent="")
    return rows


def _inline(value: Any) -> Item:
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update({key: _inline(each) for key, each in value.items() if each is not None})
        return table
    if isinstance(value, list | tuple):
        array = tomlkit.array()
        array.extend(map(_inline, value))
        return array
    item: Item = tomlkit.item(value)
    return item
