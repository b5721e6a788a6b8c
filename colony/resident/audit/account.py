"""What the journal and the world say of one player during one action."""

import math
from collections import Counter
from typing import Any

from node_bridge.server.world import JournalEntry, PlayerState
from node_bridge.types import Cell
from primitives.base.outcome import Call, Effect


class JournalView:
    def __init__(self, name: str, before: PlayerState, after: PlayerState, deeds: tuple[JournalEntry, ...]) -> None:
        self.name, self.before, self.after, self._deeds = name, before, after, deeds

    def deeds(self, kind: str, player: str | None = None) -> list[JournalEntry]:
        return [deed for deed in self._deeds if deed.kind == kind and deed.player == (player or self.name)]

    def items(self, kind: str, player: str | None = None) -> Counter[str | None]:
        counts: Counter[str | None] = Counter()
        for deed in self.deeds(kind, player):
            counts[deed.item] += deed.count
        return counts

    def more(self, item: str | None) -> int:
        return self.after.inventory.get(item or "", 0) - self.before.inventory.get(item or "", 0)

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

    def bears_out(self, effect: Effect) -> bool:
        what, count = effect.what, effect.count or 0
        match effect.kind:
            case "gained":
                return self.more(what) >= count
            case "broke" | "placed":
                return any((deed.pos, deed.block) == (effect.at, what) for deed in self.deeds(effect.kind))
            case "tilled":
                return any(deed.pos == effect.at for deed in self.deeds("tilled"))
            case "stored":
                return self.put_into(effect.at, what) >= count
            case "took":
                return min(-self.put_into(effect.at, what), self.more(what)) >= count
            case "built":
                return True  # `unbuilt` asks the blocks themselves.
            case "moved":
                return effect.at is not None and math.dist([n + 0.5 for n in effect.at], self.after.position) < 2
            case "gave":
                return min(self.items("tossed")[what], self.items("picked_up", effect.to)[what]) >= count
            case "dropped":
                return (self.items("tossed") - self.thrown_to(self.name))[what] >= count
            case "killed":
                return any(deed.entity == effect.entity for deed in self.deeds("killed"))
            case "ate":
                return any(deed.item == what for deed in self.deeds("ate"))
            case "equipped":
                return what in (self.after.held, *self.after.worn)
            case "slept":
                return bool(self.deeds("slept"))
            case "said":
                return any(deed.text == what for deed in self.deeds("chat"))
            case "lost":
                return True  # Nobody is misled into a false success by a loss.


def number(args: dict[str, Any], name: str) -> int | None:
    return None if args.get(name) is None else math.floor(float(args[name]))


def wanted(call: Call) -> int:
    return number(call.args, "count") or 1
