"""What a provider's error means for us. The status alone does not say: the body and headers count too."""

import email.utils
import re
import time
from dataclasses import dataclass
from typing import Literal

from colony.llm.secrets import excerpt
from colony.llm.wire import Response, amount, found

Kind = Literal["balance", "rate", "transient", "rejected", "garbled", "key", "overflow", "fatal"]

_BALANCE = re.compile(
    r"insufficient_quota|credit balance|insufficient credits|spend(ing)? (cap|limit)|usage limits"
    r"|key limit exceeded|credits are depleted"
)
_DAILY = re.compile(r"per[-_ ]?day")
_OVERFLOW = re.compile(r"context[_ ](size|length|window)|too many tokens|prompt is too long|\bn_(ctx|keep)\b")
_GARBLED = re.compile(r"pars\w+ tool call|malformed_function_call|tool_use_failed")
_UNSUPPORTED = re.compile(r"not support|unsupported|requires --")
_BAD_KEY = re.compile(r"api[ _]key[ _](not valid|invalid)|(invalid|incorrect|valid)[ _]api[ _]key")
_DAILY_QUOTA_PAUSE = 600.0


@dataclass(frozen=True)
class Fault:
    kind: Kind
    status: int
    message: str
    words: str = ""
    """All that the server said, in lower case: for matching, never for showing."""
    wait: float | None = None

    @property
    def may_be_billed(self) -> bool:
        """Whether the model may have run, as when a proxy gave up waiting for it. 503 and 529 turn a request away."""
        return self.kind in ("transient", "garbled") and self.status not in (503, 529)


def fault_in(response: Response, provider: str) -> Fault | None:
    body = found(response.data, 0) or response.data  # Gemini wraps its errors in a list.
    error = found(body, "error") or found(body, "choices", 0, "error")
    status = response.status
    if status == 200:
        if not error and found(body, "choices", 0, "finish_reason") != "error":
            return None
        code = int(amount(found(error, "code")) or 0)
        status = code if 400 <= code < 600 else 502
    said = found(error, "message") or error or found(body, "message") or response.text
    words = str(error or response.text)[:10_000].lower()
    wait = _wait(response)
    kind = _kind(status, words, wait, provider)
    if kind == "rate" and _DAILY.search(words):
        wait = max(wait or 0, _DAILY_QUOTA_PAUSE)
    return Fault(kind, status, f"HTTP {status}: {excerpt(str(said), 400) or 'no message'}", words, wait)


def _kind(status: int, words: str, wait: float | None, provider: str) -> Kind:
    if status == 402:  # With a wait, OpenRouter means only that too much is in flight.
        return "balance" if wait is None else "rate"
    if status in (400, 403, 429) and _BALANCE.search(words):
        return "balance"
    if status == 429:
        return "balance" if provider == "anthropic" and wait is None else "rate"
    if status == 401 or (status in (400, 403) and _BAD_KEY.search(words)):
        return "key"
    if _GARBLED.search(words):
        return "garbled"
    if _OVERFLOW.search(words):
        return "overflow"
    if status in (400, 404, 422, 501) or (status == 500 and _UNSUPPORTED.search(words)):
        return "rejected"
    if status >= 500 or status == 408:
        return "transient" if wait is None else "rate"
    return "fatal"


def _wait(response: Response) -> float | None:
    if header := response.headers.get("retry-after"):
        if (seconds := amount(header)) is not None:
            return seconds
        try:
            return max(0.0, float(email.utils.parsedate_to_datetime(header).timestamp()) - time.time())
        except (ValueError, OverflowError):
            return None
    delay = re.search(r'"retryDelay"\s*:\s*"([\d.]+)s"', response.text)
    return amount(delay[1]) if delay else None
