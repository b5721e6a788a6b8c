"""The companion's mind without a model: plain commands, carried through by following each outcome's next step."""

from collections.abc import Callable

from colony.frontends.companion.errand import Errand
from colony.frontends.companion.parse_orders import Goods, Unclear
from colony.frontends.companion.speech import answer, in_first_person, one_line
from colony.minds.mind import Decision
from colony.minds.view import View
from primitives.base.outcome import Call, call
from primitives.base.words import counted
from recipes import Book, sources

_EXPLORATIONS = 3
_MOST_STEPS = 60
# Worth a second try, though the outcome has no advice.
_PASSING = ("taken", "vanished", "not_picked_up", "stalled", "timed_out", "unconfirmed")


class OrderMind:
    """Decides the next step of the `errand` in hand. Its last step is always `say`: the report."""

    name = "scripted"

    def __init__(self, book: Book, errand: Callable[[], Errand]) -> None:
        self._book, self._errand = book, errand

    async def decide(self, view: View) -> Decision:
        errand = self._errand()
        wish = errand.wish
        if isinstance(wish, Goods):
            step = self._for_goods(errand, wish, view)
        elif isinstance(wish, Call):
            step = self._for_call(errand, wish)
        else:
            step = _say(wish.why if isinstance(wish, Unclear) else answer(wish, view))
        return Decision(tool=step.tool, args=step.args, reason=f"{errand.owner}'s order")

    def _for_call(self, errand: Errand, wish: Call) -> Call:
        tries = errand.outcomes(wish.tool)
        if not tries or (tries[-1].status == "interrupted" and len(tries) < 5):
            return wish
        # "Come" and "drop" are to be done or refused, not prepared for. Only a furnace is worth the detour.
        if wish.tool == "smelt" and tries[-1].status == "refused" and _has_input(errand):
            step = self._pursue(errand, wish)
            return step or _say(f"I could not. {errand.trouble}")
        # Of a map, only the line that sums it up.
        return _say(in_first_person(tries[-1].message.partition("\n")[0]))

    def _for_goods(self, errand: Errand, goods: Goods, view: View) -> Call:
        held, given = errand.held(goods, view), errand.given(goods)
        owed = held.total() if goods.count is None else goods.count - given.total()
        if goods.verb != "give" and not errand.trouble and (lacking := owed - held.total()) > 0:
            raw = any(sources(self._book, item) for item in goods.match.names)
            goal = call("collect" if raw and goods.verb == "get" else "craft", item=goods.name, count=lacking)
            if step := self._pursue(errand, goal):
                return step
        hitch = None
        if goods.for_owner and held and owed > 0:
            item, count = held.most_common(1)[0]
            delivery = _deliver(errand, view, call("give", to=errand.owner, item=item, count=min(count, owed)))
            if isinstance(delivery, Call):
                return delivery
            hitch = delivery
        return _say(_report(errand, goods, view, hitch))

    def _pursue(self, errand: Errand, goal: Call) -> Call | None:
        """The goal, or what its last outcome says must come first. None, with `trouble` set, when that is hopeless."""
        if not errand.steps:
            return goal
        last = errand.steps[-1]
        outcome, advice = last.outcome, last.outcome.next_step
        if len(errand.steps) >= _MOST_STEPS:
            errand.trouble = f"It took more than {_MOST_STEPS} steps."
            return None
        if outcome.status == "done":
            return goal
        if outcome.status == "interrupted":
            return advice or goal
        before = errand.steps[:-1]
        since = max((i + 1 for i, step in enumerate(before) if step.outcome.status in ("done", "partial")), default=0)
        again = any((step.call, step.outcome.code) == (last.call, outcome.code) for step in before[since:])
        if not again:
            if advice is None and outcome.code in _PASSING:
                return goal
            if advice is None and outcome.code == "unreachable" and last.call.tool == "collect":
                advice = call("explore")
            if advice and (advice.tool != "explore" or len(errand.outcomes("explore")) < _EXPLORATIONS):
                return _any_wood(advice, goal)
        errand.trouble = in_first_person(outcome.message)
        return None


def _has_input(errand: Errand) -> bool:
    """The first refusal was not for want of the thing to be cooked, which would take a hunt that nobody asked for."""
    advice = errand.outcomes("smelt")[0].next_step
    return advice is not None and (advice.tool == "craft" or str(advice.args.get("item")).endswith(("_log", "stone")))


def _any_wood(advice: Call, goal: Call) -> Call:
    """A plan names the commonest log, which may not grow here. Any will do unless the goal is of that wood."""
    item = str(advice.args.get("item"))
    if advice.tool == "collect" and item.endswith("_log") and item.removesuffix("log") not in goal.args["item"]:
        return call("collect", **advice.args | {"item": "wood"})
    return advice


def _deliver(errand: Errand, view: View, gift: Call) -> Call | str:
    """The next step of handing over, or why that cannot be done."""
    owner = next((other for other in view.neighbours if other.name == errand.owner), None)
    if owner is None:
        return "You are not in the game."
    if owner.distance is None:
        start = errand.start or view
        x, _, z = start.position
        way_back = call("go_to", x=x, z=z) if start.dimension == view.dimension else call("go_to", target=errand.owner)
        tried = any(step.call == way_back and step.outcome.status != "interrupted" for step in errand.steps)
        return "I cannot see you." if tried else way_back
    misses = [outcome for outcome in errand.outcomes("give") if outcome.status not in ("done", "interrupted")]
    if misses and (len(misses) > 1 or misses[-1].code not in _PASSING):
        return in_first_person(misses[-1].message)
    return gift


def _report(errand: Errand, goods: Goods, view: View, hitch: str | None) -> str:
    held, given = errand.held(goods, view), errand.given(goods)
    did = [f"Gave you {counted(given)}."] if given else []
    if errand.met(view):
        return did[0] if did else f"{'Made' if goods.verb == 'make' else 'Got'} {counted(held)}."
    if hitch:
        did.append(f"I have {counted(held)}, but could not hand it over. {hitch}")
    elif goods.verb == "give":
        did.append("That is all I had." if given else f"I have no {goods.name}.")
    elif held:
        did.append(f"I have only {counted(held)}.")
    if errand.trouble:
        did.append(f"I could not {goods.verb} {goods.count} {goods.name}. {errand.trouble}")
    return " ".join(did)


def _say(text: str) -> Call:
    return call("say", text=one_line(text))
