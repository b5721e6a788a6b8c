"""What a call to one model may take at most, and what it took."""

import math
from dataclasses import dataclass

from colony.llm.providers import Rates
from colony.llm.reply import Bill

# English and JSON run to about four bytes a token.
BYTES_PER_TOKEN = 3


@dataclass(frozen=True)
class Charge:
    input_tokens: int
    output_tokens: int
    cached_tokens: int
    cost: float | None
    estimated: bool

    @property
    def tokens(self) -> int:
        return self.input_tokens + self.output_tokens


class Meter:
    """Its ceiling rises when a bill shows a greedier tokenizer, or a dearer host, than it assumed."""

    def __init__(self, rates: Rates | None, max_output_tokens: int) -> None:
        self._rates, self._max_output = rates, max_output_tokens
        self._tokens_per_byte = 1 / BYTES_PER_TOKEN
        self._dearest_call: float | None = None

    def ceiling(self, request_bytes: int) -> Charge:
        read = math.ceil(request_bytes * self._tokens_per_byte)
        by_rates = self._rates.cost(read, self._max_output) if self._rates else None
        cost = max((cost for cost in (by_rates, self._dearest_call) if cost is not None), default=None)
        return Charge(read, self._max_output, 0, cost, estimated=True)

    def charge(self, request_bytes: int, reply_bytes: int, bill: Bill) -> Charge:
        read, written, cost = bill.input_tokens, bill.output_tokens, bill.cost
        estimated = read is None or written is None
        if read is None:
            read = self.ceiling(request_bytes).input_tokens
        else:
            self._tokens_per_byte = min(1, max(self._tokens_per_byte, read / request_bytes))
        if written is None:
            written = min(self._max_output, math.ceil(reply_bytes / BYTES_PER_TOKEN))
        if cost is not None:
            self._dearest_call = max(cost, self._dearest_call or 0)
        elif self._rates:
            cost = self._rates.cost(read, written)
        return Charge(read, written, bill.cached_tokens, cost, estimated)
