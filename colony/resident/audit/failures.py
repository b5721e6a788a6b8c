"""False failures: what the journal shows was achieved, and an outcome that is not `done` denies or leaves out."""

import contextlib
from collections import Counter

from colony.resident.audit.claim import AuditedCall, amount
from colony.resident.audit.journal import JournalView
from colony.resident.audit.successes import gainable
from colony.resident.audit.witness import CannotTell, Witness
from primitives.contract.evidence import Cleared, Gained, Reports

_JOURNAL_KINDS = {"broke": "broke", "placed": "placed", "ate": "ate", "killed": "killed", "said": "chat"}
_CUT_OFF = ("died", "disconnected", "bridge_lost")


def receivers(claim: AuditedCall) -> list[str]:
    """Those to whom the evidence says that the call gives things."""
    gifts = (piece for piece in claim.evidence if isinstance(piece, Reports) and piece.kind == "gave")
    return [to for piece in gifts if (to := claim.text(piece.to))]


def false_failures(claim: AuditedCall, server: Witness, journal: JournalView) -> list[str]:
    """`journal` ends where the outcome was made."""
    outcome = claim.outcome
    if outcome.status == "done":
        return []
    found = [text for to in receivers(claim) for text in _unreported_gifts(claim, journal, to)]
    for piece in claim.evidence if outcome.code not in _CUT_OFF else ():
        if not isinstance(piece, Gained | Reports):
            continue
        with contextlib.suppress(CannotTell):
            if isinstance(piece, Gained):
                kind, achieved = "gained", _gained(piece, claim, server, journal)
            else:
                kind, achieved = piece.kind, _done(piece, claim, server, journal)
            reported = sum(map(amount, claim.effects(kind)))
            # One piece of several may well hold in a call that failed.
            alone = sum(not isinstance(each, Cleared) for each in claim.evidence) == 1
            enough = alone and achieved >= max(1, claim.number(piece.at_least))
            if enough and outcome.status in ("failed", "refused"):
                found.append(f"{claim.call} {outcome.status}, but the journal shows {achieved} {kind}")
            elif achieved > reported:
                found.append(f"reports {reported} {kind}, but the journal shows {achieved}")
    return found


def _unreported_gifts(claim: AuditedCall, journal: JournalView, to: str) -> list[str]:
    """Whatever the status, since a gift that is not reported delivers no job and pays no pledge."""
    reported: Counter[str | None] = Counter()
    for effect in claim.effects("gave"):
        reported[effect.what] += amount(effect)
    unreported = journal.thrown_to(to) - reported
    return [f"{to} picked up {count} {item} that it does not report as given" for item, count in unreported.items()]


def _gained(piece: Gained, claim: AuditedCall, server: Witness, journal: JournalView) -> int:
    """What the journal cannot tell from things walked over on the way counts as none."""
    if piece.by is None or (piece.by == "picked_up" and claim.text(piece.item) is None):
        return 0
    came = journal.came_by(piece.by)
    return sum(max(0, min(came[item], server.more(item))) for item in gainable(piece, claim, server))


def _done(piece: Reports, claim: AuditedCall, server: Witness, journal: JournalView) -> int:
    kind = piece.kind
    if kind in ("stored", "took"):
        return max(0, journal.net_stored() * (1 if kind == "stored" else -1))
    if kind == "dropped":
        return sum(max(0, min(journal.dropped()[item], -server.more(item))) for item in claim.items(piece.item) or ())
    deeds, cell = journal.deeds(_JOURNAL_KINDS[kind]) if kind in _JOURNAL_KINDS else [], claim.position(piece.at)
    # What was stood on along the way is not what the call was to place.
    scaffold = {effect.at for effect in claim.effects("scaffolded")}
    return min(1, sum(cell in (None, deed.pos) and deed.pos not in scaffold for deed in deeds))
