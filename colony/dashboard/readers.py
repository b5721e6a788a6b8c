"""Hands each event to the folds that want its kind."""

from collections.abc import Callable, Collection, Iterable

from colony.ledger.events import Event

Add = Callable[[Event], None]


class Readers:
    def __init__(self, *folds: tuple[Collection[str], Add]) -> None:
        self.kinds = frozenset(kind for kinds, _ in folds for kind in kinds)
        self._by_kind = {kind: [add for kinds, add in folds if kind in kinds] for kind in self.kinds}

    def feed(self, events: Iterable[Event]) -> None:
        by_kind = self._by_kind
        for event in events:
            for add in by_kind[event.kind]:
                add(event)
