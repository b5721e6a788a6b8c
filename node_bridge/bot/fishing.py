"""What comes of casting a rod."""

from typing import Literal

from node_bridge.bot.senses import Drop
from node_bridge.types import Message


class Cast(Message):
    """The bobber may be `aground`, have `hooked` a creature or be `lost`. A bite is `missed` if nothing comes up."""

    ended: Literal["caught", "missed", "no_bite", "aground", "hooked", "lost", "unanswered"]
    drop: Drop | None = None
    """The catch, as it left the water."""
