"""What a tool may declare as its `evidence`: the facts that the audit checks when the tool says `done`."""

from primitives.contract.evidence import (
    XYZ,
    Arg,
    At,
    Brought,
    Elapsed,
    Enclosed,
    Gained,
    Holds,
    Journal,
    Moved,
    Recorded,
    Remembered,
    Reports,
    Safe,
    Saw,
)

__all__ = [
    "XYZ",
    "Arg",
    "At",
    "Brought",
    "Elapsed",
    "Enclosed",
    "Gained",
    "Holds",
    "Journal",
    "Moved",
    "Recorded",
    "Remembered",
    "Reports",
    "Safe",
    "Saw",
]
