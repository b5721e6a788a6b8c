"""One finished call as the audit sees it: the tool's evidence, the arguments that it refers to, and the outcome."""

import contextlib
import math
from collections.abc import Sequence
from typing import Any

from colony.ledger.events import Acted, Event
from colony.resident.audit.witness import CannotTell
from primitives.base.outcome import Effect, Outcome
from primitives.contract.arguments import EVERYTHING
from primitives.contract.context import Context
from primitives.contract.evidence import Arg, Position, pieces
from primitives.contract.tool import Tool
from recipes import Kind, UnknownName, resolve


class AuditedCall:
    """`tool` is None if there is none of that name. Make it as soon as there is an outcome, while the senses fit it."""

    def __init__(
        self,
        tool: type[Tool] | None,
        ctx: Context,
        outcome: Outcome,
        records: Sequence[Event],
        calls: Sequence[Acted] = (),
    ) -> None:
        self.calls = calls
        self.tool, self.call, self.outcome, self.records = tool, ctx.call, outcome, records
        self.evidence = pieces(tool.evidence) if tool else ()
        self.book, self.senses, self.senses_before = ctx.book, ctx.senses, ctx.before
        self.body = ctx.body
        """To learn where to look. What it tells is then put to the server."""
        self.places, self.sites = ctx.places.of(ctx.senses.dimension), ctx.all_sites.of(ctx.senses.dimension)
        self._arguments: dict[str, Any] = {}
        if tool:
            # The runner has refused such a call already. A user's validator may raise anything.
            with contextlib.suppress(Exception):
                given = {name: value for name, value in ctx.call.args.items() if value is not None}
                self._arguments = dict(tool.model_validate(given))
        # A tool may say what a loose name means. It may not change a count or a position.
        for name, value in ctx.arguments.items():
            if isinstance(value, str) and isinstance(self._arguments.get(name), str):
                self._arguments[name] = value

    def value(self, term: object) -> object:
        return self._arguments.get(term.name) if isinstance(term, Arg) else term

    def number(self, term: object) -> float:
        """1 for an argument that was not given."""
        value = self.value(term)
        if value is not None and not isinstance(value, int | float):
            raise CannotTell(f"its evidence needs a number, and {value!r} is none")
        return 1 if value is None else value

    def text(self, term: object) -> str | None:
        return None if (value := self.value(term)) is None else str(value)

    def position(self, terms: Position | None) -> tuple[int, int | None, int] | None:
        x, y, z = (None if self.value(n) is None else math.floor(self.number(n)) for n in terms or (None,) * 3)
        return None if x is None or z is None else (x, y, z)

    def items(self, term: object) -> set[str] | None:
        """All that the name may mean, or None if any item will do."""
        if (text := self.text(term)) is None or text == EVERYTHING:
            return None
        if names := self.meanings(text, "item"):
            return names
        raise CannotTell(f"its evidence names the item {text!r}, which is unknown")

    def meanings(self, text: str, kind: Kind) -> set[str]:
        try:
            return set(resolve(self.book, text, kind).names)
        except UnknownName:
            return set()

    def effects(self, kind: str) -> list[Effect]:
        return [effect for effect in self.outcome.effects if effect.kind == kind]


def amount(effect: Effect) -> int:
    return 1 if effect.count is None else effect.count
