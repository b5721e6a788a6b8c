"""What vanilla's commands can tell of a player, a block or a chest."""

import re
from collections import Counter

from colony.servers.rcon import Operator
from node_bridge.types import OVERWORLD, Cell, Point

_NUMBER = r"-?\d[\d.]*(?:E-?\d+)?"
_CUT = "..."
"""Paper ends a reply so after 33 parts, which is little more than one stack."""
_EQUIPMENT = ("head", "chest", "legs", "feet", "offhand")
_MOST_SLOTS = 256

Held = tuple[str, int, int | None]
"""A stack's item, count and slot."""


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
    return totals(await _stacks_in(rcon, f"block {cell[0]} {cell[1]} {cell[2]} Items"))


async def inventory(rcon: Operator, name: str) -> list[Held]:
    """Before 1.21.5 it includes armour and the off-hand, in slots from 100 and below 0."""
    return await _stacks_in(rcon, f"entity {name} Inventory")


async def equipment(rcon: Operator, name: str) -> list[Held]:
    """Armour and the off-hand, from 1.21.5."""
    if not (reply := await rcon.run(f"data get entity {name} equipment")).endswith(_CUT):
        return stacks(reply)
    return [stack for part in _EQUIPMENT if (stack := await stack_at(rcon, f"entity {name} equipment.{part}"))]


async def _stacks_in(rcon: Operator, path: str) -> list[Held]:
    if not (reply := await rcon.run(f"data get {path}")).endswith(_CUT):
        return stacks(reply)
    # By slot, since something picked up meanwhile moves the rest along the list.
    found: dict[int | None, Held] = {}
    for index in range(_MOST_SLOTS):
        if not (stack := await stack_at(rcon, f"{path}[{index}]")):
            break
        found[stack[2]] = stack
    return list(found.values())


async def stack_at(rcon: Operator, path: str) -> Held | None:
    """The one stack at a `data get` path."""
    printed = await _printed(rcon, path)
    if printed.endswith(_CUT):
        fields = [f"{key}: {await _printed(rcon, f'{path}.{key}')}" for key in ("id", "count", "Slot")]
        printed = f"{{{', '.join(fields)}}}"
    return next(iter(stacks(f"[{printed}]")), None)


async def _printed(rcon: Operator, path: str) -> str:
    return (await rcon.run(f"data get {path}")).partition(" data: ")[2]


def totals(found: list[Held]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for item, count, _ in found:
        counts[item] += count
    return counts


def stacks(reply: str) -> list[Held]:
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
