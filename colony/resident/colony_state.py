"""What the residents of one colony share, or of one team where there are teams."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field

from colony.analysis.provenance import Provenance
from colony.ledger.file import Ledger
from colony.minds.view_aim import Aim
from colony.resident.families import Families
from colony.resident.role import Role
from colony.resident.thinking import Thinking
from node_bridge.server.world import World
from primitives.shared.aid import AidGiver
from primitives.shared.board.jobs import Board
from primitives.shared.claims import Claims
from primitives.shared.sites import Sites
from primitives.toolset import Toolset
from recipes import Book


@dataclass
class ColonyState:
    """`world` is the embedded one, whose journal audits outcomes; None on other servers.

    `careful` residents are guests in somebody's world, and leave alone whatever may have been built.
    """

    book: Book
    ledger: Ledger
    world: World | None
    reflexes: bool = True
    thinking: Thinking = field(default_factory=Thinking)
    careful: bool = False
    pvp: bool = False
    """Whether `attack` may be aimed at a player."""
    tools: Toolset = field(default_factory=Toolset.built_in)
    """All that can be carried out. Reflexes and the fallback use them all; `thinking` may offer a mind fewer."""
    claims: Claims = field(default_factory=Claims)
    sites: Sites = field(default_factory=Sites)
    aim: Callable[[str, int], Aim] | None = None
    """For a resident's name and the world's time. Only a run has one."""
    roles: dict[str, Role] = field(default_factory=dict)
    common_role: Role = field(default_factory=Role)
    """That of whoever has none in `roles`. A child's is this, with its parent's tools."""
    teams: dict[str, str] = field(default_factory=dict)
    """By resident, for those of every team."""
    news: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """What the scenario's timed events have lately told each resident."""
    aid: AidGiver | None = None
    families: Families | None = None
    intervening: asyncio.Lock = field(default_factory=asyncio.Lock)
    """Held from a command until its record, and by a save, which therefore has both or neither."""
    board: Board = field(default_factory=Board)
    doing: dict[str, str] = field(default_factory=dict)
    unheard: set[str] = field(default_factory=set)
    """Those whose words reach no other resident."""
    deaths: dict[str, str] = field(default_factory=dict)
    """The game's message for each, by name."""
    provenance: Provenance = field(init=False)

    def __post_init__(self) -> None:
        self.provenance = Provenance(self.book)
        self.ledger.readers.append(self.provenance.add)

    def are_rivals(self, name: str, other: str) -> bool:
        return other in self.teams and self.teams[other] != self.teams.get(name)

    def role(self, name: str) -> Role:
        return self.roles.get(name, self.common_role)
