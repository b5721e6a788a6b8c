"""What a scenario gives one resident that others may not have."""

from dataclasses import dataclass

from colony.minds.view_scenario import Wanted


@dataclass(frozen=True)
class Role:
    """`goal`, `wanted` and `commission` are empty for a resident who is not told the goal."""

    team: str | None = None
    briefing: str = ""
    tools: tuple[str, ...] | None = None
    """Its own, or its team's. Unlike those of the whole colony, they also bind the scripted mind and the fallback."""
    goal: str = ""
    wanted: tuple[Wanted, ...] = ()
    commission: str | None = None
    """The blueprint that the goal asks for."""
