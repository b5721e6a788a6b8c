"""What vanilla's commands can tell of a player, a block or a chest."""

import re
from collections import Counter

from colony.servers.rcon import Operator
from node_bridge.types import OVERWORLD, Cell, Point

_NUMBER = r"-?\d[\d.]*(?:E-?\d+)?"


async def number(rcon: Operator, name: str, key: str) -> float:
    """0 for a player who is not there."""
    match = re.search(rf": ({_NUMBER})[a-z]?$", await rcon.run(f"data get entity {name} {key}"))
    return float(match[1]) if match else 0


async def position(rcon: Operator, name: str) -> Point | None:
    match = re.search(rf"\[({_NUMBER})d, ({_NUMBER})d, ({_NUMBER})d]", await rcon.run(f"data get entity {name} Pos"))
    return match and (float(match[1]), float(match[2]), float(match[3]))


async def dimension(rcon: Operator, name: str) -> str:
    """The overworld, for a player who is not there."""
    match = re.search(r': "(?:minecraft:)?([^"]+)"$', await rcon.run(f"data get entity {name} Dimension"))
    return match[1] if match else OVERWORLD


async def is_block(rcon: Operator, cell: Cell, block: str) -> bool:
    return "Test passed" in await rcon.run(f"execute if block {cell[0]} {cell[1]} {cell[2]} minecraft:{block}")


async def contents(rcon: Operator, cell: Cell) -> Counter[str]:
    return totals(stacks(await rcon.run(f"data get block {cell[0]} {cell[1]} {cell[2]} Items")))


def totals(found: list[tuple[str, int, int | None]]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for item, count, _ in found:
        counts[item] += count
    return counts


def stacks(reply: str) -> list[tuple[str, int, int | None]]:
    """The item, count and slot of each stack in a printed list or map. Components, which may nest, are skipped."""
    depth, own = 0, []
    for token in re.findall(r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[][{}]|[^][{}"']+""", reply):
        if token in ("[", "{"):
            depth += 1
            own += [""] * (depth == 2)
        elif token in ("]", "}"):
            depth -= 1
        elif depth == 2:
            own[-1] += token
    found = []
    for fields in own:
        count, slot = re.search(r"\bcount: (\d+)", fields), re.search(r"\bSlot: (-?\d+)", fields)
        if item := re.search(r'\bid: "minecraft:(\w+)"', fields):
            found.append((item[1], int(count[1]) if count else 1, slot and int(slot[1])))
    return found
