"""Loads users' own tools and minds from Python files, and only those files that the user has agreed to."""

import contextlib
import inspect
import itertools
import os
import sys
import traceback
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from types import ModuleType
from typing import cast

from colony.errors import BadInput
from colony.minds.mind import Mind
from colony.minds.scripted.silent import SilentMind
from primitives.base.words import clipped, listed, printable, quoted
from primitives.contract.tool import Tool
from primitives.toolset import Toolset

BUILT_IN_MINDS = ("scripted", "llm")
SILENT = SilentMind.name
"""It may be named wherever a mind of the user's own may, and has no file."""
# Reports would take a mind of such a name for ours.
_OUR_NAMES = (*BUILT_IN_MINDS, SILENT, "reflex", "fallback", "waiting")
_numbers = itertools.count(1)


def parse_mind(text: str) -> tuple[Path, str]:
    """The file and the class in `FILE.py:Class`."""
    file, _, name = text.rpartition(":")
    if not file.endswith(".py") or not name.isidentifier():
        raise BadInput(f"A mind of your own is named as FILE.py:Class, not {quoted(text, 200)}.")
    return parse_file(file), name


def files_of(*minds: str) -> list[Path]:
    return [parse_mind(mind)[0] for mind in minds if mind != SILENT]


def parse_file(text: str) -> Path:
    if not text.endswith(".py") or "\0" in text:
        raise BadInput(f"{quoted(text, 200)} is not the name of a Python file, which ends in .py.")
    return Path(text).expanduser() if text.startswith("~/") else Path(text)


def file_from(folder: Path, text: str) -> str:
    """In a form that means the same from any folder."""
    return os.path.realpath(folder / parse_file(text))


def mind_from(folder: Path, text: str) -> str:
    if text == SILENT:
        return text
    file, name = parse_mind(text)
    return f"{file_from(folder, str(file))}:{name}"


def source_of(file: Path) -> bytes:
    try:
        return file.read_bytes()
    except OSError as error:
        raise BadInput(f"Cannot read {printable(str(file))}: {error.strerror}.") from None


class UserCode:
    """Each file runs once. Those `named` on the command line may; any other only if code is `allowed`.

    A file may import the modules beside it, as a script may, unless it must stand `alone`.
    """

    def __init__(self, named: Iterable[Path] = (), *, allowed: bool = False, alone: bool = False) -> None:
        self._named = {os.path.realpath(file) for file in named}
        self._allowed, self._alone = allowed, alone
        self._modules: dict[str, ModuleType] = {}

    def check(self, tool_files: Sequence[Sequence[str]], minds: Sequence[str]) -> list[Toolset]:
        """Loads each set of tools and makes each mind once, so that a mistake is reported before anything starts.

        Nothing runs unless all of it may. Gives those sets.
        """
        files = [parse_file(file) for files in tool_files for file in files]
        self._require_allowed([*files, *files_of(*minds)])
        toolsets = [self.toolset(each) for each in tool_files]
        for mind in minds:
            self.mind(mind)
        return toolsets

    def _require_allowed(self, files: Iterable[Path]) -> None:
        unnamed = dict.fromkeys(printable(str(file)) for file in files if os.path.realpath(file) not in self._named)
        if unnamed and not self._allowed:
            raise BadInput(
                f"This would run the Python code in {listed(unnamed)}, which only a file names. "
                "If you trust it, add --allow-code."
            )

    def toolset(self, files: Iterable[str]) -> Toolset:
        """The built-in tools, and every tool that those files define or list in `__all__`."""
        tools = Toolset.built_in()
        for file in map(parse_file, files):
            for tool in _tools_in(self._module(file), file):
                try:
                    tools = tools.including(tool)
                except BadInput as wrong:
                    raise BadInput(f"{_where(file, tool)}: {wrong}") from None
                if not inspect.iscoroutinefunction(tool.perform):
                    raise BadInput(f"{_where(file, tool)}: {tool.__name__} needs `async def perform(self, ctx)`.")
                with _blaming(file, f"{tool.__name__}'s arguments have no JSON schema"):
                    tool.model_json_schema()
        return tools

    def mind(self, text: str) -> Mind:
        """A new one. It is named after its class unless it has a name of its own."""
        if text == SILENT:
            return SilentMind()
        file, name = parse_mind(text)
        module = self._module(file)
        kind = getattr(module, name, None)
        if not inspect.isclass(kind):
            there = [key for key, each in vars(module).items() if _is_from(module, each) and hasattr(each, "decide")]
            raise BadInput(f"{file} has no class {name}.{f' It has {listed(there)}.' * bool(there)}")
        if not inspect.iscoroutinefunction(getattr(kind, "decide", None)):
            raise BadInput(f"{_where(file, kind)}: {name} needs `async def decide(self, view)` to be a mind.")
        with _blaming(file, f"{name}() failed", _where(file, kind)):
            mind = cast(Mind, kind())
            if not isinstance(getattr(mind, "name", None), str) or mind.name in _OUR_NAMES:
                object.__setattr__(mind, "name", name)  # It may be frozen.
        return mind

    def _module(self, file: Path) -> ModuleType:
        self._require_allowed([file])
        if (path := os.path.realpath(file)) not in self._modules:
            source, module = source_of(file), ModuleType(f"{file.stem.replace('.', '_')}_{next(_numbers)}")
            module.__file__ = path
            sys.modules[module.__name__] = module  # Pydantic and dataclasses look annotations up there.
            if not self._alone and (folder := str(Path(path).parent)) not in sys.path:
                sys.path.append(folder)  # Last, so that a `recipes.py` of the user's hides nothing.
            with _blaming(file, "it does not import"):
                exec(compile(source, path, "exec", dont_inherit=True), vars(module))
            self._modules[path] = module
        return self._modules[path]


def _tools_in(module: ModuleType, file: Path) -> list[type[Tool]]:
    listed_too = getattr(module, "__all__", ())
    found = [
        each
        for name, each in vars(module).items()
        if (_is_from(module, each) or name in listed_too) and not name.startswith("_")
        if inspect.isclass(each) and issubclass(each, Tool)
    ]
    tools = [tool for tool in found if not (inspect.isabstract(tool) and tool.__subclasses__())]
    if not tools:
        raise BadInput(f"{file} defines no tool. A tool is a class that extends colony.Tool.")
    return tools


def _is_from(module: ModuleType, thing: object) -> bool:
    return inspect.isclass(thing) and thing.__module__ == module.__name__


def _where(file: Path, kind: type) -> str:
    with contextlib.suppress(OSError, TypeError):
        return f"{inspect.getsourcefile(kind)}, line {inspect.getsourcelines(kind)[1]}"
    return str(file)


@contextlib.contextmanager
def _blaming(file: Path, what: str, otherwise: str | None = None) -> Iterator[None]:
    """Turns whatever the user's code raises into an error that names its last line in that file."""
    try:
        with contextlib.redirect_stdout(sys.stderr):  # Standard output may be JSON, or a protocol.
            yield
    except (Exception, SystemExit) as error:
        path = os.path.realpath(file)
        lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == path]
        why = str(error)
        if isinstance(error, SyntaxError) and error.filename == path:
            lines, why = [error.lineno], error.msg
        where = f"{file}, line {lines[-1]}" if lines and lines[-1] else otherwise or file
        raise BadInput(f"{where}: {what}. {type(error).__name__}: {clipped(printable(why), 500)}") from None
