"""Everything that a run is given before it starts."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from colony.llm.providers import Endpoint
from colony.minds.mind import Mind
from colony.resident.thinking import Thinking
from colony.scenario.file import Scenario
from colony.servers.layout import Speed
from colony.servers.target import Target
from node_bridge.types import Address
from primitives.toolset import Toolset


@dataclass(frozen=True)
class ResidentSpec:
    """One resident, as cast."""

    name: str
    mind: Mind
    persona: str = ""
    kit: Mapping[str, int] = field(default_factory=dict)
    endpoint: Endpoint | None = None
    reasoning: str | None = None
    """The effort that its model turned out to take."""
    new_mind: Callable[[], Mind] | None = None
    """Makes another like its own, for a child. Without it, see `roster.mind_like`."""


@dataclass(frozen=True)
class Settings:
    """The rest is cast from the `scenario`, so only that is saved. `rcon` is the server's, with its password."""

    scenario: Scenario
    parts: Sequence[ResidentSpec]
    folder: Path
    thinking: Thinking
    target: Target
    speed: Speed = field(default_factory=Speed)
    rcon: tuple[Address, str] | None = field(default=None, repr=False)
    tools: Toolset = field(default_factory=Toolset.built_in)
