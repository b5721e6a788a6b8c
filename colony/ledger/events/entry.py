"""What every line has."""

from pydantic import BaseModel


class Entry(BaseModel):
    """The ledger sets `seq` and `wall`, the seconds since it began. `cause` is the `seq` of what led to this."""

    seq: int = 0
    tick: int
    wall: float = 0
    actor: str | None = None
    cause: int | None = None
