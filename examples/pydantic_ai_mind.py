"""Pydantic AI as the mind of one bot. It needs `pip install pydantic-ai-slim`, with the extra for your provider.

python pydantic_ai_mind.py                    # a fixed script stands in for the model, offline
python pydantic_ai_mind.py PROVIDER:MODEL     # a real one, with its key in the environment
"""

import asyncio
import sys
from typing import Any

from pydantic_ai import Agent, Tool, UsageLimits
from pydantic_ai.messages import ModelMessage, ModelResponse, TextPart, ToolCallPart
from pydantic_ai.models.function import AgentInfo, FunctionModel

import colony

INSTRUCTIONS = "You play Minecraft. Only the status `done` means done. When a call fails, take its next step."


def as_tool(bot: colony.Bot, schema: dict[str, Any]) -> Tool:
    function = schema["function"]

    async def call(**arguments: object) -> dict[str, Any]:
        outcome = await bot.act(function["name"], **arguments)
        print(f"{function['name']}({arguments}) -> {outcome.status}: {outcome.message}")
        return outcome.model_dump(mode="json", include={"status", "message", "next_step"})

    return Tool.from_schema(call, function["name"], function["description"], function["parameters"])


def stand_in(messages: list[ModelMessage], _: AgentInfo) -> ModelResponse:
    if len(messages) > 1:
        return ModelResponse([TextPart("That is all.")])
    # A model may ask for several calls at once. The bot takes them in turn.
    wood = ToolCallPart("collect", {"item": "wood", "count": 1})
    return ModelResponse([wood, ToolCallPart("craft", {"item": "crafting_table"})])


async def main(model: str | None = None) -> None:
    async with colony.connect("Ada", seed=1) as bot:

        async def view() -> str:
            """What you see, hold and have heard."""
            return (await bot.view()).text()

        tools = [Tool(view), *(as_tool(bot, schema) for schema in bot.tool_schemas())]
        agent = Agent(model or FunctionModel(stand_in), instructions=INSTRUCTIONS, tools=tools)
        task = f"Make a crafting table.\n\n{await view()}"
        result = await agent.run(task, usage_limits=UsageLimits(request_limit=20))
        print(result.output)
        print("Ada holds", (await bot.view()).inventory)


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:2]))
