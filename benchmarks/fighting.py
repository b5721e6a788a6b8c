"""How often the bow hits, and what a shield saves. Run it as `python -m benchmarks.fighting`."""

import asyncio
import contextlib
import math
import statistics
import tempfile
from pathlib import Path
from typing import Any

from colony.drills.runner import staged
from colony.drills.scene import Scene
from colony.resident.resident import Resident
from colony.servers.layout import Layout, Speed
from node_bridge.bot.events import Event, Vitals
from node_bridge.process.runtime import ensure_runtime
from primitives.base.outcome import call

SHOTS, FIGHTS = 30, 10
FOES = (["skeleton"], ["skeleton", "skeleton"], ["spider"], ["zombie", "zombie", "zombie"], ["creeper"])


def scene(*residents: dict[str, Any], **more: Any) -> Scene:
    steps = [{"who": "Ada", "tool": "wait"}]
    fixed = {"name": "fighting", "time": 18000, "reflexes": False, "steps": steps, "residents": residents}
    return Scene.model_validate(fixed | more)


async def pace(walker: Resident, distance: int) -> None:
    """To and fro across the line of fire, 30 blocks each way."""
    while True:
        for z in (15, -15):
            await walker.act(call("go_to", x=distance, y=64, z=z), "benchmark")


async def hits(layout: Layout, distance: int, target: str) -> int:
    """Each shot has a new zombie. A walking one makes for Bo, across the line of fire."""
    ada = {"name": "Ada", "at": [0, 64, 0], "inventory": {"bow": 1, "arrow": 64}}
    bo = {"name": "Bo", "at": [distance, 64, -15], "food": 17}
    async with staged(layout, scene(ada, bo)) as (bots, stage):
        archer, walker = (bots[name].resident for name in ("Ada", "Bo"))
        await stage.command("effect give Bo resistance infinite 4")
        walking = asyncio.create_task(pace(walker, distance)) if target == "walking player" else None
        count = shots = 0
        while shots < SHOTS:
            if not walking:
                z, tags = (0, "{NoAI:1b}") if target == "still zombie" else (-3, "{}")
                await stage.command(f"tp Bo {distance} 64 14")
                await stage.command(f"summon zombie {distance} 64 {z} {tags}")
                if target == "walking zombie":
                    await stage.command("damage @e[type=zombie,limit=1] 0.1 minecraft:player_attack by Bo")
            await archer.body.wait(5)
            mark = next(c for c in archer.body.senses.creatures if c.kind == ("player" if walking else "zombie"))
            shot = await archer.body.bow.shoot(mark.id)
            shots, count = shots + (shot.ended in ("hit", "missed")), count + (shot.ended == "hit")
            if not walking:
                await stage.command("damage @e[type=zombie,limit=1] 100")
        if walking:
            walking.cancel()
            await asyncio.wait([walking])
        return count


async def damage(layout: Layout, foes: list[str], shield: bool, turn: int) -> float:
    """With a stone sword and no armour, and too hungry to heal."""
    ada = {"name": "Ada", "at": [0, 64, 0], "food": 17, "inventory": {"stone_sword": 1, "shield": int(shield)}}
    places = [(8 + turn * 0.7, turn + 0.6 * index) for index in range(len(foes))]
    entities = [
        {"kind": kind, "at": [round(far * math.cos(angle)), 64, round(far * math.sin(angle))]}
        for kind, (far, angle) in zip(foes, places, strict=True)
    ]
    async with staged(layout, scene(ada, entities=entities)) as (bots, _):
        fighter, health = bots["Ada"].resident, [20.0]

        def watch(event: Event) -> None:
            if isinstance(event, Vitals):
                health.append(event.health)

        with fighter.body.listening(watch):
            for _try in range(4 * len(foes)):
                if min(health) > 0 and any(c.kind == foes[0] for c in (await fighter.body.look()).creatures):
                    await fighter.act(call("attack", target=foes[0]), "benchmark")
        return 20 - min(health)


async def main() -> None:
    async with contextlib.AsyncExitStack() as stack:
        logs = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        layout = Layout(stack, ensure_runtime(), logs, Speed())
        for target in ("still zombie", "walking zombie", "walking player"):
            rates = [f"{await hits(layout, distance, target)} at {distance}" for distance in (10, 20, 30)]
            print(f"Hits of {SHOTS} on a {target}: {', '.join(rates)} blocks", flush=True)
        for foes in FOES:
            bare, shielded = [[await damage(layout, foes, each, n) for n in range(FIGHTS)] for each in (False, True)]
            lost = f"{statistics.mean(bare):.1f} without a shield, {statistics.mean(shielded):.1f} with one"
            print(f"Mean health lost in {FIGHTS} fights with {len(foes)} {foes[0]}: {lost}", flush=True)


if __name__ == "__main__":
    asyncio.run(main())
