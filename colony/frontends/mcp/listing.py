"""The list of tools, which needs no world."""

from mcp import types

from colony.frontends.mcp import KEEP_WAITING, STOP, VIEW
from colony.frontends.mcp.answers import SCHEMA
from primitives.contract import evidence
from primitives.contract.tool import Tool
from primitives.toolset import Toolset

_COMMANDS = {
    VIEW: "Look: health, hunger, time, inventory, what is near, what can be crafted, and what was said. "
    "It also answers while a call is still working.",
    KEEP_WAITING: "Wait on for the call that answered `working`. Gives its result, or `working` again.",
    STOP: "Halt the call that is still working, and get what came of it.",
}
# To call one of these again, once its promise holds, changes nothing.
_STATES = (evidence.Holds, evidence.Filled, evidence.Lit, evidence.Enclosed)


def listed(tools: Toolset) -> list[types.Tool]:
    commands = (
        types.Tool(
            name=name,
            description=description,
            input_schema={"type": "object", "properties": {}},
            output_schema=SCHEMA,
            annotations=types.ToolAnnotations(
                read_only_hint=name != STOP, destructive_hint=False, idempotent_hint=True, open_world_hint=True
            ),
        )
        for name, description in _COMMANDS.items()
    )
    return [*commands, *map(_described, tools.values())]


def _described(tool: type[Tool]) -> types.Tool:
    manual = tool.describe()
    return types.Tool(
        name=tool.tool_name,
        description=manual["description"],
        input_schema=manual["parameters"],
        output_schema=SCHEMA,
        annotations=_hints(tool),
    )


def _hints(tool: type[Tool]) -> types.ToolAnnotations:
    """Evidence says what a tool achieves, not what else it does. So a user's own is taken to do anything.

    Whatever walks may dig its way, and is not called harmless.
    """
    proof = tool.evidence if tool.is_built_in() else None
    reported = proof.kind if isinstance(proof, evidence.Reports) else None
    only_reads = reported == "planned" or isinstance(proof, evidence.Elapsed)
    return types.ToolAnnotations(
        read_only_hint=only_reads,
        destructive_hint=not (only_reads or reported in ("said", "equipped")),
        idempotent_hint=only_reads or isinstance(proof, _STATES),
        open_world_hint=True,
    )
