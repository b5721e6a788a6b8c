"""The same scene, turned and shifted by its seed: nothing may depend on a compass point, a sign or a chunk's edge."""

import random
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, TypeVar, get_args

from colony.drills.scene import Actor, Known, Scene, StagedBlocks, StagedExpectation, Step
from primitives.contract.arguments import Coordinate
from primitives.toolset import Toolset

N = TypeVar("N", int, float)
B = TypeVar("B", StagedBlocks, StagedExpectation)

_WAYS = ("north", "east", "south", "west")
_WAY = "|".join(_WAYS)
_SHIFT = 16
_COMMANDS_REACH = 47


def varied(scene: Scene, seed: int) -> Scene:
    """Seed 0 is the scene as written, and any four seeds in a row give all four turns."""
    if not scene.vary or seed == 0:
        return scene
    boxes: list[StagedBlocks | StagedExpectation] = [*scene.blocks, *scene.expect.blocks]
    cells = [cell for box in boxes for cell in (box.at, box.to) if cell]
    extent = max((abs(cell[axis]) for cell in cells for axis in (0, 2)), default=0)
    most, chance = max(0, min(_SHIFT, _COMMANDS_REACH - extent)), random.Random(seed)
    return Move(seed % 4, chance.randint(-most, most), 0, chance.randint(-most, most)).scene(scene)


def shifted(scene: Scene, dx: int, dy: int, dz: int) -> Scene:
    return Move(0, dx, dy, dz).scene(scene)


def _spatial_arguments(name: str) -> tuple[list[str], list[str], list[str]]:
    """A tool's level coordinates, its heights and its compass points. A user's tool is not known here, and is taken to
    use the usual names."""
    if (tool := Toolset.built_in().get(name)) is None:
        return ["x", "z"], ["y"], ["direction", "facing"]
    marks = tool.meanings(Coordinate)
    ways = [name for name, field in tool.model_fields.items() if set(_choices(field.annotation)) >= set(_WAYS)]
    return [name for name in marks if marks[name].level], [name for name in marks if not marks[name].level], ways


def _choices(annotation: object) -> Iterator[str]:
    """The words that a type allows."""
    for part in get_args(annotation):
        yield from [part] if isinstance(part, str) else _choices(part)


@dataclass(frozen=True)
class Move:
    """Clockwise about the middle of the cell at x = 0, z = 0, and then sideways."""

    quarters: int
    dx: int
    dy: int
    dz: int

    def scene(self, scene: Scene) -> Scene:
        entities = [
            e.model_copy(update={"at": self.point(e.at), "motion": e.motion and self.turn(e.motion)})
            for e in scene.entities
        ]
        return scene.model_copy(
            update={
                "blocks": [self.box(box) for box in scene.blocks],
                "entities": entities,
                "residents": [self.actor(actor) for actor in scene.residents],
                "known": self.known(scene.known),
                "steps": [self.step(step) for step in scene.steps],
                "expect": scene.expect.model_copy(update={"blocks": [self.box(box) for box in scene.expect.blocks]}),
            }
        )

    def actor(self, actor: Actor) -> Actor:
        return actor.model_copy(
            update={
                "at": self.point(actor.at),
                "looks_at": actor.looks_at and self.point(actor.looks_at),
                "places": {name: self.cell(cell) for name, cell in actor.places.items()},
                "visited": list(map(self.cell, actor.visited)),
                "claims": list(map(self.cell, actor.claims)),
            }
        )

    def known(self, known: Known) -> Known:
        """Sites are only ever shifted: a scene that has them cannot vary."""
        corners = ("low", "high", "inside", "origin")
        return known.model_copy(
            update={
                "sites": [
                    site.model_copy(update={key: self.cell(cell) for key in corners if (cell := getattr(site, key))})
                    for site in known.sites
                ],
                "placed": list(map(self.cell, known.placed)),
                "dug": list(map(self.cell, known.dug)),
                "chests": [chest.model_copy(update={"at": self.cell(chest.at)}) for chest in known.chests],
            }
        )

    def turn(self, vector: tuple[N, N, N]) -> tuple[N, N, N]:
        x, y, z = vector
        for _ in range(self.quarters):
            x, z = -z, x
        return x, y, z

    def cell(self, cell: tuple[N, N, N]) -> tuple[N, N, N]:
        x, y, z = self.turn(cell)
        return x + self.dx, y + self.dy, z + self.dz

    def point(self, point: tuple[float, float, float]) -> tuple[float, float, float]:
        x, y, z = self.cell((point[0] - 0.5, point[1], point[2] - 0.5))
        return x + 0.5, y, z + 0.5

    def way(self, word: str) -> str:
        return _WAYS[(_WAYS.index(word) + self.quarters) % 4]

    def box(self, box: B) -> B:
        name, bracket, state = box.block.partition("[")
        state = re.sub(rf"\b({_WAY})\b", lambda match: self.way(match[0]), state)
        if self.quarters % 2:
            state = re.sub(r"axis=([xz])", lambda match: f"axis={'z' if match[1] == 'x' else 'x'}", state)
        to = box.to and self.cell(box.to)
        return box.model_copy(update={"at": self.cell(box.at), "to": to, "block": name + bracket + state})

    def words(self, text: str) -> str:
        """Positions as messages and calls write them, and compass points."""

        def position(match: re.Match[str], form: str) -> str:
            return form.format(*self.cell((int(match[1]), int(match[2]), int(match[3]))))

        def compass(match: re.Match[str]) -> str:
            ways = [self.way(word) for word in match.group(1, 3) if word]
            return (match[2] or "").join(sorted(ways, key=lambda way: _WAYS.index(way) % 2))

        text = re.sub(r"(-?\d+),(-?\d+),(-?\d+)", lambda match: position(match, "{},{},{}"), text)
        text = re.sub(r"x=(-?\d+), y=(-?\d+), z=(-?\d+)", lambda match: position(match, "x={}, y={}, z={}"), text)
        return re.sub(rf"\b({_WAY})(?:([-_ ]?)({_WAY}))?\b", compass, text)

    def step(self, step: Step) -> Step:
        args: dict[str, Any] = dict(step.args)
        levels, heights, ways = _spatial_arguments(step.tool)
        for x, z in zip(levels[::2], levels[1::2], strict=False):
            if all(type(args.get(name)) in (int, float) for name in (x, z)):
                args[x], _, args[z] = self.cell((int(args[x] // 1), 0, int(args[z] // 1)))
        args |= {name: args[name] + self.dy for name in heights if type(args.get(name)) in (int, float)}
        args |= {name: self.words(args[name]) for name in ways if isinstance(args.get(name), str)}
        says, next_step = list(map(self.words, step.expect.says)), step.expect.next_step
        expect = step.expect.model_copy(update={"says": says, "next_step": next_step and self.words(next_step)})
        return step.model_copy(update={"args": args, "expect": expect})
