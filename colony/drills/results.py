"""What came of drills: each play, and the pass rate of each tool."""

from collections.abc import Iterator, Sequence
from typing import Literal

from pydantic import BaseModel, computed_field

from colony.analysis.audited import audited_share, percent_audited
from colony.analysis.why.action import ActionDetail
from colony.analysis.why.text import action_lines
from colony.drills.rcon_audit import COVERS
from primitives.base.outcome import Outcome
from primitives.base.words import printable


class StepResult(BaseModel):
    """A step passes if it came out as the scene expects, which may be a refusal."""

    tool: str
    passed: bool
    false_success: bool
    false_failure: bool = False
    false_blame: bool = False
    audited: bool = False
    unaudited: list[str] = []
    """Why the audit could not check all of it."""


class SceneResult(BaseModel):
    name: str
    seed: int
    passed: bool
    problems: list[str]
    false_successes: int
    steps: list[Outcome]
    marks: list[StepResult]
    """One for each step."""
    details: dict[int, ActionDetail] = {}
    """Of the steps that did not pass, by their numbers from 1."""

    def shows(self, untruth: str) -> bool:
        """Whether the audit found that in any step."""
        return any(getattr(mark, untruth) for mark in self.marks)

    def lines(self) -> Iterator[str]:
        ticks = sum(step.ticks for step in self.steps)
        yield f"{'pass' if self.passed else 'FAIL'}  {printable(self.name)} (seed {self.seed}, {ticks} ticks)"
        if self.passed:
            return
        yield from (f"      {printable(problem)}" for problem in self.problems)
        for number, detail in self.details.items():
            first, *rest = action_lines(detail)
            yield from ("", f"      Step {number}: {first}", *(f"      {line}".rstrip() for line in rest))
        yield ""


class Skipped(BaseModel):
    name: str
    seed: int
    why: str

    def lines(self) -> Iterator[str]:
        yield f"skip  {printable(self.name)}: {self.why}"


class Rate(BaseModel):
    steps: int
    passed: int
    false_successes: int
    audited: int


class DrillReport(BaseModel):
    """`audit` is what false successes were sought with: the embedded world's journal, or RCON's weaker eyes."""

    mc_version: str
    audit: Literal["journal", "rcon"]
    interrupted: bool = False
    scenes: list[SceneResult] = []
    skipped: list[Skipped] = []

    def add(self, result: SceneResult | Skipped) -> None:
        if isinstance(result, Skipped):
            self.skipped.append(result)
        else:
            self.scenes.append(result)

    @computed_field  # type: ignore[prop-decorator]
    @property
    def passed(self) -> int:
        return sum(scene.passed for scene in self.scenes)

    @computed_field  # type: ignore[prop-decorator]
    @property
    def failed(self) -> int:
        return len(self.scenes) - self.passed

    @computed_field  # type: ignore[prop-decorator]
    @property
    def false_successes(self) -> int | None:
        return sum(scene.false_successes for scene in self.scenes) if self.scenes else None

    @computed_field  # type: ignore[prop-decorator]
    @property
    def audited(self) -> float:
        """The share of the steps that were checked in full."""
        marks = [mark.audited for scene in self.scenes for mark in scene.marks]
        return audited_share(sum(marks), len(marks))

    @computed_field  # type: ignore[prop-decorator]
    @property
    def false_failures(self) -> int | None:
        return sum(mark.false_failure for mark in self._journalled) if self._journalled else None

    @computed_field  # type: ignore[prop-decorator]
    @property
    def false_blame(self) -> int | None:
        return sum(mark.false_blame for mark in self._journalled) if self._journalled else None

    @property
    def _journalled(self) -> list[StepResult]:
        """RCON shows no deeds, so it can tell neither what a failure left out nor who did what."""
        return [mark for scene in self.scenes for mark in scene.marks if self.audit == "journal"]

    @computed_field  # type: ignore[prop-decorator]
    @property
    def primitives(self) -> dict[str, Rate]:
        marks: dict[str, list[StepResult]] = {}
        for scene in self.scenes:
            # A scene may call a tool that does not exist, to see it refused.
            unknown = {number for number, outcome in enumerate(scene.steps) if outcome.code == "unknown_tool"}
            for number, mark in enumerate(scene.marks):
                if number not in unknown:
                    marks.setdefault(mark.tool, []).append(mark)
        return {tool: _rate(own) for tool, own in sorted(marks.items())}

    def lines(self) -> Iterator[str]:
        if rates := self.primitives:
            yield f"\n{'tool':<12}{'steps':>6}{'passed':>8}{'rate':>6}{'false successes':>17}{'audited':>9}"
        for tool, rate in rates.items():
            percent = 100 * rate.passed // rate.steps
            yield f"{tool:<12}{rate.steps:>6}{rate.passed:>8}{percent:>5}%{rate.false_successes:>17}{rate.audited:>9}"
        for tool, why in sorted({(mark.tool, why) for mark in self._journalled for why in mark.unaudited}):
            yield f"Unaudited, {tool}: {why}"
        if self.audit == "rcon" and self.scenes:
            yield f"\nAudited over RCON: {COVERS}."
            yield "Scenes' limits in ticks are not judged in real time."
        counts = [f"{self.passed} passed", f"{self.failed} failed"]
        counts += [f"{len(self.skipped)} skipped"] * bool(self.skipped)
        counts += [f"{self.false_successes} false successes ({percent_audited(self.audited)})"] * bool(self.scenes)
        counts += [f"{self.false_failures} false failures, {self.false_blame} false blame"] * bool(self._journalled)
        yield ", ".join(counts) + (" before it was interrupted" if self.interrupted else "")


def _rate(marks: Sequence[StepResult]) -> Rate:
    passed, lies = sum(mark.passed for mark in marks), sum(mark.false_success for mark in marks)
    return Rate(steps=len(marks), passed=passed, false_successes=lies, audited=sum(mark.audited for mark in marks))
