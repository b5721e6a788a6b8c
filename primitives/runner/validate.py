"""Checks a mind's call before anything is done: against the tool's schema, then against what the resident knows."""

from collections.abc import Collection

from node_bridge.bot.senses import Senses
from primitives.base.outcome import Blocked, Call, call
from primitives.base.people import person
from primitives.base.words import listed
from primitives.steps.naming import animals_in_sight, creatures_named, maybe_named, named, place_name, player_named
from primitives.toolset import Toolset
from recipes import Book


def validate(
    wish: Call, tools: Toolset, book: Book, senses: Senses, places: Collection[str], offered: Collection[str] | None
) -> None:
    """Raises `Blocked` for a call that means nothing. One that is merely not possible now is the tool's to refuse."""
    args = tools.parse(wish).model_dump()
    if offered is not None and tools.canonical(wish.tool) not in offered:
        raise Blocked("unknown_tool", f"{wish.tool} is not on offer here. There is {listed(sorted(offered))}.")
    if args.get("item"):
        named(book, args["item"])
    if args.get("to"):
        person(args["to"], senses.players)
    target = args.get("target")
    if not target or player_named(book, senses, target):
        return
    if wish.tool == "go_to" and (
        place_name(target) in places or maybe_named(book, target, "block") or maybe_named(book, target, "item")
    ):
        return
    kind, seen = creatures_named(book, senses, target) or (person(target, senses.players), None)
    if seen == []:
        raise Blocked("not_found", f"No {kind} is in sight.{animals_in_sight(senses)}", call("explore"))
