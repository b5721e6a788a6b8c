"""Sets a server's rules, difficulty and weather as scenes expect them, and puts them back."""

import contextlib
import re
from collections.abc import AsyncIterator, Callable

from colony.servers.daytime import ask_time
from colony.servers.lent_settings import putting_back, rule_value
from colony.servers.rcon import Rcon
from primitives.base.words import listed

# Each rule's name, its name from 1.21.11 on, and the value that scenes are written for.
_RULES = (
    ("doMobSpawning", "spawn_mobs", "false"),
    ("doWeatherCycle", "advance_weather", "false"),
    ("doDaylightCycle", "advance_time", "true"),
    ("doMobLoot", "mob_drops", "true"),
    ("doTileDrops", "block_drops", "true"),
    ("mobGriefing", "mob_griefing", "true"),
    ("keepInventory", "keep_inventory", "false"),
    ("naturalRegeneration", "natural_health_regeneration", "true"),
    ("randomTickSpeed", "random_tick_speed", "3"),
    ("playersSleepingPercentage", "players_sleeping_percentage", "100"),
    ("commandModificationBlockLimit", "max_block_modifications", "32768"),
    # A respawn in hardcore turns this one off behind our back.
    ("spectatorsGenerateChunks", "spectators_generate_chunks", "true"),
)


@contextlib.asynccontextmanager
async def drill_gamerules(rcon: Rcon, tell: Callable[[str], None]) -> AsyncIterator[None]:
    """No command tells the weather, so it is left clear."""
    changes, undo, unknown = ["weather clear"], [], []
    if (time := await ask_time(rcon)) is not None:
        undo.append(f"time set {time}")
    else:
        tell("The server does not tell its time of day, so that cannot be put back.")
    if difficulty := re.search(r"is (Peaceful|Easy|Normal)$", await rcon.run("difficulty"), re.IGNORECASE):
        undo.append(f"difficulty {difficulty[1].lower()}")
        changes.append("difficulty hard")
    for *names, wanted in _RULES:
        for name in names:
            if before := await rule_value(rcon.run, name):
                undo.append(f"gamerule {name} {before}")
                changes.append(f"gamerule {name} {wanted}")
                break
        else:
            unknown.append(names[0])
    if unknown:
        tell(f"The server has no game rule {listed(unknown, 'or')}; going on without.")
    async with putting_back(rcon.run, undo, tell):
        for command in changes:
            await rcon.run(command)
        yield
