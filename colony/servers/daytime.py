"""A server's answers about its time of day, which 26.1 words anew: it keeps a clock for each world."""

import re

from colony.servers.rcon import Rcon
from node_bridge.bot.senses import DAY

TIME_SET = r"Set the time|Set \S+ to \d+ tick|Clock \S+ is already at"


async def ask_time(rcon: Rcon) -> int | None:
    """Ticks since the first dawn, as `time set` takes them."""
    day, daytime = [re.search(r"\d+$", await rcon.run(f"time query {clock}")) for clock in ("day", "daytime")]
    if day and daytime:
        return int(day[0]) * DAY + int(daytime[0])
    total = re.search(r"is at (\d+) tick", await rcon.run("time query time"))
    return int(total[1]) if total else None
