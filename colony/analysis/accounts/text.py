"""The accounts in the terminal. Whatever comes from the ledger stays plain text."""

from collections.abc import Iterable, Iterator, Sequence

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from colony.analysis.accounts.result import (
    Accounts,
    DiaryAccount,
    DiaryPage,
    FoodAccount,
    HelpAccount,
    HelpTotals,
    PledgeAccount,
)
from primitives.base.words import counted, listed, printable

_MOST_PAIRS = 12


def page(accounts: Accounts, *, every_diary: bool) -> Group:
    """The numbers after # are events of the ledger."""
    sections = (
        _help(accounts.help),
        _food(accounts.food),
        _pledges(accounts.pledges),
        _diaries(accounts.diaries, every_diary),
    )
    parts: list[RenderableType] = []
    for heading, *body in sections:
        parts += [Text(""), heading, *(Padding(part, (0, 0, 0, 2), expand=False) for part in body)]
    return Group(*parts[1:])


def _heading(title: str, words: str, *, sound: bool = True) -> Text:
    return Text.assemble((f"{title}: ", "bold"), (printable(words), "" if sound else "red"))


def _cite(events: Sequence[int]) -> str:
    return " ".join(f"#{seq}" for seq in events[:2]) + " ..." * (len(events) > 2)


def _table(heads: Sequence[str], numbers: range, rows: Iterable[Sequence[object]]) -> Table:
    table = Table(box=None, pad_edge=False, show_header=any(heads))
    for number, head in enumerate(heads):
        table.add_column(head, justify="right" if number in numbers else "left", overflow="fold")
    for row in rows:
        table.add_row(*(Text(printable(str(cell))) for cell in row))
    return table


def _help(account: HelpAccount) -> Iterator[RenderableType]:
    if not account.pairs:
        yield _heading("Help", "none was promised, attempted or delivered.")
        return
    yield _heading(
        "Help",
        f"{account.promised.count} items promised, of which {account.kept.count} came; "
        f"{account.attempted.count} attempted; {account.delivered.count} delivered.",
    )
    rows = (
        (
            f"{pair.helper} to {pair.receiver or 'an unknown name'}",
            *(getattr(pair, what).count for what in HelpTotals.model_fields),
            _cite(pair.delivered.events or pair.attempted.events or pair.promised.events),
        )
        for pair in account.pairs[:_MOST_PAIRS]
    )
    yield _table(("", *HelpTotals.model_fields, ""), range(1, 5), rows)
    if len(account.pairs) > _MOST_PAIRS:
        yield Text("--json has more pairs.")


def _food(food: FoodAccount) -> Iterator[RenderableType]:
    verdict = "Every piece is accounted for." if food.balanced else "Not every piece is accounted for."
    words = f"{food.existed} pieces existed, {food.cooked.count} were cooked and {food.eaten} eaten. {verdict}"
    yield _heading("Food", words, sound=food.balanced)
    rows = [
        (f"{sign}{line.count}", line.label, counted(line.items), _cite(line.events))
        for sign, lines in (("+", food.sources), ("-", food.fates))
        for line in lines
        if line.count
    ]
    if rows:
        yield _table(("",) * 4, range(1), rows)
    if food.eaters:
        yield Text(printable(f"Eaten by {listed(f'{name} ({each.count})' for name, each in food.eaters.items())}."))


def _pledges(account: PledgeAccount) -> Iterator[RenderableType]:
    if not account.latest:
        yield _heading("Pledges", "none were made.")
        return
    why = ", ".join(f"{count} {reason.replace('_', ' ')}" for reason, count in account.released_because.items())
    verdict = "Each is accounted for." if account.balanced else "Not each is accounted for."
    words = (
        f"{account.pledged.count} items pledged: {account.paid.count} paid, "
        f"{account.released.count} released{f' ({why})' if why else ''}, {account.held.count} still held. {verdict}"
    )
    yield _heading("Pledges", words, sound=account.balanced)
    rows = (
        (
            f"{each.by}'s {each.item} on job {each.job}",
            each.pledged,
            each.paid,
            each.released,
            each.held,
            _cite(each.events),
        )
        for each in account.latest
    )
    yield _table(("latest", "pledged", "paid", "released", "held", ""), range(1, 5), rows)


def _diaries(account: DiaryAccount, every: bool) -> Iterator[RenderableType]:
    wrong = account.mismatches.count
    words = f"{account.entries} entries; claims that could be checked: {account.checked.count}; mismatches: {wrong}."
    yield _heading("Diaries", words, sound=not wrong)
    for entry in account.pages:
        if every or any(claim.mismatch for claim in entry.claims):
            yield Text(
                printable(f"{entry.resident}, day {entry.day}, written by {entry.author} #{entry.event}"), "bold"
            )
            yield Padding(Group(*_entry(entry)), (0, 0, 0, 2), expand=False)


def _entry(entry: DiaryPage) -> Iterator[Text]:
    yield Text(f"Diary: {printable(entry.text)}")
    deeds: dict[str, dict[str, int]] = {}
    for deed in entry.deeds:
        deeds.setdefault(f"{deed.verb} {deed.to or ''}", {})[deed.item] = deed.count
    done = "; ".join(f"{verb} {counted(items)}" for verb, items in deeds.items())
    yield Text(printable(f"Ledger: {done or 'gave, made and ate nothing'}."))
    for claim in entry.claims:
        if claim.mismatch:
            said = f"{claim.verb} {claim.claimed} {claim.item}{f' to {claim.to}' if claim.to else ''}"
            yield Text(
                printable(f"Mismatch: says {said}; the ledger has {claim.recorded}. {_cite(claim.events)}"), "red"
            )
