"""The baseline's way to a stone pickaxe: Mineflayer's own dig, craft and placeBlock, and the pathfinder."""

import itertools
import time

from javascript.errors import JavaScriptError

# A reply that comes after its call's time-out kills the bridge.
_PATIENT = {"timeout": None}
_WALK_SECONDS = 20


class Toolmaker:
    """It looks at its inventory before each step, so a step that fails is tried again."""

    def __init__(self, bot, goals, vector, seconds):
        self.bot, self.goals, self.vector, self.deadline = bot, goals, vector, time.monotonic() + seconds
        self.table, self.tried = None, set()

    def work(self, logs):
        """The ticks that it took, and the errors on the way."""
        log_ids = [self.bot.registry.blocksByName[name].id for name in logs]
        began, errors = self.bot.time.age, []
        while time.monotonic() < self.deadline and not self.count("stone_pickaxe"):
            try:
                self.step(log_ids)
            except (JavaScriptError, LookupError) as error:
                errors.append(str(getattr(error, "js", error)).splitlines()[0][:80])
                time.sleep(0.25)
        return self.bot.time.age - began, errors

    def step(self, log_ids):
        if not self.count("wooden_pickaxe"):
            tabled = self.table is not None or self.count("crafting_table")
            planks = (3 if self.count("stick") else 5) + (0 if tabled else 4)
            if self.count("_planks") + 4 * self.count("_log") < planks:
                self.fell(log_ids)
            elif self.count("_log"):
                self.craft(self.item("_log").name.replace("_log", "_planks"))
            elif not tabled:
                self.craft("crafting_table")
            elif not self.count("stick"):
                self.craft("stick")
            elif self.table is None:
                self.set_table_down()
            else:
                self.craft("wooden_pickaxe", self.table)
        elif self.count("cobblestone") < 3:
            # The pathfinder digs its way into the stone's cell, where the drop then lies.
            at = self.nearest([self.bot.registry.blocksByName.stone.id]).position
            self.walk(self.goals.GoalBlock(at.x, at.y, at.z))
            self.bot.waitForTicks(10, **_PATIENT)
        else:
            self.craft("stone_pickaxe", self.table)

    def item(self, ending):
        return next(item for item in self.bot.inventory.items() if item.name.endswith(ending))

    def count(self, ending):
        return sum(item["count"] for item in self.bot.inventory.items().valueOf() if item["name"].endswith(ending))

    def nearest(self, ids):
        if block := self.bot.findBlock({"matching": ids, "maxDistance": 48}):
            return block
        raise LookupError("no such block within 48")

    def walk(self, goal):
        """As `goto`, which has no time limit."""
        self.bot.pathfinder.setGoal(goal)
        due = time.monotonic() + _WALK_SECONDS
        while self.bot.pathfinder.goal:
            if time.monotonic() > due:
                self.bot.pathfinder.setGoal(None)
                raise LookupError("the walk did not end")
            time.sleep(0.05)

    def fell(self, log_ids):
        log = self.nearest(log_ids)
        at = log.position
        if not self.bot.canDigBlock(log):
            self.walk(self.goals.GoalLookAtBlock(at, self.bot.world))
        self.bot.dig(log, **_PATIENT)
        self.bot.waitForTicks(10, **_PATIENT)
        self.walk(self.goals.GoalNearXZ(at.x, at.z, 1))

    def craft(self, name, table=None):
        if table and table.position.distanceTo(self.bot.entity.position) > 4:
            self.walk(self.goals.GoalNear(table.position.x, table.position.y, table.position.z, 3))
        recipes = self.bot.recipesFor(self.bot.registry.itemsByName[name].id, None, 1, table)
        if not recipes.length:
            raise LookupError(f"no recipe for {name}")
        self.bot.craft(recipes[0], 1, table, **_PATIENT)
        self.bot.waitForTicks(2, **_PATIENT)

    def set_table_down(self):
        feet = self.bot.entity.position.floored()
        for dy, (dx, dz) in itertools.product((0, 1, -1), ((2, 0), (-2, 0), (0, 2), (0, -2), (2, 2), (-2, -2))):
            cell = feet.offset(dx, dy, dz)
            ground = self.bot.blockAt(cell.offset(0, -1, 0))
            if (
                (dx, dy, dz) not in self.tried
                and self.bot.blockAt(cell).name == "air"
                and ground.boundingBox == "block"
            ):
                self.tried.add((dx, dy, dz))
                self.bot.equip(self.item("crafting_table"), "hand", **_PATIENT)
                self.bot.placeBlock(ground, self.vector(0, 1, 0), **_PATIENT)
                self.table = self.bot.blockAt(cell)
                return
        self.tried.clear()
        raise LookupError("no room for a table")
