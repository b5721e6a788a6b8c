"""What the bots in one world have in common."""

import functools
from collections.abc import Callable
from dataclasses import dataclass

from colony.resident.colony_state import ColonyState
from colony.resident.feed import EventFeed
from colony.servers.layout import Layout
from colony.servers.login import Login


@dataclass(frozen=True)
class Hosting:
    """Their Node processes, the way to log in, the state that they share, and where messages for the user go."""

    layout: Layout
    login: Login
    state: ColonyState
    tell: Callable[[str], None] = lambda _: None

    @functools.cached_property
    def feed(self) -> EventFeed:
        """It keeps events from when it is first asked for, so a run that never asks pays nothing."""
        world = self.state.world
        return EventFeed(self.state.ledger, stepped=bool(world and world.shard.stepped))

    @property
    def world_lost(self) -> str | None:
        """Why the embedded world's process is gone, if it is."""
        world = self.state.world
        return world.shard.lost.result() if world and world.shard.lost.done() else None
