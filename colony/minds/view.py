"""All that a mind is told before a decision. `view_text` turns it into text."""

from pydantic import BaseModel, ConfigDict

from colony.minds.life import Life
from colony.minds.view_aim import Aim
from colony.minds.view_chat import Said as Said
from colony.minds.view_learned import Learned
from colony.minds.view_scenario import Wanted
from colony.minds.view_text import written
from node_bridge.bot.senses import DAY, StatusEffect
from node_bridge.bot.stacks import Stack
from node_bridge.types import OVERWORLD, Cell
from primitives.base.daylight import DUSK, NIGHT
from primitives.base.outcome import Call, Code, Status


class _Frozen(BaseModel):
    model_config = ConfigDict(frozen=True)


class Sighting(_Frozen):
    """Some things of one kind, by the nearest of them. Sheep are told apart by colour."""

    what: str
    count: int
    distance: int
    at: Cell
    reachable: bool | None = None
    """Whether a walk leads to it; None if it is too far to tell."""
    hidden: bool = False
    """A monster that is heard, with blocks in between."""
    direction: str = ""
    """Of a threat or a feature of the land, such as "northeast"."""
    calm: bool = False
    """A monster that attacks only if provoked, such as an enderman, or a spider by day."""


class Neighbour(_Frozen):
    name: str
    distance: int | None
    """None when too far for the server to show them. Their name tag shows through blocks."""
    doing: str | None
    """None unless they are in plain sight, or the scenario is `omniscient`."""
    elsewhere: str | None = None
    """A teammate's dimension, if they were seen to leave the viewer's."""
    child: bool = False


class Deed(_Frozen):
    """An earlier call and what came of it."""

    call: Call
    status: Status
    code: Code | None
    message: str
    next_step: Call | None
    informs: bool = False
    """The message is what the call was made for."""


class Building(_Frozen):
    """One that the colony has begun. `distance` is 0 inside it."""

    blueprint: str
    distance: int
    at: Cell
    shell_done: bool
    lacking: dict[str, int]
    plants: int = 0
    """How many stood in a field when it was last farmed."""
    beds: int = 0
    """How many it has places for."""
    livestock: dict[str, int] = {}
    """The grown animals that are seen in it, by kind, if it is a pen."""


class Goal(_Frozen):
    """The last thing that the resident planned, or failed to craft, and the one step that stands before it now."""

    item: str
    step: Call


class Reward(_Frozen):
    by: str
    item: str
    count: int


class Job(_Frozen):
    """An unfinished job on the board. `item` may be a family, such as "log" or "food"."""

    id: int
    requester: str
    item: str
    count: int
    delivered: int = 0
    worker: str | None = None
    rewards: tuple[Reward, ...] = ()
    seconds: int = 0
    """Since it was requested."""
    step: Call | None = None
    """The one step that blocks it for the viewer, who must `accept` it first unless they are its worker."""
    blocker: str = ""
    """Why there is no step."""


class Debt(_Frozen):
    """A pledge that is due, since `seconds` ago. `step` pays it, if it is the viewer's to pay."""

    job: int
    by: str
    to: str
    item: str
    count: int
    seconds: int = 0
    step: Call | None = None


class Leftover(_Frozen):
    """What a cook who died or left has in a furnace. `step` takes it over."""

    cook: str
    item: str
    count: int
    distance: int
    step: Call


class View(_Frozen):
    """Lists of things come nearest first, and lists of events oldest first."""

    name: str
    persona: str = ""
    briefing: str = ""
    """The scenario's, then the team's, then the resident's own."""
    team: str | None = None
    wanted: tuple[Wanted, ...] = ()
    """What the scenario's goal wants held, all at one time."""
    news: tuple[str, ...] = ()
    """The latest that the scenario's timed events have told the viewer."""
    tools: tuple[str, ...] | None = None
    """All that the viewer may call, if the scenario gives it or its team tools of their own."""
    aim: Aim | None = None
    """What the run is scored on, and how it stands. None outside a run."""
    commission: str | None = None
    """The blueprint of the building that the scenario's goal asks for."""
    barren: bool = False
    may_plead: bool = False
    owner: str | None = None
    orders: tuple[str, ...] = ()
    talk: tuple[str, ...] = ()
    """A companion's last exchanges with its owner, each with what came of it."""
    standing: tuple[str, ...] = ()
    """A companion's rules and standing orders."""
    tick: int
    time: int
    position: Cell
    dimension: str = OVERWORLD
    """That of every position in the view."""
    days: bool = True
    """Whether it has day and night. `time` is the overworld's."""
    beds: bool = True
    """False where one may explode."""
    health: float
    food: int
    alerts: tuple[str, ...] = ()
    meal: Call | None = None
    """The next step towards a meal, when hungry."""
    threats: tuple[Sighting, ...] = ()
    effects: tuple[StatusEffect, ...] = ()
    biome: str | None = None
    land: tuple[Sighting, ...] = ()
    """The nearest "water", "lava", "cliff" and "drop" in sight."""
    sheltered: bool = False
    cover: int = 0
    """Blocks of ground or roof overhead."""
    sleepless_nights: int = 0
    inventory: dict[str, int] = {}
    """What is free to use: without what is `held_back` for pledges."""
    precious: dict[str, int] = {}
    """How many of what is carried are precious, and so are not used up or given away unless a call names them."""
    held_back: dict[str, int] = {}
    worn: tuple[str, ...] = ()
    stacks: tuple[Stack, ...] = ()
    """What of all that is precious, and then what is worn down, the most worn first. Books come without their text."""
    free_slots: int = 36
    creatures: tuple[Sighting, ...] = ()
    blocks: tuple[Sighting, ...] = ()
    drops: tuple[Sighting, ...] = ()
    buildings: tuple[Building, ...] = ()
    stock: dict[str, int] = {}
    """What the colony's chests held when they were last opened."""
    craftable: tuple[str, ...] = ()
    goal: Goal | None = None
    jobs: tuple[Job, ...] = ()
    """The viewer's own work first, then their requests, then what is open, oldest first."""
    debts: tuple[Debt, ...] = ()
    leftovers: tuple[Leftover, ...] = ()
    residents: tuple[str, ...] = ()
    """The living of the viewer's colony or team, the viewer among them, in the order of their names."""
    youngest: str | None = None
    """Whichever of them joined last."""
    leader: str | None = None
    vote: str | None = None
    """For whom the viewer has voted since the office last changed hands."""
    neighbours: tuple[Neighbour, ...] = ()
    life: Life | None = None
    """None outside a colony's run."""
    rivals: tuple[Neighbour, ...] = ()
    """Those of other teams who are in sight. They are not among the `neighbours`."""
    deaths: tuple[str, ...] = ()
    heard: tuple[Said, ...] = ()
    places: dict[str, Cell] = {}
    learned: Learned | None = None
    """None for a founder, who knows all the colony's buildings, chests and blueprints."""
    places_elsewhere: dict[str, str] = {}
    """The dimension of each place that is not in this one."""
    portals: dict[Cell, str] = {}
    """Those that it has been through, with the dimension that each leads to."""
    note: str = ""
    diary: str = ""
    """The latest entry."""
    recent: tuple[Deed, ...] = ()

    @property
    def night(self) -> bool:
        return self.days and DUSK <= self.time % DAY < NIGHT.stop

    @property
    def seconds_to_dusk(self) -> int:
        return 0 if self.night else (DUSK - self.time) % DAY // 20

    @property
    def seconds_to_dawn(self) -> int:
        return (NIGHT.stop - self.time) % DAY // 20 if self.night else 0

    def text(self, limit: int = 4000) -> str:
        """At most `limit` characters. Every list is shortened before any is left out."""
        return written(self, limit)
