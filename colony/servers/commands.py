"""Arranges and inspects a world with nothing but vanilla's commands, for scenes and scenarios alike."""

import itertools
import math
import re
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence

from colony.errors import BadInput
from colony.servers import queries
from colony.servers.block_tables import Blocks, ExpectedBlock
from colony.servers.daytime import TIME_SET
from colony.servers.rcon import Operator
from node_bridge.types import Cell, Point
from primitives.base.words import at, printable
from recipes.book import book_with

PassTime = Callable[[int], Awaitable[None]]
Order = Callable[[str, str], Awaitable[object]]
"""Runs a command that concerns one player, who is named second."""

BABY_TAGS = "Age:-24000,IsBaby:1b"
"""Animals read the first, and monsters the second."""
_WORKED = re.compile(
    r"Changed the block|Could not set the block|Successfully filled|No blocks were filled|Summoned|Gave|Teleported"
    rf"|{TIME_SET}|Gamerule|Applied|Removed|Replaced|Target has no effects|Test |Set .* game mode|Marked chunk"
    r"|Set the weather|The difficulty"
    r"|Killed|Added .* to the whitelist"
)
_HUNGER_TICKS = 600
_SPECTATOR = 3
_WEAPONS = {
    **dict.fromkeys(("skeleton", "stray", "bogged", "parched", "illusioner"), "bow"),
    **{"pillager": "crossbow", "wither_skeleton": "stone_sword", "vindicator": "iron_axe", "vex": "iron_sword"},
    **{"piglin": "golden_sword", "zombified_piglin": "golden_sword", "piglin_brute": "golden_axe"},
}


class CommandRefused(BadInput):
    """The server would not arrange something that a scene or a scenario asks for."""


class WorldCommands:
    """`title` is what its errors begin with."""

    def __init__(self, rcon: Operator, title: str) -> None:
        self._rcon, self._title = rcon, printable(title)

    async def command(self, command: str) -> str:
        reply = await self._rcon.run(command)
        if not _WORKED.match(reply):
            raise CommandRefused(f"{self._title}: the server refused `{command}`: {printable(reply)}")
        return reply

    async def make_hungry(self, food: Mapping[str, int], pass_time: PassTime, order: Order) -> None:
        """No command sets food. The Hunger effect does, in time: the fullest first, so that nobody starves waiting."""
        for name in sorted((name for name in food if food[name] < 20), key=lambda name: -food[name]):
            await order(f"effect give {name} minecraft:hunger 60 255 true", name)
            for _ in range(_HUNGER_TICKS):
                if await queries.number(self._rcon, name, "foodLevel") <= food[name]:
                    break
                await pass_time(1)
            await order(f"effect clear {name} minecraft:hunger", name)

    async def is_alive(self, name: str) -> bool:
        """And on the server. In hardcore the dead come back as spectators."""
        health = await queries.number(self._rcon, name, "Health")
        return health > 0 and await queries.number(self._rcon, name, "playerGameType") != _SPECTATOR

    async def count_held(self, name: str, item: str) -> int:
        """With a limit of 0, `clear` only counts. What is worn counts too."""
        found = re.match(r"Found (\d+)", await self._rcon.run(f"clear {name} minecraft:{item} 0"))
        return int(found[1]) if found else 0

    async def difficulty(self) -> str:
        return (await self.command("difficulty")).rpartition(" ")[2].lower()

    async def block_problem(self, expected: ExpectedBlock) -> str | None:
        """The first way in which the server's blocks are not as expected."""
        cells = cells_of(expected)
        if expected.count is None:
            async for cell in self._wrong(cells, expected.block):
                return f"{at(cell)} is not {expected.block}"
        elif (right := len(cells) - len([c async for c in self._wrong(cells, expected.block)])) != expected.count:
            return f"{at(cells[0])} to {at(cells[-1])} has {right} {expected.block}, not {expected.count}"
        held = await queries.contents(self._rcon, expected.at) if expected.contents else {}
        odd = (
            f"{at(expected.at)} holds {held.get(name, 0)} {name}, not {wanted}"
            for name, wanted in expected.contents.items()
            if held.get(name, 0) != wanted
        )
        return "; ".join(odd) or None

    async def _wrong(self, cells: list[Cell], block: str) -> AsyncIterator[Cell]:
        for cell in cells:
            if "passed" not in await self.command(f"execute if block {xyz(cell)} minecraft:{block}"):
                yield cell


def cells_of(box: Blocks | ExpectedBlock) -> list[Cell]:
    xs, ys, zs = (range(min(ends), max(ends) + 1) for ends in zip(box.at, box.to or box.at, strict=True))
    return list(itertools.product(xs, ys, zs))


def xyz(point: tuple[float, float, float]) -> str:
    """Floats keep their decimal point: without one, vanilla would move them to the cell's middle."""
    return " ".join(f"{n:.4f}" if isinstance(n, float) else str(n) for n in point)


def stacks_of(items: Mapping[str, int]) -> list[tuple[str, int]]:
    sizes = {item: book_with(item).items[item].stack for item in items}
    return [
        (item, min(sizes[item], count - n * sizes[item]))
        for item, count in items.items()
        for n in range(math.ceil(count / sizes[item]))
    ]


def weapon_tag(kind: str, version: str) -> str | None:
    """A `summon` with any NBT at all leaves a monster's hands empty."""
    if kind not in _WEAPONS:
        return None
    weapon = f'{{id:"minecraft:{_WEAPONS[kind]}",count:1}}'
    return f"HandItems:[{weapon},{{}}]" if version == "1.21.4" else f"equipment:{{mainhand:{weapon}}}"


def summon_command(kind: str, point: Point, version: str, *, baby: bool = False) -> str:
    """Of a creature that never despawns."""
    tags = ["PersistenceRequired:1b", BABY_TAGS if baby else None, weapon_tag(kind, version)]
    return f"summon minecraft:{kind} {xyz(point)} {{{','.join(filter(None, tags))}}}"


def blocks_command(blocks: Blocks, more: Sequence[str] = (), data: str = "") -> str:
    """`more` are the fields of further stacks, and `data` those of a block that holds none."""
    slots = blocks.furnace_slots or list(enumerate(stacks_of(blocks.contents)))
    stacks = [f'{{Slot:{slot}b,id:"{item}",count:{count}}}' for slot, (item, count) in slots]
    stacks += [f"{{Slot:{slot}b,{fields}}}" for slot, fields in enumerate(more, len(slots))]
    data = f"Items:[{','.join(stacks)}]" if stacks else data
    block = f"minecraft:{blocks.block}" + (f"{{{data}}}" if data else "")
    return f"fill {xyz(blocks.at)} {xyz(blocks.to)} {block}" if blocks.to else f"setblock {xyz(blocks.at)} {block}"
