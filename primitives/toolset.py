"""A set of tools, as a value. The built-in ones are whatever the modules of `primitives.verbs` define."""

import importlib
import inspect
import logging
import pkgutil
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import Any

from pydantic import ValidationError
from rapidfuzz import process

from primitives import verbs
from primitives.base.errors import BadInput
from primitives.base.outcome import Blocked, Call
from primitives.base.words import listed, quoted
from primitives.contract.evidence import mistake_in
from primitives.contract.phrases import compile_phrase
from primitives.contract.tool import OUTLASTABLE, Tool

_log = logging.getLogger(__name__)
# What every provider takes as a function's name, and the console as one word.
_NAME = re.compile(r"[A-Za-z][A-Za-z0-9_]{0,63}")
_NO_TOOL: Any = Tool


class Toolset(Mapping[str, type[Tool]]):
    """Tools by name, in a fixed order. It never changes: `including`, `only` and `without` give a new one."""

    def __init__(self, tools: Iterable[type[Tool]] = ()) -> None:
        self._tools: dict[str, type[Tool]] = {}
        self._called: dict[str, type[Tool]] = {}
        """Aliases too."""
        for tool in tools:
            _require_usable(tool)
            for name in (tool.tool_name, *tool.tool_aliases):
                if (other := self._called.setdefault(name, tool)) is not tool:
                    raise BadInput(
                        f"Two tools are called {name}: {_origin(other)} and {_origin(tool)}. "
                        f'Rename one, as in `class {tool.__name__}(Tool, name="my_{name}")`.'
                    )
            self._tools[tool.tool_name] = tool
        if both := next((group for group in self.groups if group in self._called), None):
            raise BadInput(f"{both} is the name of both a tool and a group of tools. Rename one.")

    @staticmethod
    @cache
    def built_in() -> "Toolset":
        """All of them, by group, also those that are `offered` only on some occasion."""
        modules = [importlib.import_module(f"{verbs.__name__}.{m.name}") for m in pkgutil.iter_modules(verbs.__path__)]
        found = (
            each
            for module in modules
            for _, each in inspect.getmembers(module, inspect.isclass)
            if issubclass(each, Tool) and each.__module__ == module.__name__ and not inspect.isabstract(each)
        )
        return Toolset(sorted(found, key=lambda tool: (tool.tool_group, tool.tool_name)))

    def __getitem__(self, name: str) -> type[Tool]:
        return self._tools[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._tools)

    def __len__(self) -> int:
        return len(self._tools)

    def __hash__(self) -> int:
        return hash(frozenset(self.values()))

    def __repr__(self) -> str:
        return f"Toolset({', '.join(self)})"

    @property
    def groups(self) -> dict[str, list[str]]:
        """The names of the tools in each."""
        groups: dict[str, list[str]] = {}
        for name, tool in self.items():
            groups.setdefault(tool.tool_group, []).append(name)
        return groups

    def including(self, *tools: type[Tool]) -> "Toolset":
        """Raises `BadInput` if a name is taken by another tool."""
        return Toolset([*self.values(), *tools])

    def only(self, *names: str) -> "Toolset":
        """Those tools and groups, in that order. Raises `BadInput` for a name that is neither."""
        groups = self.groups
        if unknown := [quoted(name) for name in names if name not in groups and name not in self._called]:
            raise BadInput(
                f"There is no tool {listed(unknown, 'or')}. There are {listed(self)}, in the groups {listed(groups)}."
            )
        return Toolset(self._called[each] for name in names for each in groups.get(name, [name]))

    def without(self, *names: str) -> "Toolset":
        """All but those tools and groups, which need not be there."""
        gone = {self.canonical(name) for name in names}
        return Toolset(tool for name, tool in self.items() if name not in gone and tool.tool_group not in gone)

    def offered(
        self, *, scored: bool = True, aid: bool = False, company: bool = True, births: bool = True
    ) -> "Toolset":
        """Without those that are for another occasion. The defaults are those of an ordinary colony."""
        holds = {None: True, "unscored": not scored, "aid": aid, "company": company, "births": births and company}
        return Toolset(tool for tool in self.values() if holds[tool.occasion])

    def canonical(self, name: str) -> str:
        """The tool's own name for an alias. Any other name stays as it is."""
        return self._called[name].tool_name if name in self._called else name

    def called(self, name: str) -> type[Tool]:
        """By its name or an alias. For any other name it is `Tool` itself, which has the default of every fact."""
        return self._called.get(name) or _NO_TOOL

    def parse(self, call: Call) -> Tool:
        """The call's arguments, checked against its tool's schema. Raises `Blocked`."""
        tool = self._called.get(call.tool)
        if tool is None:
            nearest = listed((match[0] for match in process.extract(call.tool[:64], list(self), limit=3)), "or")
            raise Blocked("unknown_tool", f"There is no tool {quoted(call.tool)}. Did you mean {nearest}?")
        try:
            return tool.model_validate({name: value for name, value in call.args.items() if value is not None})
        except ValidationError as invalid:
            error = invalid.errors()[0]
            field = quoted(".".join(map(str, error["loc"]))) if error["loc"] else "call"
            problem = {"missing": f"needs {field}", "extra_forbidden": f"has no argument {field}"}.get(
                error["type"], f"cannot take that {field}: {error['msg'].removeprefix('Value error, ').lower()}"
            )
            message = f"{call.tool} {problem}. Its arguments: {listed(tool.model_fields)}."
            raise Blocked("bad_arguments", message) from None
        except Exception as error:
            if tool.is_built_in() or isinstance(error, Blocked):
                raise
            _log.exception("A validator of %s raised an exception", call.tool)
            raise Blocked("tool_error", f"A validator of {call.tool} raised {quoted(repr(error), 300)}.") from None


def _require_usable(tool: object) -> None:
    if not (isinstance(tool, type) and issubclass(tool, Tool)):
        raise BadInput(f"{quoted(repr(tool))} is not a tool. Give a class that extends Tool.")
    if inspect.isabstract(tool):
        raise BadInput(f"The tool {_origin(tool)} needs a method `async def perform(self, ctx)`.")
    if mistake := mistake_in(tool.evidence, tool.model_fields):
        raise BadInput(f"The tool {_origin(tool)} cannot be audited: {mistake}.")
    for name in (tool.tool_name, tool.tool_group, *tool.tool_aliases):
        if not _NAME.fullmatch(name):
            raise BadInput(
                f"{_origin(tool)} cannot use the name {quoted(name)}: "
                "a name is a letter, then up to 63 letters, digits and underscores."
            )
    if taken := next((name for name in tool.model_fields if name in vars(Tool)), None):
        raise BadInput(f"{_origin(tool)} cannot have an argument called {taken}: every tool has a {taken} already.")
    for fact in ("outlasts", "phrases"):
        if isinstance(getattr(tool, fact), str):
            raise BadInput(f"{_origin(tool)} needs a list for {fact}: write {fact} = [{getattr(tool, fact)!r}].")
    if odd := [quoted(str(code)) for code in tool.outlasts if code not in OUTLASTABLE]:
        raise BadInput(f"{_origin(tool)} cannot outlast {listed(odd, 'or')}. There is {listed(OUTLASTABLE)}.")
    for phrase in tool.phrases:
        try:
            compile_phrase(phrase, dict.fromkeys(tool.model_fields, ""))
        except ValueError as wrong:
            raise BadInput(f"{_origin(tool)} cannot have the phrase {quoted(phrase, 120)}: {wrong}.") from None


def _origin(tool: type[Tool]) -> str:
    return f"{tool.__module__}.{tool.__qualname__}"
