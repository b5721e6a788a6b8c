"""One small model for each kind of line in the ledger. Facts come from server packets; the rest is process or claim."""

from typing import Annotated, get_args

from pydantic import Field, TypeAdapter

from colony.ledger.events.bodies import (
    Ate,
    Death,
    Disconnection,
    Experience,
    Hurt,
    Joined,
    Killed,
    Slept,
    Unreadable,
    Vitals,
    Whereabouts,
)
from colony.ledger.events.bulk import SurroundingsKept, ViewShown
from colony.ledger.events.course import (
    FORMAT_VERSION,
    Announced,
    Cue,
    CutShort,
    Ended,
    GoalMet,
    Imported,
    Intervention,
    Lag,
    Manifest,
    Member,
    Plea,
    Resumed,
)
from colony.ledger.events.culture import Bred, Read, Worked, Wrote
from colony.ledger.events.entry import Entry, Unknown
from colony.ledger.events.generations import Born, LifeRules
from colony.ledger.events.goods import Contents, Items, JobChanged, PledgeChanged, Reason, Stowing, Transfer
from colony.ledger.events.land import BlockChanged, Enclosure, Mobs, Surface, Tile
from colony.ledger.events.minds import Acted, Alerted, Decided, Diary, Limit, Origin, Speech, Undecided, Usage
from colony.ledger.events.office import LeaderNamed, Voted

__all__ = [
    "EVENT",
    "FORMAT_VERSION",
    "KINDS",
    "Acted",
    "Alerted",
    "Announced",
    "Ate",
    "BlockChanged",
    "Born",
    "Bred",
    "Contents",
    "Cue",
    "CutShort",
    "Death",
    "Decided",
    "Diary",
    "Disconnection",
    "Enclosure",
    "Ended",
    "Entry",
    "Event",
    "Experience",
    "GoalMet",
    "Hurt",
    "Imported",
    "Intervention",
    "Items",
    "JobChanged",
    "Joined",
    "Killed",
    "Lag",
    "LeaderNamed",
    "LifeRules",
    "Limit",
    "Manifest",
    "Member",
    "Mobs",
    "Origin",
    "Plea",
    "PledgeChanged",
    "Read",
    "Reason",
    "Resumed",
    "Slept",
    "Speech",
    "Stowing",
    "Surface",
    "SurroundingsKept",
    "Tile",
    "Transfer",
    "Undecided",
    "Unknown",
    "Unreadable",
    "Usage",
    "ViewShown",
    "Vitals",
    "Voted",
    "Whereabouts",
    "Worked",
    "Wrote",
]  # fmt: skip

Event = (
    Manifest | Joined | Vitals | Experience | Whereabouts | Items | BlockChanged | Transfer | Ate | Slept | Death
    | Disconnection | Decided | Acted | Alerted | Undecided | Usage | Limit | Intervention | Diary
    | Contents | Speech | Unreadable | Resumed | CutShort | Ended
    | Born
    | Tile | Surface | Mobs | Enclosure | Hurt | Killed | Lag
    | Plea | GoalMet | Announced | Imported
    | JobChanged | PledgeChanged | Voted | LeaderNamed
    | Wrote | Read | Bred | Worked
    | ViewShown | SurroundingsKept | Unknown
)  # fmt: skip
EVENT: TypeAdapter[Event] = TypeAdapter(Annotated[Event, Field(discriminator="kind")])
KINDS = frozenset(model.model_fields["kind"].default for model in get_args(Event))
