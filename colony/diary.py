"""The bare facts since a resident's last diary entry, for its mind to write up."""

from collections import Counter

from primitives.outcome import Call, Outcome
from primitives.words import counted

_VERBS = {"craft": "made", "smelt": "cooked or smelted"}


class DayBook:
    def __init__(self) -> None:
        self._deeds: dict[str, Counter[str]] = {}

    def add(self, call: Call, outcome: Outcome) -> None:
        for effect in outcome.effects:
            verb = {
                "gained": "picked up" if effect.picked_up else _VERBS.get(call.tool, "got"),
                "ate": "ate",
                "gave": f"gave {effect.to}",
            }.get(effect.kind)
            if verb and effect.what:
                self._deeds.setdefault(verb, Counter())[effect.what] += effect.count or 1
        if outcome.status in ("refused", "failed"):
            self._deeds.setdefault("had", Counter())[f"failed {call.tool[:20]} ({outcome.code})"] += 1

    def close(self) -> str:
        """The facts in a few sentences. The next ones start afresh."""
        deeds, self._deeds = self._deeds, {}
        sentences = [f"I {verb} {counted(dict(things.most_common(6)))}." for verb, things in deeds.items()]
        return " ".join(sentences[:10]) or "I got nothing done."
