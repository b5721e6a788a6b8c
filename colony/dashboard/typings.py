"""The models that the page is given, as TypeScript declarations, so that `tsc` holds the page to them.

`python -m colony.dashboard.typings` rewrites the file.
"""

import json
from pathlib import Path
from typing import Any

from pydantic.json_schema import models_json_schema

from colony.dashboard.models import Lines, Report

DECLARATIONS = Path(__file__).parent / "static" / "js" / "contract.d.ts"
_HEAD = "// Written by `python -m colony.dashboard.typings`. Do not edit.\ndeclare namespace Api {\n"
_PLAIN = {"integer": "number", "number": "number", "string": "string", "boolean": "boolean", "null": "null"}


def declarations() -> str:
    _, schema = models_json_schema([(Report, "serialization"), (Lines, "serialization")])
    types = sorted((_name(name), _type(definition)) for name, definition in schema["$defs"].items())
    return _HEAD + "".join(f"  type {name} = {body}\n" for name, body in types) + "}\n"


def _name(reference: str) -> str:
    return reference.rpartition("/")[2]


def _type(schema: dict[str, Any]) -> str:
    match schema:
        case {"$ref": reference}:
            return _name(reference)
        case {"const": value}:
            return json.dumps(value)
        case {"enum": values}:
            return " | ".join(map(json.dumps, values))
        case {"anyOf": choices} | {"oneOf": choices}:
            return " | ".join(map(_type, choices))
        case {"prefixItems": items}:
            return f"[{', '.join(map(_type, items))}]"
        case {"items": item}:
            return f"Array<{_type(item)}>"
        case {"properties": fields}:
            return "{\n" + "".join(f"    {name}: {_type(field)}\n" for name, field in fields.items()) + "  }"
        case {"additionalProperties": dict(value)}:
            return f"Record<string, {_type(value)}>"
    return _PLAIN.get(schema.get("type", ""), "unknown")


if __name__ == "__main__":
    DECLARATIONS.write_bytes(declarations().encode())
