"""A play for the loopback server that keeps its own bill, by its own prices. It bills what it is sent, read or not."""

import json

from benchmarks.stand_ins.loopback import good, text


class Billing:
    """Prices are dollars for a million tokens. It caches only up to a mark, and `byok` answers as OpenRouter does."""

    def __init__(self, read, write, cache_read=None, cache_write=None, *, written=1500, bytes_a_token=4, byok=False):
        self.prices = (read, write, cache_read or read, cache_write or read)
        self.written, self.bytes_a_token, self.byok = written, bytes_a_token, byok
        self.usd, self.tokens, self.requests, self.cache_reads = 0.0, 0, 0, 0
        self.spoil = lambda answer: answer
        self._cache = set()

    def __call__(self, body):
        system, view = (message["content"] for message in body["messages"])
        fixed = json.dumps([body.get("tools"), body.get("response_format"), system], separators=(",", ":"))
        prefix, rest = (len(part.encode()) // self.bytes_a_token for part in (fixed, view))
        marked = isinstance(system, list) and bool(system[-1].keys() & {"cache_control", "prompt_cache_breakpoint"})
        reads, writes = prefix * (marked and fixed in self._cache), prefix * (marked and fixed not in self._cache)
        self._cache.add(fixed)
        written = min(self.written, body.get("max_tokens") or body["max_completion_tokens"])
        counts = (prefix + rest - reads - writes, written, reads, writes)
        cost = sum(count * price for count, price in zip(counts, self.prices, strict=True)) / 1e6
        usage = {"prompt_tokens": prefix + rest, "completion_tokens": written}
        usage["prompt_tokens_details"] = {"cached_tokens": reads, "cache_write_tokens": writes}
        if self.byok:
            usage |= {"cost": cost * 0.05, "is_byok": True, "cost_details": {"upstream_inference_cost": cost}}
        self.usd += cost * (1.05 if self.byok else 1)
        self.tokens += prefix + rest + written
        self.requests += 1
        self.cache_reads += reads
        diary = "keep the diary" in str(system)
        return self.spoil(text("A day.", usage=usage) if diary else good(body, usage=usage, seconds=1))
