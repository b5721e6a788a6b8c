"""Writes the events that the engine records for each deed, without playing it. For tests and timings only.

tests/score/test_real_bots.py holds these against what real bots leave in a ledger.
"""

import itertools
from collections import Counter, defaultdict

from colony.ledger import events
from node_bridge.bot.senses import DAY
from primitives.base.outcome import Blocked, Call, Outcome
from recipes import load_book

FURNACE = (1, 64, 1)


def made_up_manifest(names, mind="scripted", **fields):
    settings = {"seed": 1, "server": "embedded", "mc_version": "1.21.4", "clock": "max", "days": 1}
    settings |= {"minds": dict.fromkeys(names, mind), "roster": [events.Member(name=name) for name in names]} | fields
    return events.Manifest(tick=0, product_version="0.1.0", started="2026-01-01T00:00:00+00:00", **settings)


def made_up_outcome(code=None, message="No.", status="failed"):
    fault, status = code and Blocked(code, message).fault, status if code else "done"
    return Outcome(status=status, code=code, fault=fault, message=message, next_step=None, effects=(), log=(), ticks=20)


class Scribe:
    """`reader` is handed each event. It may be a ledger's `record`, which numbers them itself."""

    def __init__(self, names, reader, time=0, **manifest):
        self.names, self.reader, self.book = list(names), reader, load_book()
        self.seq, self.tick, self.time, self.jobs = 1, 0, time, 0
        self.held, self.contents = defaultdict(Counter), defaultdict(Counter)
        reader(made_up_manifest(self.names, **manifest))
        for name in self.names:
            self.write(events.Joined, name, time=time, position=(0.5, 64, 0.5))

    def write(self, kind, actor=None, **fields):
        self.reader(event := kind(seq=self.seq, tick=self.tick, wall=self.tick / 200, actor=actor, **fields))
        self.seq = event.seq + 1
        return event.seq

    def items(self, name, reason, changes, **fields):
        self.held[name].update(changes)
        inventory = self.held[name] = +self.held[name]
        self.write(events.Items, name, reason=reason, changes=changes, inventory=inventory, **fields)

    def stow(self, name, at, block, reason, changes):
        self.contents[at].update(changes)
        self.write(events.Contents, name, at=at, block=block, reason=reason, changes=changes, items=+self.contents[at])

    def wait(self, ticks):
        self.tick, self.time = self.tick + ticks, self.time + ticks

    def dawn(self):
        self.wait(DAY - self.time % DAY)
        self.write(events.Whereabouts, self.names[0], time=self.time, position=(0.5, 64, 0.5))

    def act(self, name, tool, source="scripted", fault=None, view=None, **args):
        call = Call(tool=tool, args=args)
        origin = events.Origin(name=source) if isinstance(source, str) else source
        cause = self.write(events.Decided, name, origin=origin, call=call, reason="it is next", view=view)
        code = {"engine": "stalled", "world": "unreachable", "mind": "missing_items", None: None}[fault]
        outcome = made_up_outcome(code, "failed." if fault else "done.")
        self.write(events.Acted, name, cause=cause, call=call, outcome=outcome, contradictions=[])

    def grant(self, name, items, reason="kit"):
        purpose = "set_up" if reason == "kit" else "aid"
        self.write(events.Intervention, name, command="give", purpose=purpose, items=items)
        self.items(name, reason, items)

    def gather(self, name, item, count, source=None):
        self.items(name, "gathered", {item: count}, source=source or item)

    def harvest(self, name, item, count):
        self.items(name, "harvested", {item: count}, source=item)

    def craft(self, name, item, count, **used):
        self.items(name, "crafted", {item: count} | {each: -n for each, n in used.items()})

    def smelt(self, name, raw, product, count):
        self.store(name, raw, count, FURNACE, "furnace")
        self.stow(name, FURNACE, "furnace", "smelted", {raw: -count, product: count})
        self.take(name, product, count, FURNACE, "furnace")

    def store(self, name, item, count, at, block="chest"):
        self.items(name, "stored", {item: -count}, at=at, source=block)
        self.stow(name, at, block, "stored", {item: count})

    def take(self, name, item, count, at, block="chest"):
        self.stow(name, at, block, "taken", {item: -count})
        self.items(name, "taken", {item: count}, at=at, source=block)

    def place(self, name, item, at):
        self.items(name, "placed", {item: -1})
        for cell in [at, (at[0] + 1, *at[1:])][: 1 + item.endswith("_bed")]:
            self.write(events.BlockChanged, name, change="placed", block=self.book.items[item].places, at=cell)

    def take_down(self, name, item, at, drop=None):
        """Breaks a block that a resident placed, and picks it up."""
        block = self.book.items[item].places
        self.write(events.BlockChanged, name, change="broke", block=block, at=at)
        self.items(name, "reclaimed", {drop or item: 1}, source=block)

    def drop(self, name, item, count, finder):
        self.items(name, "dropped", {item: -count})
        self.items(finder, "recovered", {item: count}, other=name)

    def give(self, name, to, item, count):
        self.items(name, "given", {item: -count}, other=to)
        self.items(to, "received", {item: count}, other=name)
        return self.write(events.Transfer, name, to=to, item=item, count=count)

    def job(self, worker, requester, item, count):
        self.jobs += 1
        job = {"job": self.jobs, "requester": requester, "item": item, "count": count}
        self.write(events.JobChanged, requester, change="requested", worker=None, **job)
        self.write(events.JobChanged, worker, change="accepted", worker=worker, **job)
        job |= {"worker": worker, "suppliers": {worker: count}, "cause": self.give(worker, requester, item, count)}
        self.write(events.JobChanged, worker, change="supplied", moved=count, **job)
        self.write(events.JobChanged, worker, change="delivered", **job)

    def eat(self, name, item):
        self.items(name, "eaten", {item: -1})
        self.write(events.Ate, name, item=item)

    def die(self, name, cause="starve"):
        self.items(name, "died", {item: -count for item, count in self.held[name].items()})
        self.write(events.Death, name, damage=cause, message=f"{name} died")

    def bear(self, name, *parents, generation=1):
        self.write(events.Born, name, parents=parents, generation=generation, time=self.time)
        self.write(events.Joined, name, time=self.time, position=(0.5, 64, 0.5))

    def pen(self, name, x, z):
        """Round 5 by 5 cells, with those in the middle."""
        for dx, dz in itertools.product(range(-3, 4), repeat=2):
            if 3 in (abs(dx), abs(dz)):
                self.write(events.BlockChanged, name, change="placed", block="oak_fence", at=(x + dx, 64, z + dz))

    def slaughter(self, name, creature, meat, count):
        self.write(events.Killed, name, creature=creature, at=(5, 64, 5))
        self.gather(name, meat, count, creature)

    def publish(self, author, reader, digest="lore", characters=40):
        self.write(events.Wrote, author, title="Lore", digest=digest, characters=characters)
        self.write(events.Read, reader, title="Lore", author=author, digest=digest)

    def hut(self, name, x, lit=True, block="cobblestone"):
        """Of 33 blocks, round 3 by 3 cells. Gives what describes the room."""
        for dx, y, z in itertools.product(range(-1, 4), range(64, 67), range(-1, 4)):
            if (dx in (-1, 3)) + (z in (-1, 3)) + (y == 66) == 1:
                self.place(name, block, (x + dx, y, z))
        room = {"at": (x, 64, 0), "low": (x, 64, 0), "high": (x + 2, 65, 2), "cells": 18, "walls": 33, "placed": 33}
        room |= {"built": True, "lit": lit}
        self.write(events.Enclosure, enclosed=True, **room)
        return room
