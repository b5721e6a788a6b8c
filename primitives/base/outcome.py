"""What a tool call is, and what comes of it."""

from operator import not_
from typing import Any, Literal, get_args

from pydantic import BaseModel, ConfigDict, Field

from node_bridge.types import Cell

Status = Literal["done", "partial", "refused", "failed", "interrupted"]
Fault = Literal["mind", "world", "engine", "tool"]
"""The last is that of a user's own tool."""

MindCode = Literal[
    "unknown_tool",
    "bad_arguments",
    "unknown_name",
    "impossible",
    "missing_items",
    "needs_tool",
    "pledged",
    "no_support",
    "not_hungry",
    "not_night",
    "repeated_failure",
]
WorldCode = Literal[
    "not_found",
    "occupied",
    "no_space",
    "unreachable",
    "taken",
    "vanished",
    "inventory_full",
    "not_picked_up",
    "not_safe",
    "protected",
    "disconnected",
    "died",
    "drowning",
    "burning",
    "suffocating",
    "attacked",
    "threatened",
    "starving",
    "hungry",
    "dusk",
    "spoken_to",
    "changed_dimension",
]
EngineCode = Literal["stalled", "timed_out", "unconfirmed", "bridge_lost", "bug"]
Code = MindCode | WorldCode | EngineCode | Literal["stopped", "tool_error"]
CODES = tuple(code for codes in get_args(Code) for code in get_args(codes))
EffectKind = Literal[
    "gained",
    "lost",
    "broke",
    "placed",
    "scaffolded",
    "moved",
    "gave",
    "dropped",
    "killed",
    "ate",
    "equipped",
    "slept",
    "stored",
    "took",
    "tilled",
    "picked",
    "bred",
    "born",
    "penned",
    "used",
    "worked",
    "built",
    "abandoned",
    "said",
    "saw",
    "saw_inside",
    "saw_offer",
    "wrote",
    "read",
    "planned",
    "lacks",
]


class _Frozen(BaseModel):
    model_config = ConfigDict(frozen=True)


class Call(_Frozen):
    tool: str
    args: dict[str, Any] = {}

    def __str__(self) -> str:
        return f"{self.tool}({', '.join(f'{name}={value!r}' for name, value in self.args.items())})"


def call(tool: str, **args: object) -> Call:
    return Call(tool=tool, args=args)


def call_at(tool: str, cell: Cell, **args: object) -> Call:
    return call(tool, **args, x=cell[0], y=cell[1], z=cell[2])


class Effect(_Frozen):
    """Something that the server confirmed. `what` is an item, a block, a creature or words, as `kind` has it."""

    kind: EffectKind | str
    """A user's tool or a later release may have other kinds. A reader keeps those, and ignores them."""
    what: str | None = None
    count: int | None = None
    """Without one, it is one. The second cell of a door or a bed has 0."""
    at: Cell | None = None
    to: str | None = None
    entity: int | None = None
    picked_up: bool = False
    author: str | None = Field(default=None, exclude_if=not_)
    """Of a book, whose title is `what`."""
    text: tuple[str, ...] = Field(default=(), exclude_if=not_)
    """A book's pages, or the front and back of the sign `at`, each as one printable line. It is somebody's words."""

    @property
    def amount(self) -> int:
        return 1 if self.count is None else self.count


class Blame(_Frozen):
    """What a failure says had happened, as data that the audit can check.

    picked_up: `who` picked up the drop `entity`.
    disappeared: the drop `entity` went, and no player has it.
    no_room: `who` had no room for the drop `entity`.
    killed: `who` killed `entity`. Without `who`, it died of something other than a blow.
    changed: the block `at` changed before it was dug.
    emptied: things left the furnace `at`.
    claimed: somebody else, such as `who`, has a claim to it. No server knows of claims, so this is not checked.
    """

    kind: Literal["picked_up", "disappeared", "no_room", "killed", "changed", "emptied", "claimed"]
    who: str | None = None
    entity: int | None = None
    at: Cell | None = None


class LogLine(_Frozen):
    tick: int
    text: str


class Outcome(_Frozen):
    status: Status
    code: Code | None
    fault: Fault | None
    message: str
    next_step: Call | None
    blame: Blame | None = None
    effects: tuple[Effect, ...]
    log: tuple[LogLine, ...]
    ticks: int


class Blocked(Exception):
    """Ends a primitive's steps. The runner turns it into an outcome: it never reaches a caller.

    `at` is the place of the trouble, which the loop guard watches for a change. `fault` is the code's own, unless
    whoever raises it knows better. A message that says who or what was the cause comes with its `blame`.
    """

    def __init__(
        self,
        code: Code | None,
        message: str,
        next_step: Call | None = None,
        at: Cell | None = None,
        blame: Blame | None = None,
    ) -> None:
        super().__init__(message)
        code = code or "impossible"  # So that an outcome's code can be passed on as it is typed.
        self.code, self.message, self.next_step, self.at, self.blame = code, message, next_step, at, blame
        self.fault: Fault | None = next((fault for fault, codes in _FAULTS.items() if code in codes), None)


_FAULTS: dict[Fault, tuple[str, ...]] = {
    "mind": get_args(MindCode),
    "world": get_args(WorldCode),
    "engine": get_args(EngineCode),
    "tool": ("tool_error",),
}
