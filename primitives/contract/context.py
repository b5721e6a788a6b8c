"""One tool call in progress: what its steps may use, and what they leave behind."""

import asyncio
from collections import Counter, deque
from collections.abc import Awaitable, Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from pydantic_core import to_jsonable_python

from node_bridge.bot.body import Body
from node_bridge.bot.events import Event, Pickup, Pulse, Stride
from node_bridge.bot.senses import ARMOUR, Drop, Senses
from node_bridge.bot.stacks import Stack
from node_bridge.types import Cell
from primitives.base.outcome import Blocked, Call, Effect, LogLine, Outcome
from primitives.base.words import clipped, counted, printable
from primitives.contract.arguments import KnownNames
from primitives.contract.loop_guard import LoopGuard
from primitives.shared.aid import AidGiver
from primitives.shared.board.changes import Change
from primitives.shared.board.jobs import Board
from primitives.shared.claims import Claims, Thing
from primitives.shared.families import FamilyRegister
from primitives.shared.house_rules import HouseRules, Leave
from primitives.shared.own_knowledge import OwnKnowledge, known_sites
from primitives.shared.places import Places
from primitives.shared.rubble import Rubble
from primitives.shared.scaffold import Yard
from primitives.shared.sites import Site, Sites
from primitives.shared.trail import Trail
from recipes import Book

if TYPE_CHECKING:
    from primitives.contract.tool import Tool

E = TypeVar("E", bound=Event)
_OVERHEARD = 256
_PROGRESS_LENGTH = 200


@dataclass(frozen=True)
class Verdict:
    """Whether a promise was kept, wholly or in part, and that in words."""

    kept: bool
    message: str
    partly: bool = False
    next_step: Call | None = None
    """Of one that was kept: the way out of a plight in which that has left the resident."""


Promise = Callable[[], Awaitable[Verdict]]


@dataclass(frozen=True)
class Means:
    """What one resident brings to every action."""

    body: Body
    book: Book
    claims: Claims
    sites: Sites
    board: Board
    places: Places
    careful: bool
    pvp: bool
    guard: LoopGuard
    trails: Mapping[str, Trail]
    """By dimension. It makes those that it lacks."""
    on_note: Callable[[LogLine], None]
    announce: Callable[[Sequence[Change]], None]
    """Is told of changes to the board as they are made."""
    aid: AidGiver | None
    rubble: Rubble
    knowledge: OwnKnowledge | None
    families: FamilyRegister | None = None
    planned_fuel: dict[str, Counter[str]] = field(default_factory=dict)
    """By product, what the latest plan meant to burn for it, and so does not need for anything else."""


class Caller(Protocol):
    """Makes the calls of one tool that is made of other tools. `called` is set at the first."""

    called: asyncio.Future[None]

    async def act(self, call: Call) -> Outcome: ...

    async def view(self) -> Any: ...


class Context:
    """What a tool's `perform` is given.

    A tool made of other tools needs only `act`, `view`, `inventory`, `note` and `report`. The rest is for a tool that
    moves the body itself. Keep the two kinds apart: after the first `act`, nothing interrupts or settles its own steps.
    """

    def __init__(self, call: Call, tool: type["Tool"], means: Means, caller: Caller) -> None:
        self.tool = tool
        """`Tool` itself if the call names no tool."""
        self.parsed: Tool | None = None
        """The call with its names made exact, once it has begun."""
        self._caller = caller
        self.built_in = True
        """False once a user's tool is running, whose errors are not the engine's."""
        self.call, self.body, self.book, self.claims = call, means.body, means.book, means.claims
        self._places, self.careful, self._trails, self._guard = means.places, means.careful, means.trails, means.guard
        self.all_sites, self._on_note = means.sites, means.on_note
        self.knowledge = means.knowledge
        """None for a founder, who knows all that the colony has."""
        self.dimension = means.body.dimension
        """That of its `sites`, `places` and `trail`. It changes only if the call itself goes through a portal."""
        self.crossing = False
        """It is waiting in a portal, so a change of dimension must not cut it short."""
        self.board, self.announce = means.board, means.announce
        self.aid, self.pvp, self.planned_fuel = means.aid, means.pvp, means.planned_fuel
        self.families = means.families
        self.for_a_birth: Collection[str] = ()
        """The food that the server may take from the inventory."""
        self.before = means.body.senses
        self.withheld: Mapping[str, int] = {}
        """Pledged goods. They stay withheld to the end, so that a pledge released meanwhile is not taken for a gain."""
        self.entrusted: Mapping[str, int] = {}
        """What is carried for a host. It is withheld in the same way."""
        self.meant: Stack | None = None
        """The precious stack that the call names, and so may use up or part with."""
        self.arguments: dict[str, Any] = dict(call.args)
        self.events: list[Event] = []
        self._watched: set[int] = set()
        self._overheard: deque[Pickup] = deque(maxlen=_OVERHEARD)
        self.effects: list[Effect] = []
        self.left_behind: Counter[str] = Counter()
        """What its own work dropped, and it could not pick up."""
        self.rubble = means.rubble
        self.needed: set[str] = set()
        """Items that it is after or will use, which are therefore not thrown away to make room."""
        self.mining = False
        """It digs for something, so the rubble that the resident arrived with may make room too."""
        self.discarded: list[Drop] = []
        """What it threw away to make room."""
        self.log: list[LogLine] = []
        self.progress = ""
        """Where a tool made of other tools last said that it had got to."""
        self.promise: Promise | None = None
        self.tidy_up: list[Callable[[], Awaitable[None]]] = []
        """Run while settling, even after an interrupt."""
        self.feeds = False
        """It eats, cooks or fetches food, so hunger must not cut it short."""
        self.food_at_hand = False
        """It holds something edible outside the inventory, as in a furnace."""
        self.told_starving = False
        """Starvation has interrupted since the last meal, so the mind chose this call in spite of it."""
        self.people = {means.body.name}
        """The resident and whoever the call is addressed to."""
        self.fighting = False
        """It is dealing with a danger already, so no danger must cut it short."""
        self.yard: Yard | None = None
        """The building site that it is working on."""
        self.clicked = False
        self.container: Cell | None = None
        """The campfire or chest that it is using. A double chest has one cell, whichever half it clicks."""
        self.extra_ticks = 0
        """Added to the tool's deadline, as for each leg of a journey."""
        self.recipient: str | None = None
        """Whom it throws things to."""
        self.trouble: Cell | None = None
        """The place of what blocked it."""
        self.begun: int | None = None
        """The tick at which its checks had passed."""

    async def act(self, tool: "str | Tool | Call", /, **args: object) -> Outcome:
        """Calls another tool: by name, as a typed call, or as an outcome's `next_step`. A failure is an outcome too.

        The call is audited and recorded like any other. An interrupt cuts it short but not this tool, which gets the
        outcome once the reflexes have acted. A stop, a death or a lost connection cancels this tool too.
        Calls that overlap take turns. One that is cancelled, as by `asyncio.timeout`, is stopped.
        """
        if isinstance(tool, str):
            wish = Call(tool=tool, args=to_jsonable_python(args))
        elif args or isinstance(tool, type):
            raise TypeError('act takes a name and arguments, as in act("craft", item="stick"), or one whole call')
        elif isinstance(tool, Call):
            wish = Call(tool=tool.tool, args=to_jsonable_python(tool.args))
        else:
            wish = Call(tool=tool.tool_name, args=tool.model_dump(mode="json", by_alias=True, exclude_unset=True))
        return await self._caller.act(wish)

    async def view(self) -> Any:
        """The `colony.View` that a mind would be shown now. It takes no game time: to let some pass, call `wait`."""
        return await self._caller.view()

    @property
    def inventory(self) -> dict[str, int]:
        """What is carried and not pledged, by item, as of the last call or view."""
        return dict(self.body.senses.without(self.withheld).without(self.entrusted).inventory)

    @property
    def is_goal(self) -> bool:
        """Whether it has called another tool."""
        return self._caller.called.done()

    @property
    def senses(self) -> Senses:
        """Its inventory is without what is pledged, precious or spared by a rule: so no primitive spends those."""
        return self.body.senses.sparing(self.meant).within_rules().without(self.withheld).without(self.entrusted)

    @property
    def seconds_to_adult(self) -> int:
        """0 for an adult."""
        return self.families.seconds_to_adult(self.body.name, self.body.senses.time) if self.families else 0

    @property
    def sites(self) -> Sites:
        """All that the colony has here: to keep it up to date, and to spare it. To find one, use `known_sites`."""
        return self.all_sites.of(self.dimension)

    @property
    def known_sites(self) -> Sites:
        """Only the buildings and chests here that the resident knows of. Change nothing in it."""
        return known_sites(self.all_sites, self.knowledge).of(self.dimension)

    def add_site(self, site: Site) -> None:
        self.sites.sites.append(site)
        self.saw(site.low)

    def saw(self, cell: Cell) -> None:
        """The resident now knows of the chest, the furnace or the building there."""
        if self.knowledge:
            self.knowledge.see(self.dimension, cell)

    def knows_of(self, thing: Site | Cell) -> bool:
        return self.knowledge is None or self.knowledge.knows_of(self.dimension, thing)

    @property
    def rules(self) -> HouseRules:
        return self.all_sites.rules

    @property
    def leave(self) -> Leave | None:
        """What a guest's host has allowed this very call."""
        return self.rules.leave_for(self.call, self.dimension)

    @property
    def places(self) -> Places:
        return self._places.of(self.dimension)

    @property
    def trail(self) -> Trail:
        return self._trails[self.dimension]

    @property
    def known(self) -> KnownNames:
        return known_names(self.body.name, self.book, self.senses, self.places, self.all_sites, self.knowledge)

    @property
    def key(self) -> str:
        """The same for calls that mean the same, however they were spelt."""
        return f"{self.call.tool}{sorted(self.arguments.items())}{self.meant.variant if self.meant else ''}"

    def note(self, text: str) -> None:
        """Adds a line to the outcome's log."""
        self.log.append(LogLine(tick=self.senses.tick, text=text))
        self._on_note(self.log[-1])

    def report(self, progress: str) -> None:
        """Says where a tool made of other tools has got to, in a clause such as "2 of 5 planted".

        It goes into the log, into the reason of each call from here on, and into the outcome if the tool is cut short.
        """
        if (progress := clipped(printable(progress), _PROGRESS_LENGTH)) != self.progress:
            self.progress = progress
            self.note(progress)

    def resolved(self, **arguments: object) -> None:
        for name, value in arguments.items():
            if (given := self.arguments.get(name)) not in (None, value):
                self.note(f"{name} {given!r} means {value}")
        self.arguments |= arguments

    async def begin(self, promise: Promise) -> None:
        """Ends the checks. From here on the call has been tried, and `promise` says what came of it."""
        await self._guard.admit(self.key, self.body)
        self.promise, self.begun = promise, self.senses.tick

    async def judge(self, claimed: Verdict) -> Verdict:
        """A promise decides, if there is one. If it was kept, the words that `perform` returned are used."""
        promised = await self.promise() if self.promise else claimed
        return claimed if promised.kept and claimed.kept else promised

    def hear(self, event: Event) -> None:
        """A long action overhears thousands of bystanders' pickups. Only those of a watched drop are its news."""
        if isinstance(event, Pickup) and event.by not in self.people and event.entity not in self._watched:
            self._overheard.append(event)
        elif not isinstance(event, Pulse | Stride):
            self.events.append(event)

    def watch(self, drop: int) -> None:
        """Whoever picks this drop up is heard of, also if that has just happened."""
        if drop not in self._watched:
            self._watched.add(drop)
            self.events += [pickup for pickup in self._overheard if pickup.entity == drop]

    def heard(self, kind: type[E], since: int = 0) -> list[E]:
        """The server's news of one kind during this action, from an index into `events`."""
        return [event for event in self.events[since:] if isinstance(event, kind)]

    def claim(self, thing: Thing) -> bool:
        if isinstance(thing, int):
            self.watch(thing)
        return self.claims.take(thing, self.body.name)

    def give_up(self, thing: Thing) -> None:
        self.claims.give_up(thing, self.body.name)

    def rival(self, thing: Thing) -> str | None:
        return self.claims.rival(thing, self.body.name)

    def as_seen(self, name: str | None) -> str:
        """A rival's name for a message, unless they are out of sight."""
        return name if name and (self.board.omniscient or self.senses.sees(name)) else "Somebody"

    def changes(self) -> dict[str, int]:
        """How many of each item more, or fewer, than at the start."""
        counts = _possessions(self.senses)
        counts.subtract(_possessions(self.before))
        return {item: count for item, count in counts.items() if count}

    def gained(self, items: Collection[str]) -> int:
        return sum(count for item, count in self.changes().items() if item in items)

    def picked_up(self, item: str) -> int:
        return sum(pickup.count for pickup in self.heard(Pickup) if (pickup.by, pickup.item) == (self.body.name, item))

    def gain(self, items: Collection[str], count: int, verb: str, *, made: bool = False) -> Promise:
        """The promise of that many more, of those items together. If they are to be `made`, finds do not count."""

        async def verify() -> Verdict:
            more = {item: n - made * self.picked_up(item) for item, n in self.changes().items() if item in items}
            got, total = {item: n for item, n in more.items() if n > 0}, sum(more.values())
            if total >= count:
                return Verdict(True, f"{verb} {counted(got)}.")
            return Verdict(False, f"{verb} {counted(got)} of the {count} wanted." if total > 0 else "", total > 0)

        return verify


def known_names(
    name: str, book: Book, senses: Senses, places: Places, sites: Sites, knowledge: OwnKnowledge | None
) -> KnownNames:
    known = known_sites(sites, knowledge)
    stored, blueprints = known.of(places.dimension).precious(), knowledge.blueprints if knowledge else None
    return KnownNames(name, book, senses, [*places.everywhere, *known.blueprints()], stored, blueprints)


def _possessions(senses: Senses) -> Counter[str]:
    counts: Counter[str] = Counter()
    for stack in senses.slots[ARMOUR["head"] :]:
        if stack:
            counts[stack.item] += stack.count
    return counts


def unanswered(what: str) -> Blocked:
    return Blocked("unconfirmed", f"The server did not confirm {what}.")
