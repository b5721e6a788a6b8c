"""One small model for each kind of line in the ledger. Facts come from server packets; the rest is process or claim."""

from typing import Annotated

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
from colony.ledger.events.course import FORMAT_VERSION, Ended, GoalMet, Intervention, Lag, Manifest, Plea, Resumed
from colony.ledger.events.entry import Entry
from colony.ledger.events.goods import Contents, Items, JobChanged, PledgeChanged, Reason, Stowing, Transfer
from colony.ledger.events.land import BlockChanged, Enclosure, Mobs, Surface, Tile
from colony.ledger.events.minds import Acted, Alerted, Decided, Diary, Limit, Speech, Undecided, Usage

__all__ = [
    "EVENT", "FORMAT_VERSION", "Acted", "Alerted", "Ate", "BlockChanged", "Contents", "Death", "Decided", "Diary",
    "Disconnection", "Enclosure", "Ended", "Entry", "Event", "Experience", "GoalMet", "Hurt", "Intervention", "Items",
    "JobChanged", "Joined", "Killed", "Lag", "Limit", "Manifest", "Mobs", "Plea", "PledgeChanged", "Reason", "Resumed",
    "Slept", "Speech", "Stowing", "Surface", "Tile", "Transfer", "Undecided", "Unreadable", "Usage", "Vitals",
    "Whereabouts",
]  # fmt: skip

Event = (
    Manifest | Joined | Vitals | Experience | Whereabouts | Items | BlockChanged | Transfer | Ate | Slept | Death
    | Disconnection | Decided | Acted | Alerted | Undecided | Usage | Limit | Intervention | Diary
    | Contents | Speech | Unreadable | Resumed | Ended
    | Tile | Surface | Mobs | Enclosure | Hurt | Killed | Lag
    | Plea | GoalMet
    | JobChanged | PledgeChanged
)  # fmt: skip
EVENT: TypeAdapter[Event] = TypeAdapter(Annotated[Event, Field(discriminator="kind")])
