"""The questions that the audit puts to a server. The embedded world answers all of them, and RCON some."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Collection, Mapping, Sequence

from colony.resident.audit.journal import JournalView
from node_bridge.server.world import PlayerState, Vicinity, Writing
from node_bridge.types import Cell, Point
from primitives.base.outcome import Effect


class CannotTell(Exception):
    """A claim can be neither confirmed nor denied, so its action is unaudited. The message says why."""


class Witness(ABC):
    """What a server knows of one player during one action. Any question may raise `CannotTell`."""

    name: str
    before: PlayerState
    after: PlayerState
    lag: int = 0
    """By how many ticks the server was ahead of the bot when it was asked."""

    def more(self, item: str | None) -> int:
        return self.after.inventory.get(item or "", 0) - self.before.inventory.get(item or "", 0)

    @abstractmethod
    def journal(self) -> JournalView: ...

    @abstractmethod
    def ticks(self) -> int:
        """That have passed."""

    @abstractmethod
    def ate(self, item: str) -> bool: ...

    @abstractmethod
    def dropped(self, item: str) -> int: ...

    @abstractmethod
    async def gave(self, item: str, to: str) -> int: ...

    @abstractmethod
    async def put_into(self, chest: Cell, item: str) -> int:
        """Negative if more was taken out."""

    @abstractmethod
    async def changed_block(self, effect: Effect) -> bool:
        """Whether the player broke or placed the block, as the effect says."""

    @abstractmethod
    async def blocks(self, cells: Sequence[Cell]) -> list[str]:
        """Their names."""

    @abstractmethod
    async def has_state(self, cell: Cell, block: str, state: Mapping[str, str]) -> bool:
        """Whether that block, which is there, has those properties."""

    @abstractmethod
    async def contents(self, cell: Cell) -> Counter[str]:
        """Of one block, and so of one half of a double chest."""

    @abstractmethod
    async def dark_floors(self, centre: Cell, radius: int, height: int) -> list[Cell]:
        """Where a monster could spawn at night, in the open space that joins `centre` within a box."""

    @abstractmethod
    async def has_block(self, names: Collection[str], within: float) -> bool:
        """Whether one of those is so near the player."""

    @abstractmethod
    async def position_of(self, player: str) -> Point | None: ...

    async def writings(self, cell: Cell | None) -> list[Writing]:
        """The books that the player carries, or else the sign or the books at that cell."""
        raise CannotTell("this server is not asked what books and signs say")

    @abstractmethod
    async def creatures_in(self, kind: str, low: Point, high: Point) -> int:
        """How many are in a box."""

    @abstractmethod
    async def vicinity(self, radius: float) -> Vicinity: ...
