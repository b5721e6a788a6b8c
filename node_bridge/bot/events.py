"""What the server tells a bot without being asked."""

from typing import Annotated, Literal

from pydantic import Field, TypeAdapter

from node_bridge.types import Cell, Message, Point


class _Event(Message):
    tick: int


class Vitals(_Event):
    kind: Literal["vitals"]
    health: float
    food: int


class Hurt(_Event):
    """`cause` is the game's damage type, such as "starve" or "fall"."""

    kind: Literal["hurt"]
    cause: str
    by: str | None


class Died(_Event):
    kind: Literal["died"]
    cause: str
    message: str
    position: Point


class Swallowed(_Event):
    kind: Literal["swallowed"]


class Broke(_Event):
    """A tool or a piece of armour wore out."""

    kind: Literal["broke"]
    item: str


class Killed(_Event):
    """Some other creature died. `cause` is the game's damage type; None, like `by`, if the server did not show it."""

    kind: Literal["killed"]
    entity: int
    mob: str
    by: str | None
    cause: str | None
    position: Point


class Obituary(_Event):
    """The server has announced a player's death. `key` is the message's, such as "death.attack.lava"."""

    kind: Literal["obituary"]
    who: str
    key: str


class Pickup(_Event):
    """Somebody within 48 blocks picked a drop up."""

    kind: Literal["pickup"]
    entity: int
    item: str
    count: int
    by: str
    position: Point


class Bed(_Event):
    kind: Literal["bed"]
    asleep: bool
    at: Cell | None = None
    """The head of the bed, if the server named it."""


class Abed(_Event):
    """Another player has lain down. Told only once a `person` has been asked about."""

    kind: Literal["abed"]
    name: str


class Notice(_Event):
    """A line in the action bar, which is where a bed's refusals go."""

    kind: Literal["notice"]
    key: str
    text: str


class Chat(_Event):
    kind: Literal["chat"]
    speaker: str
    uuid: str | None = None
    """None if the line is not from a player who is online."""
    text: str
    whisper: bool


class Pulse(_Event):
    """Every five game seconds, and when the time jumps."""

    kind: Literal["pulse"]
    time: int
    position: Point


class Stride(_Event):
    """Between pulses, each second in which a body that is asked for its sights has moved."""

    kind: Literal["stride"]
    time: int
    position: Point


class Menace(_Event):
    """A monster, or something that is angry at the bot, is in sight and has come nearer."""

    kind: Literal["menace"]
    entity: int
    mob: str
    distance: float
    time: int
    provoked: bool = False
    baby: bool = False
    sunless: bool = False


class DimensionChanged(_Event):
    """By a portal, a command or a respawn. `days` says whether the new one has day and night."""

    kind: Literal["dimension"]
    left: str
    entered: str
    days: bool


class Breathless(_Event):
    kind: Literal["breathless"]


class Experience(_Event):
    kind: Literal["experience"]
    level: int
    points: int


class Unreadable(_Event):
    """The first packet of its kind that could not be parsed. If `salvaged`, its items were read in part."""

    kind: Literal["unreadable"]
    packet: str
    salvaged: bool


class Dialog(_Event):
    """One is shown during play, and goes unanswered. `title` is cut short and in quotes, or says that there is none."""

    kind: Literal["dialog"]
    title: str


class Gone(_Event):
    kind: Literal["disconnected"]
    reason: str


class SignIn(_Event):
    """Microsoft wants its device code entered before the login can go on."""

    kind: Literal["sign_in"]
    url: str
    code: str


class Packet(_Event):
    """Told only while a trace is on. `gist` is its fields as JSON, cut short."""

    kind: Literal["packet"]
    way: Literal["in", "out"]
    name: str
    gist: str


Event = (
    Vitals
    | Hurt
    | Died
    | Swallowed
    | Broke
    | Killed
    | Obituary
    | Pickup
    | Bed
    | Abed
    | Notice
    | Chat
    | Pulse
    | Stride
    | Menace
    | DimensionChanged
    | Breathless
    | Experience
    | Unreadable
    | Dialog
    | Gone
    | SignIn
    | Packet
)
EVENT: TypeAdapter[Event] = TypeAdapter(Annotated[Event, Field(discriminator="kind")])
