"""The Python files that a plan names. Each travels to its runs under a name that holds the hash of its text."""

from collections.abc import Mapping
from pathlib import Path

from colony.bench.freeze import digest
from colony.bench.plan import BenchPlan
from colony.scenario.file import Scenario
from colony.scenario.user_code import SILENT, UserCode, parse_file, parse_mind, source_of
from primitives.toolset import Toolset


class OwnCode:
    """Its `plan` and `scenarios` have those names. So a tool's text is part of a scenario's hash, and a mind's text is
    part of who the contestant is: another mind can join a bench, but none can change.
    """

    def __init__(self, plan: BenchPlan, scenarios: Mapping[str, Scenario]) -> None:
        self._minds = [each.mind for each in plan.models if each.mind]
        self._tool_files = [each.tool_files for each in scenarios.values()]
        self._sources: dict[str, bytes] = {}
        self.toolsets = [Toolset.built_in()]
        """The scenarios', once they have been checked."""
        models = [each.model_copy(update={"mind": each.mind and self._pack_mind(each.mind)}) for each in plan.models]
        self.plan = plan.model_copy(update={"models": models})
        self.scenarios = {
            name: each.model_copy(update={"tool_files": [self._pack(parse_file(file)) for file in each.tool_files]})
            for name, each in scenarios.items()
        }

    def check(self, *, allowed: bool) -> None:
        """Runs the files, so that a mistake in one is reported before anything is played."""
        self.toolsets = UserCode(allowed=allowed, alone=True).check(self._tool_files, self._minds)

    def sources_for(self, staged: Scenario) -> dict[str, bytes]:
        return {file.as_posix(): self._sources[file.as_posix()] for file in staged.code_files}

    def _pack(self, file: Path) -> str:
        source = source_of(file)
        self._sources[name := f"{digest([source])}/{file.name}"] = source
        return name

    def _pack_mind(self, mind: str) -> str:
        if mind == SILENT:
            return mind
        file, name = parse_mind(mind)
        return f"{self._pack(file)}:{name}"
