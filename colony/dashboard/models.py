"""What the page is given. Each route answers GET with one of these, and a report holds them all in a `Report`.

    api/story                                        Story    the whole run in outline; polled while it is running
    api/frame?tick=T                                 Frame    who was where, doing what; without T, the latest
    api/books?tick=T                                 Books    the score and every total, as last closed by T
    api/terrain?after=SEQ                            Terrain  what the map has learnt since that event
    api/events?seqs=1,2                              Lines    these events
    api/events?kind=a,b&actor=A&until=SEQ&limit=N    Lines    the latest that fit, with repeats folded
    api/why?seq=SEQ                                  Why      what `colony why` says of an event

A refusal is `{"error": "..."}` with a status of 400 or more. `seq` numbers an event. `tick` counts ticks that ran, and
`time` is the world's clock, which jumps when a night is slept through: 24,000 to the day, and 0 at dawn.
"""

from typing import Any, Literal

from pydantic import BaseModel

from colony.analysis.accounts.result import Accounts
from colony.analysis.score.result import Score
from colony.analysis.team_scores import Contest
from colony.analysis.why.overview import Overview
from colony.ledger.events import Enclosure, Ended, Manifest, Tile
from node_bridge.types import Cell, Point

VERSION = 1


class Line(BaseModel):
    """An event in words. It stands for `times` like it, of which it is the last.

    The `text` of speech and of a diary is the resident's own. `why` says whether `api/why` has more on it.
    """

    seq: int
    tick: int
    actor: str | None
    kind: str
    text: str
    to: str | None = None
    times: int = 1
    why: bool = False


class Lines(BaseModel):
    """Oldest first. `total` events fit the question, shown or not."""

    lines: list[Line]
    total: int


class Sample(BaseModel):
    """The main figures at one checkpoint."""

    tick: int
    seq: int
    score: float
    stage: int
    gdp: float
    alive: int
    cost_usd: float


class Story(BaseModel):
    """A run has `stopped` if it has no ending and has long been silent. It may yet go on.

    When `edition` changes, this is another run, or a resume has undone events: whatever was fetched before is void.
    """

    name: str
    manifest: Manifest | None
    state: Literal["running", "ended", "stopped"]
    ended: Ended | None
    edition: int
    last_seq: int
    first_tick: int
    last_tick: int
    clock: list[tuple[int, int]]
    """Ticks with their time. From one to the next, both run alike."""
    series: list[Sample]
    marks: list[Line]
    """Deaths, stages met (of the kind "stage"), a goal met, resumes and the ending."""


class Birth(BaseModel):
    tick: int
    parents: list[str]
    generation: int


class Passing(BaseModel):
    tick: int
    of_age: bool


class Card(BaseModel):
    """`seqs` has the event behind each part, by its kind, such as position, items, decision, born or death."""

    name: str
    state: Literal["alive", "asleep", "away", "dead"]
    position: Point
    dimension: str
    health: float
    food: int
    inventory: dict[str, int]
    doing: str
    """The latest call, or how it died or was disconnected."""
    reason: str
    source: str
    status: str | None
    outcome: str
    """The message of the latest action that ended, with that `status`."""
    diary: str
    leader: bool = False
    """Of the colony, or of its team."""
    birth: Birth | None = None
    """None for a founder."""
    death: Passing | None = None
    seqs: dict[str, int]


class Mob(BaseModel):
    id: int
    kind: str
    at: Cell
    hostile: bool


class Frame(BaseModel):
    """As after the event `seq`."""

    tick: int
    seq: int
    time: int
    dimension: str
    """That of the map and the `mobs`."""
    residents: list[Card]
    mobs: list[Mob]


class Spent(BaseModel):
    """The events behind it are of the kind "usage"."""

    requests: int = 0
    tokens: int = 0
    cost_usd: float = 0
    unpriced: int = 0


class Cost(BaseModel):
    total: Spent
    by_resident: dict[str, Spent]
    by_model: dict[str, Spent]


class Job(BaseModel):
    """`step` is what it waits for, in words, and is empty once nothing is left to do. `rewards` are all pledged."""

    id: int
    state: Literal["open", "accepted", "delivered", "cancelled"]
    requester: str
    worker: str | None
    item: str
    count: int
    delivered: int
    rewards: dict[str, int]
    step: str
    events: list[int]


class Books(BaseModel):
    """As after the event `seq`. They are closed at each tick of the story's `series`."""

    tick: int
    seq: int
    score: Score
    accounts: Accounts
    jobs: list[Job]
    """Those that wait for something, then the latest of the others."""
    cost: Cost
    failures: Overview
    contest: Contest | None = None
    """Where there are teams."""


class Terrain(BaseModel):
    """Ask again with `after=last_seq` for what is new."""

    last_seq: int
    tiles: list[Tile]
    patches: list[tuple[int, int, int, str, int, int]]
    """In order, columns of tiles that came to look otherwise: the tick, x, z, block, y and depth of water."""
    changes: list[tuple[int, Cell, str | None]]
    """In order: the tick, the cell, and the block that a resident placed there, or None when that was gone."""
    enclosures: list[Enclosure]
    exact_from: int
    """Before this tick, what was later changed again is left out. It is 0 unless the run is very long."""


class Why(BaseModel):
    """`text` is as the terminal prints it, and wants a fixed-width font. `detail` is as `colony why --json` does."""

    seq: int
    text: str
    detail: dict[str, Any]


class Report(BaseModel):
    """For a tick, the page takes the last frame and the last books at or before it, and it filters `lines` itself.

    Of a long run not all are kept: `totals` counts the events of each kind in the ledger.
    """

    version: int = VERSION
    story: Story
    frames: list[Frame]
    books: list[Books]
    terrain: Terrain
    lines: list[Line]
    totals: dict[str, int]
    whys: dict[int, Why]
