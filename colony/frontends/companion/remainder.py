"""What is left of a call that was cut short. The tool's evidence says which of its effects count towards it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from colony.frontends.companion.errand import Errand
from colony.minds.view import View
from primitives.base.outcome import Call, Effect, Outcome
from primitives.base.words import clipped, counted
from primitives.contract.evidence import Arg, Brought, Gained, Journal, Moved, Reports, pieces
from primitives.contract.tool import Tool
from primitives.toolset import Toolset
from recipes import Book, UnknownName, resolve

_Counted = Reports | Gained | Journal | Brought
_BY_INVENTORY = ("gave", "dropped", "stored", "took")
_FURNACE_LOAD = 64
_TRACELESS = ("killed", "used")


@dataclass(frozen=True)
class Remainder:
    call: Call | None
    """None if all that was asked for has been done."""
    so_far: str = ""
    """A sentence on what has been done, if anything has."""


def remainder(book: Book, tool: type[Tool], wish: Call, tries: Iterable[Outcome]) -> Remainder:
    """A call whose evidence counts nothing, or that says no number, is made again as it was."""
    effects = [effect for outcome in tries for effect in outcome.effects]
    for piece in pieces(tool.evidence):
        if isinstance(piece, Reports) and piece.kind == "killed":
            # It was cut short among the drops. Made again, it would kill another.
            dead = Counter(effect.what for effect in effects if effect.kind == piece.kind and effect.what)
            return Remainder(None, f"Killed {counted(dead)}.") if dead else Remainder(wish)
        if not (isinstance(piece, _Counted) and isinstance(piece.at_least, Arg)):
            continue
        done, kind = Counter[str](), ""
        for effect in effects:
            if effect.what and _counts(book, piece, wish, effect):
                done[effect.what] += effect.amount
                kind = effect.kind
        if not done:
            break
        name, so_far = piece.at_least.name, f"{'Got' if kind == 'gained' else kind.capitalize()} {counted(done)}."
        wanted = wish.args.get(name, tool.model_fields[name].default)
        if not isinstance(wanted, int):
            return Remainder(wish, so_far)
        left = wanted - done.total()
        return Remainder(Call(tool=wish.tool, args={**wish.args, name: left}) if left > 0 else None, so_far)
    return Remainder(wish)


def rest_of_the_descent(tool: type[Tool], wish: Call, descended: int) -> Remainder | None:
    """For a tool that promises to end so many blocks lower. No effect tells how far it has got."""
    for piece in pieces(tool.evidence):
        if isinstance(piece, Moved) and piece.towards == "down" and isinstance(piece.at_least, Arg) and descended > 0:
            name = piece.at_least.name
            left = wish.args.get(name, tool.model_fields[name].default) - descended
            rest = Call(tool=wish.tool, args={**wish.args, name: left}) if left > 0 else None
            return Remainder(rest, f"Went {descended} blocks down.")
    return None


def stopped_short(book: Book, tool: type[Tool], tries: Sequence[Outcome], view: View) -> bool:
    """Whether a first batch in a furnace went only as far as the fuel that was carried."""
    if not comes_by(tool, "smelted") or [each for each in tries if each.status == "done"] != [tries[-1]]:
        return False
    made = {each.what: each.amount for each in tries[-1].effects if each.kind == "gained" and not each.picked_up}
    used = (each.what or "" for each in tries[-1].effects if each.kind == "lost")
    left = (item for item in used if view.inventory.get(item))
    return any(0 < made.get(recipe.result, 0) < _FURNACE_LOAD for item in left for recipe in book.cooking_of(item))


def doubt_about(tools: Toolset, errand: Errand, view: View) -> str | None:
    """The report that ends an order, if its last step was lost and cannot safely be taken again. It is judged once."""
    before, errand.lost_at = errand.lost_at, None
    if not (before and _may_have_happened(tools.called(errand.steps[-1].call.tool), before, view)):
        return None
    gone = Counter(before.inventory) - Counter(view.inventory)
    fewer = f" I no longer have {counted(gone)}." if gone else ""
    return f'I lost my connection during "{clipped(errand.text, 60)}". It may be done, so I do no more of it.{fewer}'


def _may_have_happened(tool: type[Tool], before: View, now: View) -> bool:
    kinds = {piece.kind for piece in pieces(tool.evidence) if isinstance(piece, Reports)}
    if kinds.intersection(_BY_INVENTORY) or comes_by(tool, "traded"):
        return before.inventory != now.inventory
    return bool(kinds.intersection(_TRACELESS))


def comes_by(tool: type[Tool], way: str) -> bool:
    """Whether what it yields is, say, "smelted"."""
    return any(isinstance(piece, Gained) and way in _each(piece.by) for piece in pieces(tool.evidence))


def _counts(book: Book, piece: _Counted, wish: Call, effect: Effect) -> bool:
    what = effect.what or ""
    match piece:
        case Reports():
            return effect.kind == piece.kind and _is_meant(book, piece.item, wish, what)
        case Brought():
            return effect.kind == "penned"  # Elsewhere, those that are there already count for the next call too.
        case Journal():
            items = dict(piece.where).get("item")
            return effect.kind == "gained" and what in _each(items) if items else effect.kind in _each(piece.kind)
    ways = _each(piece.by)
    if effect.kind != "gained" or (effect.picked_up and ways and "picked_up" not in ways):
        return False
    return bool(book.cooking_for(what)) if ways == ("smelted",) else _is_meant(book, piece.item, wish, what)


def _is_meant(book: Book, item: str | Arg | None, wish: Call, what: str) -> bool:
    name = wish.args.get(item.name) if isinstance(item, Arg) else item
    try:
        return name is None or what in resolve(book, str(name)).names
    except UnknownName:
        return False


def _each(value: object) -> tuple[object, ...]:
    return value if isinstance(value, tuple) else () if value is None else (value,)
