"""A typed line as a call: `give Bo white wool 2`, `place bed x=2 y=64 z=0`, or as messages write it."""

import ast
import re
from functools import cache
from typing import Any, NamedTuple

from colony.errors import BadInput
from primitives.base.outcome import Call
from primitives.base.words import quoted
from primitives.contract.tool import Tool
from primitives.toolset import Toolset

_WORD = re.compile(r"""(?:(\w+)=)?(?:"([^"]*)"(?!\S)|'([^']*)'(?!\S)|(\S+))""")
_NUMBER = r"-?\d{1,12}(?:\.\d+)?"


class Parameter(NamedTuple):
    name: str
    numeric: bool
    required: bool
    choices: tuple[str, ...]
    default: object


@cache
def parameters(tool: type[Tool]) -> tuple[Parameter, ...]:
    schema = tool.describe()["parameters"]
    found = []
    for name, field in schema["properties"].items():
        kind = field.get("anyOf", [field])[0]
        numeric, required = kind.get("type") in ("integer", "number"), name in schema.get("required", ())
        found.append(Parameter(name, numeric, required, tuple(kind.get("enum", ())), field.get("default")))
    return tuple(found)


def usage(tool: type[Tool]) -> str:
    def shown(each: Parameter) -> str:
        default = "" if each.default is None else f"={each.default}"
        return each.name.upper() if each.required else f"[{each.name}{default}]"

    return " ".join([tool.tool_name, *map(shown, parameters(tool))])


def unnamed(tool: type[Tool]) -> list[Parameter]:
    """What words without a name go to, in order."""
    texts = [each for each in parameters(tool) if not each.numeric]
    return [each for each in texts if each.required] or texts[:1]


def parse_line(line: str, tools: Toolset) -> Call:
    """Whether the tool and its arguments exist is left to the primitives, which say so better."""
    if re.match(r"\w+\(", line):
        return _written_call(line)
    first, rest = (*line.split(maxsplit=1), "")[:2]
    if (tool := tools.get(tools.canonical(first))) is None:
        return Call(tool=first)
    numeric = [each.name for each in parameters(tool) if each.numeric]
    args: dict[str, Any] = {}
    words: list[str] = []
    numbers: list[int | float] = []
    for name, double, single, bare in _WORD.findall(rest):
        text = double or single or bare
        if name:
            args[name] = _number(text) if name in numeric and re.fullmatch(_NUMBER, text) else text
        elif numeric and re.fullmatch(rf"{_NUMBER}(?:,{_NUMBER})*,?", bare):
            numbers += map(_number, bare.rstrip(",").split(","))
        else:
            words.append(text)

    numeric = [name for name in numeric if name not in args]
    if len(numbers) == 2 and numeric == ["x", "y", "z"]:
        numeric.remove("y")
    if len(numbers) == 3 and numeric[1:] == ["x", "y", "z"]:
        del numeric[0]  # A position without the count that may come before it.
    texts = [each.name for each in unnamed(tool) if each.name not in args]
    if len(numbers) > len(numeric) or (words and not texts):
        raise BadInput(f"That is more than {tool.tool_name} takes: {usage(tool)}")
    if len(words) > len(texts):
        words[len(texts) - 1 :] = [" ".join(words[len(texts) - 1 :])]
    placed = [*zip(texts, words, strict=False), *zip(numeric, numbers, strict=False)]
    return Call(tool=tool.tool_name, args=dict(placed) | args)


def _number(text: str) -> int | float:
    return float(text) if "." in text else int(text)


def _written_call(line: str) -> Call:
    try:
        match ast.parse(line.removesuffix("."), mode="eval").body:
            case ast.Call(func=ast.Name(id=tool), args=[], keywords=keywords):
                args = {str(keyword.arg): ast.literal_eval(keyword.value) for keyword in keywords}
                if all(isinstance(value, str | int | float | None) for value in args.values()):
                    repr(args)  # A number too long to print raises here, and not in the middle of the call.
                    return Call(tool=tool, args=args)
    except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
        pass
    raise BadInput(f"{quoted(line)} is not a call such as craft(item='stick', count=4), or craft stick 4.")
