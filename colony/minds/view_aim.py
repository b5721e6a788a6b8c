"""The part of a view that says what the run is for, and how it stands."""

from collections.abc import Iterator

from pydantic import BaseModel, ConfigDict

from primitives.base.words import quoted


class Lack(BaseModel):
    """A criterion of the next stage that is not met."""

    model_config = ConfigDict(frozen=True)

    key: str
    label: str
    have: int
    need: int


class Aim(BaseModel):
    """The standing is the colony's, or the viewer's own team's where there are teams."""

    model_config = ConfigDict(frozen=True)

    says: str = ""
    """The aim, in words."""
    seconds_left: int | None = None
    """Until the run ends, by the world's clock, which a slept night moves on."""
    stage: int = 0
    score: float = 0.0
    """What the run would score if it ended now. Its change between two views is a reward."""
    progress: float = 0.0
    """The share of the next stage that is met, from 0 to 1."""
    lacks: tuple[Lack, ...] = ()
    goal: str = ""
    """The scenario's goal, in words."""

    def lines(self) -> Iterator[str]:
        """They are the same however short the rest of the view is made."""
        left = "" if self.seconds_left is None else f" {self.seconds_left} s left."
        yield f"Aim: {self.says}{left} Stage {self.stage}, score {self.score:.0f}."
        yield f"Goal: {quoted(self.goal, 200)}" if self.goal else ""
        lacks = [f"{lack.label} ({lack.have}/{lack.need})" for lack in self.lacks]
        yield f"Stage {self.stage + 1} lacks: {'; '.join(lacks)}." if lacks else ""
