"""What outcomes confirm, summed up and put in our own words."""

from collections import Counter
from collections.abc import Iterable, Sequence

from colony.frontends.companion.speech import in_first_person
from colony.ledger.events import Acted
from primitives.base.words import counted, sentence
from primitives.contract.evidence import Gained, Holds
from primitives.contract.tool import Tool
from primitives.toolset import Toolset

# By effect, with the most telling first.
WORDS = {
    "gave": "gave", "built": "built", "killed": "killed", "stored": "stored", "took": "took", "bred": "bred",
    "dropped": "dropped", "gained": "got", "placed": "placed", "broke": "broke", "tilled": "tilled",
    "picked": "picked", "ate": "ate", "equipped": "equipped", "wrote": "wrote", "slept": "slept", "used": "used",
}  # fmt: skip
_MOST_KINDS = 3


class Facts:
    """How many of each thing, by the kind of effect. An effect without a count is one."""

    def __init__(self, steps: Iterable[Acted] = ()) -> None:
        self.counts: dict[str, Counter[str]] = {kind: Counter() for kind in WORDS}
        for step in steps:
            self.add(step)

    def __bool__(self) -> bool:
        return any(self.counts.values())

    def add(self, step: Acted) -> None:
        if step.contradictions:
            return
        for effect in step.outcome.effects:
            if effect.kind in WORDS:
                self.counts[effect.kind][effect.what or ""] += effect.amount

    def total(self, kind: str, names: Iterable[str] | None = None) -> int:
        counts = self.counts[kind]
        return counts.total() if names is None else sum(counts[name] for name in names)

    def words(self, names: Iterable[str] | None = None, kinds: Iterable[str] = WORDS) -> str:
        """Such as "Gave 2 oak_log; got 4 oak_log.", of those things only. Empty if there is nothing to tell."""
        wanted = None if names is None else set(names)
        clauses: list[str] = []
        for kind in kinds:
            if kind == "broke" and clauses:
                continue  # It is how the rest was got.
            if found := [each for each in self.counts[kind].most_common() if wanted is None or each[0] in wanted]:
                named = {what: count for what, count in found[:_MOST_KINDS] if what}
                clauses.append(f"{WORDS[kind]} {counted(named)}" if named else WORDS[kind])
        told = "; ".join(clauses[:_MOST_KINDS])
        return told and f"{told[0].upper()}{told[1:]}."


def tool_of(step: Acted) -> type[Tool]:
    return Toolset.built_in().called(step.call.tool)


def succeeded(step: Acted) -> bool:
    return step.outcome.status == "done" and not step.contradictions


def unmended(steps: Sequence[Acted]) -> Acted | None:
    """The last step that fell short, unless a later one did the same job. Any other success makes up for nothing."""
    for index, step in reversed(list(enumerate(steps))):
        if not succeeded(step) and not any(succeeded(later) and _mends(later, step) for later in steps[index + 1 :]):
            return step
    return None


def _mends(later: Acted, step: Acted) -> bool:
    item = step.call.args.get("item")
    if later.call.tool == step.call.tool:
        return all(later.call.args.get(name) == step.call.args.get(name) for name in ("item", "target"))
    # Wood that `collect` could not get may come by `obtain`. Wood that was not handed over is not handed over by that.
    got = any(effect.kind == "gained" for effect in later.outcome.effects)
    return (
        got
        and isinstance(tool_of(step).evidence, Gained | Holds)
        and item is not None
        and later.call.args.get("item") == item
    )


def report(steps: Sequence[Acted]) -> str:
    """What an order came to. A failure comes first, so that a line which is cut short still has it."""
    facts = Facts(steps).words()
    if failed := unmended(steps):
        why = "The server's own record says otherwise" if failed.contradictions else _first_line(failed)
        return f"Not done. {sentence(why)} {facts}".strip()
    return facts or (sentence(_first_line(steps[-1])) if steps else "I have done nothing about that.")


def _first_line(step: Acted) -> str:
    return in_first_person(step.outcome.message.partition("\n")[0])
