"""The companion's mind without a model: plain commands. Whatever has to be got is left to `obtain`."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from colony.frontends.companion import several
from colony.frontends.companion.errand import Errand
from colony.frontends.companion.remainder import remainder, rest_of_the_descent, stopped_short
from colony.frontends.companion.speech import answer, in_first_person, one_line
from colony.frontends.companion.supplies import supply, top_up
from colony.frontends.companion.ways import left_below, way_into_sight, way_there
from colony.frontends.companion.wishes import Goods, Note, Pointed, Question, Search, Several, Standing, Unclear
from colony.minds.mind import Decision
from colony.minds.view import View
from primitives.base.outcome import Call, Outcome, call
from primitives.base.words import counted
from primitives.steps.obtaining import HOSTS_PATIENCE
from primitives.toolset import Toolset
from recipes import Book
from recipes.families import families

_MOST_STEPS = 60
_MOST_SETBACKS = 5
_MOST_SEARCHES = 4
# Worth a second try, though the outcome has no advice.
_PASSING = ("taken", "vanished", "not_picked_up", "stalled", "timed_out", "unconfirmed")


class OrderMind:
    """Decides the next step of the `errand` in hand. Its last step is always `say`: the report."""

    name = "scripted"

    def __init__(self, book: Book, errand: Callable[[], Errand], tools: Toolset | None = None) -> None:
        self._book, self._errand = book, errand
        self._tools = Toolset.built_in() if tools is None else tools

    async def decide(self, view: View, errand: Errand | None = None) -> Decision:
        errand = errand or self._errand()
        if errand.pin:
            await errand.pin()
        wish = errand.wish
        assert not isinstance(wish, Question)
        if isinstance(wish, Pointed):
            step = _say(errand.trouble or "")
        elif way := way_there(errand, view):
            step = way
        elif errand.spot and (walk := errand.steps[-1]).call.tool == "go_to" and walk.outcome.status != "done":
            step = _say(f"I could not get there. {in_first_person(walk.outcome.message)}")
        elif isinstance(wish, Note):
            step = _say(await wish.answer())
        elif isinstance(wish, Several):
            step = self._supply_for(errand, wish, view) or _for_several(errand, wish, view)
        elif isinstance(wish, Goods):
            step = self._for_goods(errand, wish, view)
        elif isinstance(wish, Call):
            step = self._for_call(errand, wish, view)
        elif isinstance(wish, Standing):
            step = _say(errand.postscript)
        elif isinstance(wish, Unclear):
            step = _say(wish.why)
        else:
            aside = left_below(errand, view) if wish == "stop" else errand.aside
            step = _say(f"{answer(wish, view)} {aside} {errand.postscript}")
        return Decision(tool=step.tool, args=step.args, reason=f"{errand.owner}'s order")

    def _for_call(self, errand: Errand, wish: Call, view: View) -> Call:
        tool, tries = self._tools.called(wish.tool), errand.outcomes(wish.tool)
        rest = remainder(self._book, tool, wish, (each for each in tries if each.status == "interrupted"))
        if errand.start and tries and tries[-1].status == "interrupted":
            rest = rest_of_the_descent(tool, wish, errand.start.position[1] - view.position[1]) or rest
        if rest.call is None:
            errand.fulfilled = True
            return _say(rest.so_far)
        setbacks = sum(each.code != "stopped" for each in tries)
        if not tries and (step := top_up(self._book, errand, wish, view)):
            return step
        if not tries or (tries[-1].status == "interrupted" and setbacks < _MOST_SETBACKS):
            return rest.call
        if "count" not in wish.args and stopped_short(self._book, tool, tries, view):
            return wish  # It is refused for want of fuel, which is then fetched.
        if step := supply(self._book, errand, rest.call, view) or _search_on(errand, wish):
            return step
        earlier = remainder(self._book, tool, wish, tries[:-1]).so_far
        # Of a map, only the line that sums it up.
        last = errand.trouble or in_first_person(tries[-1].message.partition("\n")[0])
        last = _over_all_rounds(last, tries) + _supplied(errand, wish)
        return _say(f"{earlier} Then: {last}" if earlier else last)

    def _supply_for(self, errand: Errand, wish: Several, view: View) -> Call | None:
        return supply(self._book, errand, wish.call, view) if errand.outcomes(wish.call.tool) else None

    def _for_goods(self, errand: Errand, goods: Goods, view: View) -> Call:
        held, given = errand.held(goods, view), errand.given(goods)
        owed = held.total() if goods.count is None else goods.count - given.total()
        lacking = owed - held.total()
        if goods.verb == "give" or goods.only:
            short = lacking > 0 if goods.count else not (held or given)
            if short and (step := _take(errand, goods, lacking)):
                return step
        elif not errand.trouble and lacking > 0:
            carried = sum(view.inventory.get(item, 0) for item in goods.match.names)
            if step := _obtain(errand, call("obtain", item="new " * goods.new + goods.name, count=carried + lacking)):
                return step
        if errand.steps and (step := way_into_sight(errand, view)):
            return step
        hitch = None
        if goods.for_owner and held and owed > 0:
            item, count = held.most_common(1)[0]
            delivery = _deliver(
                errand, view, call("give", to=goods.to or errand.owner, item=item, count=min(count, owed))
            )
            if isinstance(delivery, Call):
                return delivery
            hitch = delivery
        tries = errand.outcomes("obtain")
        if errand.trouble and tries and tries[-1].code == "not_found" and tries[-1].ticks >= HOSTS_PATIENCE:
            errand.rest = replace(goods, count=owed if goods.for_owner else owed - held.total())
        return _say(_report(self._book, errand, goods, view, hitch))


def _search_on(errand: Errand, wish: Call) -> Call | None:
    """New ground, and another look."""
    last = errand.steps[-1]
    if not isinstance(wish, Search) or errand.outcomes(wish.tool)[-1].code != "not_found":
        return None
    if last.call.tool != wish.tool:
        return call(wish.tool, **wish.args)
    return call("explore") if len(errand.outcomes("explore")) < _MOST_SEARCHES else None


def _for_several(errand: Errand, wish: Several, view: View) -> Call:
    start = errand.start or view
    if step := several.next_call(wish, errand.steps, start, view):
        return step
    if errand.steps and wish.over != "carried" and (step := way_into_sight(errand, view)):
        return step
    did, hitch = several.report(wish, errand.steps, start, view)
    return _say(f"{did} {in_first_person(hitch)}".strip() + _supplied(errand, wish.call))


def _over_all_rounds(report: str, tries: list[Outcome]) -> str:
    """A building that ran out of blocks was put up by several calls, and each tells only what it took itself."""
    rounds = [[effect for effect in each.effects if effect.kind == "placed"] for each in tries]
    if not any(outcome.status == "partial" and placed for outcome, placed in zip(tries[:-1], rounds, strict=False)):
        return report
    placed = Counter(effect.what or "" for each in rounds for effect in each for _ in range(effect.amount))
    return re.sub(r" It took [^.]*\.", "", report) + f" In all I placed {counted(placed)}."


def _supplied(errand: Errand, wish: Call) -> str:
    fetched = wish.tool not in ("take", "obtain") and errand.outcomes("obtain") + errand.outcomes("take")
    return f" I took {counted(errand.taken)} from storage." if fetched and errand.taken else ""


def _obtain(errand: Errand, wish: Call) -> Call | None:
    """None, with `trouble` set, once it has been given up. One that was cut short is taken up again."""
    tries = errand.outcomes(wish.tool)
    if tries and tries[-1].status not in ("done", "interrupted"):
        errand.trouble = in_first_person(tries[-1].message)
    elif len(errand.steps) >= _MOST_STEPS:
        errand.trouble = f"It took more than {_MOST_STEPS} steps."
    return None if errand.trouble else wish


def _take(errand: Errand, goods: Goods, count: int) -> Call | None:
    """One search of the chests. Nothing is gathered or made for it."""
    tries = errand.outcomes("take")
    if goods.only == "carried" or len(tries) >= _MOST_SETBACKS:
        return None
    if not tries or tries[-1].status == "interrupted":
        return call("take", item=goods.name, **({"count": count} if count else {}))
    no_chest = (tries[-1].status, tries[-1].code) == ("refused", "not_found")
    if tries[-1].status != "done" and (goods.only or not no_chest):
        errand.trouble = "I found no more in the chests." if errand.taken else in_first_person(tries[-1].message)
    return None


def _deliver(errand: Errand, view: View, gift: Call) -> Call | str:
    """The next step of handing over, or why that cannot be done."""
    name = gift.args["to"]
    taker = next((other for other in view.neighbours if other.name == name), None)
    if taker is None:
        return "You are not in the game." if name == errand.owner else f"{name} is not in the game."
    if taker.distance is None:
        return way_into_sight(errand, view) or f"I cannot see {'you' if name == errand.owner else name}."
    misses = [outcome for outcome in errand.outcomes("give") if outcome.status not in ("done", "interrupted")]
    if misses and (len(misses) > 1 or misses[-1].code not in _PASSING):
        return in_first_person(misses[-1].message)
    return gift


def _report(book: Book, errand: Errand, goods: Goods, view: View, hitch: str | None) -> str:
    held, given = errand.held(goods, view), errand.given(goods)
    did = [f"Gave {goods.to or 'you'} {counted(given)}."] if given else []
    borrowed = [f"I took {counted(taken)} from storage."] if (taken := errand.taken) else []
    if errand.met(view):
        made = goods.verb == "make" and not held.keys() & taken
        return " ".join([*(did or [f"{'Made' if made else 'Got'} {counted(held)}."]), *borrowed])
    if hitch:
        did.append(f"I have {counted(held)}, but could not hand it over. {hitch}")
    elif goods.verb == "give" and goods.only != "stored":
        family = families(book, "item").get(goods.name, goods.match.names)
        plain = " plain" * any(item in view.inventory for item in family)
        did.append(f"That is all{plain and ' the plain ones'} I had." if given else f"I have no{plain} {goods.name}.")
    elif held:
        did.append(f"I have only {counted(held)}.")
    failure = []
    if errand.trouble and goods.verb == "give":
        failure.append(errand.trouble)
    elif errand.trouble:
        failure.append(f"I could not {goods.verb} {goods.count} {goods.name}. {_cause(errand.trouble, goods)}")
    if errand.rest:  # A long search takes many things, and their list must not crowd this out of the line.
        return " ".join([*did, *failure, 'Say "keep going" and I search on.', *borrowed])
    return " ".join([*did, *borrowed, *failure])


def _cause(trouble: str, goods: Goods) -> str:
    """`obtain`'s words, without what the report has said already or only a planner would want."""
    names = "|".join(map(re.escape, (goods.name, *goods.match.names)))
    trouble = re.sub(
        rf"^I could not get (?:{names})\. | That was try \d+\.| (\w+) comes from \1 \(dig\)\.", "", trouble
    )
    return re.sub(rf"Nothing in sight yields (?:{names})\.", "I found none nearby.", trouble)


def _say(text: str) -> Call:
    return call("say", text=one_line(text))
