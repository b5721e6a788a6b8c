"""The course of a run: its start and end, and what the scenario did."""

from typing import Literal

from pydantic import BaseModel, Field

from colony.ledger.events.entry import Entry
from colony.ledger.events.generations import LifeRules
from node_bridge.server.save_source import Losses
from node_bridge.types import Cell

FORMAT_VERSION = 2


class Member(BaseModel):
    """A resident on the roster. A `founder` was there from the start."""

    name: str
    founder: bool = True
    parents: tuple[str, ...] = ()
    team: str | None = None


class Manifest(Entry):
    kind: Literal["manifest"] = "manifest"
    format_version: int = FORMAT_VERSION
    product_version: str
    rules_version: int | None = None
    """Of the score."""
    started: str
    seed: int | None
    server: str
    mc_version: str
    clock: str
    days: float
    roster: list[Member]
    """Nothing else makes a founder: a resident who joins and is not one here counts as a later arrival."""
    minds: dict[str, str]
    scenario: str | None = None
    terrain: str | None = None
    """Of the embedded world, where the ledger says."""
    world: str | None = None
    """The name of the Minecraft save that is played in."""
    think_ticks: int = 0
    models: dict[str, str] = Field(default={})
    prices: dict[str, dict[str, float]] = Field(default={})
    """By model, in USD for a million tokens."""
    reasoning: dict[str, str] = Field(default={})
    """By resident, the effort that its model is asked for."""
    temperatures: dict[str, float] = Field(default={})
    """By resident, where one is sent."""
    prompts: dict[str, str] = Field(default={})
    """By resident, the hash of a prompt that takes the place of the built-in one."""
    prompt_texts: dict[str, str] = Field(default={})
    """By hash."""
    personas: dict[str, str] | None = None
    """Of a companion that has a model, by its name."""
    tools: list[str] | None = None
    """Those that the minds were offered, where the ledger says."""
    goal: str | None = None
    """The scenario's, in words."""
    team_goals: dict[str, str] = Field(default={})
    """By team, where teams have their own. `goal` then has them all."""
    difficulty: str | None = None
    """Where the scenario sets one."""
    aid: dict[str, int] | None = None
    """The reserve at the start, where outside aid is on offer. Such a run is assisted, however the draws fall."""
    life: LifeRules | None = None
    """None where there can be no births."""

    @property
    def founders(self) -> list[str]:
        return [member.name for member in self.roster if member.founder]


class Resumed(Entry):
    """The run goes on from the save made at `saved_seq`. The events between that one and this were undone.

    `undone_cost_usd` is what models were paid during them, and may have been for requests that a kill cut off.
    `manifest` has the settings from here on.
    """

    kind: Literal["resumed"] = "resumed"
    saved_seq: int
    undone_cost_usd: float
    manifest: Manifest

    @property
    def undone(self) -> range:
        return range(self.saved_seq + 1, self.seq)


class Imported(Entry):
    """What of a Minecraft save could not be brought along, in all that was read of it since the run began."""

    kind: Literal["imported"] = "imported"
    losses: Losses


class Lag(Entry):
    """On a real clock, the server ran so many `ticks` in so many `seconds`. One that keeps up runs 20 a second."""

    kind: Literal["lag"] = "lag"
    ticks: int
    seconds: float


class Cue(BaseModel):
    """One step of the scenario's timed `event` of that number, and which time that fell due. Both count from 1."""

    event: int
    step: str
    occurrence: int


class Announced(Entry):
    """A timed event put this news in the actor's view."""

    kind: Literal["announced"] = "announced"
    text: str
    cue: Cue


class Intervention(Entry):
    """A command that the scenario had the server run: its `set_up`, with the daily effects, or outside `aid`.
    One that carries out a `rule` of life, at a birth or a death of old age, is no help to the colony.

    `items` are what it brought into the world: into the container `at`, or else into the actor's inventory.
    """

    kind: Literal["intervention"] = "intervention"
    command: str
    purpose: Literal["set_up", "rule", "aid"] = "set_up"
    items: dict[str, int] = Field(default={})
    at: Cell | None = None
    cue: Cue | None = None


class Plea(Entry):
    """One draw for outside aid, `granted` if it is below `chance`. The goods follow as an intervention.

    `reserve` is what is left once they have gone.
    """

    kind: Literal["plea"] = "plea"
    day: int
    draw: float
    chance: float
    granted: bool
    reserve: dict[str, int]


class GoalMet(Entry):
    """The server showed the scenario's goal as met, at the world's `time`."""

    kind: Literal["goal_met"] = "goal_met"
    goal: str
    time: int
    team: str | None = None
    """Whose goal it was, unless it was everybody's."""


class CutShort(Entry):
    """The run was told to end from outside the game, as by Ctrl-C. What follows is the residents' winding up."""

    kind: Literal["cut_short"] = "cut_short"
    why: str


class Ended(Entry):
    kind: Literal["ended"] = "ended"
    why: str
    detail: str | None = None
    cpu_seconds: float | None
