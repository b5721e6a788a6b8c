"""Minecraft bots and colonies for Python programs.

The names below are the public API. They load on first use, so that the command can start without them.
"""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from colony.api import arun_colony, read_ledger, run_colony
    from colony.errors import BadInput, NoDecision
    from colony.ledger.events import Event
    from colony.minds.mind import Decision, Mind, Usage
    from colony.minds.scripted import ScriptedMind
    from colony.minds.view import View
    from colony.resident.bot import Bot
    from colony.worlds.connect import connect, open_world
    from colony.worlds.world import OpenWorld
    from node_bridge.errors import BridgeError, Disconnected
    from primitives.base.outcome import Blocked, Call, Outcome
    from primitives.contract.arguments import Count
    from primitives.contract.context import Context
    from primitives.contract.tool import Tool
    from primitives.steps.name_types import BlockName, CarriedItemName, CreatureName, ItemName, PersonName

__all__ = [
    "BadInput", "BlockName", "Blocked", "Bot", "BridgeError", "Call", "CarriedItemName", "Context", "Count",
    "CreatureName", "Decision", "Disconnected", "Event", "ItemName", "Mind", "NoDecision", "OpenWorld", "Outcome",
    "PersonName", "ScriptedMind", "Tool", "Usage", "View", "arun_colony", "connect", "open_world", "read_ledger",
    "run_colony",
]  # fmt: skip

_HOMES = {
    "colony.api": ("arun_colony", "read_ledger", "run_colony"),
    "colony.errors": ("BadInput", "NoDecision"),
    "colony.ledger.events": ("Event",),
    "colony.minds.mind": ("Decision", "Mind", "Usage"),
    "colony.minds.scripted": ("ScriptedMind",),
    "colony.minds.view": ("View",),
    "colony.resident.bot": ("Bot",),
    "colony.worlds.connect": ("connect", "open_world"),
    "colony.worlds.world": ("OpenWorld",),
    "node_bridge.errors": ("BridgeError", "Disconnected"),
    "primitives.base.outcome": ("Blocked", "Call", "Outcome"),
    "primitives.contract.arguments": ("Count",),
    "primitives.contract.context": ("Context",),
    "primitives.contract.tool": ("Tool",),
    "primitives.steps.name_types": ("BlockName", "CarriedItemName", "CreatureName", "ItemName", "PersonName"),
}

# Hidden from type checkers, which would otherwise accept any misspelt name.
if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names:
                return getattr(importlib.import_module(home), name)
        raise AttributeError(f"module 'colony' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
