"""The part of a view that says what the run is for, and how it stands."""

from collections.abc import Iterator

from pydantic import BaseModel, ConfigDict

from primitives.base.words import quoted


class Lack(BaseModel):
    """A criterion of the next stage that is not met."""

    model_config = ConfigDict(frozen=True)

    key: str
    label: str
    have: float
    need: float


class Aim(BaseModel):
    """The standing is the colony's, or the viewer's own team's where there are teams."""

    model_config = ConfigDict(frozen=True)

    says: str = ""
    """The aim, in words."""
    seconds_left: int | None = None
    """Game time until the run ends. None if it has no end."""
    stage: int = 0
    score: float = 0.0
    """What the run would score if it ended now. Its change between two views is a reward."""
    progress: float = 0.0
    """The share of the next stage that is met, from 0 to 1."""
    lacks: tuple[Lack, ...] = ()
    goal: str = ""
    """The scenario's goal, in words."""

    def lines(self, most: int) -> Iterator[str]:
        left = "" if self.seconds_left is None else f" The run ends in {self.seconds_left} s."
        yield f"Stage {self.stage}, score {self.score:.0f}.{left}"
        yield f"Goal: {quoted(self.goal, 200)}" if self.goal else ""
        lacks = [f"{lack.label} ({lack.have:g}/{lack.need:g})" for lack in self.lacks[: max(most, 3)]]
        yield f"Stage {self.stage + 1} lacks: {'; '.join(lacks)}." if lacks else ""
