"""Arranges a scene and judges its aftermath, with nothing but vanilla's commands."""

import json
import math
import re

from colony.drills.scene import Actor, Entity, ExpectedEntities, Scene
from colony.drills.stacks import sign_tags
from colony.servers import queries
from colony.servers.commands import BABY_TAGS, PassTime, WorldCommands, blocks_command, weapon_tag, xyz
from colony.servers.rcon import Operator, Rcon
from colony.servers.versions import DEFAULT_VERSION
from node_bridge.bot.senses import cell_of
from node_bridge.types import OVERWORLD, Cell, Point
from primitives.base.words import at
from recipes.book import book_with

_EYES = 1.62
# From the first resident's start. On a borrowed server, the land under the stage is further off than this.
_STAGE_RADIUS = 128
_STRANGER = "[I;1,2,3,4]"
_SADDLE = '{id:"minecraft:saddle",count:1}'
_WOOL = (
    *("white", "orange", "magenta", "light_blue", "yellow", "lime", "pink", "gray"),
    *("light_gray", "cyan", "purple", "blue", "brown", "green", "red", "black"),
)


class _InDimension:
    def __init__(self, rcon: Operator, dimension: str) -> None:
        self._rcon, self._dimension = rcon, dimension

    async def run(self, command: str) -> str:
        return await self._rcon.run(f"execute in minecraft:{self._dimension} run {command}")


class Stage(WorldCommands):
    def __init__(self, rcon: Rcon, scene: Scene) -> None:
        super().__init__(rcon, f"Scene {scene.name}")
        self.scene = scene
        self._version = DEFAULT_VERSION

    async def arrange(self, pass_time: PassTime, version: str = DEFAULT_VERSION) -> None:
        """The residents must have joined. Food takes game time to set, so what would not keep comes after it."""
        scene, self._version = self.scene, version
        for blocks in scene.blocks:
            stacks = [f"count:{stack.count},{stack.tags(version)}" for stack in blocks.stacks if stack.count]
            command = blocks_command(blocks, stacks, sign_tags(blocks.text, version) if blocks.text else "")
            await (await self._in(blocks.dimension, blocks.at, blocks.to)).command(command)
        for actor in scene.residents:
            await (await self._in(actor.dimension)).command(f"tp {actor.name} {xyz(actor.at)} {_angles(actor)}")
        food = {actor.name: actor.food for actor in scene.residents}
        await self.make_hungry(food, pass_time, lambda command, _: self.command(command))
        for actor in scene.residents:
            for stack in actor.stacks:
                if stack.count and not stack.worn:
                    await self.command(f"give {actor.name} {stack.argument(version)} {stack.count}")
            for item, count in actor.inventory.items():
                if count:
                    worn_down = f"[damage={actor.wear[item]}]" if item in actor.wear else ""
                    await self.command(f"give {actor.name} minecraft:{item}{worn_down} {count}")
            if (excess := await queries.number(self._rcon, actor.name, "Health") - actor.health) > 0:
                await self.command(f"damage {actor.name} {excess:g} minecraft:generic")
            armour = {item: f"minecraft:{item}" for item in actor.worn}
            for item, argument in (armour | {s.item: s.argument(version) for s in actor.stacks if s.worn}).items():
                slot = f"armor.{part}" if (part := book_with(item).items[item].wear) else "weapon.offhand"
                await self.command(f"item replace entity {actor.name} {slot} with {argument}")
            if actor.game_mode != "survival":
                await self.command(f"gamemode {actor.game_mode} {actor.name}")
        for entity in scene.entities:
            there = await self._in(entity.dimension, entity.at)
            if entity.leashed:
                await there.command(f"setblock {xyz(_post(entity))} minecraft:oak_fence")
            await there.command(_summon_command(entity, version))
        await self.command(f"time set {scene.time}")
        await pass_time(2)

    async def problems(self) -> list[str]:
        expect, found = self.scene.expect, []
        for name in (*expect.alive, *expect.dead):
            alive = await self.is_alive(name)
            if alive != (name in expect.alive):
                found.append(f"{name} is {'alive' if alive else 'dead'}")
        for name, items in expect.inventory.items():
            for item, count in items.items():
                if (held := await self.count_held(name, item)) != count:
                    found.append(f"{name} has {held} {item}, not {count}")
        found += await self._missing_stacks()
        for wanted in expect.entities:
            if (count := await self._living(wanted)) != wanted.count:
                found.append(f"the stage has {count} {wanted.kind}, not {wanted.count}")
        for name, dimension in expect.dimensions.items():
            if (actual := await queries.dimension(self._rcon, name)) != dimension:
                found.append(f"{name} is in {actual}, not {dimension}")
        for block in expect.blocks:
            if problem := await (await self._in(block.dimension, block.at, block.to)).block_problem(block):
                found.append(problem)
        return found

    async def _missing_stacks(self) -> list[str]:
        expect, version, found = self.scene.expect, self._version, []
        for name, stacks in expect.stacks.items():
            found += [await stack.problem(self._rcon, name, f"entity {name} Inventory", version) for stack in stacks]
        for block in expect.blocks:
            console, path = _InDimension(self._rcon, block.dimension), f"block {xyz(block.at)} Items"
            found += [await stack.problem(console, at(block.at), path, version) for stack in block.stacks]
        return list(filter(None, found))

    async def _in(self, dimension: str, corner: Point | None = None, other: Point | None = None) -> WorldCommands:
        """Commands for that dimension. Outside the overworld no land is loaded, so that between the corners is."""
        if dimension == OVERWORLD:
            return self
        console = _InDimension(self._rcon, dimension)
        if corner:
            (x, _, z), (to_x, _, to_z) = cell_of(corner), cell_of(other or corner)
            await console.run(f"forceload add {x} {z} {to_x} {to_z}")
        return WorldCommands(console, self._title)

    async def _living(self, wanted: ExpectedEntities) -> int:
        x, y, z = cell_of(self.scene.residents[0].at)
        selector = f"@e[type=minecraft:{wanted.kind},x={x},y={y},z={z},distance=..{_STAGE_RADIUS}]"
        count = re.search(r"\d+", await self.command(f"execute if entity {selector}"))
        return int(count[0]) if count else 0


def _post(entity: Entity) -> Cell:
    """A lead holds only on a fence. This one is under the floor, where it is in nobody's way."""
    x, y, z = cell_of(entity.at)
    return x, y - 2, z


def _mark_tags(entity: Entity, version: str) -> list[str]:
    """Each kind reads the tags that it knows. Names and saddles changed their form after 1.21.4."""
    old, tags = version == "1.21.4", []
    if entity.tamed:
        tags.append(f"Owner:{_STRANGER},Trusted:[{_STRANGER}],Tame:1b,Trusting:1b")
    if entity.name:
        text = json.dumps(entity.name, ensure_ascii=False)
        tags.append(f"CustomName:{json.dumps(text, ensure_ascii=False) if old else text}")
    if entity.saddled:
        tags.append(f"Saddle:1b,SaddleItem:{_SADDLE}" if old else f"equipment:{{saddle:{_SADDLE}}}")
    if entity.leashed:
        tags.append("leash:[I;{},{},{}]".format(*_post(entity)))
    return tags


def _trader_tags(entity: Entity, version: str) -> list[str]:
    """A villager with no experience would lose its profession, for want of a workplace."""
    tags, recipes = [], []
    if entity.profession:
        tags.append(f'VillagerData:{{profession:"minecraft:{entity.profession}",level:1,type:"minecraft:plains"}},Xp:1')
    if entity.asleep:
        bed = "SleepingX:{},SleepingY:{},SleepingZ:{}" if version == "1.21.4" else "sleeping_pos:[I;{},{},{}]"
        tags.append(bed.format(*cell_of(entity.at)))
    for offer in entity.offers:
        stacks = [*zip(("buy", "buyB"), offer.price.items(), strict=False), ("sell", *offer.goods.items())]
        terms = ",".join(f'{key}:{{id:"{item}",count:{count}}}' for key, (item, count) in stacks)
        recipes.append(f"{{{terms},maxUses:{offer.left},demand:{offer.demand},priceMultiplier:0.05f}}")
    return [*tags, f"Offers:{{Recipes:[{','.join(recipes)}]}}"] if recipes else tags


def _summon_command(entity: Entity, version: str) -> str:
    tags = [
        entity.item
        and f'Item:{{id:"minecraft:{entity.item}",count:{entity.count}}},PickupDelay:{entity.pickup_delay}s',
        entity.motion and f"Motion:[{','.join(f'{speed:.4f}d' for speed in entity.motion)}]",
        entity.kind == "sheep" and f"Color:{_WOOL.index(entity.colour or 'white')}b",
        entity.sheared and "Sheared:1b",
        entity.baby and BABY_TAGS,
        entity.still and "NoAI:1b",
        weapon_tag(entity.kind, version),
        *_mark_tags(entity, version),
        *_trader_tags(entity, version),
    ]
    return f"summon minecraft:{entity.kind} {xyz(entity.at)} {{{','.join(tag for tag in tags if tag)}}}"


def _angles(actor: Actor) -> str:
    """The yaw and the pitch. A height in whole numbers is a cell's, and means its middle."""
    if actor.looks_at is None:
        return "0 0"
    dx, dy, dz = (there - here for there, here in zip(actor.looks_at, actor.at, strict=True))
    dy += 0.5 * (actor.looks_at[1] % 1 == 0) - _EYES
    return f"{math.degrees(math.atan2(-dx, dz)):.2f} {math.degrees(math.atan2(-dy, math.hypot(dx, dz))):.2f}"
