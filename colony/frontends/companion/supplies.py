"""An order that is refused for want of a tool, fuel or seeds gets them first, if that is little trouble."""

import math
import re
from collections import Counter

from colony.frontends.companion.errand import Errand
from colony.minds.view import View
from primitives.base.outcome import Call, Outcome, call, call_at
from primitives.steps.naming import maybe_named
from primitives.steps.planting import SAPLINGS
from recipes import Book, Match, plan_any
from recipes.forms import item_forms

_BUILDING = ("build", "fill")
# What is worth a detour. "Drop" and "eat" are to be done or refused.
_WORK = ("use", "place", "fish", "light", "farm", "breed", "lead", "smelt", *_BUILDING)
_DIGGING = ("dig", "dig_down")
# Their advice is only the first step of making this.
_NEEDS = {"fish": ("fishing_rod", 1), "light": ("torch", 16)}
_ON_THE_SPOT = ("light", "farm", "place")
_CHEAP = ("_log", "cobblestone", "dirt")
_MOST_TRIES = 8
_LOGS_TO_A_COAL = 16 / 3
_GROVE = 8
_IN_RANGE = 32


def supply(book: Book, errand: Errand, again: Call, view: View) -> Call | None:
    """The next step after a refusal: towards what it lacked, and then the call `again`. None if that is no use.

    Only wood, stone and dirt are gathered. The rest has to be in a chest: nobody ordered a hunt or a mine."""
    tries = [n for n, step in enumerate(errand.steps) if step.call.tool == again.tool]
    refusal, since = errand.steps[tries[-1]].outcome, errand.steps[tries[-1] + 1 :]
    if len(tries) >= _MOST_TRIES or not (lack := _lack(book, again, refusal)):
        return None
    if any(step.outcome.status in ("done", "partial", "interrupted") for step in since):
        walks = [step.outcome.status for step in since if step.call.tool == "go_to"]
        if walks[-1:] == ["done"] or not (walk := _way_back(errand, again, view)):
            return again
        return walk if len(walks) < _MOST_TRIES and set(walks) <= {"interrupted"} else None
    (match, count), tried = lack, {step.call.tool for step in since}
    name, have = match.family or match.names[0], Counter(view.inventory)
    missing = plan_any(book, match, count, have + Counter(view.stock)).missing
    is_cheap = all(item.endswith(_CHEAP) for item in missing)
    whole_batch = again.tool in ("smelt", "farm") and "count" not in again.args
    if whole_batch and not tried and _is_named(book, again, match):
        return call("take", item=name)
    is_fuel = again.tool == "smelt" and name == "log" and not _is_named(book, again, match)
    if is_fuel and not tried and view.stock.get("coal") and "charcoal" not in again.args["item"]:
        return call("take", item="coal", count=min(math.ceil(count / _LOGS_TO_A_COAL), view.stock["coal"]))
    if is_cheap and "obtain" not in tried:
        return call("obtain", item=name, count=sum(have[item] for item in match.names) + count)
    if tried:
        return None
    return call("take", item=name) if whole_batch else call("take", item=name, count=count)


def top_up(book: Book, errand: Errand, wanted: Call, view: View) -> Call | None:
    """Before saplings are planted: the one that it happens to carry is not "some"."""
    if wanted.tool != "farm" or errand.outcomes("take"):
        return None
    stored = (item for item in SAPLINGS if view.stock.get(item) and 0 < view.inventory.get(item, 0) < _GROVE)
    item = next((item for item in stored if _is_named(book, wanted, Match((item,)))), None)
    return call("take", item=item, count=min(_GROVE - view.inventory[item], view.stock[item])) if item else None


def _is_named(book: Book, wanted: Call, lack: Match) -> bool:
    """Whether it is what the order is about, and no fuel or tool for it."""
    text = re.sub(r"^trees?$", "sapling", str(wanted.args.get("item") or wanted.args.get("crop") or ""))
    match = maybe_named(book, text, "item") if text else None
    return bool(match and any(set(form.names) & set(lack.names) for form in item_forms(book, text, match)))


def _lack(book: Book, wanted: Call, refusal: Outcome) -> tuple[Match, int] | None:
    codes = ("needs_tool", "missing_items") if wanted.tool in _WORK else ("needs_tool",) * (wanted.tool in _DIGGING)
    advice = refusal.next_step
    if refusal.code not in codes or refusal.status not in (
        "refused",
        "failed",
        *["partial"] * (wanted.tool in _BUILDING),
    ):
        return None
    if wanted.tool in _NEEDS:
        item, count = _NEEDS[wanted.tool]
    elif wanted.tool in ("use", "place") and "item" in wanted.args:
        item, count = wanted.args["item"], 1
    elif advice and advice.tool in ("craft", "collect", "smelt") and advice.tool != wanted.tool:
        item, count = advice.args["item"], advice.args.get("count", 1)
    elif advice and advice.tool == "farm" != wanted.tool:
        item, count = advice.args["crop"], 2  # What the animals eat.
    else:
        return None
    if wanted.tool == "smelt" and item.endswith("_pickaxe"):  # It is the ore that is lacking.
        item = "raw " + re.sub(r"^raw.|.ore$", "", wanted.args["item"])
    match = maybe_named(book, "log" if item.endswith(("_log", "wood")) and wanted.tool != "place" else item, "item")
    if match and wanted.tool == "farm" and _is_named(book, wanted, match):
        match = maybe_named(book, "sapling", "item") if wanted.args["crop"].startswith(("tree", "sapling")) else match
    return (match, count) if match else None


def _way_back(errand: Errand, again: Call, view: View) -> Call | None:
    """To where the work was to be done, for a tool that works where it stands."""
    if again.tool in _BUILDING:  # From far off, the call would begin another building, or not see its site.
        effects = (effect for each in errand.outcomes(again.tool) for effect in each.effects)
        begun = next((effect.at for effect in effects if effect.kind == "placed" and effect.at), None)
        if not (begun or "x" in again.args) and (walk := errand.steps[0].call).tool == "go_to":
            return walk  # It was to be "here", which is not where the order found it.
        x, _, z = begun or (errand.start or view).position
        x, z = again.args.get("x", x), again.args.get("z", z)
        return call("go_to", x=x, z=z) if math.dist((x, z), view.position[::2]) > _IN_RANGE else None
    if again.tool not in _ON_THE_SPOT or "x" in again.args:
        return None
    walk = errand.steps[0].call
    return walk if walk.tool == "go_to" else call_at("go_to", (errand.start or view).position)
