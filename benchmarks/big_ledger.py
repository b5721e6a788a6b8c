"""Makes up a long ledger, for timing what reads one. Nothing in it was played.

python -m benchmarks.big_ledger FOLDER 1000000
"""

import itertools
import random
import sys
from pathlib import Path

from benchmarks.scribe import Scribe
from colony.ledger import events
from colony.ledger.file import NAME, Ledger
from colony.ledger.tiles import Column, pack
from colony.scenario.founders import founders

_VIEW = "You stand on grass. Near you are oak_log, stone and sheep, and you carry a stone_pickaxe.\n" * 12
_CHEST, _MEALS = (2, 64, 2), 4


def write_ledger(folder: Path, count: int, seed: int = 0) -> None:
    """At least `count` events, of ten residents who work, trade and walk ever further."""
    folder.mkdir(parents=True, exist_ok=True)
    chance = random.Random(seed)
    with (folder / NAME).open("xb", buffering=0) as file:
        scribe = Scribe(founders(10), Ledger(file).record)
        _settle(scribe)
        for turn in itertools.count():
            if scribe.seq >= count:
                break
            _work(scribe, chance, turn)
            _look(scribe, chance, turn)
        scribe.write(events.Ended, why="completed", cpu_seconds=None)


def _settle(scribe: Scribe) -> None:
    for number, name in enumerate(scribe.names):
        scribe.craft(name, "stone_pickaxe", 1, cobblestone=3, stick=2)
        scribe.craft(name, "white_bed", 1, white_wool=3, oak_planks=3)
        scribe.place(name, "white_bed", (10, 64, number))
        scribe.write(events.Slept, name, at=(10, 64, number))
    scribe.craft(name, "chest", 1, oak_planks=8)
    scribe.place(name, "chest", _CHEST)
    scribe.craft(name, "furnace", 1, cobblestone=8)
    scribe.place(name, "furnace", (1, 64, 1))
    scribe.hut(name, 0)


def _work(scribe: Scribe, chance: random.Random, turn: int) -> None:
    number = chance.randrange(10)
    name, other = scribe.names[number], scribe.names[(number + chance.randrange(1, 10)) % 10]
    cell = (turn % 200 - 100, 63 - turn // 40000, turn // 200 % 200 - 100)
    for tool in ("go_to", "collect"):
        fault = chance.choices([None, "world", "mind", "engine"], [90, 6, 3, 1])[0]
        scribe.act(name, tool, fault=fault, view=_VIEW, item="stone")
    for depth in range(3):
        scribe.write(events.BlockChanged, name, change="broke", block="stone", at=(cell[0], cell[1] - depth, cell[2]))
        scribe.gather(name, "cobblestone", 1, "stone")
    scribe.place(name, "cobblestone", cell)
    if number % 3 == 0:
        scribe.gather(name, "beef", _MEALS, "cow")
        scribe.smelt(name, "beef", "cooked_beef", _MEALS)
        scribe.job(name, other, "cooked_beef", 1)
        scribe.eat(other, "cooked_beef")
    elif number % 3 == 1:
        scribe.gather(name, "raw_iron", 3, "iron_ore")
        scribe.smelt(name, "raw_iron", "iron_ingot", 3)
        if turn % 10 == 0:
            scribe.craft(name, "iron_pickaxe", 1, iron_ingot=3, stick=2)
    else:
        scribe.harvest(name, "wheat", 3)
        scribe.store(name, "wheat", 3, _CHEST)
    scribe.write(events.Vitals, name, health=chance.randint(8, 20), food=chance.randint(5, 20))
    if turn % 20 == 0:
        scribe.write(events.Speech, name, text=f"I have dug {turn} times, {other}.", to=other)
    if turn % 24 == 0:
        scribe.write(events.Diary, name, day=scribe.time // 24000 + 1, text="I dug, and I ate.", author="facts")


def _look(scribe: Scribe, chance: random.Random, turn: int) -> None:
    def spot() -> tuple[int, int, int]:
        return chance.randint(-100, 100), 64, chance.randint(-100, 100)

    for _ in range(2):
        scribe.wait(50)
        for name in scribe.names:
            scribe.write(events.Whereabouts, name, time=scribe.time, position=spot())
    herds = {"cow": [(n, *spot()) for n in range(12)], "sheep": [(n, *spot()) for n in range(12, 24)]}
    scribe.write(events.Mobs, time=scribe.time, animals=herds, monsters={"zombie": [(99, *spot())]})
    scribe.write(events.Surface, columns=[(*spot()[::2], "cobblestone", 63, 0)])
    if turn < 32 * 32:
        columns = [Column(chance.choice(("grass_block", "oak_leaves")), 63 + n // 64, 0) for n in range(256)]
        base, palette, data = pack(columns)
        scribe.write(events.Tile, chunk=(turn % 32 - 16, turn // 32 - 16), base=base, palette=palette, data=data)


if __name__ == "__main__":
    write_ledger(Path(sys.argv[1]), int(sys.argv[2]))
