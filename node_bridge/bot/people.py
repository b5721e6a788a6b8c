"""What a bot can tell of another player. Their work and their drops are followed from the first question on."""

from node_bridge.types import Cell, Message, Point


class Bearing(Message):
    """Of somebody within the server's range."""

    position: Point
    gaze: Point
    """Of length 1."""
    meeting_point: Point
    """Their position, or else the nearer end of their ladder, the water's surface, or a spot before their pen."""
    hidden: bool
    """Blocks are in between."""
    at_work: bool
    """They have swung an arm in the last three seconds, as for digging or placing."""
    drops: tuple[Point, ...]
    """What they have mined, and is still lying there."""


class Person(Message):
    seen: Bearing | None = None
    last_seen: Point | None = None
    """Where they went out of range, in this dimension."""
    asleep: bool
    bed: Cell | None
    """The head of the one that they were last seen in."""
    taken: dict[str, int]
    """All that this body has picked up of what they mined."""
