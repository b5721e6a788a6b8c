"""Arranges a scene and judges its aftermath, with nothing but vanilla's commands."""

import itertools
import math
import re
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping

from colony.drills import asking
from colony.drills.scene import Actor, Blocks, Entity, ExpectedBlock, Scene
from colony.errors import BadInput
from colony.servers.daytime import TIME_SET
from colony.servers.rcon import Rcon
from primitives.words import at, printable
from recipes.book import book_with

PassTime = Callable[[int], Awaitable[None]]

_WORKED = re.compile(
    r"Changed the block|Could not set the block|Successfully filled|No blocks were filled|Summoned|Gave|Teleported"
    rf"|{TIME_SET}|Gamerule|Applied|Removed|Replaced|Target has no effects|Test "
)
_SPECTATOR = 3
_WOOL = (
    *("white", "orange", "magenta", "light_blue", "yellow", "lime", "pink", "gray"),
    *("light_gray", "cyan", "purple", "blue", "brown", "green", "red", "black"),
)
_HUNGER_TICKS = 600


class CommandRefused(BadInput):
    """The server would not arrange something that a scene asks for."""


class Stage:
    def __init__(self, rcon: Rcon, scene: Scene) -> None:
        self._rcon, self.scene = rcon, scene

    async def arrange(self, pass_time: PassTime) -> None:
        """The residents must have joined. Food takes game time to set, so what would not keep comes after it."""
        scene = self.scene
        for blocks in scene.blocks:
            await self.command(_blocks_command(blocks))
        for actor in scene.residents:
            await self.command(f"tp {actor.name} {_xyz(actor.at)} 0 0")
        await self._make_hungry([actor for actor in scene.residents if actor.food < 20], pass_time)
        for actor in scene.residents:
            for item, count in actor.inventory.items():
                if count:
                    worn_down = f"[damage={actor.wear[item]}]" if item in actor.wear else ""
                    await self.command(f"give {actor.name} minecraft:{item}{worn_down} {count}")
            if (excess := await asking.number(self._rcon, actor.name, "Health") - actor.health) > 0:
                await self.command(f"damage {actor.name} {excess:g} minecraft:generic")
            for item in actor.worn:
                slot = f"armor.{book_with(item).items[item].wear}"
                await self.command(f"item replace entity {actor.name} {slot} with minecraft:{item}")
        for entity in scene.entities:
            await self.command(_summon_command(entity))
        await self.command(f"time set {scene.time}")
        await pass_time(2)

    async def _make_hungry(self, actors: list[Actor], pass_time: PassTime) -> None:
        """No command sets food. The Hunger effect does, in time: the fullest first, so that nobody starves waiting."""
        for actor in sorted(actors, key=lambda actor: -actor.food):
            await self.command(f"effect give {actor.name} minecraft:hunger 60 255 true")
            for _ in range(_HUNGER_TICKS):
                if await asking.number(self._rcon, actor.name, "foodLevel") <= actor.food:
                    break
                await pass_time(1)
            await self.command(f"effect clear {actor.name} minecraft:hunger")

    async def problems(self) -> list[str]:
        expect, found = self.scene.expect, []
        for name in (*expect.alive, *expect.dead):
            alive = (
                await asking.number(self._rcon, name, "Health") > 0
                and await asking.number(self._rcon, name, "playerGameType") != _SPECTATOR
            )
            if alive != (name in expect.alive):
                found.append(f"{name} is {'alive' if alive else 'dead'}")
        for name, items in expect.inventory.items():
            for item, count in items.items():
                # With a limit of 0, `clear` only counts.
                match = re.match(r"Found (\d+)", await self._rcon.run(f"clear {name} minecraft:{item} 0"))
                if (held := int(match[1]) if match else 0) != count:
                    found.append(f"{name} has {held} {item}, not {count}")
        return found + [problem for block in expect.blocks async for problem in self._block_problems(block)]

    async def _block_problems(self, expected: ExpectedBlock) -> AsyncIterator[str]:
        corners = zip(expected.at, expected.to or expected.at, strict=True)
        xs, ys, zs = (range(min(ends), max(ends) + 1) for ends in corners)
        cells, wrong = list(itertools.product(xs, ys, zs)), []
        for cell in cells:
            if "passed" not in await self.command(f"execute if block {_xyz(cell)} minecraft:{expected.block}"):
                wrong.append(cell)
        if expected.count is None and wrong:
            yield f"{at(wrong[0])} is not {expected.block}"
        elif expected.count not in (None, right := len(cells) - len(wrong)):
            yield f"{at(cells[0])} to {at(cells[-1])} has {right} {expected.block}, not {expected.count}"
        elif expected.contents:
            held = await asking.contents(self._rcon, expected.at)
            for name, wanted in expected.contents.items():
                if held[name] != wanted:
                    yield f"{at(expected.at)} holds {held[name]} {name}, not {wanted}"

    async def command(self, command: str) -> str:
        reply = await self._rcon.run(command)
        if not _WORKED.match(reply):
            raise CommandRefused(
                f"Scene {printable(self.scene.name)}: the server refused `{command}`: {printable(reply)}"
            )
        return reply


def _xyz(point: tuple[float, float, float]) -> str:
    """Floats keep their decimal point: without one, vanilla would move them to the cell's middle."""
    return " ".join(f"{n:.4f}" if isinstance(n, float) else str(n) for n in point)


def _stacks(items: Mapping[str, int]) -> list[tuple[str, int]]:
    sizes = {item: book_with(item).items[item].stack for item in items}
    return [
        (item, min(sizes[item], count - n * sizes[item]))
        for item, count in items.items()
        for n in range(math.ceil(count / sizes[item]))
    ]


def _blocks_command(blocks: Blocks) -> str:
    slots = blocks.furnace_slots or list(enumerate(_stacks(blocks.contents)))
    stacks = (f'{{Slot:{slot}b,id:"{item}",count:{count}}}' for slot, (item, count) in slots)
    block = f"minecraft:{blocks.block}" + (f"{{Items:[{','.join(stacks)}]}}" if slots else "")
    return f"fill {_xyz(blocks.at)} {_xyz(blocks.to)} {block}" if blocks.to else f"setblock {_xyz(blocks.at)} {block}"


def _summon_command(entity: Entity) -> str:
    tags = [
        entity.item
        and f'Item:{{id:"minecraft:{entity.item}",count:{entity.count}}},PickupDelay:{entity.pickup_delay}s',
        entity.motion and f"Motion:[{','.join(f'{speed:.4f}d' for speed in entity.motion)}]",
        entity.kind == "sheep" and f"Color:{_WOOL.index(entity.colour or 'white')}b",
        entity.sheared and "Sheared:1b",
        entity.baby and "Age:-24000",
        entity.still and "NoAI:1b",
    ]
    return f"summon minecraft:{entity.kind} {_xyz(entity.at)} {{{','.join(tag for tag in tags if tag)}}}"
