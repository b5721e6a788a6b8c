"""A line about the household, with who said it and where they stand."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass

from colony.frontends.companion.owner import Owner
from colony.frontends.companion.reading import wording
from colony.frontends.companion.wishes import CannotError, Note
from colony.resident.resident import Resident
from node_bridge.bot.pointing import gaze_of
from node_bridge.bot.senses import cell_of
from node_bridge.types import Cell
from primitives.base.geometry import middle
from primitives.knowledge.containers import SEARCHED, TRAPPED, halves
from primitives.knowledge.surroundings import SIGHT

CHEST = r"(?:chest|barrel|shulker box|shulker)"
PAGE = r"(?: from (?P<start>\d{1,3}))?"
_ARMS_LENGTH = 5
_PAGE_LENGTH = 170


@dataclass(frozen=True)
class Line:
    text: str
    speaker: Owner
    owner: Owner
    resident: Resident

    @property
    def words(self) -> str:
        return wording.bare(wording.respelt(self.text), self.resident.name)

    def fits(self, pattern: str) -> re.Match[str] | None:
        return re.fullmatch(pattern, self.words)

    def unless_owner(self, deed: str) -> Note | None:
        return None if self.speaker is self.owner else Note(f"Only {self.owner.name} can {deed}.", refused=True)

    def here(self) -> Cell:
        """Where the speaker stands. For one who is only at the terminal, where the companion does."""
        senses = self.resident.body.senses
        if not self.speaker.present:
            return senses.cell
        if seen := next((each for each in senses.creatures if each.name == self.speaker.name), None):
            return cell_of(seen.position)
        raise CannotError("I cannot see you, so I do not know where you mean. I have noted nothing.")

    async def this_chest(self) -> tuple[Cell, ...]:
        """The halves of the one that the speaker looks at, or else stands beside."""
        body, here = self.resident.body, middle(self.here())
        gaze = await gaze_of(body, self.speaker.name) if self.speaker.present else None
        if gaze and gaze.hit and gaze.hit.block.name in (*SEARCHED, TRAPPED):
            return halves(gaze.hit.cell, await body.block(gaze.hit.cell))
        found = await body.find([*SEARCHED, TRAPPED], SIGHT, each=256)
        chest = min(found, key=lambda each: math.dist(middle(each.cell), here), default=None)
        if chest is None or math.dist(middle(chest.cell), here) > _ARMS_LENGTH:
            raise CannotError("I see no chest beside you, so I have noted nothing. Stand at it and say that again.")
        return halves(chest.cell, chest.block)


def page(entries: Sequence[str], start: str | None, question: str) -> str:
    """As many as a line of chat holds, and how to hear the rest."""
    first = min(max(int(start or 1), 1), len(entries)) - 1
    last = first + 1
    while last < len(entries) and len("; ".join(entries[first : last + 1])) <= _PAGE_LENGTH:
        last += 1
    return (
        "; ".join(entries[first:last]) + "." + f' For more, say "{question} from {last + 1}".' * (last < len(entries))
    )
