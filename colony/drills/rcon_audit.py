"""Holds an outcome against what RCON says before and after it. That shows states, not deeds: see `COVERS`."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from colony.ledger.events import Acted
from colony.resident.audit.account import wanted
from colony.resident.audit.buildings import exposed, unbuilt
from colony.resident.audit.successes import PROMISED, misplaced
from colony.servers import queries
from colony.servers.rcon import Rcon
from node_bridge.bot.body import Body
from node_bridge.server.world import PlayerState
from node_bridge.types import Cell
from primitives.base.outcome import Effect
from primitives.knowledge.blueprints.materials import OVERGROWN
from primitives.knowledge.surroundings import SIGHT

COVERS = "inventories, positions, blocks, chests, buildings and shelters, but not kills, sleep or speech"
_FALLING = ("sand", "gravel", "concrete_powder")
_CHEST_HALVES = ((0, 0), (1, 0), (-1, 0), (0, 1), (0, -1))
_CHESTS = ("chest", "trapped_chest", "barrel")


@dataclass(frozen=True)
class Denial:
    """`about` is the cell or the other player that was looked at, which somebody else may have changed since."""

    text: str
    about: Cell | str | None = None


@dataclass(frozen=True)
class _State:
    player: PlayerState
    food: float


class RconAudit:
    """Of one action: `begin` before it, `denials` straight after."""

    def __init__(self, rcon: Rcon, body: Body) -> None:
        self._rcon, self._body = rcon, body
        self._before: _State | None = None
        self._blocks: dict[Cell, str] = {}
        self._held: defaultdict[Cell | str, Counter[str]] = defaultdict(Counter)
        """What chests and other players had before, which does not count as put there."""

    async def begin(self, tool: str) -> None:
        self._before = await self._state(self._body.name)
        if tool == "store":
            for chest in await self._body.find(_CHESTS, SIGHT, each=32):
                self._held[chest.cell] = await queries.contents(self._rcon, chest.cell)
        if tool == "give":
            for name in set(self._body.senses.players) - {self._body.name}:
                self._held[name] = await self._inventory(name)

    async def denials(self, acted: Acted) -> list[Denial]:
        call, outcome, name, before = acted.call, acted.outcome, self._body.name, self._before
        if outcome.status not in ("done", "partial") or not before or not (after := await self._state(name)):
            return []
        # Only the last word on a cell can still be seen.
        last = {effect.at: effect for effect in outcome.effects if effect.kind in ("broke", "placed")}
        found = [
            Denial(f"claims {effect.model_dump(exclude_defaults=True)}, which the server does not show", _about(effect))
            for effect in outcome.effects
            if (effect.kind not in ("broke", "placed") or last[effect.at] is effect)
            and not await self._bears_out(effect, before, after)
        ]
        texts = [*await unbuilt(self, outcome), *await exposed(self, call, outcome, after.player)]
        if outcome.status == "done":
            if wrong := misplaced(name, call, before.player, after.player):
                texts.append(f"{call} is not done: {wrong}")
            if kind := PROMISED.get(call.tool):
                amount = sum(effect.count or 1 for effect in outcome.effects if effect.kind == kind)
                if amount < wanted(call):
                    texts.append(f"{call} is not done: {amount} {kind} where {wanted(call)} was promised")
        return found + [Denial(text) for text in texts]

    async def blocks(self, cells: Sequence[Cell]) -> list[str]:
        """No command names a block. So the bot's belief is put to the server, and what it denies counts as air."""
        for cell in set(cells) - set(self._blocks):
            believed = await self._body.block(cell)
            real = not believed.air and await queries.is_block(self._rcon, cell, believed.name)
            self._blocks[cell] = believed.name if real else "air"
        return [self._blocks[cell] for cell in cells]

    async def _bears_out(self, effect: Effect, before: _State, after: _State) -> bool:
        what, count, cell = effect.what or "", effect.count or 0, effect.at or (0, 0, 0)
        more = after.player.inventory.get(what, 0) - before.player.inventory.get(what, 0)
        match effect.kind:
            case "gained" | "took":
                return more >= count
            case "dropped":
                return -more >= count
            case "placed":
                names = (what, *OVERGROWN) if what == "dirt" else (what,)
                return any([await queries.is_block(self._rcon, cell, name) for name in names])
            case "broke":
                return what.endswith(_FALLING) or not await queries.is_block(self._rcon, cell, what)
            case "stored":
                halves = [(cell[0] + dx, cell[1], cell[2] + dz) for dx, dz in _CHEST_HALVES]
                now = sum([(await queries.contents(self._rcon, half))[what] for half in halves])
                return now - sum(self._held[half][what] for half in halves) >= count
            case "gave":
                return (await self._inventory(effect.to or ""))[what] - self._held[effect.to or ""][what] >= count
            case "moved":
                return sum((n + 0.5 - real) ** 2 for n, real in zip(cell, after.player.position, strict=True)) < 4
            case "ate":
                return more < 0 or after.food > before.food
            case "equipped":
                return what in (after.player.held, *after.player.worn)
            case "built" | "lost" | "tilled" | "killed" | "slept" | "said":
                return True  # Buildings are asked after apart, and the rest leave nothing that lasts.

    async def _inventory(self, name: str) -> Counter[str]:
        return queries.totals(queries.stacks(await self._rcon.run(f"data get entity {name} Inventory")))

    async def _state(self, name: str) -> _State | None:
        if (position := await queries.position(self._rcon, name)) is None:
            return None
        carried = queries.stacks(await self._rcon.run(f"data get entity {name} Inventory"))
        # Armour and the off-hand have slots from 100 and below 0, and from 1.21.5 a field of their own.
        equipment = queries.stacks(await self._rcon.run(f"data get entity {name} equipment"))
        worn = [*equipment, *(stack for stack in carried if not 0 <= (stack[2] or 0) < 100)]
        held = re.search(r'"minecraft:(\w+)"', await self._rcon.run(f"data get entity {name} SelectedItem.id"))
        inventory: Counter[str] = queries.totals(carried + equipment)
        player = PlayerState(
            position=position,
            inventory=inventory,
            held=held and held[1],
            worn=tuple(item for item, _, _ in worn),
            alive=await queries.number(self._rcon, name, "Health") > 0,
        )
        return _State(player, await queries.number(self._rcon, name, "foodLevel"))


def _about(effect: Effect) -> Cell | str | None:
    return effect.at if effect.kind in ("broke", "placed", "stored") else effect.to


def unexcused(denials: list[Denial], meanwhile: list[Acted]) -> list[str]:
    """Without those that the actions of others, running at the same time, would explain."""
    touched: set[Cell | str | None] = {acted.actor for acted in meanwhile}
    touched |= {effect.at for acted in meanwhile for effect in acted.outcome.effects if effect.kind != "moved"}
    return [denial.text for denial in denials if denial.about is None or denial.about not in touched]
