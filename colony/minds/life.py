"""The part of a view that is about the resident's age and family."""

from pydantic import BaseModel, ConfigDict

from primitives.base.outcome import Call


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
    """Whether the colony has all that a birth needs, once two partners are at `home` with the `food` between them."""
    blocker: str = ""
    """Why not, in words."""
    lacks: str | None = None
    """The same as a key: "server", "age", "rest", "room", "partner", "home", "bed" or "food"."""
    partners: tuple[str, ...] = ()
    """The living adults who are rested and not close kin."""
    home: tuple[int, int, int] | None = None
    """A cell inside the nearest built shelter."""
    spare_beds: int = 0
    """The beds in built shelters less the living residents. A birth needs 1 or more."""
    food: int = 0
    """The points of hunger that a birth uses up, out of what the two partners carry."""
    proposals: tuple[Proposal, ...] = ()
    asked: str | None = None
    """Whom the viewer has asked, and has had no answer from."""
