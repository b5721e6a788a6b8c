"""The journal's entries about one player during one action."""

import math
from collections import Counter
from collections.abc import Sequence

from node_bridge.server.world import JournalEntry
from node_bridge.types import Cell
from primitives.base.geometry import UP, beside
from primitives.base.outcome import Effect


class JournalView:
    def __init__(self, name: str, deeds: Sequence[JournalEntry]) -> None:
        self.name, self._deeds = name, deeds

    def until(self, tick: int) -> "JournalView":
        return JournalView(self.name, [deed for deed in self._deeds if deed.tick <= tick])

    def deeds(self, kind: str, player: str | None = None) -> list[JournalEntry]:
        return [deed for deed in self._deeds if deed.kind == kind and deed.player == (player or self.name)]

    def items(self, kind: str, player: str | None = None) -> Counter[str | None]:
        counts: Counter[str | None] = Counter()
        for deed in self.deeds(kind, player):
            counts[deed.item] += deed.count
        return counts

    def used(self, effect: Effect) -> bool:
        """Whether a click of the player's changed that creature or cell, or else used up that item."""
        deeds = self.deeds("used")
        if effect.entity is not None:
            return any(deed.entity == effect.entity for deed in (*deeds, *self.deeds("sheared")))
        if effect.at is not None:
            # What is poured or lit on top of a block is used on that block.
            return any(deed.pos == effect.at or deed.into in (effect.at, beside(effect.at, UP)) for deed in deeds)
        return any(deed.item == effect.what for deed in deeds)

    def came_by(self, kinds: str | tuple[str, ...]) -> Counter[str | None]:
        return sum(map(self.items, (kinds,) if isinstance(kinds, str) else kinds), Counter[str | None]())

    def dropped(self) -> Counter[str | None]:
        """What the player threw and did not pick up again."""
        return self.items("tossed") - self.thrown_to(self.name)

    def net_stored(self) -> int:
        """Of all items and chests together. Negative if more was taken."""
        return self.items("stored").total() - self.items("took").total()

    def thrown_to(self, player: str | None) -> Counter[str | None]:
        """What that player picked up of the drops that this one made."""
        own = {deed.entity for deed in self.deeds("tossed")}
        counts: Counter[str | None] = Counter()
        for deed in self.deeds("picked_up", player):
            counts[deed.item] += deed.count * (deed.entity in own)
        # A drop may have taken in another.
        return counts & self.items("tossed")

    def put_into(self, chest: Cell | None, item: str | None) -> int:
        """Less what was taken out: part of a stack is moved by lifting all of it and putting the rest back."""
        deeds = [(1, deed) for deed in self.deeds("stored")] + [(-1, deed) for deed in self.deeds("took")]
        # Either half of a double chest may be named.
        here = ((sign, d) for sign, d in deeds if d.item == item and chest and d.pos and math.dist(d.pos, chest) <= 1)
        return sum(sign * deed.count for sign, deed in here)
