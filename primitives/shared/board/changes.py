"""Each thing that can happen on the board. The ledger keeps them all, and jobs and pledges can be recounted from it.

There, a change's `cause` is the decision that made it, the transfer that supplied or paid, or the death that ended it.
"""

from typing import Literal

from pydantic import BaseModel

from primitives.shared.board.office import Succession, Vote

Why = Literal["cancelled", "died", "absent", "lost", "starving", "forgiven", "own_share"]
"""starving, lost: the pledger ate it, or does not carry it. own_share: the pledger went on to supply the job."""


class JobChange(BaseModel):
    """The job as it stands afterwards. `item` may be a family, such as "log".

    `supplied` is one confirmed transfer of `moved` items from the actor to the requester. The one that completes the
    job is followed by `delivered`. `handed_over` has the new `worker`, or none; `abandoned` is by death or absence.
    """

    kind: Literal["job"] = "job"
    job: int
    change: Literal["requested", "accepted", "supplied", "delivered", "handed_over", "abandoned", "cancelled"]
    requester: str
    worker: str | None
    item: str
    count: int
    suppliers: dict[str, int] = {}
    """How many each has delivered so far."""
    moved: int = 0
    why: Why | None = None


class PledgeChange(BaseModel):
    """`count` items of one pledge. Each item `pledged` is in the end `paid` or `released`, once.

    On delivery it first becomes `owed` `to` a supplier. A release has `to` if the items were owed by then.
    """

    kind: Literal["pledge"] = "pledge"
    pledge: int
    job: int
    change: Literal["pledged", "owed", "paid", "released"]
    by: str
    item: str
    count: int
    to: str | None = None
    why: Why | None = None


Change = JobChange | PledgeChange | Vote | Succession
