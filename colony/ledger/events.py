"""One small model for each kind of line in the ledger. Facts come from server packets; the rest is process or claim."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field, TypeAdapter

from colony.ledger.surroundings import Surroundings
from colony.ledger.tiles import Column, unpack
from node_bridge.senses import Cell, Point
from primitives.board.changes import JobChange, PledgeChange
from primitives.outcome import Call, Code, Outcome

FORMAT_VERSION = 1


class Entry(BaseModel):
    """The ledger sets `seq` and `wall`, the seconds since it began. `cause` is the `seq` of what led to this."""

    seq: int = 0
    tick: int
    wall: float = 0
    actor: str | None = None
    cause: int | None = None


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
    minds: dict[str, str]
    scenario: str | None = None
    think_ticks: int = 0
    models: dict[str, str] = {}
    prices: dict[str, dict[str, float]] = {}
    """By model, in USD for a million tokens."""
    goal: str | None = None
    """The scenario's, in words."""
    aid: dict[str, int] | None = None
    """The reserve at the start, where outside aid is on offer. Such a run is assisted, however the draws fall."""


class Resumed(Entry):
    """The run goes on from the save made at `saved_seq`. The events between that one and this were undone.

    `undone_cost_usd` is what models were paid during them. `manifest` has the settings from here on.
    """

    kind: Literal["resumed"] = "resumed"
    saved_seq: int
    undone_cost_usd: float
    manifest: Manifest


class Joined(Entry):
    kind: Literal["joined"] = "joined"
    time: int
    position: Point


class Vitals(Entry):
    kind: Literal["vitals"] = "vitals"
    health: float
    food: int


class Experience(Entry):
    kind: Literal["experience"] = "experience"
    level: int
    points: int


class Whereabouts(Entry):
    kind: Literal["position"] = "position"
    time: int
    position: Point


Reason = Literal[
    "kit", "aid", "gathered", "harvested", "found", "reclaimed", "recovered", "received", "crafted", "taken",
    "stored", "placed", "eaten", "given", "dropped", "used", "worn_out", "died", "resumed", "returned", "unexplained",
]  # fmt: skip


class Items(Entry):
    """A resident's `changes` add up to its `inventory`, which counts what is worn too. The manual explains each reason.

    `source` is the block or creature that yielded them, or the container. `other` is the resident that they were
    thrown to, or who had them last. `cause` is the decision being carried out, if any.
    """

    kind: Literal["items"] = "items"
    reason: Reason
    changes: dict[str, int]
    inventory: dict[str, int]
    at: Cell | None = None
    source: str | None = None
    other: str | None = None


Stowing = Literal["stored", "taken", "smelted", "found", "spilled"]


class Contents(Entry):
    """A chest's or a furnace's `changes` add up to its `items`.

    What is `stored` or `taken` mirrors the actor's own event. `smelted` has the input, the fuel and the product.
    `found` is what no resident did, and `spilled` what fell out when it was broken.
    """

    kind: Literal["contents"] = "contents"
    at: Cell
    items: dict[str, int]
    block: str = "chest"
    reason: Stowing = "found"
    changes: dict[str, int] = {}


class BlockChanged(Entry):
    """One that a resident placed and none broke is `destroyed`, and has no actor."""

    kind: Literal["block"] = "block"
    change: Literal["broke", "placed", "destroyed"]
    block: str
    at: Cell


class Tile(Entry):
    """The blocks from 16 * `chunk`, as x and z, when the colony first saw them.

    `data` is base64 of zlib of three runs of 256 bytes, each with x running fastest: the index into `palette`, the
    height above `base`, and the depth of water.
    """

    kind: Literal["tile"] = "tile"
    chunk: tuple[int, int]
    base: int
    palette: list[str]
    data: str

    def columns(self) -> list[Column]:
        """The one at x, z is number `z % 16 * 16 + x % 16`."""
        return unpack(self.base, self.palette, self.data)


class Surface(Entry):
    """Columns of known tiles that now look otherwise, whatever changed them: x, z, block, y, depth of water."""

    kind: Literal["surface"] = "surface"
    columns: list[tuple[int, int, str, int, int]]


class Mobs(Entry):
    """Every creature near any resident, as its id, x, y and z, by kind. It replaces the one before."""

    kind: Literal["mobs"] = "mobs"
    time: int
    animals: dict[str, list[tuple[int, int, int, int]]]
    monsters: dict[str, list[tuple[int, int, int, int]]]


class Enclosure(Entry):
    """A room that keeps monsters out when its doors are shut. It replaces the last one with the same `at`.

    `low` and `high` bound its `cells`. Of the `walls`, which include the roof but not the floor, residents `placed`
    some, and it is `built` if that is half or more. Once it is no longer `enclosed`, the rest is as last seen.
    """

    kind: Literal["enclosure"] = "enclosure"
    at: Cell
    enclosed: bool
    low: Cell
    high: Cell
    cells: int
    walls: int
    placed: int
    built: bool
    lit: bool
    beds: list[Cell] = []
    chests: list[Cell] = []
    furnaces: list[Cell] = []


class Hurt(Entry):
    """`damage` is the game's type of it, and `by` a player's name or a kind of creature."""

    kind: Literal["hurt"] = "hurt"
    damage: str
    by: str | None


class Killed(Entry):
    kind: Literal["killed"] = "killed"
    creature: str
    at: Cell


class Lag(Entry):
    """On a real clock, the server ran so many `ticks` in so many `seconds`. One that keeps up runs 20 a second."""

    kind: Literal["lag"] = "lag"
    ticks: int
    seconds: float


class Transfer(Entry):
    kind: Literal["transfer"] = "transfer"
    to: str
    item: str
    count: int


class JobChanged(JobChange, Entry):
    """`cause` is the transfer, the death or the decision."""

    kind: Literal["job"] = "job"


class PledgeChanged(PledgeChange, Entry):
    """When `owed`, its `cause` is the transfer that completed the job; when `paid`, the one that paid it."""

    kind: Literal["pledge"] = "pledge"


class Ate(Entry):
    kind: Literal["ate"] = "ate"
    item: str


class Slept(Entry):
    kind: Literal["slept"] = "slept"
    at: Cell | None = None


class Death(Entry):
    kind: Literal["death"] = "death"
    damage: str
    message: str


class Disconnection(Entry):
    kind: Literal["disconnected"] = "disconnected"
    reason: str


class Unreadable(Entry):
    """The first packet of its kind that the resident could not parse."""

    kind: Literal["unreadable"] = "unreadable"
    packet: str
    message: str


class Decided(Entry):
    """`source` is "scripted" or "reflex", or a mind's own name for itself. `view` is its text, before any cut."""

    kind: Literal["decision"] = "decision"
    source: str
    call: Call
    reason: str
    view: str | None


class Acted(Entry):
    """`contradictions` are where the world's journal disagrees with the outcome; null on servers without one."""

    kind: Literal["action"] = "action"
    call: Call
    outcome: Outcome
    contradictions: list[str] | None
    surroundings: Surroundings | None = None
    """Kept unless it was truly done, or was told to stop."""


class Alerted(Entry):
    kind: Literal["interrupt"] = "interrupt"
    code: Code
    message: str


class Undecided(Entry):
    """A mind gave nothing to act on. Unless an interrupt had `overtaken` it, the next decision stands in for it."""

    kind: Literal["undecided"] = "undecided"
    why: str
    detail: str = ""


class Usage(Entry):
    """One request to a model. `estimated` tokens are what was reserved, for want of the provider's count."""

    kind: Literal["usage"] = "usage"
    model: str
    purpose: Literal["decision", "diary"]
    mode: str
    request_characters: int
    input_tokens: int
    output_tokens: int
    cached_tokens: int
    estimated: bool
    cost_usd: float | None
    seconds: float
    error: str | None


class Limit(Entry):
    """A limit was reached, or has reset."""

    kind: Literal["limit"] = "limit"
    limit: Literal["tokens", "cost", "balance"]
    reached: bool
    message: str


class Intervention(Entry):
    """A command that the scenario had the server run: its `set_up`, with the daily effects, or outside `aid`.

    `items` are what it brought into the world: into the container `at`, or else into the actor's inventory.
    """

    kind: Literal["intervention"] = "intervention"
    command: str
    purpose: Literal["set_up", "aid"] = "set_up"
    items: dict[str, int] = {}
    at: Cell | None = None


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


class Diary(Entry):
    """`author` is the mind, or "facts" where none wrote it."""

    kind: Literal["diary"] = "diary"
    day: int
    text: str
    author: str


class Speech(Entry):
    kind: Literal["speech"] = "speech"
    text: str
    to: str | None


class Ended(Entry):
    kind: Literal["ended"] = "ended"
    why: str
    detail: str | None = None
    cpu_seconds: float | None


Event = (
    Manifest | Joined | Vitals | Experience | Whereabouts | Items | BlockChanged | Transfer | Ate | Slept | Death
    | Disconnection | Decided | Acted | Alerted | Undecided | Usage | Limit | Intervention | Diary
    | Contents | Speech | Unreadable | Resumed | Ended
    | Tile | Surface | Mobs | Enclosure | Hurt | Killed | Lag
    | Plea | GoalMet
    | JobChanged | PledgeChanged
)  # fmt: skip
EVENT: TypeAdapter[Event] = TypeAdapter(Annotated[Event, Field(discriminator="kind")])
