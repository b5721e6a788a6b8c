"""People's names, as models and people write them. A doubtful one is refused with candidates."""

import re
import unicodedata
from collections.abc import Collection

from rapidfuzz import process
from rapidfuzz.distance import OSA

from primitives.base.outcome import Blocked
from primitives.base.words import listed, quoted

# Letters that no decomposition takes apart.
_PLAIN = str.maketrans(dict(zip("łŁøØđĐıæÆœŒßþÞðÐ", "l L o O d D i ae Ae oe Oe ss th Th d D".split(), strict=True)))  # noqa: SIM905


def unaccented(text: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFKD", text.translate(_PLAIN)) if not unicodedata.combining(c))


def _words(name: str) -> list[str]:
    return [word.lower() for word in re.findall(r"[A-Z]?[a-z]+\d*|[A-Z]+\d*(?![a-z])|\d+", unaccented(name))]


def matching(text: str, names: Collection[str], *, typos: bool = False) -> list[str]:
    """Whoever fits best: by the very name, the name spelt otherwise, a part of it or more than it, or a typo."""
    words = _words(text)
    joined = "".join(words)
    tests = (
        lambda name: name == text,
        lambda name: name.casefold() == text.strip().casefold(),
        lambda name: joined and "".join(_words(name)) == joined,
        lambda name: words and (set(words) <= set(_words(name)) or _words(name) == words[:1]),
        lambda name: (
            typos
            and len(joined) > 3
            and any(OSA.distance(joined, w) == 1 for w in ("".join(_words(name)), *_words(name)))
        ),
    )
    return next(filter(None, (list(filter(test, names)) for test in tests)), [])


def person(text: str, names: Collection[str]) -> str:
    found = matching(text, names, typos=True)
    if len(found) == 1:
        return found[0]
    if found:
        raise Blocked("unknown_name", f"{quoted(text)} could be {listed(found[:6], 'or')}. Give the whole name.")
    nearest = [match[0] for match in process.extract(text, list(names), scorer=OSA.distance, limit=5)]
    raise Blocked("unknown_name", f"Nobody here is called {quoted(text)}. There is {listed(nearest)}.")
