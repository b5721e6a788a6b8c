"""The ladder. A stage is met once the one before it is and all its criteria hold at the same moment, and is kept."""

from colony.analysis.score.colony import Colony
from colony.analysis.score.result import Criterion, StageResult
from colony.analysis.score.stages import STAGES

_NEARLY = 0.99
"""A day's work may be complete before the dawn at which it counts."""


class Ladder:
    def __init__(self) -> None:
        self._met: list[StageResult] = []
        self.awaited = STAGES[0].awaited

    @property
    def stage(self) -> int:
        return max(0, len(self._met) - 1)

    def climb(self, colony: Colony, seq: int, tick: int, time: int) -> None:
        while len(self._met) < len(STAGES):
            _, needs, self.awaited = STAGES[len(self._met)]
            for each in needs(colony):
                if each.have.value < each.need:
                    return
            met = _stage(colony, len(self._met))
            self._met.append(met.model_copy(update={"status": "met", "seq": seq, "tick": tick, "time": time}))

    def next_criteria(self, colony: Colony) -> list[Criterion]:
        """They cite no events."""
        return _criteria(colony, len(self._met), cite=False) if len(self._met) < len(STAGES) else []

    def stages(self, colony: Colony) -> list[StageResult]:
        ahead = [_stage(colony, number) for number in range(len(self._met), len(STAGES))]
        if ahead:
            ahead[0].status = "next"
        return [*self._met, *ahead]


def _stage(colony: Colony, number: int) -> StageResult:
    criteria = _criteria(colony, number, cite=True)
    return StageResult(number=number, name=STAGES[number].name, status="later", criteria=criteria)


def _criteria(colony: Colony, number: int, *, cite: bool) -> list[Criterion]:
    return [
        Criterion(
            key=key,
            label=label,
            need=need,
            have=have.value,
            met=have.value >= need,
            share=round(min(1, max(have.value / need, under_way)), 4),
            events=have.events if cite else [],
        )
        for key, label, need, have, under_way in STAGES[number].needs(colony)
    ]


def progress(criteria: list[Criterion]) -> float:
    return min(_NEARLY, round(sum(each.share for each in criteria) / len(criteria), 4)) if criteria else 1


def missing(stages: list[StageResult]) -> list[str]:
    criteria = next((stage.criteria for stage in stages if stage.status == "next"), [])
    return [f"{each.label} ({each.have} of {each.need})" for each in criteria if not each.met]
