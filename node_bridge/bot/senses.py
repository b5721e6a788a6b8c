"""One snapshot of what a bot knows. The inventory and the window are the server's word, never a prediction."""

import json
import math
from collections import Counter
from collections.abc import Mapping
from functools import cached_property, lru_cache
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import AfterValidator, Field, TypeAdapter

from node_bridge.bot.stacks import Slots, Stack, Window
from node_bridge.types import OVERWORLD, Cell, Message, Point

GameMode = Literal["survival", "creative", "adventure", "spectator"]
Mark = Literal["tamed", "named", "leashed", "saddled", "penned"]

DAY = 24000
# Slots of the player's own window.
GRID = range(1, 5)
ARMOUR = {"head": 5, "chest": 6, "legs": 7, "feet": 8}
CARRIED = range(9, 45)
HOTBAR = range(36, 45)
OFF_HAND = 45
OFF_HAND_GEAR = ("shield", "totem_of_undying")
_FATIGUE = (1, 0.3, 0.09, 0.0027, 0.00081)


@lru_cache(maxsize=16)
def _shared(names: tuple[str, ...]) -> tuple[str, ...]:
    return names


class Creature(NamedTuple):
    id: int
    kind: str
    position: Point
    width: float
    height: float
    name: str | None = None
    baby: bool = False
    colour: str | None = None
    sheared: bool = False
    hostile: bool = False
    """A monster, or any creature while it is `provoked`."""
    visible: bool = False
    """Told only of players and the hostile. A monster that cannot be seen is known within 16 blocks, as by ear."""
    hissing: bool = False
    provoked: bool = False
    """It or its pack has lately traded a blow with the bot, or it is a monster that is after somebody."""
    struck: bool = False
    """It hurt the bot within the last five seconds."""
    swimming: bool = False
    sunless: bool = False
    """It is underground, or in a dimension without days. Told only of a monster that the dark provokes."""
    marks: tuple[Mark, ...] = ()
    """What shows that it is somebody's."""
    spared: bool = False
    """A rule forbids harming its kind."""

    @property
    def has_wool(self) -> bool:
        """That anybody may take."""
        return bool(self.colour) and not self.sheared and not self.marks

    @property
    def label(self) -> str:
        """As a player would say it: "Bo", "cow", "baby black sheep", "tamed wolf"."""
        words = ("baby" if self.baby else None, "sheared" if self.sheared else None, self.colour, self.kind)
        return self.name or " ".join(word for word in (*self.marks[:1], *words) if word)


class StatusEffect(Message):
    name: str
    level: int
    seconds: int | None
    """That are left; None for one without end."""


class Drop(Message):
    id: int
    item: str
    count: int
    position: Point


_DROPS = TypeAdapter(tuple[Drop, ...])
# Enough for the latest senses of every resident. Kept with each snapshot, a crowd's would take gigabytes.
_PARSED = 256


@lru_cache(maxsize=_PARSED)
def _creatures(rows: str) -> tuple[Creature, ...]:
    creatures = [Creature(entity, kind, tuple(at), *rest) for entity, kind, at, *rest in json.loads(rows)]
    return tuple([each._replace(marks=tuple(each.marks)) if each.marks else each for each in creatures])


@lru_cache(maxsize=_PARSED)
def _with_spared(rows: str, kinds: frozenset[str]) -> tuple[Creature, ...]:
    return tuple(each._replace(spared=True) if each.kind in kinds else each for each in _creatures(rows))


@lru_cache(maxsize=_PARSED)
def _drops(text: str) -> tuple[Drop, ...]:
    return _DROPS.validate_json(text)


class Senses(Message):
    """`creatures` and `drops` come nearest first; beyond 24 blocks, only the nearest five of a sort.

    `tick` is the world's age; `time` also jumps with a night slept. A long action keeps hundreds of these, so they
    share what they can, and leave unparsed what nobody has asked for."""

    tick: int
    time: int
    position: Point
    health: float
    food: int
    saturation: float
    asleep: bool
    air: int
    burning: bool
    stuck_in: Literal["water", "fire", "block", "snow"] | None
    """The head under water or in a block, or the feet in something that hurts or in powder snow."""
    cover: int
    """Blocks of ground or roof overhead."""
    slots: Slots
    cursor: Stack | None
    hand: int
    window: Window | None
    creatures_json: str
    drops_json: str
    players: Annotated[tuple[str, ...], AfterValidator(_shared)]
    game_mode: GameMode = "survival"
    peaceful: bool = False
    swimming: bool = False
    vehicle: int | None = None
    """What it rides in."""
    effects: tuple[StatusEffect, ...] = ()
    pace: float = 1
    """Walking speed, as a multiple of the usual."""
    updates: int = 0
    """How often the server has changed a block or moved the body: a mark for `Body.survey`."""
    dimension: str = OVERWORLD
    ceiling: bool = False
    """Rock lies over the whole dimension, so it has no surface, and `cover` is 0."""
    bottom: int = -64
    """The height of the dimension's lowest block."""
    days: bool = True
    """Whether the dimension has day and night. `time` is the overworld's, and runs on."""
    beds: bool = True
    """False where a bed explodes, or the server has not shown that it does not."""
    in_portal: Cell | None = None
    departures: Mapping[str, Cell] = Field(default_factory=dict)
    """Who has lately been seen to leave by which portal."""
    withheld: Mapping[str, int] = {}
    """What `inventory` leaves out, though it is in the slots."""
    kept: frozenset[int] = frozenset()
    """The slots that `inventory` leaves out, for the sake of something precious or of a rule."""
    meant: Stack | None = None
    """The precious thing that the call in hand has asked for."""
    spared_creatures: frozenset[str] = frozenset()
    spared_items: frozenset[str] = frozenset()
    """The kinds that a rule says to leave alone."""
    entrusted: Mapping[str, int] = {}
    """What is carried for a host."""

    @property
    def creatures(self) -> tuple[Creature, ...]:
        if self.spared_creatures:
            return _with_spared(self.creatures_json, self.spared_creatures)
        return _creatures(self.creatures_json)

    @property
    def drops(self) -> tuple[Drop, ...]:
        return _drops(self.drops_json)

    @cached_property
    def inventory(self) -> Counter[str]:
        """What is carried, without what is worn or unknown. Do not change it."""
        counts: Counter[str] = Counter()
        for slot in CARRIED:
            if (stack := self.slots[slot]) and slot not in self.kept and stack.known:
                counts[stack.item] += stack.count
        return counts - Counter(self.withheld) if self.withheld else counts

    def without(self, items: Mapping[str, int]) -> Self:
        """The same, with those items withheld too."""
        return self._with(withheld=Counter(self.withheld) + Counter(items)) if items else self

    def under_rules(self, creatures: frozenset[str], items: frozenset[str], entrusted: Mapping[str, int]) -> Self:
        if not (creatures or items or entrusted):
            return self
        return self._with(spared_creatures=creatures, spared_items=items, entrusted=entrusted)

    @property
    def usable(self) -> Counter[str]:
        """The inventory without what a rule spares, or is entrusted and not withheld yet."""
        allowed = self.within_rules().inventory
        return allowed - (Counter(self.entrusted) - Counter(self.withheld)) if self.entrusted else allowed

    @cached_property
    def precious(self) -> dict[int, Stack]:
        """The precious stacks that are carried, by slot."""
        return {slot: stack for slot in CARRIED if (stack := self.slots[slot]) and stack.precious}

    @property
    def notable(self) -> dict[int, Stack]:
        """The stacks that are precious or worn down, carried or worn, by slot."""
        slots = enumerate(self.slots[ARMOUR["head"] :], ARMOUR["head"])
        return {slot: stack for slot, stack in slots if stack and (stack.wear or stack.precious)}

    def with_precious(self) -> Self:
        """Undoes `sparing`."""
        return self._with(kept=frozenset()) if self.kept else self

    def sparing(self, meant: Stack | None = None) -> Self:
        """The same, without the precious stacks, except for gear that has uses left.

        If one is `meant`, it is the only one of its item that counts."""
        if not self.precious:
            return self
        kept = {slot for slot, stack in self.precious.items() if not _is_gear(stack) or stack.nearly_broken}
        if meant:
            alike = {slot: stack for slot in CARRIED if (stack := self.slots[slot]) and stack.item == meant.item}
            kept = (kept | set(alike)) - {slot for slot, stack in alike.items() if stack.same_as(meant)}
        return self._with(kept=frozenset(kept), meant=meant)

    def within_rules(self) -> Self:
        """The same, without the stacks that a rule spares."""
        if not self.spared_items:
            return self
        ruled = {slot for slot in CARRIED if (stack := self.slots[slot]) and stack.item in self.spared_items}
        return self._with(kept=self.kept | ruled)

    def _with(self, **fields: object) -> Self:
        senses = self.model_copy(update=fields)
        vars(senses).pop("inventory", None)
        return senses

    @property
    def worn(self) -> list[str]:
        """Armour, and gear in the off hand."""
        armour = [stack.item for slot in ARMOUR.values() if (stack := self.slots[slot]) and stack.known]
        beside = self.slots[OFF_HAND]
        return [*armour, beside.item] if beside and beside.item in OFF_HAND_GEAR else armour

    @property
    def held(self) -> str | None:
        stack = self.slots[HOTBAR[self.hand]]
        return stack.item if stack else None

    @property
    def free_slots(self) -> int:
        return sum(self.slots[slot] is None for slot in CARRIED)

    @property
    def time_of_day(self) -> int:
        return self.time % DAY

    @property
    def cell(self) -> Cell:
        return cell_of(self.position)

    def level(self, effect: str) -> int:
        """Of a status effect; 0 without it."""
        return next((each.level for each in self.effects if each.name == effect), 0)

    @property
    def dig_speed(self) -> float:
        """As a multiple of the usual."""
        haste = max(self.level("haste"), self.level("conduit_power"))
        return (1 + 0.2 * haste) * _FATIGUE[min(self.level("mining_fatigue"), len(_FATIGUE) - 1)]

    def sees(self, player: str) -> bool:
        """With no block in between. Where a player is may be known without that, as by the name tag."""
        return any(creature.name == player and creature.visible for creature in self.creatures)

    def distance(self, point: Point) -> float:
        return math.dist(self.position, point)

    def creature(self, entity: int) -> Creature | None:
        return next((creature for creature in self.creatures if creature.id == entity), None)

    def drop(self, entity: int) -> Drop | None:
        return next((drop for drop in self.drops if drop.id == entity), None)


def _is_gear(stack: Stack) -> bool:
    """Whether using it leaves it whole."""
    return bool(stack.durability or stack.unbreakable) and not stack.unread


def cell_of(point: Point) -> Cell:
    x, y, z = point
    # What rests on mud, soul sand, farmland or a path is in the cell above, though it lies a little lower.
    return math.floor(x), math.floor(y + (0.125 if y % 1 in (0.875, 0.9375) else 0.001)), math.floor(z)
