"""What a call to one model may take at most, and what it took."""

import bisect
import math
from dataclasses import dataclass

from colony.llm.providers import Rates
from colony.llm.reply import Bill

# With the tokenizers of GPT-2 and SmolLM2, the tools and the system text run to between 3.2 and 4.2 bytes a token.
BYTES_PER_TOKEN = 3
_SAMPLES = 4


@dataclass(frozen=True)
class Charge:
    input_tokens: int
    output_tokens: int
    cost: float | None
    estimated: bool
    cached_tokens: int = 0
    cache_write_tokens: int = 0

    @property
    def tokens(self) -> int:
        return self.input_tokens + self.output_tokens


class Meter:
    """Its ceiling rises when a bill shows a greedier tokenizer, a longer answer or a dearer host than it assumed."""

    def __init__(self, rates: Rates | None, max_output_tokens: int, markup: float = 1) -> None:
        """`markup` is the most that a bill is expected to be, as a multiple of what the rates come to."""
        self._rates, self._max_output, self._markup = rates, max_output_tokens, markup
        self._longest_answer = max_output_tokens
        self.tokens_per_byte = 1 / BYTES_PER_TOKEN
        self._dearest_call: float | None = None
        self._counted: list[tuple[bytes, int]] = []

    def ceiling(self, request: bytes) -> Charge:
        """The tokens are an estimate. The cost is a bound: all input written to the cache, and all the output."""
        read = math.ceil(len(request) * self.tokens_per_byte)
        costs = [] if self._dearest_call is None else [self._dearest_call]
        if self._rates:
            costs.append(self._markup * self._rates.most(max(read, self._most_tokens(request)), self._longest_answer))
        return Charge(read, self._max_output, max(costs, default=None), estimated=True)

    def charge(self, request: bytes, bill: Bill) -> Charge:
        """What the bill leaves out is taken at its ceiling: a reply does not show how long the model has reasoned."""
        ceiling, read, written = self.ceiling(request), bill.input_tokens, bill.output_tokens
        # A proxy reports 0 for a model whose price it lacks.
        cost = (bill.cost or None) if self._rates else bill.cost
        if read is None or written is None:
            cost = ceiling.cost if cost is None else cost
            read, written = read or ceiling.input_tokens, ceiling.output_tokens if written is None else written
            return Charge(read, written, cost, estimated=True)
        self.tokens_per_byte = min(1, max(self.tokens_per_byte, read / len(request)))
        if len(self._counted) < _SAMPLES:
            self._counted.append((request, read))
        self._longest_answer = max(self._longest_answer, written)  # Some servers do not count reasoning in the limit.
        if cost is not None:
            self._dearest_call = max(cost, self._dearest_call or 0)
            if self._rates and (by_rates := self._rates.cost(read, written, cache_writes=bill.cache_write_tokens)):
                self._markup = max(self._markup, cost / by_rates)
        elif self._rates:
            cost = bill.fee + self._rates.cost(read, written, bill.cached_tokens, bill.cache_write_tokens)
        return Charge(read, written, cost, False, bill.cached_tokens, bill.cache_write_tokens)

    def _most_tokens(self, request: bytes) -> int:
        """No token is shorter than a byte, and a start that was counted before takes no more than it took then."""
        rests = (tokens + len(request) - _shared(request, seen) for seen, tokens in self._counted)
        return min([len(request), *rests])


def _shared(one: bytes, other: bytes) -> int:
    """How many bytes both begin with."""
    return bisect.bisect(range(1, min(len(one), len(other)) + 1), False, key=lambda size: one[:size] != other[:size])
