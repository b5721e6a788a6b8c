"""The baseline: plain Mineflayer and mineflayer-pathfinder, used from Python through the `javascript` bridge's proxies.

This is a program, started once for each bot, that answers lines of JSON. It imports nothing of ours.
"""

import itertools
import json
import math
import os
import sys
import time

import javascript

# `javascript.require` would run npm, and might get other versions than ours.
require = javascript.config.global_jsi._require
mineflayer = require(f"{sys.argv[1]}/mineflayer")
pathfinder = require(f"{sys.argv[1]}/mineflayer-pathfinder")
vec3 = require(f"{sys.argv[1]}/vec3")


def cell(point):
    return [math.floor(point[axis]) for axis in "xyz"]


def length(points):
    return sum(math.dist(a, b) for a, b in itertools.pairwise(points))


class Plain:
    """Where it saves round trips, a whole vector or list is fetched with `valueOf`."""

    def __init__(self):
        self.bots, self.ids = [], {}

    def join(self, names, host, port, version):
        for name in names:
            self.bot = mineflayer.createBot({"host": host, "port": port, "version": version, "username": name})
            self.bot.loadPlugin(pathfinder.pathfinder)
            self.bots.append(self.bot)
            deadline = time.monotonic() + 60
            while not self.bot.health:
                if time.monotonic() > deadline:
                    raise TimeoutError(f"{name} did not spawn")
                time.sleep(0.1)

    def has_loaded(self, place):
        return all(bot.blockAt(vec3.Vec3(*place)) is not None for bot in self.bots)

    def position(self):
        return cell(self.bot.entity.position.valueOf())

    def set_goal(self, goal):
        for bot in self.bots:
            bot.pathfinder.setGoal(pathfinder.goals.GoalNear(*goal, 1))

    def find(self, names, radius):
        key = tuple(names)
        if key not in self.ids:
            self.ids[key] = [self.bot.registry.blocksByName[name].id for name in names]
        found = self.bot.findBlocks({"matching": self.ids[key], "maxDistance": radius}).valueOf()
        return cell(found[0]) if found else None

    def view(self, searches):
        bot, things = self.bot, []
        entities = bot.entities
        for key in entities:
            # It may have gone since the keys were listed.
            if entity := entities[key]:
                things.append([entity.name, cell(entity.position.valueOf())])
        return {
            "position": self.position(),
            "health": bot.health,
            "food": bot.food,
            "time": bot.time.timeOfDay,
            "inventory": [[item.name, item.count] for item in bot.inventory.items()],
            "players": list(bot.players),
            "entities": things,
            "blocks": [self.find(names, radius) for names, radius in searches],
        }

    def movements(self, dig):
        self.moves = pathfinder.Movements(self.bot)
        self.moves.canDig = dig

    def route(self, goal):
        """The length of the way, if the search finds one."""
        start = self.bot.entity.position
        search = self.bot.pathfinder.getPathFromTo(self.moves, start, pathfinder.goals.GoalBlock(*goal))
        while (status := (result := search.next().value.result).status) == "partial":
            pass
        self.last = start, result
        return status == "success"

    def route_length(self):
        start, result = self.last
        return length([cell(point) for point in (start.valueOf(), *result.path.valueOf())])

    def watch_loop(self):
        self.delays = require("node:perf_hooks").monitorEventLoopDelay({"resolution": 1})
        self.delays.enable()

    def longest_stall(self):
        return self.delays.max / 1e6


if __name__ == "__main__":
    plain = Plain()
    with os.fdopen(int(sys.argv[2]), "w", buffering=1) as answers:
        for line in sys.stdin:
            method, *args = json.loads(line)
            print(json.dumps(getattr(plain, method)(*args)), file=answers)
