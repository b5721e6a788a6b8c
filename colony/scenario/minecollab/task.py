"""One task of a MineCollab file, read as Mindcraft's `tasks.js` reads it, and the scenario that plays it."""

import math
from collections import Counter
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from colony.errors import BadInput
from colony.scenario.founders import MOST_RESIDENTS, founders
from colony.servers.block_tables import exact_name
from node_bridge.bot.senses import DAY
from primitives.base.words import clipped, listed, printable, quoted

CRAFTING = "techtree"
_USUAL_TIMEOUT = 300
_LONGEST_GOAL = 200
_TOOLS = {
    **{"!getCraftingPlan": "plan", "!craftRecipe": "craft", "!smeltItem": "smelt", "!collectBlocks": "collect"},
    **{"!givePlayer": "give", "!startConversation": "say", "!putInChest": "store", "!takeFromChest": "take"},
    **{"!discard": "drop", "!placeHere": "place", "!consume": "eat", "!equip": "equip", "!attack": "attack"},
    **{"!goToBed": "sleep", "!digDown": "dig_down", "!followPlayer": "follow", "!rememberHere": "remember"},
    **{"!tradeWithVillager": "trade", "!useOn": "use"},
}

_Item = Annotated[str, AfterValidator(lambda name: exact_name("item", name.lower()))]
_Count = Annotated[int, Field(ge=0)]


def _item(text: str) -> str | None:
    try:
        return exact_name("item", text.lower())
    except ValueError:
        return None


class Task(BaseModel):
    """Agents are numbered from "0". The other keys, `missing_items` among them, only describe a task."""

    model_config = ConfigDict(strict=True)

    goal: str | dict[str, str] = ""
    conversation: str = ""
    agent_count: int = Field(1, ge=1, le=MOST_RESIDENTS)
    human_count: int = 0
    initial_inventory: dict[str, dict[str, _Count]] = {}
    target: _Item | list[_Item] | dict[_Item, _Count]
    number_of_target: _Count | dict[_Item, _Count] = 1
    timeout: Annotated[float, Field(ge=0, allow_inf_nan=False)] | None = None
    blocked_actions: dict[str, list[str]] = {}

    def scenario(self, name: str) -> dict[str, Any]:
        """As the tables of a scenario file. Raises `BadInput` for a task that cannot be played."""
        if self.human_count:
            raise BadInput("it needs a human player")
        names, seconds = founders(self.agent_count), math.ceil(self.timeout or _USUAL_TIMEOUT)
        residents = [self._resident(str(number), names) for number in range(self.agent_count)]
        goal = {"says": self._common_goal or "Do as your briefing says.", "holds": self._holds(name, residents)}
        if isinstance(self.goal, dict):
            goal["known_to"] = [each for number, each in enumerate(names) if self.goal.get(str(number))]
        return {
            "name": clipped(printable(name), 100),
            "days": math.ceil(20 * seconds / DAY),
            "world": {"terrain": "plains"},
            "goal": goal | {"within_seconds": seconds},
            "residents": residents,
        }

    def left_out(self) -> list[str]:
        """What of this task has no counterpart."""
        agents = [str(number) for number in range(self.agent_count)]
        blocked = (each for agent in agents for each in self.blocked_actions.get(agent, ()))
        odd = dict.fromkeys(quoted(each) for each in blocked if each not in _TOOLS)
        kits = (item for agent in agents for item in self.initial_inventory.get(agent, {}))
        unknown = dict.fromkeys(quoted(item) for item in kits if not _item(item))
        notes = [f"No one tool matches {listed(odd)}, so that is not blocked."] if odd else []
        return notes + [f"The game has no item {each}, so nobody is given it, as in Mindcraft." for each in unknown]

    @property
    def _common_goal(self) -> str:
        return printable(self.goal) if isinstance(self.goal, str) and len(self.goal) <= _LONGEST_GOAL else ""

    def _resident(self, agent: str, names: list[str]) -> dict[str, Any]:
        own = self.goal.get(agent, "") if isinstance(self.goal, dict) else "" if self._common_goal else self.goal
        # The first agent opens a conversation with the second.
        opening = {"0": f"You said to {names[1]}:", "1": f"{names[0]} said to you:"}.get(agent) if names[1:] else None
        said = f"{opening} {self.conversation}" if opening and self.conversation else ""
        kit = self.initial_inventory.get(agent, {})
        table = {
            "name": names[int(agent)],
            "briefing": printable(f"{own} {said}"),
            "kit": {item: count for text, count in kit.items() if count and (item := _item(text))},
            "without": [*dict.fromkeys(_TOOLS[each] for each in self.blocked_actions.get(agent, ()) if each in _TOOLS)],
        }
        return {key: value for key, value in table.items() if value}

    def _holds(self, name: str, residents: list[dict[str, Any]]) -> list[dict[str, Any]]:
        """Any one agent must hold it all. In a "hell's kitchen", each of two agents has a target of its own."""
        kits = [Counter(each.get("kit", {})) for each in residents]
        if name.endswith("hells_kitchen") and isinstance(self.target, list) and len(self.target) == 2 <= len(kits):
            own = [self._amounts(item) for item in self.target]
            holds = [{"items": dict(each), "resident": who["name"]} for each, who in zip(own, residents, strict=False)]
            met = kits[0] >= own[0] and kits[1] >= own[1]
        else:
            holds, met = [{"items": dict(wanted := self._amounts(self.target))}], any(kit >= wanted for kit in kits)
        if met:
            raise BadInput("its target is held from the start")
        return holds

    def _amounts(self, target: str | list[str] | dict[str, int]) -> Counter[str]:
        if isinstance(target, dict):
            return +Counter(target)
        if isinstance(self.number_of_target, dict):
            return +Counter(self.number_of_target)
        return +Counter(dict.fromkeys([target] if isinstance(target, str) else target, self.number_of_target))
