"""Arranges a scene and judges its aftermath, with nothing but vanilla's commands."""

import re

from colony.drills import asking
from colony.drills.scene import Entity, Scene
from colony.drills.stagehand import PassTime, Stagehand, blocks_command, xyz
from colony.servers.rcon import Rcon
from recipes.book import book_with

_SPECTATOR = 3
_WOOL = (
    *("white", "orange", "magenta", "light_blue", "yellow", "lime", "pink", "gray"),
    *("light_gray", "cyan", "purple", "blue", "brown", "green", "red", "black"),
)


class Stage(Stagehand):
    def __init__(self, rcon: Rcon, scene: Scene) -> None:
        super().__init__(rcon, f"Scene {scene.name}")
        self.scene = scene

    async def arrange(self, pass_time: PassTime) -> None:
        """The residents must have joined. Food takes game time to set, so what would not keep comes after it."""
        scene = self.scene
        for blocks in scene.blocks:
            await self.command(blocks_command(blocks))
        for actor in scene.residents:
            await self.command(f"tp {actor.name} {xyz(actor.at)} 0 0")
        food = {actor.name: actor.food for actor in scene.residents}
        await self.make_hungry(food, pass_time, lambda command, _: self.command(command))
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
        return found + [problem for block in expect.blocks if (problem := await self.block_problem(block))]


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
    return f"summon minecraft:{entity.kind} {xyz(entity.at)} {{{','.join(tag for tag in tags if tag)}}}"
