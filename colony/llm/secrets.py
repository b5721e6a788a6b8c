"""Reads keys, and from then on keeps them out of text. Providers echo keys in errors, whole or in part."""

import functools
import logging
import os
import re
import traceback
from typing import Any
from urllib.parse import quote

from colony.errors import BadInput
from primitives.base.words import printable

REDACTED = "<redacted>"
# Local servers take placeholders such as "x" or "none", which must not be cut out of the middle of words.
_SHORTEST, _WORD = 4, 8
_TELLING_PREFIX = 12

_patterns: dict[str, re.Pattern[str]] = {}


def read_key(variable: str) -> str | None:
    key = os.environ.get(variable, "").strip()
    if not key:
        return None
    if len(key) >= _SHORTEST:
        _patterns[key] = _pattern(key)
        _redact_logging()
    if not re.fullmatch(r"[!-~]+", key):
        raise BadInput(f"{variable} holds a space or a character that no key has. Copy the key again.")
    return key


def _pattern(key: str) -> re.Pattern[str]:
    if len(key) < _WORD:
        return re.compile(rf"(?<![\w<]){re.escape(key)}(?![\w>])")
    forms = [re.escape(form) for form in (key, quote(key, safe=""), key.replace("/", r"\/"))]
    if len(key) > _TELLING_PREFIX:
        forms.append(rf"{re.escape(key[:_TELLING_PREFIX])}[\w*-]*")
        forms.append(rf"{re.escape(key[:3])}[\w-]{{0,12}}[*.]{{3,200}}{re.escape(key[-4:])}")
    return re.compile("|".join(forms))


def redact(text: str) -> str:
    for key in sorted(_patterns, key=len, reverse=True):
        text = _patterns[key].sub(REDACTED, text)
    return text


def holds_key(text: str) -> bool:
    """A short placeholder, such as "none", is no key."""
    return any(key in text for key in _patterns if len(key) > _TELLING_PREFIX)


def excerpt(text: str, limit: int = 200) -> str:
    """A provider's words as one safe line. Keys go before the cut, which could leave half of one."""
    line = printable(redact(text))
    return line if len(line) <= limit else line[: limit - 3] + "..."


@functools.cache
def _redact_logging() -> None:
    # A filter sees only the records of its own logger or handler. The factory sees every library's.
    make = logging.getLogRecordFactory()

    def make_redacted(*args: Any, **kwargs: Any) -> logging.LogRecord:
        record = make(*args, **kwargs)
        try:
            message = record.getMessage()
        except (TypeError, ValueError):
            message = f"{record.msg} {record.args}"
        if (safe := redact(message)) != message:
            record.msg, record.args = safe, None
        if record.exc_info:
            trace = "".join(traceback.format_exception(*record.exc_info))
            if (safe := redact(trace)) != trace:
                record.exc_info, record.exc_text = None, safe
        return record

    logging.setLogRecordFactory(make_redacted)
