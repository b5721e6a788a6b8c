"""Writes a request: first all that never changes, then as much of the view as there is room for."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from colony.errors import BadInput
from colony.llm.dialect import Form, Mode
from colony.llm.wire import encode
from colony.minds.llm.briefs import AS_JSON, DIARY, RULES
from colony.minds.llm.manual import Page, abridged, decision_schema

# Sizes are of the whole HTTP body, and in bytes, of which no character has fewer than one.
USUAL_REQUEST = 12_000
LARGEST_REQUEST = 16_000
_FIXED_SHARE = 0.6
_LARGEST_FIXED = 11_000
_LEAST_VIEW = 3_500
_DIARY_FACTS = 3_000
_END = len('"}]}')


class Prompt:
    def __init__(self, brief: str, pages: Sequence[Page]) -> None:
        modes: tuple[Mode, ...] = ("tools", "schema", "json")
        self._fixed = {mode: _fitted(mode, brief, pages) for mode in modes}

    def decision(self, form: Form, view: Callable[[int], str]) -> bytes:
        """`view` gives the text within a number of characters."""
        fields, system = self._fixed[form.mode]
        empty = len(_body(form.fields | fields, system, "", form.cache_mark))
        return _body(form.fields | fields, system, _within(view, self.largest(form) - empty), form.cache_mark)

    def largest(self, form: Form) -> int:
        """The size of a request with the longest view."""
        fields, system = self._fixed[form.mode]
        empty = len(_body(form.fields | fields, system, "", form.cache_mark))
        return min(max(USUAL_REQUEST, empty + _LEAST_VIEW), LARGEST_REQUEST, int((empty - _END) / _FIXED_SHARE))


def diary(form: Form, facts: str) -> bytes:
    return _body(form.fields, DIARY, _within(lambda limit: facts[:limit], _DIARY_FACTS))


def _body(fields: dict[str, Any], system: str, user: str, cache_mark: Mapping[str, Any] | None = None) -> bytes:
    """Providers put the tools before the system text, so a mark on that covers all that never changes."""
    fixed = [{"type": "text", "text": system, **cache_mark}] if cache_mark else system
    return encode({**fields, "messages": [{"role": "system", "content": fixed}, {"role": "user", "content": user}]})


def _within(text: Callable[[int], str], room: int) -> str:
    """Escapes and accents make a text longer on the wire than it is."""
    limit = room
    while limit > 0:
        written = text(limit)
        size = len(encode(written)) - len('""')
        if size <= room:
            return written
        limit = min(limit - 1, len(written) * room // size)
    return ""


def _fitted(mode: Mode, brief: str, pages: Sequence[Page]) -> tuple[dict[str, Any], str]:
    while True:
        fields, system = _fixed_part(mode, brief, pages)
        size = len(_body(fields, system, ""))
        if size <= _LARGEST_FIXED or not (shorter := abridged(pages)):
            break
        pages = shorter
    if size > LARGEST_REQUEST - _LEAST_VIEW // 2:
        raise BadInput(f"The brief and the tools take {size:,} of a request's {LARGEST_REQUEST:,} characters.")
    return fields, system


def _fixed_part(mode: Mode, brief: str, pages: Sequence[Page]) -> tuple[dict[str, Any], str]:
    if mode == "tools":
        return {"tools": [page.function() for page in pages]}, f"{brief}\n{RULES}"
    system = "\n".join([brief, RULES, AS_JSON, *(page.line() for page in pages)])
    if mode == "json":
        return {}, system
    schema = {"name": "decision", "schema": decision_schema(pages)}
    return {"response_format": {"type": "json_schema", "json_schema": schema}}, system
