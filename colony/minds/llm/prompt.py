"""Writes a request: first all that never changes, then as much of the view as there is room for."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from colony.llm.dialect import Form
from colony.llm.meter import BYTES_PER_TOKEN
from colony.llm.wire import encode
from colony.minds.llm.briefs import AS_FUNCTIONS, DIARY, RULES, as_json
from colony.minds.llm.manual import Page, decision_schema

# Sizes are in bytes of the HTTP body.
USUAL_VIEW, LEAST_VIEW = 3_400, 2_000
_VIEW_TOKENS_PER_BYTE = 1 / 2
"""Numbers and items' names take more tokens than prose."""
_DIARY_FACTS = 3_000
_LONGEST_FIELDS = 600
"""For the model's name and its settings."""


@dataclass(frozen=True)
class _Prefix:
    """The part that never changes: fields of the request, and the system text."""

    fields: dict[str, Any]
    system: str

    def request(self, form: Form, user: str = "") -> bytes:
        return _body(form.fields | self.fields, self.system, user, form.cache_mark)


class Prompt:
    def __init__(self, brief: str, pages: Sequence[Page]) -> None:
        self.room: int | None = None
        """The most tokens that a request may take, where the model's window sets a limit."""
        self.tokens_per_byte = 1 / BYTES_PER_TOKEN
        self.declare_remarks = False
        """Whether every function lists `reason` and `note`, if they fit. The system text always asks for them."""
        native = "\n".join([brief, RULES, AS_FUNCTIONS])
        listing = "\n".join([brief, RULES, as_json([page.name for page in pages]), *(page.line() for page in pages)])
        self._functions, self._functions_with_remarks = (
            _Prefix({"tools": [page.function(with_remarks=each) for page in pages]}, native) for each in (False, True)
        )
        self._schema, self._schema_of_names = (
            _Prefix(_response_format(decision_schema(pages, with_arguments=each)), listing) for each in (True, False)
        )
        self._listing = _Prefix({}, listing)

    def decision(self, form: Form, view: Callable[[int], str]) -> bytes:
        """`view` gives the text within a number of characters."""
        prefix = self._prefix(form)
        return prefix.request(form, _within(view, self._left(len(prefix.request(form)), USUAL_VIEW)))

    def diary(self, form: Form, facts: str) -> bytes:
        room = self._left(len(_body(form.fields, DIARY, "")), _DIARY_FACTS)
        return _body(form.fields, DIARY, _within(lambda limit: facts[:limit], room))

    def functions_fit(self, form: Form) -> bool:
        """With the whole view: a list of the tools in text is half the size, and costs the model no facts."""
        return self._fits(self._functions, form)

    def shortens_view(self, form: Form) -> bool:
        return not self._fits(self._schema_of_names, form)

    def fewest_tokens(self, form: Form) -> int:
        """The least room that will do."""
        return self._tokens(len(self._schema_of_names.request(form)), LEAST_VIEW)

    def most_tokens(self, form: Form) -> int:
        """The room in which nothing need be left out of the tools or the longest view, in any mode."""
        return self._tokens(max(len(each.request(form)) for each in (self._functions, self._schema)), USUAL_VIEW)

    def most_bytes(self) -> int:
        """No request is longer, to any model."""
        prefixes = (each.request(Form("text", {})) for each in (self._functions_with_remarks, self._schema))
        return max(map(len, prefixes)) + _LONGEST_FIELDS + USUAL_VIEW

    def _prefix(self, form: Form) -> _Prefix:
        if form.mode == "tools":
            declared = self.declare_remarks and self._fits(self._functions_with_remarks, form)
            return self._functions_with_remarks if declared else self._functions
        if form.mode == "schema":
            return self._schema if self._fits(self._schema, form) else self._schema_of_names
        return self._listing

    def _fits(self, prefix: _Prefix, form: Form) -> bool:
        return self._left(len(prefix.request(form)), USUAL_VIEW) == USUAL_VIEW

    def _left(self, taken: int, wanted: int) -> int:
        """How many of the `wanted` bytes of a view fit after a prefix of so many bytes."""
        if self.room is None or self._tokens(taken, wanted) <= self.room:
            return wanted
        return int((self.room - self._tokens(taken, 0)) / max(self.tokens_per_byte, _VIEW_TOKENS_PER_BYTE))

    def _tokens(self, prefix: int, view: int) -> int:
        return math.ceil(prefix * self.tokens_per_byte + view * max(self.tokens_per_byte, _VIEW_TOKENS_PER_BYTE))


def _response_format(schema: dict[str, Any]) -> dict[str, Any]:
    return {"response_format": {"type": "json_schema", "json_schema": {"name": "decision", "schema": schema}}}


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
