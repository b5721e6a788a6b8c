"""The fold itself: the same for a live run and for its file."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from colony.analysis.accounts.diaries import Diaries
from colony.analysis.accounts.food import Meals
from colony.analysis.accounts.help import Favours
from colony.analysis.accounts.pledges import Pledges
from colony.analysis.accounts.result import Accounts
from colony.errors import BadInput
from colony.ledger import events
from colony.ledger.whole import read_whole
from recipes import VERSIONS, Book, load_book

KINDS = frozenset(
    {"manifest", "death", "items", "contents", "intervention", "transfer", "ate", "action", "job", "pledge", "diary"}
)


class AccountsFold:
    """It keeps the latest `most_pages` diary entries, and as many with a mismatch; with None, all."""

    KINDS = KINDS

    def __init__(self, most_pages: int | None = 20) -> None:
        self._most_pages = most_pages
        self._begin(load_book(), set())

    def _begin(self, book: Book, names: set[str]) -> None:
        dead: set[str] = set()
        self._favours, self._meals, self._pledges = Favours(names), Meals(book, dead), Pledges(dead)
        self._diaries = Diaries(book, names, self._most_pages)
        self._handlers: dict[str, tuple[Callable[[Any], None], ...]] = {
            "manifest": (self._open,),
            "death": (lambda event: dead.add(event.actor),),
            "items": (self._favours.items, self._meals.items, self._diaries.items),
            "contents": (self._meals.contents, self._diaries.contents),
            "intervention": (self._meals.intervention,),
            "transfer": (self._favours.transfer, self._diaries.transfer),
            "ate": (self._diaries.ate,),
            "action": (self._favours.act,),
            "job": (self._favours.job,),
            "pledge": (self._pledges.change,),
            "diary": (self._diaries.diary,),
        }

    def _open(self, manifest: events.Manifest) -> None:
        if manifest.mc_version not in VERSIONS:
            raise BadInput(f"The run was on Minecraft {manifest.mc_version[:20]!r}, for which there are no recipes.")
        self._begin(load_book(manifest.mc_version), set(manifest.minds))

    def add(self, event: events.Event) -> None:
        for handle in self._handlers.get(event.kind, ()):
            handle(event)

    def result(self) -> Accounts:
        return Accounts(
            help=self._favours.result(),
            food=self._meals.result(),
            pledges=self._pledges.result(),
            diaries=self._diaries.result(),
        )


def accounts_of(folder: Path) -> Accounts:
    """Of the ledger in a run's folder, with every diary entry."""
    books = AccountsFold(most_pages=None)
    for event in read_whole(folder, KINDS):
        books.add(event)
    return books.result()
