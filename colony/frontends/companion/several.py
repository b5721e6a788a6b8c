"""An order for several things, such as "kill all the cows" or "drop everything": its next call, and its report."""

import math
from collections import Counter

from colony.frontends.companion.wishes import Several
from colony.ledger.events import Acted
from colony.minds.view import View
from primitives.base.outcome import Call
from primitives.base.words import counted, listed

MOST = 16
"""Of "all" creatures or blocks."""
_NEARBY = 12
_MOST_INTERRUPTS = 20
_DEEDS = {"killed": "Killed", "gave": "Gave {}", "dropped": "Dropped", "gained": "Got"}


def next_call(wish: Several, steps: list[Acted], start: View, view: View) -> Call | None:
    tries = _tries(wish, steps)
    if sum(step.outcome.status == "interrupted" for step in steps) >= _MOST_INTERRUPTS:
        return None
    if wish.over == "carried":
        tried = {step.call.args.get(wish.argument) for step in tries}
        if len(tries) > 1 and not any(map(_did_it, tries[-2:])):
            return None
        left = (
            (item, count) for item, count in _plain(wish, view).items() if item not in tried and item in start.inventory
        )
        return next(
            (Call(tool=wish.call.tool, args={**wish.call.args, wish.argument: i, "count": n}) for i, n in left), None
        )
    if not tries:
        return wish.call
    over = not _did_it(tries[-1]) or len(tries) >= (wish.times or MOST) or is_met(wish, steps, start, view)
    return None if over else wish.call


def is_met(wish: Several, steps: list[Acted], start: View, view: View) -> bool:
    tries = _tries(wish, steps)
    done = sum(map(_did_it, tries))
    if wish.times or not done:
        return done >= (wish.times or 1)
    if wish.over == "carried":
        return not _plain(wish, view).keys() & start.inventory.keys()
    if wish.over == "creatures":
        return tries[-1].outcome.code == "not_found"
    # "These" are those round the spot where it began to work.
    broken = (effect.at for effect in tries[0].outcome.effects if effect.kind == "broke" and effect.at)
    middle = next(broken, start.position)
    return not any(seen.what in wish.blocks and math.dist(seen.at, middle) <= _NEARBY for seen in view.blocks)


def report(wish: Several, steps: list[Acted], start: View, view: View) -> tuple[str, str]:
    """What the server confirmed, and the outcome's words for what stood in the way of the rest."""
    own = [step for step in steps if step.call.tool == wish.call.tool]
    said, taker = [], "you" if wish.call.args.get("to") == view.owner else wish.call.args.get("to")
    for kind, verb in _DEEDS.items():
        counts: Counter[str] = Counter()
        for effect in (effect for step in own for effect in step.outcome.effects if effect.kind == kind):
            counts[effect.what or ""] += effect.count or 1
        if counts and not (kind == "gained" and wish.over == "carried"):
            said.append(
                f"{verb.format(taker)} {counted(counts) if len(counts) <= 5 else f'{len(counts)} kinds of things'}."
            )
    if wish.over == "carried" and view.precious:
        said.append(f"I keep what is precious unless you name it: {listed(view.precious)}.")
    if wish.over == "carried" and (ruled := {item: n for item, n in view.inventory.items() if item in wish.spared}):
        said.append(f'I keep {counted(ruled)}, as a rule says. Say "rules" for the list.')
    if is_met(wish, steps, start, view):
        return " ".join(said) or own[-1].outcome.message, ""
    miss = next((step.outcome.message for step in reversed(own) if step.outcome.status != "done"), None)
    if not own:
        return " ".join(said) or "I have nothing.", ""
    return (" ".join(said), miss) if miss else (" ".join([*said, "There is more. Say it again if I am to go on."]), "")


def _tries(wish: Several, steps: list[Acted]) -> list[Acted]:
    """One that was cut short does not count, unless its creature is dead."""
    own = (step for step in steps if step.call.tool == wish.call.tool)
    return [step for step in own if step.outcome.status != "interrupted" or _did_it(step)]


def _did_it(step: Acted) -> bool:
    return step.outcome.status == "done" or any(effect.kind == "killed" for effect in step.outcome.effects)


def _plain(wish: Several, view: View) -> Counter[str]:
    return Counter({item: n for item, n in view.inventory.items() if item not in wish.spared}) - Counter(view.precious)
