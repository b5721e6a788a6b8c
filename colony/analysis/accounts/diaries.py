"""Each diary entry beside what the ledger has of its writer's day."""

from collections import defaultdict, deque
from collections.abc import Mapping

from colony.analysis.accounts.amounts import amount
from colony.analysis.accounts.reading import Saying, sayings
from colony.analysis.accounts.result import Claim, DiaryAccount, DiaryFact, DiaryPage, Verb
from colony.analysis.score.evidence import Count, Figure, summed
from colony.ledger import events
from colony.ledger.events.goods import COOKERS
from primitives.steps.naming import label
from recipes import Book, sources

_MOST_DEEDS = 32
_BUILT_NOT_CRAFTED = ("wall", "stairs", "fence")
_VERBS: dict[str, Verb] = {"gave": "gave", "made": "made", "ate": "ate"}

Deeds = defaultdict[tuple[str, str, str | None], Count]
"""By what was done, the item, and to whom."""


class Writer:
    """An entry is recorded when it is finished, with the tick at which it was begun. The writer lives on meanwhile."""

    def __init__(self) -> None:
        self.ever: Deeds = defaultdict(Count)
        self._day = 0
        self._that_day: list[tuple[int, tuple[str, str, str | None], int, int]] = []
        self._since: list[tuple[int, tuple[str, str, str | None], int, int]] = []

    def did(self, what: str, items: Mapping[str, int], event: events.Event, to: str | None = None) -> None:
        for item, count in items.items():
            if count > 0:
                self.ever[what, item, to].add(count, event.seq)
                self._since.append((event.tick, (what, item, to), count, event.seq))

    def turn_page(self, entry: events.Diary) -> Deeds:
        """All since the last entry of an earlier day."""
        self._that_day = (self._that_day if entry.day == self._day else []) + self._since
        self._that_day = list(dict.fromkeys(self._that_day))
        self._day, self._since = entry.day, [deed for deed in self._since if deed[0] > entry.tick]
        deeds: Deeds = defaultdict(Count)
        for _, key, count, seq in self._that_day:
            deeds[key].add(count, seq)
        return deeds


class Diaries:
    def __init__(self, book: Book, names: set[str], most_pages: int | None) -> None:
        self._book, self._names = book, names
        self._writers: defaultdict[str | None, Writer] = defaultdict(Writer)
        self._entries, self._checked, self._mismatches = 0, Count(), Count()
        self._latest: deque[DiaryPage] = deque(maxlen=most_pages)
        self._flagged: deque[DiaryPage] = deque(maxlen=most_pages)

    def items(self, event: events.Items) -> None:
        if event.reason == "crafted":
            self._writers[event.actor].did("made", event.changes, event)
        elif event.reason == "taken" and event.source in COOKERS:
            self._writers[event.actor].did("took out", event.changes, event)

    def contents(self, event: events.Contents) -> None:
        if event.reason == "smelted":
            self._writers[event.actor].did("made", event.changes, event)

    def transfer(self, event: events.Transfer) -> None:
        self._writers[event.actor].did("gave", {event.item: event.count}, event, event.to)

    def ate(self, event: events.Ate) -> None:
        self._writers[event.actor].did("ate", {event.item: 1}, event)

    def diary(self, event: events.Diary) -> None:
        writer, name = self._writers[event.actor], event.actor or ""
        deeds = writer.turn_page(event)
        said = sayings(self._book, event.text, self._names - {name})
        claims = [claim for each in said if (claim := self._check(each, writer.ever if each.ever else deeds))]
        most = sorted((key for key in deeds if key[0] in _VERBS), key=lambda key: (key[0], -deeds[key].value))
        page = DiaryPage(
            event=event.seq,
            resident=name,
            day=event.day,
            author=event.author,
            text=event.text,
            claims=claims,
            deeds=[
                DiaryFact(verb=_VERBS[what], item=item, to=to, **dict(amount(deeds[what, item, to])))
                for what, item, to in most[:_MOST_DEEDS]
            ],
        )
        self._entries += 1
        self._checked.add(len(claims), event.seq)
        self._mismatches.add(wrong := sum(claim.mismatch for claim in claims), event.seq)
        self._latest.append(page)
        if wrong:
            self._flagged.append(page)

    def _check(self, said: Saying, deeds: Deeds) -> Claim | None:
        if not (names := self._meanings(said)):
            return None

        def total(what: str) -> Figure:
            fitting = (key for key in deeds if key[0] == what and key[1] in names and said.to in (None, key[2]))
            return summed(deeds[key] for key in fitting)

        found = total(said.verb)
        if said.verb == "made":
            # Whoever takes a dead cook's food from the furnace may fairly say that they cooked it.
            names -= {name for name in names if not self._book.cooking_for(name)}
            found = max(found, total("took out"), key=lambda figure: figure.value)
        return Claim(
            words=said.words,
            verb=said.verb,
            item=label(said.match),
            to=said.to,
            claimed=said.count,
            recorded=found.value,
            mismatch=found.value < said.count,
            events=found.events,
        )

    def _meanings(self, said: Saying) -> set[str]:
        """Every item that the words may fairly mean. People say "beef" of a steak, and "iron" of the ore."""
        book, names, words = self._book, set(said.match.names), said.name.split()
        if said.verb == "made" or "raw" not in words:
            cooked = {recipe.result for name in names for recipe in book.cooking_of(name)}
            names |= {name for name in cooked if book.items[name].food or said.words.lower().startswith("smelted")}
        if words[0] in ("iron", "gold", "copper") and words[1:] in ([], ["ore"], ["ores"]):
            names |= {f"raw_{words[0]}", f"{words[0]}_ingot"}
        if words[-1] in ("wood", "timber", "lumber"):
            names |= {name.replace("_log", "_planks") for name in names}
        names |= {"coal": {"charcoal"}, "stone": {"cobblestone"}}.get(label(said.match), set())
        if said.verb == "made" and said.match.family not in _BUILT_NOT_CRAFTED:
            # "Made 10 wheat" is a harvest, though hay yields it too.
            wild = said.words.lower().startswith("made") and any(map(self._is_raw, names))
            return names if not wild and any(book.crafting_for(n) or book.cooking_for(n) for n in names) else set()
        if said.verb == "ate":
            return {name for name in names if book.items[name].food}
        return names if said.verb == "gave" else set()

    def _is_raw(self, item: str) -> bool:
        return item != "stick" and not self._book.cooking_for(item) and bool(sources(self._book, item))

    def result(self) -> DiaryAccount:
        pages = {page.event: page for page in (*self._flagged, *self._latest)}
        return DiaryAccount(
            entries=self._entries,
            checked=amount(self._checked),
            mismatches=amount(self._mismatches),
            pages=[pages[seq] for seq in sorted(pages)],
        )
