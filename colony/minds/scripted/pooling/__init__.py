"""Meets a goal of inventory with what everybody holds.

One resident, the maker, calls for what the others hold, and they answer in chat. It plans with the recipe book, posts
its needs on the board, makes the goods, and hands them to whoever must hold them. Each keeps its place in its note.
"""

from collections.abc import Iterator

from colony.minds.mind import Decision
from colony.minds.scripted.pooling import helping, making, talk
from colony.minds.view import View


def play(view: View) -> Iterator[Decision]:
    own, call = talk.Progress.of(view), talk.latest_call(view)
    # Of two who called at once, the first by name is the maker.
    if call and (own.step not in making.STEPS or call.by < view.name) and (own.maker, own.since) != call[:2]:
        yield from helping.answer(view, call)
    if own.maker in view.residents:
        yield from helping.supply(view, own.maker)
    elif view.wanted:
        yield from making.lead(view, own)
