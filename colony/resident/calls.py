"""The ways in which a program names a call, and the schemas from which a model does."""

from collections.abc import Mapping
from typing import Any

from pydantic_core import PydanticSerializationError, to_jsonable_python

from colony.errors import BadInput
from primitives.base.outcome import Call
from primitives.contract.tool import Tool
from primitives.toolset import Toolset


def call_of(tools: Toolset, tool: str | Tool | Call, args: Mapping[str, object]) -> Call:
    """Only the program's own mistakes raise. A wrong name or argument may be a model's, and is refused as a call."""
    if isinstance(tool, str):
        try:
            return Call(tool=tool, args=to_jsonable_python(args))
        except PydanticSerializationError as error:
            raise BadInput(f"The arguments of {tool} must be plain data, as in JSON. {error}") from None
    if not isinstance(tool, Tool | Call):
        raise BadInput(
            f'`act` takes the name of a tool, as in act("craft", item="stick"), or a call, as in '
            f"act(StockUp(logs=3)), not {tool!r:.80}."
        )
    if args:
        raise BadInput(f"A {type(tool).__name__} holds its own arguments. Put {', '.join(args)} inside it.")
    if isinstance(tool, Call):
        return tool
    if tools.get(tool.tool_name) is not type(tool):
        name = type(tool).__name__
        raise BadInput(f"This bot does not have the tool {name}. Give it `tools=[{name}]` when it connects.")
    return Call(tool=tool.tool_name, args=tool.model_dump(mode="json", by_alias=True, exclude_unset=True))


def function_schemas(tools: Toolset) -> list[dict[str, Any]]:
    """As the `tools` of OpenAI's chat completions, each with its whole manual."""
    return [{"type": "function", "function": {"name": name, **tool.describe()}} for name, tool in tools.items()]
