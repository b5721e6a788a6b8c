"""Holds an outcome against the server's own account, by the evidence that its tool declares.

It names no tool, and shares no reasoning with any. What it cannot check is unaudited, never clean.
"""

import contextlib
from collections.abc import Sequence
from typing import NamedTuple

from colony.ledger.events import Acted, Event
from colony.ledger.file import Ledger
from colony.resident.audit.blame import concerns_others, false_blame
from colony.resident.audit.claim import AuditedCall
from colony.resident.audit.embedded import EmbeddedWitness
from colony.resident.audit.failures import false_failures, receivers
from colony.resident.audit.records import recorded
from colony.resident.audit.successes import judge
from colony.resident.audit.witness import CannotTell
from node_bridge.server.world import Testimony, World
from primitives.base.outcome import Outcome
from primitives.contract.context import Context
from primitives.contract.tool import Tool
from primitives.shared.board.jobs import Board


class Findings(NamedTuple):
    """Named as in the ledger. Each of the first three is None where it was not audited."""

    contradictions: list[str] | None = None
    false_failures: list[str] | None = None
    false_blame: list[str] | None = None
    unaudited: tuple[str, ...] = ()


class Audit:
    """Of one action: `begin` just before it, `watching` during it and `findings` straight after.

    `world` is None on a server without a journal, and `tool` if the call names none.
    """

    def __init__(self, world: World | None, name: str, tool: type[Tool] | None) -> None:
        self._world, self._name, self._tool = world, name, tool
        self._before: Testimony | None = None
        self._records: list[Event] = []

    def watching(self, ledger: Ledger, board: Board) -> contextlib.AbstractContextManager[None]:
        return recorded(ledger, board, self._name, self._records, self._tool)

    async def begin(self) -> None:
        self._before = await self._world.witness(self._name) if self._world else None

    async def findings(self, ctx: Context | None, outcome: Outcome, calls: Sequence[Acted] = ()) -> Findings:
        """`calls` are those that it made of other tools, each with its own audit."""
        world, name, before = self._world, self._name, self._before
        if world is None:
            return Findings(unaudited=("this server keeps no journal",))
        if before is None or ctx is None:
            return Findings(unaudited=("it ended before the server had been asked",))
        claim, ended = AuditedCall(self._tool, ctx, outcome, self._records, calls), ctx.before.tick + outcome.ticks
        others = [*receivers(claim), *(effect.to for effect in outcome.effects if effect.to)]
        entity = outcome.blame.entity if outcome.blame else None
        after = await world.witness(name, before.mark, others, entity=entity, everybody=concerns_others(outcome))
        try:
            server = EmbeddedWitness(world, name, before, after, ended)
        except CannotTell as why:
            return Findings(unaudited=(str(why),))
        judgement = await judge(claim, server)
        if not after.whole:
            # A success can be judged by the world as it stands. A denial or a blame takes the whole journal.
            return Findings(judgement.contradictions, unaudited=tuple(judgement.unaudited))
        # A call that did nothing has nothing to leave out.
        idle = ctx.begun is None and not ctx.log and not ctx.clicked
        # Under latency the world is ahead, and what it did after the outcome was made cannot be in it.
        denied = [] if idle else false_failures(claim, server, server.journal().until(ended))
        return Findings(
            judgement.contradictions,
            denied if claim.evidence or not self._tool else None,
            false_blame(name, outcome, after, {*ctx.before.players, *ctx.senses.players}),
            tuple(judgement.unaudited),
        )
