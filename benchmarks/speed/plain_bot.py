"""The baseline: plain Mineflayer and mineflayer-pathfinder, used from Python through the `javascript` bridge's proxies.

This is a program, started once for each bot, that answers lines of JSON. It imports none of the engine.
"""

import itertools
import json
import math
import os
import sys
import threading
import time

import javascript

from benchmarks.speed.plain_pickaxe import Toolmaker

# `javascript.require` would run npm, and might get other versions than ours.
require = javascript.config.global_jsi._require
mineflayer = require(f"{sys.argv[1]}/mineflayer")
pathfinder = require(f"{sys.argv[1]}/mineflayer-pathfinder")
vec3 = require(f"{sys.argv[1]}/vec3")


def mend_bridge():
    """Two races in the bridge would now and then end a measurement. Mending them adds no round trip."""
    wrap, loop = javascript.proxy.Proxy._call, javascript.config.event_loop

    def wrap_with_owner(owner, name, kind, value):
        # In `a.b.c()`, the proxy of `b` may be freed before `c` is called on it.
        proxy = wrap(owner, name, kind, value)
        if kind == "fn":
            vars(proxy)["_owner"] = owner
        return proxy

    def queue_request(number, payload, timeout=None):
        # A reply is lost if it comes before the request has been noted.
        answered = threading.Event()
        loop.requests[number] = [answered, timeout]
        loop.queue_payload(payload)
        return answered

    javascript.proxy.Proxy._call, loop.queue_request = wrap_with_owner, queue_request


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
        self.ids |= {name: self.bot.registry.blocksByName[name].id for name in names if name not in self.ids}
        query = {"matching": [self.ids[name] for name in names], "maxDistance": radius}
        found = self.bot.findBlocks(query, timeout=None).valueOf()
        return cell(found[0]) if found else None

    def nearest(self, names, radius, every_kind):
        """By name. One search for all that are still missing is far cheaper than one for each kind."""
        blocks = {}
        while (missing := [name for name in names if name not in blocks]) and (at := self.find(missing, radius)):
            blocks[self.bot.blockAt(vec3.Vec3(*at)).name] = at
            if not every_kind:
                break
        return blocks

    def view(self, searches, every_kind=True):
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
            "blocks": {name: at for search in searches for name, at in self.nearest(*search, every_kind).items()},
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

    def stone_pickaxe(self, logs, seconds):
        """The game ticks that it took, or why it failed."""
        return Toolmaker(self.bot, pathfinder.goals, vec3.Vec3, seconds).work(logs)

    def watch_loop(self):
        self.delays = require("node:perf_hooks").monitorEventLoopDelay({"resolution": 1})
        self.delays.enable()

    def longest_stall(self):
        return self.delays.max / 1e6


if __name__ == "__main__":
    mend_bridge()
    plain = Plain()
    with os.fdopen(int(sys.argv[2]), "w", buffering=1) as answers:
        for line in sys.stdin:
            method, *args = json.loads(line)
            print(json.dumps(getattr(plain, method)(*args)), file=answers)
