"""The part of a view that is about the resident's age and family."""

from collections.abc import Iterator

from pydantic import BaseModel, ConfigDict

from primitives.base.outcome import Call
from primitives.base.words import listed

_LAST_DAY_SECONDS = 1200


class Proposal(BaseModel):
    """`by` has asked the viewer to start a family, and would call the child `name`. `step` agrees."""

    model_config = ConfigDict(frozen=True)

    by: str
    name: str
    step: Call


class Life(BaseModel):
    """Founders are generation 0."""

    model_config = ConfigDict(frozen=True)

    generation: int = 0
    child: bool = False
    """A child cannot mine or fight."""
    seconds_to_adult: int = 0
    seconds_left: int | None = None
    """Until it dies of age. None where nobody does."""
    parents: tuple[str, ...] = ()
    children: tuple[str, ...] = ()
    may_start_family: bool = False
    """Whether a birth lacks nothing but the consent of one of the `partners`."""
    blocker: str = ""
    """Why not, in words."""
    lacks: str | None = None
    """The same as a key: "server", "age", "rest", "room", "partner", "home", "bed" or "food"."""
    step: Call | None = None
    """The next step towards what it lacks."""
    partners: tuple[str, ...] = ()
    """The living adults who are rested and not close kin."""
    home: tuple[int, int, int] | None = None
    """A cell inside the nearest built shelter."""
    spare_beds: int = 0
    """The beds that stand, less the living residents. A birth needs 1 or more."""
    food: int = 0
    """The points of hunger that a birth uses up, out of what the two partners carry."""
    proposals: tuple[Proposal, ...] = ()
    asked: str | None = None
    """Whom the viewer has asked, and has had no answer from."""
    population: int = 0
    """The most residents that may live at once."""
    names: tuple[str, ...] = ()
    """Of all who have lived in the colony, oldest first. No child may have one."""
    minors: tuple[str, ...] = ()
    """The living children."""

    def lines(self, most: int) -> Iterator[str]:
        """Where nobody dies of age, what a birth lacks is left to the tool to say."""
        if self.child:
            parents = listed(self.parents)
            yield f"You are {parents}'s child. For {self.seconds_to_adult} s you cannot mine or fight."
        if (left := self.seconds_left) is not None:
            yield f"You die of old age in {left} s.{' Hand on what you have and know.' * (left <= _LAST_DAY_SECONDS)}"
        if self.children:
            yield f"Your children: {', '.join(self.children[-most:])}."
        for proposal in self.proposals[:2]:
            yield f"{proposal.by} asks you to start a family. To agree: {proposal.step}."
        if self.may_start_family and not self.proposals:
            yield f"You could start a family with {listed(self.partners[: min(most, 3)], 'or')}."
        elif left is not None and self.blocker and not self.child and most > 2:
            yield f"No birth yet. {self.blocker}"
