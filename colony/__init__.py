"""Who lives, who decides, and what is recorded and shown.

The names below are the public API. They load on first use, so that the command can start without them.
"""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from colony.api import run_colony
    from colony.errors import BadInput, NoDecision
    from colony.minds.mind import Decision, Mind
    from colony.minds.scripted import ScriptedMind
    from colony.minds.view import View

__all__ = ["BadInput", "Decision", "Mind", "NoDecision", "ScriptedMind", "View", "run_colony"]

_HOMES = ("errors", "minds.view", "minds.mind", "minds.scripted", "api")


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module 'colony' has no attribute {name!r}")
    modules = (importlib.import_module(f"colony.{home}") for home in _HOMES)
    return next(getattr(module, name) for module in modules if hasattr(module, name))
