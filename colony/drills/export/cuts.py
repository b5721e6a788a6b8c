"""The ways to stage a failure, in the order in which they are tried: the smallest first."""

from dataclasses import dataclass
from typing import Literal

from colony.ledger.surroundings import Surroundings

WHOLE = 999
_MARGINS = (0, 2, 6, WHOLE)


@dataclass(frozen=True)
class Cut:
    """Which moment is staged, and how much land around what mattered. With a `margin` of 0 there is none.

    The teammates that the failure names stand `still`, are `ahead`, where they were at its end, or are `busy` with
    their own calls.
    """

    at_end: bool
    margin: int
    company: Literal["still", "ahead", "busy"] = "still"

    def __str__(self) -> str:
        extremes = {0: "on a bare stage", WHOLE: "with all the land that was kept"}
        land = extremes.get(self.margin, f"with {self.margin} blocks of land around")
        company = {"still": "", "ahead": ", with teammates already there", "busy": ", with teammates at work"}
        return f"as the action {'ended' if self.at_end else 'began'}, {land}{company[self.company]}"


def cuts(kept: Surroundings, *, crowded: bool) -> list[Cut]:
    """A failure that the action walked into shows again from its end. One that it brought about needs its start."""
    found = []
    for margin in _MARGINS if kept.land else _MARGINS[:1]:
        found.append(Cut(False, margin))
        if kept.end:
            found.append(Cut(True, margin))
        if kept.end and crowded:
            found += [Cut(False, margin, "ahead"), Cut(False, margin, "busy")]
    return found
