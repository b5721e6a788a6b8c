"""What cannot work in a game mode or at a difficulty, and the words for it."""

from collections.abc import Collection

from node_bridge.bot.senses import GameMode, Senses
from primitives.base.outcome import Blocked

WITH_DROPS: frozenset[GameMode] = frozenset({"survival"})
"""Broken blocks drop their items."""
BUILDING: frozenset[GameMode] = WITH_DROPS | {"creative"}
"""Blocks can be broken and placed."""
WITH_A_BODY: frozenset[GameMode] = BUILDING | {"adventure"}
ANY_MODE: frozenset[GameMode] = WITH_A_BODY | {"spectator"}

_LIMITS: dict[GameMode, str] = {
    "creative": "You are in creative mode, where broken blocks drop nothing.",
    "adventure": "You are in adventure mode, where no block can be broken or placed.",
    "spectator": "You are in spectator mode, where nothing can be touched.",
}
PEACEFUL = "The difficulty is peaceful, so there are no monsters."


def ruled_out(message: str) -> Blocked:
    """The server's settings are in the way, which is no mistake of the mind's."""
    blocked = Blocked("impossible", message)
    blocked.fault = "world"
    return blocked


def require(senses: Senses, modes: Collection[GameMode]) -> None:
    if senses.game_mode not in modes:
        raise ruled_out(f"{_LIMITS[senses.game_mode]} An operator can change that with `gamemode survival`.")


def describe_limits(senses: Senses) -> list[str]:
    """Nothing for survival with monsters, which the tools' manuals assume."""
    return [text for text in (_LIMITS.get(senses.game_mode), senses.peaceful and PEACEFUL) if text]
