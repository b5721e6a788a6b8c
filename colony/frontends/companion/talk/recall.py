"""A question about the past, such as "did you kill the cow?", is answered from the ledger and by no model."""

import re

from colony.frontends.companion.reading.wording import bare, respelt
from colony.frontends.companion.talk import prose
from colony.frontends.companion.talk.facts import Facts
from recipes import Book

_PAST = re.compile(
    r"(?P<open>what |how (?:many|much) (?:\w+ ){0,2})?(?:did|have) you (?:just |already |ever )?(\w+)(.*)"
)


def recalled(book: Book, line: str, name: str, facts: Facts) -> str | None:
    """None for any other line. It gives the record, and no bare "yes": that may be another cow than the one meant."""
    found = _PAST.fullmatch(bare(respelt(line), name))
    if not found or re.search(r"[?.;,] *\w{2}.* \w", line.partition(" you ")[2]):
        return None
    verb, kinds = found[2], prose.effects_of(found[2])
    if found["open"] and verb in ("do", "done") and not found[3]:
        return f"Since I joined: {facts.words() or 'nothing to speak of.'}"
    if not kinds:
        return None
    things = list(prose.things_in(book, f"{found['open'] or ''} {found[3]}"))
    names = [each for thing in things for each in thing.names] if things else None
    if words := facts.words(names, kinds):
        return f"Since I joined: {words}"
    return f"I have no record of that since I joined. {facts.words(names) if names else ''}".strip()
