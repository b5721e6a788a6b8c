"""Books that somebody else has read, animals bred, and mechanisms that work."""

from colony.analysis.score.estate import Estate
from colony.analysis.score.evidence import Count, Figure
from colony.analysis.score.people import People
from colony.ledger import events
from node_bridge.types import Location

_A_BOOK = 40
"""The fewest characters."""


class Culture:
    def __init__(self, people: People, estate: Estate) -> None:
        self._people, self._estate = people, estate
        self.livestock = Count()
        self.read: dict[tuple[str, int], int] = {}
        """The first reading of anything that an author wrote on a day."""
        self.handed_down: dict[str, int] = {}
        self._day = 0
        self._written: dict[str, tuple[str, int]] = {}
        """By digest, the first author and the day. A copy of another's words is no new book."""
        self._moved: dict[Location, int] = {}
        self._of_pens: set[Location] = set()

    def dawn(self) -> None:
        self._day += 1

    def write(self, event: events.Wrote) -> None:
        if event.characters >= _A_BOOK:
            self._written.setdefault(event.digest, (event.actor or "", self._day))

    def peruse(self, event: events.Read) -> None:
        reader, generation = event.actor or "", self._people.generation
        if (written := self._written.get(event.digest)) and reader not in (written[0], event.author):
            self.read.setdefault(written, event.seq)
            if generation(reader) > generation(written[0]):
                self.handed_down.setdefault(event.digest, event.seq)

    def work(self, event: events.Worked) -> None:
        x, y, z = event.moved_at
        # Both halves of a door are one mechanism.
        for at in ((event.dimension, (x, y - 1, z)),) * event.moved.endswith("_door") + ((event.dimension, (x, y, z)),):
            if self._estate.block_at(at) == event.moved:
                self._moved.setdefault(at, event.seq)
                (self._of_pens.add if self._estate.is_penned(at) else self._of_pens.discard)(at)
                return

    def change(self, event: events.BlockChanged) -> None:
        x, y, z = event.at
        self._moved.pop((event.dimension, event.at), None)
        if event.block.endswith("_door"):
            self._moved.pop((event.dimension, (x, y - 1, z)), None)

    @property
    def mechanisms(self) -> Figure:
        """Those that close a shelter or a pen, up to one for each founder."""
        closing = [seq for at, seq in self._moved.items() if at in self._of_pens or self._estate.serves(at)]
        return Figure(min(len(closing), self._people.size), closing)
