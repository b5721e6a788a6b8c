"""Building files of the game and its editors: Sponge `.schem` 2 and 3, `.litematic`, and structure `.nbt`.

Entities and what blocks hold, such as a chest's contents or a sign's text, are not read.
"""

import gzip
import io
import math
import operator
import re
import struct
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pynbt import TAG_Compound

from node_bridge.types import Cell
from primitives.base.errors import BadInput
from primitives.base.geometry import beside
from primitives.base.words import quoted
from primitives.knowledge.blueprints.design import AIR, LARGEST, Design, bounds, cells_in
from primitives.knowledge.blueprints.materials import LIQUIDS
from primitives.knowledge.states.state import BlockState

SUFFIXES = (".schematic", ".nbt", ".litematic", ".schem")
_MOST_BYTES = 16_000_000
"""Inflated. A structure file of the largest size, the most wasteful format, takes about 10 MB."""
_COMPOUND = b"\x0a"
_MOST_REGIONS = 256
_CELLS = LARGEST**3
_SIZE = re.compile(rb"\x09\0\x04size\x03\0\0\0\x03(.{12})", re.DOTALL)
"""A structure's list of three sides. Parsing a large one takes seconds, so that is looked at first."""


@dataclass(frozen=True)
class Schematic:
    """Cells are counted from its lowest corner. Those that are not listed are left as they are."""

    size: Cell
    blocks: dict[Cell, BlockState]
    entrance: tuple[Cell, str] | None = None
    """Of a village's building: the cell that meets the street, and the way to the street."""

    @property
    def origin(self) -> Cell:
        """The middle of its first layer, or of the one that is level with the street."""
        return self.size[0] // 2, self.entrance[0][1] if self.entrance else 0, self.size[2] // 2

    def design(self) -> Design:
        """Water or lava that only flows is left to do so."""
        origin = self.origin
        return Design({beside(cell, origin, -1): state for cell, state in self.blocks.items() if not _flows(state)})


def _flows(state: BlockState) -> bool:
    return state.name in LIQUIDS and state.get("level") not in (None, "0")


class _Refusal(Exception):
    pass


class _Source:
    """What the parser reads from. It believes the length that a list declares, and builds an object for each member."""

    def __init__(self, data: bytes) -> None:
        self.src, self._data = self, io.BytesIO(data)
        self._members = self._values = 0

    def read(self, size: int) -> bytes:
        if size < 0 or len(data := self._data.read(size)) < size:
            raise EOFError
        return data

    def __call__(self, form: str, size: int) -> tuple[Any, ...]:
        values = struct.unpack(f">{form}", self.read(size))
        members = max(0, values[1]) if form == "bi" else 0  # A list begins with its type and its length.
        self._members, self._values = self._members + members, self._values + 1
        if members > _CELLS or self._members > 5 * _CELLS or self._values > 2 * _CELLS + 3 * self._members:
            raise _Refusal(f"holds more than a building of {LARGEST} blocks each way can")
        return values


def read_schematic(path: Path) -> Schematic:
    """By what the file holds, whatever its suffix. Raises `BadInput`."""
    try:
        if (source := _Source(data := _inflated(path))).read(1) != _COMPOUND:
            raise _Refusal("is no building file of Java Edition")
        if size := _SIZE.search(data):
            _checked(struct.unpack(">3i", size[1]))
        root = TAG_Compound.read(source)
        if "Regions" in root:
            schematic = _litematic(root)
        elif "size" in root:
            schematic = _structure(root)
        else:
            schematic = _sponge(root.get("Schematic", root))
        if all(state == AIR or _flows(state) for state in schematic.blocks.values()):
            raise _Refusal("has no blocks")
        return schematic
    except _Refusal as refusal:
        why = str(refusal)
    except (EOFError, struct.error):
        why = "ends too soon. Download or save it again"
    except OSError as error:
        why = f"cannot be read: {error.strerror}" if error.strerror else "is damaged"
    except (zlib.error, LookupError, ValueError, TypeError, AttributeError, RuntimeError):
        why = "is damaged, or is no .schem, .litematic or structure file"
    raise BadInput(f"{path} {why}.")


def _inflated(path: Path) -> bytes:
    with path.open("rb") as file:
        data = (gzip.GzipFile(fileobj=file) if file.peek(2).startswith(b"\x1f\x8b") else file).read(_MOST_BYTES + 1)
    if len(data) > _MOST_BYTES:
        raise _Refusal(
            f"holds more than {_MOST_BYTES // 1_000_000} MB. A blueprint is at most {LARGEST} blocks each way"
        )
    return data


def _checked(size: Sequence[int]) -> Cell:
    width, height, depth = map(operator.index, size)
    if max(size) > LARGEST:
        raise _Refusal(f"is {width} by {height} by {depth} blocks. A blueprint is at most {LARGEST} each way")
    if min(size) < 1:
        raise _Refusal("has no blocks")
    return width, height, depth


def _cells(size: Cell) -> list[Cell]:
    return cells_in(((0, 0, 0), beside(size, (1, 1, 1), -1)))


def _state(text: str) -> BlockState | None:
    """None for a cell that is left as it is."""
    try:
        state = BlockState.parse(text)
    except ValueError:
        raise _Refusal(f"has {quoted(text)}, which is no block of the game. It may be a mod's") from None
    return None if state.name == "structure_void" else AIR if state.name in ("cave_air", "void_air") else state


def _palette(entries: Any) -> list[BlockState | None]:
    def written(entry: Any) -> str:
        properties = (f"{key}={tag.value}" for key, tag in entry.get("Properties", {}).items())
        return f"{entry['Name'].value}[{','.join(properties)}]"

    return [_state(written(entry).removesuffix("[]")) for entry in entries]


def _structure(root: Any) -> Schematic:
    """Of several palettes, as a shipwreck has, the game picks one by chance. This takes the first."""
    size = _checked([side.value for side in root["size"]])
    palette = _palette(root["palette"] if "palette" in root else root["palettes"][0])
    blocks, entrance = dict[Cell, BlockState](), None
    for block in root["blocks"]:
        (x, y, z), number = (operator.index(n.value) for n in block["pos"]), block["state"].value
        if number < 0 or not (0 <= x < size[0] and 0 <= y < size[1] and 0 <= z < size[2]):
            raise ValueError
        state = palette[number]
        if state and state.name == "jigsaw":
            data = {key: tag.value for key, tag in block.get("nbt", {}).items()}
            # One of the game's own files has it as `buidling_entrance`.
            if data.get("name", "").endswith("_entrance"):
                entrance = (x, y, z), (state.get("orientation") or "").partition("_")[0]
            state = _state(data.get("final_state", "air"))
        if state and state.name != "structure_block":
            blocks[x, y, z] = state
    return Schematic(size, blocks, entrance)


def _sponge(root: Any) -> Schematic:
    if "Materials" in root or ("Data" in root and "Blocks" in root):
        raise _Refusal("is a .schematic of before Minecraft 1.13. Load it in WorldEdit, and save it as a .schem")
    size = _checked([root[side].value & 0xFFFF for side in ("Width", "Height", "Length")])
    if (version := operator.index(root["Version"].value)) not in (1, 2, 3):
        raise _Refusal(f"is a .schem of version {version}, and only 2 and 3 can be read")
    names, data = (
        (root["Blocks"]["Palette"], root["Blocks"]["Data"]) if version == 3 else (root["Palette"], root["BlockData"])
    )
    palette = {number.value: _state(name) for name, number in names.items()}
    pairs = zip(_cells(size), _varints(data.value), strict=True)
    return Schematic(size, {cell: state for cell, number in pairs if (state := palette[number])})


def _varints(data: bytes) -> Iterator[int]:
    value = shift = 0
    for byte in data:
        value, shift = value | (byte & 0x7F) << shift, shift + 7
        if byte < 0x80:
            yield value
            value = shift = 0
        elif shift > 28:
            raise ValueError


def _litematic(root: Any) -> Schematic:
    """A region with a negative size reaches back from its position. Where regions overlap, a block wins over air."""
    regions = []
    for region in root["Regions"].values():
        at, sides = ([region[key][axis].value for axis in "xyz"] for key in ("Position", "Size"))
        x, y, z = (start + min(0, side + 1) for start, side in zip(at, sides, strict=True))
        regions.append(((x, y, z), _checked([abs(side) for side in sides]), region))
    if not regions:
        raise _Refusal("has no blocks")
    low, end = bounds([corner for start, size, _ in regions for corner in (start, beside(start, size))])
    whole, blocks = _checked(beside(end, low, -1)), dict[Cell, BlockState]()
    if len(regions) > _MOST_REGIONS or sum(math.prod(size) for _, size, _ in regions) > 2 * _CELLS:
        raise _Refusal("has too many regions, or regions that overlap too much")
    for start, size, region in regions:
        palette, shift = _palette(region["BlockStatePalette"]), beside(start, low, -1)
        bits = max(2, (len(palette) - 1).bit_length())
        # Unlike a chunk's, its numbers run on from one long into the next.
        longs = region["BlockStates"].value
        packed = struct.pack(f"<{len(longs)}q", *longs)
        if 8 * len(packed) < bits * math.prod(size):
            raise EOFError
        for index, cell in enumerate(_cells(size)):
            byte, bit = divmod(index * bits, 8)
            state = palette[int.from_bytes(packed[byte : byte + 4], "little") >> bit & (1 << bits) - 1]
            if state and (state != AIR or beside(cell, shift) not in blocks):
                blocks[beside(cell, shift)] = state
    return Schematic(whole, blocks)
