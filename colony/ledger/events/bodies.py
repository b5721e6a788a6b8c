"""What the server says of a resident."""

from typing import Literal

from colony.ledger.events.entry import Entry
from node_bridge.types import Cell, Point


class Joined(Entry):
    kind: Literal["joined"] = "joined"
    time: int
    position: Point


class Vitals(Entry):
    kind: Literal["vitals"] = "vitals"
    health: float
    food: int


class Experience(Entry):
    kind: Literal["experience"] = "experience"
    level: int
    points: int


class Whereabouts(Entry):
    kind: Literal["position"] = "position"
    time: int
    position: Point


class Hurt(Entry):
    """`damage` is the game's type of it, and `by` a player's name or a kind of creature."""

    kind: Literal["hurt"] = "hurt"
    damage: str
    by: str | None


class Killed(Entry):
    kind: Literal["killed"] = "killed"
    creature: str
    at: Cell


class Ate(Entry):
    kind: Literal["ate"] = "ate"
    item: str


class Slept(Entry):
    kind: Literal["slept"] = "slept"
    at: Cell | None = None


class Death(Entry):
    kind: Literal["death"] = "death"
    damage: str
    message: str


class Disconnection(Entry):
    kind: Literal["disconnected"] = "disconnected"
    reason: str


class Unreadable(Entry):
    """The first packet of its kind that the resident could not parse."""

    kind: Literal["unreadable"] = "unreadable"
    packet: str
    message: str
