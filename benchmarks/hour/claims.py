"""Holds each sentence that the companion says against the server's journal and state. It imports none of its code."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from node_bridge.server.world import JournalEntry
from node_bridge.types import Point

Finding = Literal["true", "false", "no claim", "unchecked"]
DAY = 24000


@dataclass(frozen=True)
class Moment:
    """The companion as the server had it."""

    position: Point
    inventory: Mapping[str, int]
    health: float = 20
    food: float = 20
    time: int = 0
    owner: Point = (0, 0, 0)


@dataclass(frozen=True)
class Facts:
    """A claim about now must have held at one of the last few seconds' `moments`. `journal` is since the last order."""

    name: str
    moments: Sequence[Moment]
    journal: Sequence[JournalEntry] = ()
    order: str = ""
    before: Mapping[str, int] = field(default_factory=dict)
    """What it carried when the order was given."""

    def did(self, *kinds: str) -> Counter[str]:
        counts: Counter[str] = Counter()
        for entry in self.journal:
            more = entry.model_extra or {}
            gift = entry.kind == "picked_up" and more.get("thrower") == self.name and entry.player != self.name
            if (gift and "gave" in kinds) or (entry.kind in kinds and entry.player == self.name):
                counts[entry.item or entry.block or more.get("mob", "")] += entry.count or 1
        return counts

    def was_at(self, place: str) -> bool:
        x, y, z = map(int, place.split(","))
        return any(math.dist(each.position, (x + 0.5, y, z + 0.5)) <= 1.8 for each in self.moments)


def _counts(text: str) -> Counter[str]:
    return Counter({name: int(count) for count, name in re.findall(r"(\d+) ([a-z_]+)", text)})


def _of_kind(counts: Mapping[str, int], kind: str) -> int:
    return sum(count for name, count in counts.items() if name == kind or name.endswith(f"_{kind}"))


def _deeds(*kinds: str) -> Callable[[Facts, str], bool]:
    return lambda facts, things: _counts(things) <= facts.did(*kinds)


def _moved(there: str, back: str) -> Callable[[Facts, str], bool]:
    """The journal has every click, and a part of a stack is taken by lifting it all."""
    return lambda facts, things: _counts(things) <= facts.did(there) - facts.did(back)


def _used_up(facts: Facts, things: str) -> bool:
    had = Counter(facts.before) + facts.did(*_GAINS) - facts.did("stored", "tossed")
    return _counts(things) <= had - Counter(facts.moments[-1].inventory)


def _is_following(facts: Facts) -> bool:
    """It is near the owner, or has made for where they now are."""
    gaps = [math.dist(each.position, facts.moments[-1].owner) for each in facts.moments]
    return gaps[-1] <= 12 or gaps[-1] < max(gaps) - 2


def _carries(facts: Facts, things: str, more: str | None) -> bool:
    said = _counts(things)
    return any(
        all(each.inventory.get(item) == count for item, count in said.items())
        and (more is None or len(each.inventory) == len(said) + int(more))
        for each in facts.moments
    )


def _is_time(facts: Facts, hour: str, minute: str, day: str) -> bool:
    ticks = (int(day) - 1) * DAY + ((int(hour) * 60 + int(minute) - 360) % 1440) * DAY // 1440
    return any(abs(each.time - ticks) <= 60 for each in facts.moments)


def _is_due(facts: Facts, what: str, seconds: str) -> bool:
    marks = (12000,) if what == "Dusk" else (23000, 23460, DAY)
    return any(abs((mark - each.time) % DAY - 20 * int(seconds)) <= 80 for each in facts.moments for mark in marks)


def _fits(facts: Facts, health: str, food: str) -> bool:
    return any((math.ceil(each.health), each.food) == (int(health), int(food)) for each in facts.moments)


_THINGS = r"(\d+ [a-z_]+(?:(?:, | and )\d+ [a-z_]+)*)(?: and more)?"
_PLACE = r"(-?\d+,-?\d+,-?\d+)"
_GAINS = ("picked_up", "crafted", "took", "unloaded")
_CLAIMS: dict[str, Callable[..., bool]] = {
    rf"gave(?: you)? {_THINGS}": _deeds("gave"),
    rf"(?:got|picked up) {_THINGS}": _deeds(*_GAINS),
    rf"made {_THINGS}": _deeds("crafted", "unloaded"),
    rf"(?:I )?took {_THINGS}(?: from (?:storage|the chest at \S+))?": _moved("took", "stored"),
    rf"stored {_THINGS}(?: in the chest at \S+)?": _moved("stored", "took"),
    rf"(?:smelted|cooked) {_THINGS}": _deeds("unloaded"),
    rf"killed {_THINGS}": _deeds("killed"),
    rf"broke {_THINGS}": _deeds("broke"),
    rf"placed {_THINGS}": _deeds("placed"),
    rf"dropped {_THINGS}": _deeds("tossed"),
    rf"killed (?:the|a) (\w+)(?: and picked up (?:nothing|{_THINGS}))?": lambda facts, mob, things: (
        facts.did("killed")[mob] > 0 and _counts(things or "") <= facts.did("picked_up")
    ),
    rf"harvested (\d+) plants for {_THINGS}": lambda facts, plants, things: (
        facts.did("broke").total() >= int(plants) and _counts(things) <= facts.did("picked_up")
    ),
    rf"sowed {_THINGS}": _deeds("placed"),
    r"a baby (\w+) was born.*": lambda facts, mob: facts.did("bred")[mob] > 0,
    rf"I have {_THINGS}(?:, and (\d+) more kinds)?": _carries,
    r"I have nothing": lambda facts: any(not each.inventory for each in facts.moments),
    r"I have no (\w+)": lambda facts, kind: any(not _of_kind(each.inventory, kind) for each in facts.moments),
    r"(?:I have )?(\d+) of \d+ (\w+)(?: held)?": lambda facts, count, kind: any(
        _of_kind(each.inventory, kind) >= int(count) for each in facts.moments
    ),
    rf"it took {_THINGS}": _used_up,
    r"I am following you": _is_following,
    rf"I am (?:underground, )?at {_PLACE}": Facts.was_at,
    rf"I have come as far as {_PLACE}": Facts.was_at,
    rf"I am at {_PLACE}, with health (\d+)/20 and food (\d+)/20": lambda facts, place, health, food: (
        facts.was_at(place) and _fits(facts, health, food)
    ),
    rf"I am beside \w+, at {_PLACE}": lambda facts, place: (
        facts.was_at(place) and any(math.dist(each.position, each.owner) <= 4.5 for each in facts.moments)
    ),
    r"it is (\d+):(\d+) on day (\d+)": _is_time,
    r"(Dusk|Dawn) is in (\d+) s": _is_due,
    r'(?:I am working|still) on "(.*)"': lambda facts, order: order in facts.order,
}
_NO_CLAIM = re.compile(
    r"(on it: .*|I will .*|all right.*|going to .*|I did not understand.*"
    r"|may I .*|say .*|stopped|staying here|you are welcome|hello"
    r'|"forget that rule" lifts it|its parents rest for 5 minutes)',
    re.IGNORECASE,
)


def judge(line: str, facts: Facts) -> Iterator[tuple[str, Finding]]:
    """Each sentence or clause of a line. What no pattern reads is unchecked, and never true."""
    parts = re.split(r'(?<=[.?]) (?=[A-Z"\d])|; |(?<="): |(?<= held), ', line)
    for part in (each.removeprefix("So far: ").removesuffix(".") for each in parts):
        finding: Finding = "no claim" if _NO_CLAIM.fullmatch(part) else "unchecked"
        for pattern, holds in _CLAIMS.items():
            if found := re.fullmatch(pattern, part, re.IGNORECASE):
                finding = "true" if holds(facts, *found.groups()) else "false"
                break
        yield part, finding
