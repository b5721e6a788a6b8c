"""Blueprints as people and models write them: layers of letters, and a legend. Every error says what to mend."""

import re
from collections.abc import Mapping, Sequence

from rapidfuzz import process

from node_bridge.types import Cell
from primitives.base.geometry import beside
from primitives.base.words import listed, quoted
from primitives.knowledge.blueprints.design import AIR, LARGEST, Design
from primitives.knowledge.blueprints.materials import FAMILIES, LIQUIDS, is_a
from primitives.knowledge.states.stages import stages
from primitives.knowledge.states.state import COMPASS, BlockState
from recipes.book import book_with
from recipes.ground import is_tall_plant

CLEAR, ORIGIN, UNTOUCHED = ".", "@", "~"
_ENTRY = re.compile(r"""["']?([^\s\[\]])["']?\s*[=:]\s*["']?((?:minecraft:)?\w+(?:\[[^\]]*\])?)["']?[\s,;]*""")


def legend_entry(text: str) -> BlockState:
    """Raises ValueError. Properties are checked by the server's version, once a builder knows it."""
    try:
        state = BlockState.parse(text)
    except ValueError:
        raise ValueError(f'{quoted(text)} is not like "cobblestone" or "bed[facing=north]"') from None
    name = state.name
    # A family is in no book, so looking for it would load those of all versions.
    if name not in (*FAMILIES, *LIQUIDS, AIR.name):
        if name not in (book := book_with(name)).blocks:
            known = [*FAMILIES, *book.blocks]
            nearest = listed(match[0] for match in process.extract(name[:64], known, limit=3))
            raise ValueError(f"there is no block or family {quoted(name)}; the nearest are {nearest}")
        if not state.second_half and not stages(book, state):
            raise ValueError(f"no player can place {name}")
    if state.get("facing") not in COMPASS and is_a(name, "bed", "door", "fence_gate"):
        raise ValueError(f'say which way it faces, as in "{name}[facing=north]"')
    return state.but(half="lower") if is_tall_plant(name) and not state.get("half") else state


def legend_letter(text: str) -> str:
    if len(text) != 1 or text.isspace() or text in (CLEAR, ORIGIN, UNTOUCHED):
        raise ValueError(f"a letter is one character, and none of {CLEAR} {ORIGIN} {UNTOUCHED}")
    return text


def letters_of(layers: Sequence[Sequence[str]]) -> dict[Cell, str]:
    """Layers run upwards, rows from north to south, and letters from west to east. Raises ValueError."""
    if not layers or not layers[0]:
        raise ValueError("layer 1 has no rows")
    width, depth = len(layers[0][0]), len(layers[0])
    if max(width, depth, len(layers)) > LARGEST:
        raise ValueError(f"a blueprint is at most {LARGEST} blocks each way")
    for number, rows in enumerate(layers, 1):
        odd = next((n for n, row in enumerate(rows) if len(row) != width), None)
        if odd is not None or len(rows) != depth:
            has = f"it has {len(rows)} rows, not {depth}"
            why = has if odd is None else f"row {odd + 1} has {len(rows[odd])} letters, not {width}"
            raise ValueError(f"layer {number} is not a rectangle of the same size as the others: {why}")
    rows_at = (((y, z), row) for y, rows in enumerate(layers) for z, row in enumerate(rows))
    return {(x, y, z): c for (y, z), row in rows_at for x, c in enumerate(row) if c != UNTOUCHED}


def drawn(letters: Mapping[Cell, str], legend: Mapping[str, BlockState], origin: Cell) -> dict[Cell, BlockState]:
    """Counted from the origin. A door's upper half and a bed's head need not be drawn. Raises ValueError."""
    taken: set[Cell] = set()
    for cell, letter in letters.items():
        if letter in (CLEAR, ORIGIN):
            continue
        where = f"{quoted(letter)} in layer {cell[1] + 1}, row {cell[2] + 1}"
        if letter not in legend:
            raise ValueError(f"{where} is not in the legend")
        for other in legend[letter].cells(cell)[1:] if cell not in taken else ():
            there = legend.get(letters.get(other, ""))
            # A door's letter may be written twice, one above the other.
            twin = there and there.name == legend[letter].name and (there.second_half or other[1] > cell[1])
            if other in taken or not (twin or there == AIR or letters.get(other) == CLEAR):
                place = f"layer {other[1] + 1}, row {other[2] + 1}, column {other[0] + 1}"
                raise ValueError(f"{where} needs a {CLEAR!r} of its own for its other half, in {place}")
            taken.add(other)
    for cell, letter in letters.items():
        if letter in legend and legend[letter].second_half and cell not in taken:
            raise ValueError(f"{quoted(letter)} in layer {cell[1] + 1}, row {cell[2] + 1} has no first half")
    return {beside(cell, origin, -1): AIR if cell in taken else legend.get(c, AIR) for cell, c in letters.items()}


def written_in_a_call(layers: Sequence[str], legend: str) -> Design:
    """As `["###/#.#/###"]` and `"#=stone"`. Its origin is its `@`, or the middle of its first layer."""
    entries, end = dict[str, BlockState](), 0
    legend = legend.strip(" \n{}")
    while end < len(legend):
        if not (entry := _ENTRY.match(legend, end)):
            example = "#=stone s=oak_stairs[facing=east]"
            raise ValueError(f"the legend cannot be read from {quoted(legend[end:], 30)} on. Write it as in {example}")
        letter, end = entry[1], entry.end()
        try:
            state = legend_entry(entry[2])
            if (letter, state) != (CLEAR, AIR) and entries.setdefault(legend_letter(letter), state) != state:
                raise ValueError("it is given twice")
        except ValueError as wrong:
            raise ValueError(f"for {quoted(letter)} in the legend, {wrong}") from None
    if len(layers) > LARGEST or any(len(layer) > 4 * LARGEST**2 for layer in layers):
        raise ValueError(f"a blueprint is at most {LARGEST} blocks each way")
    rows = [[row.strip() for row in re.split(r"[/\n]", layer) if row.strip()] for layer in layers]
    if spaced := next((n for n, layer in enumerate(rows, 1) if any(len(row.split()) > 1 for row in layer)), None):
        raise ValueError(f"layer {spaced} has a space in a row. Write {CLEAR} for air, and / between rows")
    letters = letters_of(rows)
    marked = [cell for cell, letter in letters.items() if letter == ORIGIN]
    if len(marked) > 1:
        raise ValueError(f"there may be only one {ORIGIN}")
    design = Design(drawn(letters, entries, marked[0] if marked else (len(rows[0][0]) // 2, 0, len(rows[0]) // 2)))
    if design.states in ([], [AIR]):
        raise ValueError("it has no blocks")
    return design
