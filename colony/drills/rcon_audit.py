"""RCON as the audit's witness. It shows states before and after an action, not deeds: the rest is unaudited."""

import contextlib
import math
import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from colony.ledger.events import Acted, Event
from colony.resident.audit.claim import AuditedCall
from colony.resident.audit.journal import JournalView
from colony.resident.audit.records import recorded
from colony.resident.audit.successes import Judgement, judge
from colony.resident.audit.witness import CannotTell, Witness
from colony.resident.resident import Resident
from colony.servers import queries
from colony.servers.rcon import Rcon
from node_bridge.bot.body import Body
from node_bridge.server.world import PlayerState, Vicinity
from node_bridge.types import Cell, Point
from primitives.base.outcome import Effect
from primitives.contract.evidence import Reports, pieces
from primitives.knowledge.blueprints.materials import OVERGROWN
from primitives.knowledge.containers import CONTAINERS
from primitives.knowledge.surroundings import SIGHT

COVERS = (
    "inventories, positions, blocks, chests, buildings, shelters and time, "
    "but not how an item was come by, creatures, light, tilling, clicks, sleep or speech"
)
_FALLING = ("sand", "gravel", "concrete_powder")
_CHEST_HALVES = ((0, 0), (1, 0), (-1, 0), (0, 1), (0, -1))


class RconAudit:
    """Of one action: `begin` just before it, `watching` during it and `judgement` straight after."""

    def __init__(self, rcon: Rcon, resident: Resident, tool: str) -> None:
        self._resident, self._server = resident, _RconWitness(rcon, resident.body)
        self._tool = resident.state.tools.get(resident.state.tools.canonical(tool))
        self._records: list[Event] = []

    def watching(self) -> contextlib.AbstractContextManager[None]:
        state = self._resident.state
        return recorded(state.ledger, state.board, self._resident.name, self._records, self._tool)

    async def begin(self) -> None:
        evidence = pieces(self._tool.evidence) if self._tool else ()
        await self._server.begin({piece.kind for piece in evidence if isinstance(piece, Reports)})

    async def judgement(self, acted: Acted) -> Judgement:
        ctx = self._resident.latest
        if ctx is None or ctx.is_goal or ctx.call != acted.call:
            return Judgement(unaudited=["RCON is not asked between the calls of a tool made of other tools"])
        claim = AuditedCall(self._tool, ctx, acted.outcome, self._records)
        if not await self._server.end(acted.outcome.effects):
            return Judgement(unaudited=[f"{self._resident.name} was off the server"])
        return await judge(claim, self._server)


def excused(judgement: Judgement, meanwhile: Sequence[Acted]) -> Judgement:
    """A denial is no proof if others, acting at the same time, may have changed the cell or player that it is about."""
    touched: set[Cell | str | None] = {acted.actor for acted in meanwhile}
    touched |= {effect.at for acted in meanwhile for effect in acted.outcome.effects if effect.kind != "moved"}
    doubtful = [each for each in judgement.denials if each.effect and _about(each.effect) in touched - {None}]
    return Judgement(
        [each for each in judgement.denials if each not in doubtful],
        judgement.unaudited + [f"somebody else may be why it {each.text}" for each in doubtful],
    )


def _about(effect: Effect) -> Cell | str | None:
    return effect.at if effect.kind in ("broke", "placed", "stored", "took", "saw", "saw_inside") else effect.to


@dataclass(frozen=True)
class _State:
    player: PlayerState
    food: float
    tick: int | None


class _RconWitness(Witness):
    _first: _State
    _last: _State

    def __init__(self, rcon: Rcon, body: Body) -> None:
        self.name, self._rcon, self._body = body.name, rcon, body
        self._begun: _State | None = None
        self._blocks: dict[Cell, str] = {}
        self._held: dict[Cell | str, Counter[str]] = {}
        """What chests and other players had before."""
        self._changes: list[Effect] = []

    async def begin(self, kinds: Collection[str]) -> None:
        """`kinds` are the effects to be expected."""
        if "stored" in kinds or "took" in kinds:
            for chest in await self._body.find(CONTAINERS, SIGHT, each=128):
                self._held[chest.cell] = await queries.contents(self._rcon, chest.cell)
        if "gave" in kinds:
            for name in set(self._body.senses.players) - {self.name}:
                self._held[name] = await self._inventory(name)
        self._begun = await self._state(self.name)

    async def end(self, effects: Sequence[Effect]) -> bool:
        """Whether the player was on the server both before and after."""
        if not self._begun or not (last := await self._state(self.name)):
            return False
        self._first, self._last, self.before, self.after = self._begun, last, self._begun.player, last.player
        changes = (effect for effect in effects if effect.kind in ("broke", "placed", "scaffolded"))
        self._changes = [e if e.kind == "broke" else e.model_copy(update={"kind": "placed"}) for e in changes]
        self._held |= {effect.at: Counter() for effect in self._changes if effect.at}
        self.lag = max(0, (last.tick or 0) - self._body.senses.tick)
        return True

    def journal(self) -> JournalView:
        raise CannotTell("RCON shows no deeds")

    def ticks(self) -> int:
        if self._first.tick is None or self._last.tick is None:
            raise CannotTell("the server did not tell its time")
        return self._last.tick - self._first.tick

    def ate(self, item: str) -> bool:
        return self.more(item) < 0 or self._last.food > self._first.food

    def dropped(self, item: str) -> int:
        return -self.more(item)

    async def gave(self, item: str, to: str) -> int:
        if to not in self._held:
            raise CannotTell(f"what {to} had before is not known")
        return (await self._inventory(to))[item] - self._held[to][item]

    async def put_into(self, chest: Cell, item: str) -> int:
        if chest not in self._held:
            raise CannotTell(f"what the chest at {chest} held before is not known")
        halves = [half for dx, dz in _CHEST_HALVES if (half := (chest[0] + dx, chest[1], chest[2] + dz)) in self._held]
        return sum([(await queries.contents(self._rcon, half))[item] - self._held[half][item] for half in halves])

    async def changed_block(self, effect: Effect) -> bool:
        what, cell = effect.what or "", effect.at
        if cell is None:
            return False
        if [each for each in self._changes if each.at == cell][-1].model_copy(update={"count": None}) != effect:
            raise CannotTell(f"RCON shows only the last change at {cell}")
        if effect.kind == "placed":
            names = (what, *OVERGROWN) if what == "dirt" else (what,)
            if any([await queries.is_block(self._rcon, cell, name) for name in names]):
                return True
        elif not await queries.is_block(self._rcon, cell, what):
            return True
        if what.endswith(_FALLING):
            raise CannotTell(f"{what} may have fallen at {cell}")
        return False

    async def blocks(self, cells: Sequence[Cell]) -> list[str]:
        """No command names a block. So the bot's belief is put to the server, and what it denies counts as air."""
        for cell in set(cells) - set(self._blocks):
            believed = await self._body.block(cell)
            real = not believed.air and await queries.is_block(self._rcon, cell, believed.name)
            self._blocks[cell] = believed.name if real else "air"
        return [self._blocks[cell] for cell in cells]

    async def has_state(self, cell: Cell, block: str, state: Mapping[str, str]) -> bool:
        properties = ",".join(f"{name}={value}" for name, value in state.items())
        return await queries.is_block(self._rcon, cell, f"{block}[{properties}]")

    async def contents(self, cell: Cell) -> Counter[str]:
        return await queries.contents(self._rcon, cell)

    async def dark_floors(self, centre: Cell, radius: int, height: int) -> list[Cell]:
        raise CannotTell("light is not measured over RCON")

    async def has_block(self, names: Collection[str], within: float) -> bool:
        found = await self._body.find(sorted(names), math.ceil(within), each=4)
        return any(block in names for block in await self.blocks([each.cell for each in found]))

    async def position_of(self, player: str) -> Point | None:
        return await queries.position(self._rcon, player)

    async def creatures_in(self, kind: str, low: Point, high: Point) -> int:
        # A selector's box is one block larger than its sizes say.
        box = ",".join(f"{axis}={a:.2f},d{axis}={b - a - 1:.2f}" for axis, a, b in zip("xyz", low, high, strict=True))
        test = f"execute in minecraft:{self.after.dimension} if entity @e[type=minecraft:{kind},{box}]"
        count = re.search(r"Test passed\D*(\d+)", await self._rcon.run(test))
        return int(count[1]) if count else 0

    async def vicinity(self, radius: float) -> Vicinity:
        raise CannotTell("creatures are not looked for over RCON")

    async def _inventory(self, name: str) -> Counter[str]:
        return queries.totals(await queries.inventory(self._rcon, name))

    async def _state(self, name: str) -> _State | None:
        if (position := await queries.position(self._rcon, name)) is None:
            return None
        carried, equipment = await queries.inventory(self._rcon, name), await queries.equipment(self._rcon, name)
        worn = [*equipment, *(stack for stack in carried if not 0 <= (stack[2] or 0) < 100)]
        held = re.search(r'"minecraft:(\w+)"', await self._rcon.run(f"data get entity {name} SelectedItem.id"))
        inventory: Counter[str] = queries.totals(carried + equipment)
        player = PlayerState(
            dimension=await queries.dimension(self._rcon, name),
            position=position,
            inventory=inventory,
            held=held and held[1],
            worn=tuple(item for item, _, _ in worn),
            alive=await queries.number(self._rcon, name, "Health") > 0,
        )
        tick = re.search(r"\d+", await self._rcon.run("time query gametime"))
        return _State(player, await queries.number(self._rcon, name, "foodLevel"), int(tick[0]) if tick else None)
