"""False failures: what the journal shows was achieved, and an outcome that is not `done` denies or leaves out."""

from collections import Counter
from collections.abc import Collection

from colony.resident.audit.account import JournalView, number, wanted
from colony.resident.audit.successes import GAINED_BY, PROMISED
from primitives.base.outcome import Call, Outcome

_JOURNAL_KINDS = {"broke": "broke", "placed": "placed", "ate": "ate", "killed": "killed", "said": "chat"}
_CUT_OFF = ("died", "disconnected", "bridge_lost")


def false_failures(call: Call, outcome: Outcome, world: JournalView, items: Collection[str]) -> list[str]:
    """`call` has its names resolved, and `items` are all that its `item` may mean."""
    if outcome.status == "done":
        return []
    found = _unreported_gifts(call, outcome, world)
    kind = PROMISED.get(call.tool)
    if kind in (None, "gave") or outcome.code in _CUT_OFF:
        return found
    achieved = _achieved(call, world, items)
    reported = sum(effect.count or 1 for effect in outcome.effects if effect.kind == kind)
    if outcome.status in ("failed", "refused") and achieved >= wanted(call):
        found.append(f"{call} {outcome.status}, but the journal shows {achieved} {kind}")
    elif achieved > reported:
        found.append(f"reports {reported} {kind}, but the journal shows {achieved}")
    return found


def _unreported_gifts(call: Call, outcome: Outcome, world: JournalView) -> list[str]:
    """Whatever the status, since a gift that is not reported delivers no job and pays no pledge."""
    if not isinstance(to := call.args.get("to"), str):
        return []
    reported: Counter[str | None] = Counter()
    for effect in outcome.effects:
        reported[effect.what] += (effect.count or 0) * (effect.kind == "gave")
    unreported = world.thrown_to(to) - reported
    return [f"{to} picked up {count} {item} that it does not report as given" for item, count in unreported.items()]


def _achieved(call: Call, world: JournalView, items: Collection[str]) -> int:
    """How much of what was asked for came about. What the journal cannot tell from other work counts as none."""
    tool, kind = call.tool, PROMISED[call.tool]
    if tool in GAINED_BY:
        came = world.items(GAINED_BY[tool])
        # A furnace is asked by its input or its product. What `pick_up` meets on its way is not what it went for.
        asked = {"smelt": came, "pick_up": ()}.get(tool, items)
        return sum(max(0, min(came[item], world.more(item))) for item in asked)
    if kind in ("stored", "took"):
        return max(0, (world.items("stored").total() - world.items("took").total()) * (1 if kind == "stored" else -1))
    if kind == "dropped":
        thrown = world.items("tossed") - world.thrown_to(world.name)
        return sum(max(0, min(thrown[item], -world.more(item))) for item in items)
    deeds = world.deeds(_JOURNAL_KINDS[kind]) if kind in _JOURNAL_KINDS else []
    if tool in ("dig", "place") and call.args.get("x") is not None:
        deeds = [deed for deed in deeds if deed.pos == tuple(number(call.args, axis) for axis in "xyz")]
    return min(1, len(deeds))
