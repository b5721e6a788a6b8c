"""The tools as a model is shown them: as functions, as lines of text, and as the schema of an answer."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from colony.errors import BadInput
from colony.llm.wire import encode
from colony.minds.llm.arguments import Schema, inlined, notation
from primitives.contract.tool import Tool

REMARKS = ("reason", "note")
"""What a model adds to any call. They are no arguments of the tool."""
_UNSAID = (("default", False), ("default", 1), ("minimum", 0), ("minimum", 1), ("minLength", 1))
"""What a model takes for granted."""
_TEXT = {"type": "string"}


@dataclass(frozen=True)
class Page:
    name: str
    description: str
    parameters: Schema

    def function(self, *, with_remarks: bool = False) -> dict[str, Any]:
        parameters = _without(self.parameters, lambda key, part: (key, part[key]) in _UNSAID)
        if with_remarks:
            properties = {"reason": _TEXT, **parameters["properties"], "note": _TEXT}
            parameters = _object(properties, ("reason", *parameters.get("required", ())))
        return {
            "type": "function",
            "function": {"name": self.name, "description": self.description, "parameters": parameters},
        }

    def line(self) -> str:
        return f"{self.name}({notation(self.parameters)}) {self.description}"


def pages_of(tools: Mapping[str, type[Tool]]) -> list[Page]:
    pages = []
    for name, tool in tools.items():
        described = tool.describe()
        schema = inlined(described["parameters"])
        parameters = _object(schema["properties"], schema.get("required", ()))
        pages.append(Page(name, _summary(tool) or described["description"], parameters))
    return pages


def require_no_remarks(pages: Sequence[Page]) -> None:
    for page in pages:
        if taken := next((name for name in REMARKS if name in page.parameters["properties"]), None):
            raise BadInput(
                f"The tool {page.name} has an argument `{taken}`, which a model adds to every call. Rename it."
            )


def _summary(tool: type[Tool]) -> str:
    """A tool with a docstring of its own does not inherit the summary of the tool that it extends."""
    nearest = next(each for each in tool.__mro__ if each.__doc__ or "summary" in vars(each))
    return " ".join(vars(nearest).get("summary", "").split())


def decision_schema(pages: Sequence[Page], *, with_arguments: bool) -> Schema:
    """Tools with the same arguments share a branch. The reason comes first, so that the choice can follow from it."""
    alike: dict[bytes, tuple[Schema, list[str]]] = {}
    for page in pages:
        arguments = _without(page.parameters, _is_listed) if with_arguments else {"type": "object"}
        alike.setdefault(encode(arguments), (arguments, []))[1].append(page.name)
    branches = [_object({"tool": {"enum": names}, "args": args}, ("tool", "args")) for args, names in alike.values()]
    # Without a length, a small model under a grammar may ramble in a string until its tokens run out.
    reason, note = (_TEXT | {"maxLength": most} for most in (100, 200))
    return _object({"reason": reason, "call": {"anyOf": branches}, "note": note}, ("reason", "call"))


def _is_listed(key: str, part: Schema) -> bool:
    """Whether the list of tools says it, so that the schema beside the list need not."""
    return key in ("default", "description", "minimum", "maximum", "minLength") or (key == "type" and "enum" in part)


def _without(parameters: Schema, needless: Callable[[str, Schema], bool]) -> Schema:
    properties = {
        name: {key: value for key, value in part.items() if not needless(key, part)}
        for name, part in parameters["properties"].items()
    }
    return _object(properties, parameters.get("required", ()))


def _object(properties: Mapping[str, Any], required: Sequence[str]) -> Schema:
    return {"type": "object", "properties": properties} | ({"required": required} if required else {})
