"""Writes the tool reference from the tools themselves: `python -m colony.frontends.reference > docs/tools.md`."""

import inspect
import json
import textwrap
from collections.abc import Iterator
from typing import Any

from colony.minds.llm.manual import pages_of
from primitives.base.words import listed
from primitives.contract.tool import Tool
from primitives.toolset import Toolset

_WIDTH = 120
_OPENING = """\
# Tools

<!-- Generated from the tools' classes. Edit those, then: python -m colony.frontends.reference > docs/tools.md -->

A tool turns one intent into an outcome that the server has confirmed. It does the walking, picks what to hold and makes
small things such as planks on the way. It does not go and gather what is missing: the outcome names that, with the
call that would get it. The exception is [`obtain`](obtain.md), which makes those calls itself.

Each manual below speaks to the resident that calls the tool. The console's `help` and MCP clients show the same text. A
colony's model is shown the shorter summary. Names of items may be loose, such as "wood".

An interrupt, such as an attack or dusk, ends a call early unless the tool outlasts it. Besides what is listed for each
tool, a call that is fleeing or fighting a monster outlasts `attacked` and `threatened`. Such a call, and one that is
getting or cooking food, outlasts `hungry`, and also `starving` unless health is low and there is food at hand.

A run offers its minds every tool but `obtain` and `dig_down`, unless it names some tools or groups, as in
`--offer survival,gathering,craft` or a scenario's `tools = ["usual", "obtain"]`, where `usual` is the default set.
`plead` is offered exactly when there is outside aid.
"""


def reference(tools: Toolset) -> str:
    return "\n".join(_lines(tools))


def _lines(tools: Toolset) -> Iterator[str]:
    yield from (_OPENING, "| Group | Tools |", "|---|---|")
    for group, names in tools.groups.items():
        yield f"| `{group}` | {', '.join(f'[`{name}`](#{name})' for name in names)} |"
    yield ""
    summaries = {page.name: page.description for page in pages_of(tools)}
    for group, names in tools.groups.items():
        yield f"## {group.capitalize()}\n"
        for name in names:
            yield from (f"{part}\n" for part in _section(tools[name], summaries[name]))


def _section(tool: type[Tool], summary: str) -> Iterator[str]:
    yield f"### {tool.tool_name}"
    yield inspect.getdoc(tool) or ""
    schema = tool.describe()["parameters"]
    rows = [
        f"| `{name}` | {_type(argument)} | {_default(argument)} |" for name, argument in schema["properties"].items()
    ]
    yield "\n".join(["| Argument | Type | Default |", "|---|---|---|", *rows]) if rows else "It takes no arguments."
    if tool.outlasts:
        yield _wrapped(f"It outlasts {listed(f'`{code}`' for code in sorted(tool.outlasts))}.")
    yield _wrapped(f"Summary for a model: {summary}")


def _wrapped(text: str) -> str:
    return textwrap.fill(text, _WIDTH, break_on_hyphens=False)


def _default(argument: dict[str, Any]) -> str:
    if "default" not in argument:
        return "required"
    return "optional" if argument["default"] is None else f"`{json.dumps(argument['default'])}`"


def _type(argument: dict[str, Any]) -> str:
    if "anyOf" in argument:
        return listed((_type(each) for each in argument["anyOf"] if each.get("type") != "null"), "or")
    if "enum" in argument:
        return listed((f"`{each}`" for each in argument["enum"]), "or")
    bounds = {
        "minimum": "from {:,}",
        "exclusiveMinimum": "above {:,}",
        "maximum": "up to {:,}",
        "exclusiveMaximum": "below {:,}",
        "maxLength": "up to {:,} characters",
    }
    limits = " ".join(words.format(argument[key]) for key, words in bounds.items() if key in argument)
    return ", ".join(filter(None, [argument.get("type", "object"), limits]))


if __name__ == "__main__":
    print(reference(Toolset.built_in()), end="")
