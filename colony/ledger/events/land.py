"""The land, and what stands and walks on it."""

from typing import Literal

from pydantic import Field

from colony.ledger.events.entry import Entry
from colony.ledger.tiles import Column, unpack
from node_bridge.types import Cell


class BlockChanged(Entry):
    """One that a resident placed and none broke is `destroyed`, and has no actor. One that a walker set down
    to stand on is `scaffolded`: it is no part of any building."""

    kind: Literal["block"] = "block"
    change: Literal["broke", "placed", "scaffolded", "destroyed"]
    block: str
    at: Cell


class Tile(Entry):
    """The blocks from 16 * `chunk`, as x and z, when the colony first saw them.

    `data` is base64 of zlib of three runs of 256 bytes, each with x running fastest: the index into `palette`, the
    height above `base`, and the depth of water.
    """

    kind: Literal["tile"] = "tile"
    chunk: tuple[int, int]
    base: int
    palette: list[str]
    data: str

    def columns(self) -> list[Column]:
        """The one at x, z is number `z % 16 * 16 + x % 16`."""
        return unpack(self.base, self.palette, self.data)


class Surface(Entry):
    """Columns of known tiles that now look otherwise, whatever changed them: x, z, block, y, depth of water."""

    kind: Literal["surface"] = "surface"
    columns: list[tuple[int, int, str, int, int]]


class Mobs(Entry):
    """Every creature near any resident, as its id, x, y and z, by kind. It replaces the one before."""

    kind: Literal["mobs"] = "mobs"
    time: int
    animals: dict[str, list[tuple[int, int, int, int]]]
    monsters: dict[str, list[tuple[int, int, int, int]]]


class Enclosure(Entry):
    """A room that keeps monsters out when its doors are shut. It replaces the last one with the same `at`.

    `low` and `high` bound its `cells`. Of the `walls`, which include the roof but not the floor, residents `placed`
    some, and it is `built` if that is half or more. Once it is no longer `enclosed`, the rest is as last seen.
    """

    kind: Literal["enclosure"] = "enclosure"
    at: Cell
    enclosed: bool
    low: Cell
    high: Cell
    cells: int
    walls: int
    placed: int
    built: bool
    lit: bool
    beds: list[Cell] = Field(default=[])
    chests: list[Cell] = Field(default=[])
    furnaces: list[Cell] = Field(default=[])
