"""The blocks that a failed action kept, by cell."""

import struct
import zlib

from colony.errors import BadInput
from colony.ledger.surroundings import Surroundings
from node_bridge.bot.history import LandHistory
from node_bridge.types import Cell


class Land:
    """As at the action's end, or `earlier`, at its start. Whatever was not kept reads as unloaded."""

    def __init__(self, survey: LandHistory, *, earlier: bool = False) -> None:
        self.low, self.high, self._survey = survey.low, survey.high, survey
        try:
            self._cells = survey.unpacked(earlier=earlier)
        except (ValueError, zlib.error, struct.error):
            raise BadInput("The land that this action kept is damaged in the ledger.") from None

    @classmethod
    def of(cls, kept: Surroundings, *, earlier: bool = False) -> "Land | None":
        return cls(kept.land, earlier=earlier) if kept.land else None

    def state(self, cell: Cell) -> str:
        offset = self._survey.offset(cell)
        return "unloaded" if offset is None else self._survey.palette[self._cells[offset]]

    def name(self, cell: Cell) -> str:
        return self.state(cell).partition("[")[0]

    def shape(self, cell: Cell) -> str:
        """One of the letters of `Survey.shapes`."""
        offset = self._survey.offset(cell)
        return "u" if offset is None else self._survey.shapes[self._cells[offset]]
