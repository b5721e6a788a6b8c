"""A tool's arguments as a JSON schema that providers take, and in a short notation for a list of tools in text."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

from pydantic import TypeAdapter

from primitives.contract.arguments import Count, Height, Level, Name
from primitives.steps.posting import JobNumber

Schema = dict[str, Any]

_BOUNDS = ("minimum", "maximum", "minLength", "maxLength", "minItems", "maxItems")
_KEPT = ("type", "enum", "description", "default", "pattern", "required", *_BOUNDS)


def _bounds(schema: Schema) -> Schema:
    return {key: schema[key] for key in _BOUNDS if key in schema}


# These types' bounds only keep out nonsense, such as a position beyond the world's border. A model need not read them.
_OBVIOUS = [_bounds(TypeAdapter(kind).json_schema()) for kind in (Name, Count, Level, Height, JobNumber)]
_LONGEST_REPEAT = 2000
"""llama.cpp turns a length into a repetition in its grammar, and refuses the whole request from this many on."""


def inlined(parameters: Schema) -> Schema:
    """Pydantic's schema without what some servers drop or refuse: `$ref`, `const`, `oneOf`, tuples and null."""
    return _inlined(parameters, parameters.get("$defs", {}), ())


def _inlined(schema: Schema, definitions: Mapping[str, Schema], within: tuple[str, ...]) -> Schema:
    def inner(part: Schema) -> Schema:
        return _inlined(part, definitions, within)

    if reference := schema.get("$ref"):
        # A model that contains itself is spelt out once.
        target = {"type": "object"} if reference in within else definitions[reference.rpartition("/")[2]]
        beside = {key: value for key, value in schema.items() if key != "$ref"}
        return _inlined(target | beside, definitions, (*within, reference))
    plain = {key: schema[key] for key in _KEPT if schema.get(key) is not None} | _inclusive(schema)
    if _bounds(plain) in _OBVIOUS or plain.get("maxLength", plain.get("maxItems", 0)) >= _LONGEST_REPEAT:
        plain = {key: value for key, value in plain.items() if key not in _BOUNDS}
    if "const" in schema:
        plain["enum"] = [schema["const"]]
    if options := schema.get("anyOf") or schema.get("oneOf"):
        return _one_of([inner(option) for option in options if option.get("type") != "null"]) | plain
    if "properties" in schema:
        plain["properties"] = {name: inner(part) for name, part in schema["properties"].items()}
    if isinstance(values := schema.get("additionalProperties"), dict):
        plain["additionalProperties"] = inner(values)
    if plain.get("type") == "array":
        plain["items"] = _one_of([inner(part) for part in schema.get("prefixItems") or [schema.get("items", {})]])
    return plain


def _inclusive(schema: Schema) -> Schema:
    """Gemini's schemas have no exclusive bounds. For a fraction, the tool itself refuses the edge."""
    step = int(schema.get("type") == "integer")
    ends = (("minimum", "exclusiveMinimum", step), ("maximum", "exclusiveMaximum", -step))
    return {inclusive: schema[key] + inwards for inclusive, key, inwards in ends if key in schema}


def _one_of(options: list[Schema]) -> Schema:
    distinct = [option for index, option in enumerate(options) if option not in options[:index]]
    return distinct[0] if len(distinct) == 1 else {"anyOf": distinct}


def notation(schema: Schema) -> str:
    """An inlined object's members, such as `item, count=1, side?: left|right, stops: [{x, z}]`."""
    return ", ".join(_members(schema))


def _members(schema: Schema) -> Iterator[str]:
    for name, part in schema.get("properties", {}).items():
        kind = "" if _kind(part) in ("string", "integer", "number", "any") else f": {_kind(part)}"
        equals = " = " if kind else "="
        mark = "" if name in schema.get("required", ()) or "default" in part else "?"
        yield "".join(
            [
                name + mark,
                kind,
                f"{equals}{json.dumps(part['default'], ensure_ascii=False)}" if "default" in part else "",
                f" ({' '.join(part['description'].split())})" if "description" in part else "",
            ]
        )


def _kind(schema: Schema) -> str:
    if "enum" in schema:
        return "|".join(map(str, schema["enum"]))
    if "anyOf" in schema:
        return "|".join(map(_kind, schema["anyOf"]))
    if "properties" in schema:
        return f"{{{notation(schema)}}}"
    if "additionalProperties" in schema:
        return f"{{key: {_kind(schema['additionalProperties'])}}}"
    if "items" in schema:
        length = _span(schema, "minItems", "maxItems")
        return f"[{_kind(schema['items'])}]" + (f" of {length}" if length else "")
    if length := _span(schema, "minLength", "maxLength"):
        return f"{length} characters"
    if "pattern" in schema:
        return f"/{schema['pattern']}/"
    return _span(schema, "minimum", "maximum") or str(schema.get("type", "any"))


def _span(schema: Schema, least: str, most: str) -> str:
    low, high = (str(schema.get(key, "")) for key in (least, most))
    return low if low == high else f"{low}..{high}"
