"""A failed action's surroundings as scenes, from the barest to the fullest."""

import math
import re
import statistics
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from colony.analysis.why.event import Teammate
from colony.analysis.why.land import Land
from colony.drills.export.boxes import GRASS, Box, boxes_of
from colony.drills.export.cuts import WHOLE, Cut
from colony.drills.scene import SADDLEABLE, TAMEABLE, Scene
from colony.drills.stacks import StagedStack
from colony.drills.variation import Move
from colony.ledger.events import Acted
from colony.ledger.surroundings import Bystander, Surroundings
from node_bridge.bot.senses import ARMOUR, DAY, cell_of
from node_bridge.bot.stacks import Stack
from node_bridge.types import NETHER, OVERWORLD, Cell, Point
from primitives.contract.arguments import Quantity
from primitives.steps.name_types import MeansItem
from primitives.steps.naming import maybe_named
from primitives.toolset import Toolset
from recipes import Book
from recipes.materials import FURNACES

_EXACT, _CLOSE = 3, 12
_REACH = (-48, 63)
_SIGHT, _OUT_OF_SIGHT = 60, 200
_OF_A_KIND = 3
_CHEST_SLOTS = 27
_FRESH_DROP_TICKS = 6
_FURNACE_SLOTS = ("input", "fuel", "output")
_MOVED_ON = ("gave", "dropped", "stored", "took")


class Restaging:
    """`named` are the teammates that the failure names. `move` takes the run's coordinates to the scene's."""

    def __init__(self, acted: Acted, kept: Surroundings, cut: Cut, named: Mapping[str, Teammate], book: Book) -> None:
        self._acted, self._kept, self._named, self._book = acted, kept, named, book
        self._tool = Toolset.built_in().called(acted.call.tool)
        self.cut, self._who = cut, acted.actor or ""
        self.dimension = NETHER if acted.dimension == NETHER else OVERWORLD
        """The embedded world has no other."""
        self._moment = kept.last if cut.at_end else kept.start
        self._land = Land.of(kept, earlier=not cut.at_end) if cut.margin else None
        self._words = f"{acted.outcome.message} {acted.call} {kept.arguments}".casefold()
        self._focus = [self._moment.cell, kept.last.cell, *(each.at for each in kept.opened)]
        self._focus += [kept.trouble] if kept.trouble else []
        self._claims = dict([*kept.last.claims, *self._moment.claims])
        self._low, self._high = self._bounds()
        self.move = self._placement()

    def scene(self, name: str) -> Scene:
        """Its last step expects nothing yet."""
        kept, moment = self._kept, self._moment
        figures = list(self._figures())
        players = {figure.name: self._standing(figure.at) for figure in figures if figure.name}
        for player in self._named:
            players.setdefault(player, [_OUT_OF_SIGHT + len(players), GRASS + 1, _OUT_OF_SIGHT])
        owners = {thing: owner for thing, owner in self._claims.items() if owner in players}
        residents = [self._self(), *(self._teammate(*each, owners) for each in players.items())]
        there = {"dimension": self.dimension}
        scene = Scene.model_validate(
            {
                "name": name,
                "time": moment.time % DAY,
                "reflexes": False,
                "careful": kept.careful,
                "invited": kept.invited or not kept.careful,
                "pvp": kept.pvp,
                "switches": kept.switches,
                "residents": [each | there for each in residents],
                "entities": [self._entity(f, owners.get(f.id)) | there for f in figures if not f.name],
                "known": self._known() | there,
                "blocks": [each | there for each in self._blocks()],
                "steps": self._steps(),
            }
        )
        return scene.model_copy(update={"steps": [self.move.step(step) for step in scene.steps]})

    def _steps(self) -> list[dict[str, Any]]:
        step = {"who": self._who, "tool": self._acted.call.tool, "args": self._arguments()}
        if self._acted.outcome.code == "repeated_failure":
            return [step] * 3  # The loop guard refuses the third.
        calls = {name: each.call for name, each in self._named.items() if each.call and self.cut.company == "busy"}
        steps = [*({"who": name, **wish.model_dump()} for name, wish in calls.items()), step]
        return [{**each, "together": number > 0} for number, each in enumerate(steps)]

    def _bounds(self) -> tuple[Cell, Cell]:
        land, margin = self._land, self.cut.margin
        if land is None:
            return self._moment.cell, self._moment.cell
        focus = [cell for cell in self._focus if land.shape(cell) != "u"] or [self._kept.last.cell]
        low = [max(land.low[axis], min(cell[axis] for cell in focus) - margin) for axis in range(3)]
        high = [min(land.high[axis], max(cell[axis] for cell in focus) + margin + (axis == 1)) for axis in range(3)]
        return (low[0], low[1], low[2]), (high[0], high[1], high[2])

    def _placement(self) -> Move:
        """The resident comes as near to x = 0, z = 0 as leaves the land in the commands' reach."""
        here = self._moment.cell
        dx, dz = (min(max(-here[a], _REACH[0] - self._low[a]), _REACH[1] - self._high[a]) for a in (0, 2))
        if self._land is None:
            return Move(0, dx, GRASS + 1 - here[1], dz)
        # A miner digs to an ore's own depth, so its height must stay what it was.
        mining = "depth" in self._tool.depends_on and self._moment.cover > _EXACT and here[1] < GRASS - 8
        return Move(0, dx, 0 if mining else GRASS - self._surface(self._land), dz)

    def _surface(self, land: Land) -> int:
        """At the cut's rim, where it meets the stage. Water must not stand above the stage, or it would run off."""
        (left, _, back), (right, _, front) = self._low, self._high
        rim = [(x, z) for x in range(left, right + 1) for z in (back, front)]
        rim += [(x, z) for z in range(back, front + 1) for x in (left, right)]
        downwards = range(land.high[1], land.low[1] - 1, -1)
        tops = [(x, next((y for y in downwards if land.shape((x, y, z)) in "gw"), land.low[1]), z) for x, z in rim]
        water = [top[1] for top in tops if land.shape(top) == "w"]
        return max([statistics.median_low(top[1] for top in tops), *water])

    def _inside(self, cell: Cell) -> bool:
        return self._land is not None and all(a <= n <= b for a, n, b in zip(self._low, cell, self._high, strict=True))

    def _mentioned(self, word: str) -> bool:
        return re.search(rf"\b{re.escape(word.casefold())}\b", self._words) is not None

    def _standing(self, point: Point) -> list[float]:
        """Whatever is beyond the land stands on the stage."""
        x, y, z = self.move.point(point)
        return [_off_the_wall(x), round(y, 4) if self._inside(cell_of(point)) else float(GRASS + 1), _off_the_wall(z)]

    def _on_stage(self, cell: Cell) -> bool:
        x, y, z = self.move.cell(cell)
        return max(abs(x), abs(z)) <= 2 * _OUT_OF_SIGHT and -64 <= y <= 319

    def _figures(self) -> Iterator[Bystander]:
        here, kinds = self._moment.cell, Counter[str]()
        claims = self._claims
        ahead = {f.name: f for f in self._kept.last.figures if f.name in self._named and self.cut.company == "ahead"}
        for figure in [*ahead.values(), *(f for f in self._moment.figures if f.name not in ahead)]:
            cell, word = cell_of(figure.at), figure.name or figure.item or figure.kind
            known = figure.name or (figure.item in self._book.items if figure.item else figure.kind in self._book.mobs)
            if not known or max(abs(cell[0] - here[0]), abs(cell[2] - here[2])) > _SIGHT:
                continue
            kinds[word] += 1
            named = self._mentioned(word) and kinds[word] <= _OF_A_KIND
            named |= figure.id in claims and self._mentioned(claims[figure.id])
            close = self._inside(cell) and any(math.dist(cell, place) <= _CLOSE for place in self._focus)
            if named or close or (self.cut.margin == WHOLE and not figure.hostile and not figure.name):
                yield figure

    def _self(self) -> dict[str, Any]:
        moment, kept, whole = self._moment, self._kept, self.cut.margin == WHOLE
        places = {name: cell for name, cell in kept.places.items() if whole or self._mentioned(name)}
        staged = (StagedStack.of(stack, worn=slot in ARMOUR.values()) for slot, stack in moment.stacks.items())
        stacks = [stack for stack in staged if stack]
        return {
            "name": self._who,
            "at": self._standing(moment.at),
            "inventory": self._items(_without(moment.inventory, stacks)),
            "stacks": stacks,
            "worn": [item for item in moment.worn if not any(stack.worn and stack.item == item for stack in stacks)],
            "food": moment.food,
            "game_mode": moment.game_mode,
            "health": max(round(moment.health, 1), 0.5),
            "places": {name: self.move.cell(cell) for name, cell in places.items() if self._on_stage(cell)},
            "visited": [
                self.move.cell(cell) for x, _, z in kept.visited if self._on_stage(cell := (x, moment.cell[1], z))
            ],
        }

    def _items(self, items: Mapping[str, int]) -> dict[str, int]:
        return {item: count for item, count in items.items() if item in self._book.items}

    def _teammate(self, name: str, at: object, owners: Mapping[Cell | int, str]) -> dict[str, Any]:
        cells = [thing for thing, owner in owners.items() if owner == name and isinstance(thing, tuple)]
        claims = [self.move.cell(cell) for cell in cells if self._inside(cell) or cell == self._kept.trouble]
        matters = name in self._named and (self._tool.delivers or self.cut.company == "busy")
        inventory = self._items(self._named[name].inventory) if matters else {}
        return {"name": name, "at": at, "claims": claims, "inventory": inventory}

    def _entity(self, figure: Bystander, owner: str | None) -> dict[str, Any]:
        traits = figure.model_dump(include={"kind", "item", "count", "colour", "baby", "sheared"})
        traits |= {
            "tamed": "tamed" in figure.marks and figure.kind in TAMEABLE,
            "saddled": "saddled" in figure.marks and figure.kind in SADDLEABLE,
            "leashed": "leashed" in figure.marks,
            # Residents are told only that it has a name.
            "name": "Named" if "named" in figure.marks else None,
        }
        still = not (figure.item or figure.hostile or "moving_creatures" in self._tool.depends_on)
        # A drop must not be picked up while the stage is still being set.
        wait = _FRESH_DROP_TICKS if figure.item and self._named else 0
        return {**traits, "at": self._standing(figure.at), "still": still, "claimed_by": owner, "pickup_delay": wait}

    def _arguments(self) -> dict[str, Any]:
        """From the end, what was left to do. TOML cannot say null, which means the same as nothing."""
        args = {name: value for name, value in self._acted.call.args.items() if value is not None}
        if self.cut.at_end and self._acted.outcome.status == "partial":
            counts = [name for name in self._tool.meanings(Quantity) if type(args.get(name)) is int]
            args |= {name: max(1, args[name] - self._achieved()) for name in counts}
        return args

    def _achieved(self) -> int:
        """How many it moved, or else gained of the item that it names, or else made of that item."""
        effects, item = self._acted.outcome.effects, self._tool.given(self._kept.arguments, MeansItem)
        match = maybe_named(self._book, item, "item") if item else None
        gains = [effect for effect in effects if effect.kind == "gained"]
        counted = (
            [effect for effect in effects if effect.kind in _MOVED_ON]
            or [effect for effect in gains if match and effect.what in match.names]
            or [effect for effect in gains if not effect.picked_up]
        )
        return sum(effect.count or 0 for effect in counted)

    def _known(self) -> dict[str, Any]:
        kept, whole = self._kept, self.cut.margin == WHOLE
        sites = [
            site.model_dump()
            | {k: self.move.cell(c) for k in ("low", "high", "inside", "origin") if (c := getattr(site, k))}
            for site in kept.sites
            if whole or "sites" in self._tool.depends_on or self._inside(site.low) or self._inside(site.high)
        ]
        # The colony's lists were read at the end, and so hold this action's own work.
        own = {effect.at for effect in self._acted.outcome.effects if effect.kind in ("broke", "placed")}
        placed, dug = (
            [self.move.cell(cell) for cell in cells if self._inside(cell) and (self.cut.at_end or cell not in own)]
            for cells in (kept.placed, kept.dug)
        )
        chests = [
            {"at": self.move.cell(chest.cell), "contents": self._items(chest.contents), "free_slots": chest.free_slots}
            for chest in kept.chests
            if self._inside(chest.cell)
        ]
        return {"sites": sites, "placed": placed, "dug": dug, "chests": chests}

    def _blocks(self) -> Iterator[dict[str, Any]]:
        if (land := self._land) is None:
            return
        low, high, seeds = self._low, self._high, "seeds" in self._words

        def exact(cell: Cell) -> bool:
            near = (all(abs(a - b) <= _EXACT for a, b in zip(cell, place, strict=True)) for place in self._focus)
            return (seeds and land.shape(cell) == "o") or any(near)

        # Land that stands above the stage needs something under it.
        levels = range(GRASS + 1 - self.move.dy, low[1])
        rock = "netherrack" if self.dimension == NETHER else "stone"
        boxes: list[Box] = [((low[0], y, low[2]), (high[0], y, high[2]), rock) for y in levels]
        boxes += boxes_of(land, low, high, self.move.dy, exact, wild=self._kept.careful, dimension=self.dimension)
        for cell, block in self._kept.beyond if self.cut.margin == WHOLE else ():
            spot = (cell[0], GRASS + 1 - self.move.dy, cell[2])
            if not block.endswith(("_bed", "water")) and all(
                _REACH[0] <= n <= _REACH[1] for n in self.move.cell(spot)[::2]
            ):
                boxes.append((spot, spot, block))
        for corner, far, state in boxes:
            block = state if state.partition("[")[0] in self._book.blocks else "stone"
            to = self.move.cell(far) if far != corner else None
            yield {"at": self.move.cell(corner), "to": to, "block": block, **self._contents(corner, block)}

    def _contents(self, cell: Cell, block: str) -> dict[str, Any]:
        opened = next((each for each in self._kept.opened if each.at == cell), None)
        slots = (opened.last if self.cut.at_end else opened.first) if opened else ()
        if block.startswith(FURNACES):
            return {key: _totals([stack]) for key, stack in zip(_FURNACE_SLOTS, slots, strict=False)}
        if not block.startswith("chest"):
            return {}
        remembered = next((chest.contents for chest in self._kept.chests if chest.cell == cell), {})
        stacks = [staged for stack in slots if stack and (staged := StagedStack.of(stack))][:_CHEST_SLOTS]
        contents = _without(_totals(list(slots)), stacks) if opened else remembered
        return {"contents": self._items(contents), "stacks": stacks}


def _without(items: Mapping[str, int], stacks: list[StagedStack]) -> dict[str, int]:
    left = Counter(items)
    for stack in stacks:
        left[stack.item] -= 0 if stack.worn else stack.count
    return dict(+left)


def _totals(stacks: list[Stack | None]) -> dict[str, int]:
    return sum((Counter({stack.item: stack.count}) for stack in stacks if stack), Counter[str]())


def _off_the_wall(coordinate: float) -> float:
    """A body is a hair wider than 0.6, so a rounded position that touched a wall would lie in it."""
    thousandths = round(coordinate * 1000)
    return (thousandths + {300: 1, 700: -1}.get(thousandths % 1000, 0)) / 1000
