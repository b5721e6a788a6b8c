"""The tools as a model is shown them, in each mode. Schemas are flat: some servers drop or refuse anything more."""

import dataclasses
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from colony.llm.wire import encode
from primitives.contract.tool import Tool

_TEXT = {"type": "string"}


@dataclass(frozen=True)
class Page:
    name: str
    description: str
    properties: dict[str, dict[str, Any]]
    required: tuple[str, ...]

    def function(self) -> dict[str, Any]:
        parameters = _object({"reason": _TEXT, **self.properties, "note": _TEXT}, ("reason", *self.required))
        return {
            "type": "function",
            "function": {"name": self.name, "description": self.description, "parameters": parameters},
        }

    def line(self) -> str:
        arguments = (
            name
            + "?" * (name not in self.required)
            + (f": {'|'.join(map(str, kind['enum']))}" if "enum" in kind else "")
            for name, kind in self.properties.items()
        )
        return f"{self.name}({', '.join(arguments)}) {self.description}"


def pages_of(tools: Mapping[str, type[Tool]]) -> list[Page]:
    pages = []
    for name, tool in tools.items():
        described = tool.describe()
        schema = described["parameters"]
        properties = {key: _flat(value, schema) for key, value in schema.get("properties", {}).items()}
        pages.append(Page(name, described["description"], properties, tuple(schema.get("required", ()))))
    return pages


def abridged(pages: Sequence[Page]) -> list[Page] | None:
    """The same without the last sentence of the longest description that has two. None if there is no such."""
    parts = {page.name: re.split(r"(?<=\.) (?=[A-Z\"`])", page.description) for page in pages}
    wordy = max((page for page in pages if len(parts[page.name]) > 1), key=lambda p: len(p.description), default=None)
    if wordy is None:
        return None
    shorter = dataclasses.replace(wordy, description=" ".join(parts[wordy.name][:-1]))
    return [shorter if page is wordy else page for page in pages]


def decision_schema(pages: Sequence[Page]) -> dict[str, Any]:
    """Tools with the same arguments share a branch. The reason comes first, so that the choice can follow from it."""
    alike: defaultdict[bytes, list[Page]] = defaultdict(list)
    for page in pages:
        alike[encode([page.properties, page.required])].append(page)
    branches = [
        _object(
            {
                "tool": {"enum": [page.name for page in group]},
                "args": _object(group[0].properties, group[0].required),
            },
            ("tool", "args"),
        )
        for group in alike.values()
    ]
    # Without a length, a small model under a grammar may ramble in a string until its tokens run out.
    reason, note = (_TEXT | {"maxLength": most} for most in (100, 200))
    return _object({"reason": reason, "call": {"anyOf": branches}, "note": note}, ("reason", "call"))


def _object(properties: Mapping[str, Any], required: Sequence[str]) -> dict[str, Any]:
    return {"type": "object", "properties": properties} | ({"required": required} if required else {})


def _flat(schema: dict[str, Any], root: dict[str, Any]) -> dict[str, Any]:
    if "anyOf" in schema:
        return _flat(next(option for option in schema["anyOf"] if option.get("type") != "null"), root)
    if "$ref" in schema:
        return _flat(root["$defs"][schema["$ref"].rpartition("/")[2]], root)
    flat = {key: schema[key] for key in ("type", "enum") if key in schema}
    return flat | ({"items": _flat(schema["items"], root)} if "items" in schema else {})
