"""The facts of books, livestock and mechanisms, from an action's effects."""

import hashlib
from collections.abc import Iterator, Sequence

from colony.ledger import events as entries
from primitives.base.outcome import Effect


def facts_of_culture(effects: Sequence[Effect], tick: int) -> Iterator[entries.Event]:
    switch = None
    for effect in effects:
        match effect:
            case Effect(kind="wrote", what=str(title)):
                characters = len(" ".join(" ".join(effect.text).split()))
                yield entries.Wrote(tick=tick, title=title, digest=_digest(effect.text), characters=characters)
            case Effect(kind="read", what=str(title), author=str(author)):
                yield entries.Read(tick=tick, title=title, author=author, digest=_digest(effect.text))
            case Effect(kind="bred", what=str(creature), at=tuple(cell)):
                yield entries.Bred(tick=tick, creature=creature, at=cell)
            case Effect(kind="used"):
                switch = effect
            case Effect(kind="worked", what=str(moved), at=tuple(cell)) if switch and switch.what and switch.at:
                yield entries.Worked(tick=tick, at=switch.at, block=switch.what, moved_at=cell, moved=moved)


def _digest(pages: Sequence[str]) -> str:
    """Case, spacing and the breaks between pages make no difference."""
    letters = "".join("".join(pages).casefold().split())
    return hashlib.sha256(letters.encode(errors="replace")).hexdigest()[:16]
