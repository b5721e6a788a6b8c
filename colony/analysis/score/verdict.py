"""Whether a run says anything about its model, or about the engine, the fallback and outside help."""

from collections import defaultdict

from colony.analysis.audited import audited_share
from colony.analysis.score.evidence import Count, Figure, summed
from colony.analysis.score.result import Check, Validity
from colony.ledger import events

_STAND_INS = ("fallback", "waiting")
_BROKEN_OFF = ("crashed", "disconnected", "disk_full")


class Conduct:
    """How the run was played. None of this moves the score."""

    def __init__(self) -> None:
        self.decisions: defaultdict[str, Count] = defaultdict(Count)
        self.actions = 0
        self.engine_faults, self.false_successes = Count(), Count()
        self.own_false_successes = Count()
        """Those of users' tools, which are not among the engine's."""
        self.audited = 0
        """How many of the actions."""
        self.has_journal = False
        self._aid, self._offers, self._ticks_lost, self._broken_off = Count(), Count(), Count(), Count()
        self._ticks_due = 0
        self._real_time = self._endowed = False
        self._minds: set[str] = set()
        self._subject = "mind"

    def open(self, manifest: events.Manifest, seq: int) -> None:
        self.has_journal = manifest.server == "embedded"
        self._real_time |= manifest.clock == "1"
        self._minds.update(manifest.minds.values())
        self._subject = "model" if manifest.models else self._subject
        self._broken_off = Count()
        if manifest.aid is not None and not self._offers.value:
            self._offers.add(1, seq)

    def decide(self, event: events.Decided) -> None:
        if event.cause is None:  # The calls of a goal follow from one decision.
            self.decisions[event.origin.counted_as].add(1, event.seq)

    def act(self, event: events.Acted) -> None:
        self.actions += 1
        self.audited += event.audited and self.has_journal
        if event.outcome.fault == "engine" and not event.passed_on:
            self.engine_faults.add(1, event.seq)
        if event.contradictions:
            (self.own_false_successes if event.own_tool else self.false_successes).add(1, event.seq)

    def lag(self, event: events.Lag) -> None:
        due = round(20 * event.seconds)
        self._ticks_due += due
        self._ticks_lost.add(max(0, due - event.ticks), event.seq)

    def intervene(self, event: events.Intervention) -> None:
        self._aid.add(event.purpose == "aid", event.seq)
        self._endowed |= bool(event.items) or event.command.startswith("effect ")

    def end(self, event: events.Ended) -> None:
        self._broken_off.add(event.why in _BROKEN_OFF, event.seq)

    def _decided(self, *sorts: str) -> Figure:
        return summed(self.decisions[sort] for sort in sorts if sort in self.decisions)

    @property
    def audited_share(self) -> float:
        return audited_share(self.audited, self.actions)

    def verdict(self) -> Validity:
        return self._judged().model_copy(update={"audited": self.audited_share})

    def _judged(self) -> Validity:
        total = self._decided(*self.decisions).value
        scripted = self._minds <= {"scripted"}
        # A stepped clock waits for everybody, so it cannot lag.
        due = self._ticks_due if self._ticks_due or self._real_time else None
        own = _check("own_false_successes", "False successes of your tools", self.own_false_successes, self.audited, 0)
        doubts = [
            _check("engine_faults", "Engine faults", self.engine_faults, self.actions, 0.05),
            _check("false_successes", "False successes", self.false_successes, self.audited, 0),
            *([] if own.passed else [own]),
            _check("fallback", "Fallback decisions", self._decided(*_STAND_INS), total, 0.1),
            _check("reflex", "Reflex decisions", self._decided("reflex"), total, 0.2),
            *([] if scripted else [_check("scripted", "Scripted decisions", self._decided("scripted"), total, 0.1)]),
            _check("lag", "Ticks lost to lag", self._ticks_lost, due, 0.1),
            _check("broken_off", "Broken-off endings", self._broken_off, None, 0),
        ]
        helps = [
            _check("aid_offered", "Offers of outside aid", self._offers, None, 0),
            _check("interventions", "Later interventions", self._aid, None, 0),
        ]
        checks = doubts + helps
        reasons = [_reason(check) for check in checks if not check.passed]
        subject = self._subject
        if scripted:
            headline = "The scripted mind played, so this is a baseline and says nothing about a model."
            return Validity(kind="no_model", headline=headline, reasons=["No model decided.", *reasons], checks=checks)
        if not total or not all(check.passed for check in doubts):
            headline = f"This score says little about the {subject}: too much else had a hand in it."
            return Validity(kind="confounded", headline=headline, reasons=reasons or ["No decisions."], checks=checks)
        if reasons:
            headline = f"The run was assisted: compare the {subject} only with runs that had the same help."
            return Validity(kind="assisted", headline=headline, reasons=reasons, checks=checks)
        if self._endowed:
            headline = f"This score is the {subject}'s own, given the scenario's goods or effects. Compare like runs."
        else:
            headline = f"This score is the {subject}'s own: nothing that was measured held it back or helped it."
        return Validity(kind="informative", headline=headline, reasons=[], checks=checks)


def _check(key: str, label: str, count: Count | Figure, of: int | None, limit: float) -> Check:
    passed = count.value <= limit * (of or 0)
    share = round(count.value / of, 4) if of else None
    return Check(
        key=key, label=label, count=count.value, of=of, share=share, limit=limit, passed=passed, events=count.events
    )


def _reason(check: Check) -> str:
    if check.share is None or not check.limit:
        return f"{check.label}: {check.count}."
    return f"{check.label}: {check.count:,} of {check.of:,} ({check.share:.1%}), above {check.limit:.0%}."
