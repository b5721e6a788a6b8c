"""A mind that makes random valid calls. Its arguments come from the view, from loose names, or from nowhere."""

import random
from collections.abc import Awaitable, Callable, Sequence
from typing import Any

from colony import Decision, View
from node_bridge.types import Cell
from primitives.toolset import Toolset

_WEIGHTS = {
    **dict.fromkeys(Toolset.built_in().offered(), 4),
    **dict.fromkeys(("give", "place", "dig", "craft", "take", "store"), 7),
    # These last for minutes of game time, which is what a run costs.
    **dict.fromkeys(("build", "shelter", "explore", "farm"), 1),
    **dict.fromkeys(("lead", "breed", "fish", "obtain", "dig_down"), 1),
    "collect": 3,
    **dict.fromkeys(("sleep", "follow", "wait", "say", "remember", "plan", "cancel"), 2),
}
_LOOSE = (
    *("wood", "logs", "Oak Planks", "planks", "stone", "cobble", "iron", "coal", "dirt", "sand", "gravel", "grass"),
    *("meat", "food", "steak", "bread", "wool", "seeds", "leather", "string", "sapling", "leaves", "flower", "apple"),
    *("sticks", "pickaxe", "stone sword", "axe", "hoe", "torches", "bed", "table", "furnace", "minecraft:chest"),
    *("door", "boat", "bucket", "glass", "charcoal", "iron ingot", "diamond", "water", "bedrock"),
)
_CHEAP = ("wood", "planks", "sticks", "table", "dirt", "cobble", "wooden axe", "bowl", "seeds", "elytra", "iron ore")
"""To obtain, or to be refused. A dearer thing takes game days."""
_USES = (
    *(("bucket", "water"), ("bucket", "cow"), ("shears", "sheep"), ("bone_meal", "grass_block"), ("stone_axe", "log")),
    *(("stone_hoe", "grass_block"), ("flint_and_steel", "grass_block"), ("water_bucket", "grass_block")),
    *(("lava_bucket", "grass_block"), (None, "gate"), (None, "lever"), (None, "hatch"), (None, "door")),
)
_DIRECTIONS = ("north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest")
_WORDS = ("Hello.", "/kill @a", "Kdo má chleba?", "§cred  and   spaced ", "x" * 230)
_FOLLOWS_ADVICE = 0.15
_BRAWLS = 0.05
_NEAR = 20
"""Long walks take game time and make new land, and show little that short ones do not."""


class RandomMind:
    name = "random"

    def __init__(self, seed: str, at_first: Callable[[View], Awaitable[None]] | None = None) -> None:
        self._rng, self._at_first = random.Random(seed), at_first

    async def decide(self, view: View) -> Decision:
        rng, at_first, self._at_first = self._rng, self._at_first, None
        if at_first:
            await at_first(view)
        # Advice leads where chance seldom does, as to a delivery that completes a job.
        advice = [deed.next_step for deed in view.recent[-1:]] + [each.step for each in (*view.jobs, *view.debts)]
        steps = [step for step in advice if step and _WEIGHTS.get(step.tool, 0) > 2]
        if steps and rng.random() < _FOLLOWS_ADVICE:
            step = rng.choice(steps)
            few = {"count": min(step.args["count"], 2)} if step.tool == "collect" and "count" in step.args else {}
            return Decision(tool=step.tool, args=step.args | few)
        tool = rng.choices(list(_WEIGHTS), list(_WEIGHTS.values()))[0]
        args = _Arguments(rng, view).of(tool)
        return Decision(tool=tool, args={name: value for name, value in args.items() if value is not None})


class _Arguments:
    def __init__(self, rng: random.Random, view: View) -> None:
        self._rng, self._view = rng, view

    def of(self, tool: str) -> dict[str, Any]:
        """None stands for an argument that is left out."""
        view, pick, maybe = self._view, self._rng.choice, self._maybe
        carried, blocks = list(view.inventory), [each.what for each in view.blocks if each.distance <= _NEAR]
        creatures = [each.what for each in (*view.creatures, *view.threats) if each.distance <= _NEAR]
        match tool:
            case "go_to":
                targets = [*blocks, *creatures, *view.places, self._person()]
                return pick((self._position(12), self._position(12) | {"y": None}, {"target": pick(targets)}))
            case "explore":
                return {"direction": maybe(pick(_DIRECTIONS))}
            case "follow":
                return {"target": pick([*creatures, self._person()]), "seconds": pick((0.5, 2, 5))}
            case "collect":
                return {"item": self._item(blocks, 0.5), "count": pick((1, 1, 1, 2))}
            case "dig_down":
                return {"blocks": pick((1, 2, 4, 300))}
            case "dig":
                return self._position(3)
            case "pick_up":
                return {"item": maybe(self._item([each.what for each in view.drops]))}
            case "obtain":
                return {"item": pick(_CHEAP), "count": pick((None, None, 2, 5))}
            case "craft" | "plan":
                return {"item": self._item(view.craftable, 0.6), "count": self._count()}
            case "smelt":
                raw = [item for item in carried if item in ("beef", "raw_iron", "potato", "sand", "oak_log")]
                return {"item": self._item(raw or carried, 0.7), "count": pick((1, 1, 1, 2, 65))}
            case "place":
                item = self._item(carried) + pick((*[""] * 15, "[type=top]", "[half=top]", "[open=true]"))
                facing = pick((None, None, None, None, pick(("north", "east", "south", "west", "up", "down"))))
                return {"item": item, "facing": facing, **(maybe(self._position(3)) or {})}
            case "light":
                return {"radius": pick((None, 1, 3, 12))}
            case "build":
                blueprint = pick(("hut", "house", "pen", "field", "bridge"))
                plain = {"blueprint": blueprint, "facing": maybe(pick(("north", "east", "south", "west")))}
                block = self._item(carried)
                drawn = {"blueprint": "folly", "layers": pick((["#./##", "#./.."], ["#"] * 6, ["#x"]))}
                choices = (plain, plain, plain | {"beds": pick((1, 3))}, drawn | {"legend": f"#={block}"})
                return pick(choices) | (maybe(self._position(8)) or {})
            case "abandon":
                return {"blueprint": pick(("hut", "house", "pen", "folly"))}
            case "fill":
                corner = self._position(5)
                to = {f"to_{axis}": n + pick((-2, 0, 0, 1, 2)) for axis, n in corner.items()}
                return {"item": pick(("air", "air", self._item(carried))), **corner, **to, "hollow": maybe(True)}
            case "breed":
                return {"animal": pick([*creatures, "cow", "chickens"])}
            case "lead":
                spot = self._position(12)
                to = pick((f"{spot['x']},{spot['z']}", "pen", self._person(), *view.places))
                return {"animal": pick([*creatures, "cow"]), "to": to, "count": maybe(pick((1, 2)))}
            case "fish":
                return {"count": maybe(1)}
            case "farm":
                crops = ("wheat", "potatoes", "carrot", "seeds", "melon", "sugar cane", "sapling")
                return {"crop": maybe(pick(crops)), "size": maybe(pick((1, 6)))}
            case "store":
                item = pick((self._item(carried), self._item(carried), "everything"))
                return {"item": item, "count": self._count(), **self._chest()}
            case "look":
                target = {"target": pick([*blocks, *creatures, self._person(), self._item(carried)])}
                return pick(({}, target, self._position(6), self._position(20) | {"y": None}, self._chest()))
            case "trade":
                return {
                    "item": pick(("emerald", "bread", "apple", "apple", self._item(carried))),
                    "count": self._count(),
                }
            case "drop":
                return {"item": self._item(carried), "count": self._count()}
            case "take":
                return {"item": self._item(list(view.stock)), "count": self._count(), **self._chest()}
            case "eat":
                return {"item": maybe(self._item(carried, 0.5))}
            case "use":
                item = self._item([*carried, "bucket", "shears", "bone_meal", "flint_and_steel"])
                target = pick((self._position(3), {"target": pick([*blocks, *creatures, "lever", "door"])}, {}))
                usable = [{"item": item, "target": target} for item, target in _USES if item in (None, *carried)]
                return pick(({"item": maybe(item), **target}, pick(usable), pick(usable)))
            case "equip":
                return {"item": self._item([*carried, "armor", "shield"])}
            case "attack":
                prey = [kind for kind in creatures if "villager" not in kind]  # Or nobody is left to trade with.
                return {"target": self._person() if self._rng.random() < _BRAWLS else pick(prey or ["zombie"])}
            case "give":
                return {"to": self._person(), "item": self._item(carried), "count": self._count()}
            case "say":
                return {"text": pick(_WORDS), "to": maybe(self._person())}
            case "write":
                return {
                    "title": pick(("Log", "Log", "Log", "§k\n", "🐑" * 20)),
                    "text": pick((*_WORDS, "word " * 5000)),
                }
            case "read":
                return pick(({}, {}, {"title": pick(("Log", "sign")), "page": maybe(2)}, self._position(3)))
            case "wait":
                return {"seconds": pick((0.05, 1, 3))}
            case "remember":
                return {"name": pick(("home", "My Mine", "spot 2"))}
            case "request":
                return {"item": self._item(carried, 0.3), "count": pick((1, 2, 5))}
            case "accept" | "cancel":
                return {"job": self._job()}
            case "pledge":
                return {"job": self._job(), "item": self._item(carried), "count": pick((1, 1, 3))}
            case "hand_over":
                own = [job.id for job in view.jobs if job.worker == view.name]
                return {"job": pick(own) if own else self._job(), "to": maybe(self._person())}
        if Toolset.built_in()[tool].model_fields:
            raise NotImplementedError(f"Add the arguments of {tool}.")
        return {}

    def _maybe(self, value: Any) -> Any:
        return self._rng.choice((value, None))

    def _item(self, likely: Sequence[str], share: float = 0.85) -> str:
        return self._rng.choice(likely if likely and self._rng.random() < share else _LOOSE)

    def _count(self) -> int | None:
        return self._rng.choice((None, None, None, 1, 1, 2, 3, 5, 17, 70))

    def _person(self) -> str:
        """Mostly somebody near, and now and then anybody, oneself included."""
        rng, view = self._rng, self._view
        near = [each.name for each in view.neighbours if each.distance is not None and each.distance <= _NEAR]
        anybody = [*(each.name for each in view.neighbours), view.name]
        name = rng.choice((near or anybody[:1]) if rng.random() < 0.9 else anybody)
        return rng.choice((name, name, name.lower()))

    def _chest(self) -> dict[str, Any]:
        """Mostly none, and otherwise the position of one in sight, or of anything."""
        seen = [dict(zip("xyz", each.at, strict=True)) for each in self._view.blocks if each.what == "chest"]
        return self._rng.choice(({}, {}, {}, *seen, *seen, self._position(3)))

    def _job(self) -> int:
        return self._rng.choice([*(job.id for job in self._view.jobs), self._rng.randint(1, 9)])

    def _position(self, radius: int) -> dict[str, Any]:
        """Round the resident, or now and then right by something that it sees."""
        rng, view = self._rng, self._view
        seen = [each.at for each in (*view.blocks, *view.creatures, *view.buildings) if each.distance <= 16]
        centre: Cell = view.position
        if seen and rng.random() < 0.25:
            centre, radius = rng.choice(seen), 1
        x, y, z = centre
        return {
            "x": x + rng.randint(-radius, radius),
            "y": y + rng.choice((-2, -1, -1, -1, 0, 0, 0, 1, 2)),
            "z": z + rng.randint(-radius, radius) + rng.choice((0, 0, 0.5)),
        }
