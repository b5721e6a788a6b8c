"""What the accounts hold. `events` are the ledger's: the first few and the latest behind a figure."""

from typing import Literal

from pydantic import BaseModel

Verb = Literal["gave", "made", "ate"]


class Amount(BaseModel):
    count: int
    events: list[int]


class HelpTotals(BaseModel):
    """In items. `promised` is what jobs lacked when they were taken on, and `kept` what their workers then brought.

    `attempted` is what `give` was called with, and `delivered` what the server confirmed, promised or not.
    """

    promised: Amount
    kept: Amount
    attempted: Amount
    delivered: Amount


class HelpPair(HelpTotals):
    """`receiver` is null for calls that named nobody who was there."""

    helper: str
    receiver: str | None


class HelpAccount(HelpTotals):
    pairs: list[HelpPair]
    """The busiest."""


class FoodLine(Amount):
    key: str
    label: str
    items: dict[str, int]


class FoodAccount(BaseModel):
    """In pieces. One that is cooked stays one piece, so it may come as beef and go as cooked_beef.

    It is `balanced` if the `sources` add up to the `fates`, and nothing `appeared` or is `missing`.
    """

    existed: int
    eaten: int
    cooked: Amount
    sources: list[FoodLine]
    """By key: set_up, aid, gathered, harvested, made, found, appeared."""
    fates: list[FoodLine]
    """By key: eaten, held, stored, ground, lost_with_dead, used, missing."""
    eaters: dict[str, Amount]
    balanced: bool


class PledgeLine(BaseModel):
    pledge: int
    job: int
    by: str
    item: str
    pledged: int = 0
    paid: int = 0
    released: int = 0
    held: int = 0
    events: list[int] = []


class PledgeAccount(BaseModel):
    """In items. It is `balanced` if none was settled twice, and the dead hold none."""

    pledged: Amount
    paid: Amount
    released: Amount
    held: Amount
    released_because: dict[str, int]
    latest: list[PledgeLine]
    balanced: bool


class Claim(BaseModel):
    """`words` are the diary's. It is a `mismatch` if the ledger has `recorded` fewer than were `claimed`."""

    words: str
    verb: Verb
    item: str
    to: str | None
    claimed: int
    recorded: int
    mismatch: bool
    events: list[int]


class DiaryFact(Amount):
    verb: Verb
    item: str
    to: str | None


class DiaryPage(BaseModel):
    """An entry, and the `deeds` that the ledger has for its writer that day. `author` is a mind, or "facts"."""

    event: int
    resident: str
    day: int
    author: str
    text: str
    claims: list[Claim]
    deeds: list[DiaryFact]


class DiaryAccount(BaseModel):
    entries: int
    checked: Amount
    mismatches: Amount
    pages: list[DiaryPage]
    """The latest, and the latest with a mismatch, oldest first."""


class Accounts(BaseModel):
    format_version: int = 1
    help: HelpAccount
    food: FoodAccount
    pledges: PledgeAccount
    diaries: DiaryAccount
