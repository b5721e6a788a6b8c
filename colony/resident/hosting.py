"""What the bots in one world have in common."""

import functools
from collections.abc import Callable
from dataclasses import dataclass

from colony.resident.colony_state import ColonyState
from colony.resident.feed import EventFeed
from colony.servers.layout import Layout
from colony.servers.login import Login

_MOST_DIALOGS = 8


@dataclass(frozen=True)
class Hosting:
    """Their Node processes, the way to log in, the state that they share, and where messages for the user go."""

    layout: Layout
    login: Login
    state: ColonyState
    tell: Callable[[str], None] = lambda _: None

    def tell_of_dialog(self, name: str, title: str) -> None:
        """Once, however many residents are shown it and however often."""
        if title not in self._dialogs and len(self._dialogs) < _MOST_DIALOGS:
            self._dialogs.add(title)
            self.tell(
                f"The server showed {name} a dialog, {title}. Bots press no button, since one may accept terms. "
                f"If {name} is held up by it, ask the server's owner to let bots past it."
            )

    @functools.cached_property
    def _dialogs(self) -> set[str]:
        return set()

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
