"""Imports the `javascript` bridge without touching this process's environment.

Left to itself, the import sets FORCE_COLOR in `os.environ`, and starts a Node that inherits every variable, keys
included, and that a closed terminal ends before the last save. All this happens in its module `connection`, which is
therefore given an `os` and a `subprocess` of its own.
"""

import builtins
import functools
import importlib.util
import os
import subprocess
import sys
from types import ModuleType, SimpleNamespace
from typing import Any

from node_bridge.errors import SetupError
from node_bridge.process.apart import APART
from node_bridge.process.environment import node_environment
from node_bridge.process.runtime import Node


def import_javascript(node: Node) -> Any:
    """A program that has imported it already shares its Node with us."""
    if "javascript" in sys.modules:
        return sys.modules["javascript"]
    environment = node_environment() | {"NODE_BIN": str(node.path)}
    stand_ins = {
        "os": SimpleNamespace(**vars(os) | {"environ": environment}),
        "subprocess": SimpleNamespace(
            **vars(subprocess) | {"Popen": functools.partial(subprocess.Popen, env=environment, **APART)}
        ),
    }

    def import_or_stand_in(name: str, *rest: Any) -> object:
        return stand_ins.get(name) or builtins.__import__(name, *rest)

    package: Any = _register("javascript")
    package.connection = connection = _register("javascript.connection")
    vars(connection)["__builtins__"] = vars(builtins) | {"__import__": import_or_stand_in}
    _execute(connection)
    # The host prints nothing. In a notebook, the library would start a thread that prints blank lines once Node ends.
    vars(connection).update(notebook=False, stdout=subprocess.DEVNULL)
    _execute(package)
    return package


def _register(name: str) -> ModuleType:
    spec = importlib.util.find_spec(name)
    if spec is None:
        raise SetupError(f"The Python module {name} is missing. Install colony-bridge again.")
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    return module


def _execute(module: Any) -> None:
    module.__spec__.loader.exec_module(module)
