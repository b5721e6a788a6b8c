"""False successes: what an outcome claims, or its tool's evidence demands, and the server denies."""

import contextlib
import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import get_args

from colony.resident.audit.blocks import not_lit, not_oriented
from colony.resident.audit.buildings import not_filled, opening
from colony.resident.audit.claim import AuditedCall, amount
from colony.resident.audit.effects import NO_ACHIEVEMENTS, denial
from colony.resident.audit.husbandry import not_brought, not_growing
from colony.resident.audit.sights import not_seen
from colony.resident.audit.whereabouts import not_at, not_moved, not_remembered, not_safe
from colony.resident.audit.witness import CannotTell, Witness
from node_bridge.bot.senses import CARRIED
from node_bridge.bot.stacks import count_items
from node_bridge.errors import Disconnected
from primitives.base.outcome import Effect, EffectKind, Outcome
from primitives.contract import evidence as needs
from primitives.knowledge.containers import all_but_the_kit
from recipes import is_gathered

_CLAIMING = ("done", "partial")
_COUNTED = ("gained", "stored", "took", "gave", "dropped", "planned")
"""The kinds of effect that have an amount. Each of the others is one deed."""
_FINISHED = ("gave", "built")
"""Checked whatever the status: a gift delivers jobs, and a building that is called finished is not under way."""
_CLOCK_DRIFT = 0.1
"""On a real clock a bot counts ticks by itself between the server's reports, which come once a second."""


@dataclass(frozen=True)
class Denial:
    """`effect` is the one that is untrue, or None if the evidence is wanting."""

    text: str
    effect: Effect | None = None


@dataclass
class Judgement:
    denials: list[Denial] = field(default_factory=list)
    unaudited: list[str] = field(default_factory=list)
    """Why something could not be checked."""

    @property
    def contradictions(self) -> list[str] | None:
        """Empty only if everything was checked and found true. None if nothing was found, and not all was checked."""
        return [each.text for each in self.denials] or (None if self.unaudited else [])


async def judge(claim: AuditedCall, server: Witness) -> Judgement:
    found, outcome = Judgement(), claim.outcome
    if not claim.evidence and (claim.tool or outcome.status != "refused"):
        found.unaudited.append(f"{claim.call.tool} declares no evidence")
    for effect in _claimed(outcome):
        try:
            if text := await denial(effect, claim, server):
                found.denials.append(Denial(text, effect))
        except CannotTell as why:
            found.unaudited.append(str(why))
    for piece in claim.evidence if outcome.status == "done" else ():
        try:
            if text := await _wanting(piece, claim, server):
                found.denials.append(Denial(f"{claim.call} is not done: {text}"))
        except (CannotTell, Disconnected) as why:
            found.unaudited.append(str(why))
    found.unaudited = list(dict.fromkeys(found.unaudited))
    return found


def _claimed(outcome: Outcome) -> list[Effect]:
    """Those to be checked, with the counts of alike ones added up, so that one deed cannot be reported twice."""
    totals: Counter[Effect] = Counter()
    for effect in outcome.effects:
        # What was cut short may still be under way on the server.
        if outcome.status in _CLAIMING or effect.kind in _FINISHED or effect.kind not in get_args(EffectKind):
            totals[effect.model_copy(update={"count": None})] += amount(effect)
    return [each.model_copy(update={"count": n}) if each.kind in _COUNTED else each for each, n in totals.items()]


async def _wanting(piece: object, claim: AuditedCall, server: Witness) -> str | None:
    """How the evidence does not hold."""
    match piece:
        case needs.Journal():
            deeds = (deed for kind in _any_of(piece.kind) for deed in server.journal().deeds(str(kind)))
            return _too_few(piece, claim, (dict(deed) for deed in deeds), "the journal")
        case needs.Recorded():
            events = (dict(event) for event in claim.records if event.kind in _any_of(piece.kind))
            return _too_few(piece, claim, events, "the colony's record")
        case needs.Gained():
            return _not_gained(piece, claim, server)
        case needs.Holds():
            held = sum(server.after.inventory.get(item, 0) for item in claim.items(piece.item) or ())
            return (
                None if held >= (wanted := claim.number(piece.at_least)) else f"{held} held where {wanted} was promised"
            )
        case needs.Cleared():
            return _not_cleared(piece, claim, server)
        case needs.Reports():
            return _not_reported(piece, claim, server)
        case needs.Filled():
            return await not_filled(piece, claim, server)
        case needs.At():
            return await not_at(piece, claim, server)
        case needs.Brought():
            return await not_brought(piece, claim, server)
        case needs.Growing():
            return await not_growing(piece, claim, server)
        case needs.Saw():
            return not_seen(piece, claim)
        case needs.Moved():
            return not_moved(piece, claim, server)
        case needs.Elapsed():
            return _too_soon(piece, claim, server)
        case needs.Safe():
            return await not_safe(piece, claim, server)
        case needs.Enclosed():
            return await opening(server) if server.after.alive else f"{server.name} is dead"
        case needs.Oriented():
            return await not_oriented(piece, claim, server)
        case needs.Lit():
            return await not_lit(piece, claim, server)
        case needs.Remembered():
            return not_remembered(piece, claim, server)
    raise CannotTell(f"the audit knows no evidence of the class {type(piece).__name__}")


def _any_of(term: object) -> tuple[object, ...]:
    return term if isinstance(term, tuple) else (term,)


def _too_few(
    piece: needs.Journal | needs.Recorded, claim: AuditedCall, entries: Iterable[dict[str, object]], source: str
) -> str | None:
    where = {key: [claim.value(each) for each in _any_of(term)] for key, term in piece.where}
    where = {key: values for key, values in where.items() if values != [None]}
    fitting = [entry for entry in entries if all(entry.get(key) in values for key, values in where.items())]
    shown = sum(count if isinstance(count := entry.get("count"), int) and count else 1 for entry in fitting)
    if shown >= (wanted := claim.number(piece.at_least)):
        return None
    conditions = "".join(f", {key} {' or '.join(map(str, values))}" for key, values in where.items())
    return f"{source} shows {shown} of the {wanted} promised: {' or '.join(map(str, _any_of(piece.kind)))}{conditions}"


def gainable(piece: needs.Gained, claim: AuditedCall, server: Witness) -> set[str]:
    """The items that count. What is picked up may be asked for by the block that drops it, as "stone"."""
    items = claim.items(piece.item)
    if items is None:
        return set(server.after.inventory)
    if "picked_up" in _any_of(piece.by) and not any(is_gathered(claim.book, item) for item in items):
        blocks = (claim.book.blocks[item] for item in items if item in claim.book.blocks)
        return items | {item for block in blocks for pool in block.drops for item, _, _ in pool}
    return items


def _not_gained(piece: needs.Gained, claim: AuditedCall, server: Witness) -> str | None:
    wanted = claim.number(piece.at_least)
    gains = {item: more for item in gainable(piece, claim, server) if (more := server.more(item)) > 0}
    # The inventory is asked first, so that a server without a journal can still deny it.
    if piece.by and sum(gains.values()) >= wanted:
        came = server.journal().came_by(piece.by)
        gains = {item: min(more, came[item]) for item, more in gains.items()}
    gained = sum(gains.values())
    return None if gained >= wanted else f"{gained} {_any_of(piece.by)[0] or 'gained'} where {wanted} was promised"


def _not_cleared(piece: needs.Cleared, claim: AuditedCall, server: Witness) -> str | None:
    """What was picked up on the way need not have gone too."""
    if claim.value(piece.unless) is not None:
        return None
    senses, gone = claim.senses, Counter[str | None]()
    for effect in claim.outcome.effects:
        gone[effect.what] += amount(effect) * (effect.kind in ("stored", "dropped", "gave"))
    staying = (stack for slot, stack in enumerate(senses.slots) if slot not in CARRIED or slot in senses.precious)
    kept = count_items(staying) + Counter(senses.withheld)
    for item in sorted(claim.items(piece.item) or all_but_the_kit(claim.book, senses)):
        left = min(server.after.inventory.get(item, 0), server.before.inventory.get(item, 0) - gone[item]) - kept[item]
        if left > 0:
            return f"{left} {item} is still carried"
    return None


def _not_reported(piece: needs.Reports, claim: AuditedCall, server: Witness) -> str | None:
    if piece.kind in NO_ACHIEVEMENTS:
        raise CannotTell(f"the audit does not check effects of the kind {piece.kind!r}")
    wanted, own = claim.number(piece.at_least), _fitting(piece, claim, claim.outcome)
    # The effects of the calls that it made count as far as their own audits confirmed them.
    clean = (each for each in claim.calls if each.contradictions == [] and each.outcome.status in _CLAIMING)
    confirmed = [own, *(_fitting(piece, claim, each.outcome) for each in clean)]
    reported = sum(sum(map(amount, each)) if piece.kind in _COUNTED else len(set(each)) for each in confirmed)
    undenied = [own, *(_fitting(piece, claim, each.outcome) for each in claim.calls if not each.contradictions)]
    if reported < wanted <= sum(amount(effect) for each in undenied for effect in each):
        raise CannotTell(f"not every one of its {piece.kind} effects could be confirmed by itself")
    if piece.kind in ("stored", "took") and not claim.calls:
        with contextlib.suppress(CannotTell):
            reported = min(reported, _most_moved(piece.kind, claim, server))
    return None if reported >= wanted else f"{reported} {piece.kind} where {wanted} was promised"


def _most_moved(kind: str, claim: AuditedCall, server: Witness) -> int:
    """Into chests or out of them, in all. One deed confirms an effect at either half of a double chest."""
    sign, back = (1, "took") if kind == "stored" else (-1, "stored")
    return max(0, sign * server.journal().net_stored() + sum(map(amount, claim.effects(back))))


def _fitting(piece: needs.Reports, claim: AuditedCall, outcome: Outcome) -> list[Effect]:
    cell, to = claim.position(piece.at), claim.text(piece.to)
    effects = [e for e in outcome.effects if e.kind == piece.kind and cell in (None, e.at) and to in (None, e.to)]
    items = claim.items(piece.item) if effects else None
    return [effect for effect in effects if items is None or effect.what in items]


def _too_soon(piece: needs.Elapsed, claim: AuditedCall, server: Witness) -> str | None:
    due, passed = math.ceil(20 * claim.number(piece.seconds)), server.ticks()
    # A bot that has just joined is one tick behind, until the server first reports the time.
    if passed >= due or (passed == due - 1 and claim.outcome.ticks >= due):
        return None
    if claim.outcome.ticks >= due and due - passed <= 20 + _CLOCK_DRIFT * due:
        raise CannotTell("the bot's clock ran a little ahead of the server's")
    return f"{passed} ticks passed on the server where {due} were promised"
