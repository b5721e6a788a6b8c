"""A scene as TOML that reads like one written by hand: short values inline, no defaults, the land last."""

import re
import textwrap
from collections.abc import Iterable, Iterator

from colony.drills.scene import Scene
from primitives.base.words import printable

_TABLES = ("residents", "entities", "steps", "blocks")
_WIDTH = 120


def scene_text(scene: Scene, comments: Iterable[str]) -> str:
    """Each of the `comments` is a paragraph at the top."""
    written = scene.model_dump(exclude_defaults=True)
    residents, entities, steps, blocks = (written.pop(key, []) for key in _TABLES)
    known = written.pop("known", {})
    sites, chests = known.pop("sites", []), known.pop("chests", [])
    paragraphs = (textwrap.wrap(printable(comment), _WIDTH - 2) for comment in comments)
    parts = ["\n#\n".join("\n".join(f"# {line}" for line in lines) for lines in paragraphs)]
    parts.append("\n".join(_pairs({"version": scene.version, **written})))
    sections = [("[[steps]]", steps), ("[[residents]]", residents), ("[[entities]]", entities)]
    sections += [("[known]", [known] * bool(known)), ("[[known.sites]]", sites), ("[[known.chests]]", chests)]
    for header, tables in [*sections, ("[[blocks]]", blocks)]:
        parts += ["\n".join([header, *_pairs(table)]) for table in tables]
    return "\n\n".join(parts) + "\n"


def _pairs(table: dict[str, object]) -> Iterator[str]:
    for key, value in table.items():
        if value is None:
            continue
        line = f"{_key(key)} = {_value(value)}"
        if len(line) > _WIDTH and isinstance(value, list):
            rows = (", ".join(map(_value, value[start : start + 6])) for start in range(0, len(value), 6))
            line = f"{_key(key)} = [\n" + "".join(f"  {row},\n" for row in rows) + "]"
        yield line


def _key(key: str) -> str:
    return key if re.fullmatch(r"[\w-]+", key, re.ASCII) else _value(key)


def _value(value: object) -> str:
    match value:
        case bool():
            return str(value).lower()
        case int() | float():
            return repr(value)
        case list() | tuple():
            return f"[{', '.join(map(_value, value))}]"
        case dict():
            pairs = ", ".join(f"{_key(key)} = {_value(each)}" for key, each in value.items() if each is not None)
            return f"{{ {pairs} }}" if pairs else "{}"
    return '"' + "".join(map(_letter, str(value))) + '"'


def _letter(letter: str) -> str:
    if letter in '"\\':
        return f"\\{letter}"
    return letter if letter.isprintable() else f"\\U{ord(letter):08x}"
