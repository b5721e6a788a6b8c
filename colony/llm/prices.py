"""Finds a model's price. Without one no cap could bind, so the model is refused."""

import dataclasses
import re
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta

from colony.errors import BadInput
from colony.llm.hosts import host_of, is_own, origin_of
from colony.llm.providers import Endpoint, Rates
from colony.llm.secrets import excerpt

FREE = Rates(input=0, output=0)
# Nobody has these models' weights, so a local address that serves one is a proxy to its maker.
_MAKERS = {"openai": r"gpt-\d|o\d|chatgpt-", "anthropic": r"claude-", "google": r"gemini-"}
# These are no proxies, and their users name models freely. Ollama passes on only those with a cloud tag.
_RUN_WEIGHTS = ("ollama", "lmstudio")
_OLLAMA_CLOUD = re.compile(r":(.*-)?cloud$")


async def priced(endpoint: Endpoint, *, cap_asked: bool) -> Endpoint:
    """Takes an endpoint that has been surveyed, and so has the rates that were given or that its server lists."""
    if endpoint.rates:
        return endpoint
    local = not (endpoint.preset.hosted and endpoint.at_preset) and await is_own(origin_of(endpoint.base_url)[1])
    model, seller = endpoint.model.removeprefix("models/"), endpoint.preset.seller
    maker = _maker(model) if local and endpoint.provider not in _RUN_WEIGHTS else None
    if maker and not seller:
        model, seller = model.rpartition("/")[2], maker
    if (seller or not local) and (rates := _published(model, seller, endpoint.base_url)):
        return dataclasses.replace(endpoint, rates=rates)
    own = local and not maker and not _OLLAMA_CLOUD.search(model)
    if own and not cap_asked:
        return dataclasses.replace(endpoint, rates=FREE)
    free = f" If it costs nothing, that is 0,0{'; or leave out the cap' * own}." if local else ""
    raise BadInput(
        f"No price is known for {excerpt(endpoint.model)} at {host_of(endpoint.base_url)}, so no cap on its cost could "
        f"be kept. Give --rates IN,OUT in dollars for a million tokens, or [rates] in the scenario or plan.{free}"
    )


def dearest(offers: Iterable[Rates]) -> Rates:
    """Each rate at its highest."""
    offers = list(offers)
    cheap_reads = all(each.cache_read is not None for each in offers)
    return Rates(
        input=max(each.input for each in offers),
        output=max(each.output for each in offers),
        cache_read=max(each.cache_read or 0 for each in offers) if cheap_reads else None,
        cache_write=max((each.cache_write for each in offers if each.cache_write is not None), default=None),
    )


def _maker(model: str) -> str | None:
    return next((maker for maker, names in _MAKERS.items() if re.match(names, model.rpartition("/")[2])), None)


def _published(model: str, seller: str | None, base_url: str) -> Rates | None:
    """From the tables that genai-prices was installed with. It fetches newer ones only when asked to."""
    from genai_prices.data_snapshot import get_snapshot  # Its tables take a third of a second to load.

    try:
        _, entry = get_snapshot().find_provider_model(model, None, seller, None if seller else base_url)
    except LookupError:
        return None
    # Some prices change with the hour.
    prices = [entry.get_prices(datetime.now(UTC) + timedelta(hours=hours)) for hours in range(24)]
    if any(price.requests_kcount for price in prices):
        return None  # A fee for each request is beyond rates by the token.
    return dearest(
        Rates(
            input=_rate(price.input_mtok) or 0,
            output=_rate(price.output_mtok) or 0,
            cache_read=_rate(price.cache_read_mtok),
            cache_write=_rate(price.cache_write_mtok),
        )
        for price in prices
    )


def _rate(price: object) -> float | None:
    """No request of ours is long enough for a higher tier than the base."""
    return None if price is None else float(str(getattr(price, "base", price)))
