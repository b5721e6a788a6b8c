"""Asks a server, before any bot joins, whether it takes the key and knows the model, and what that model is like."""

import asyncio
import dataclasses
import re
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote

import httpx
from rapidfuzz import process

from colony.errors import BadInput
from colony.llm.faults import fault_in
from colony.llm.prices import dearest
from colony.llm.providers import DEFAULT_MODEL, GENERIC, Endpoint, Rates
from colony.llm.secrets import excerpt
from colony.llm.window import ContextWindow
from colony.llm.wire import Response, amount, encode, exchange, found
from primitives.base.words import listed, quoted

_PATIENCE = 30
_ROUTING_SUFFIX = re.compile(r":(nitro|floor|online|exacto)$")
_OWNERS = {"llamacpp": "llamacpp", "vllm": "vllm", "library": "ollama", "organization_owner": "lmstudio"}
"""What each program puts for `owned_by` in its list of models."""
_OLLAMA_PORT, _OLLAMA_WINDOW = 11434, 4096


@dataclass(frozen=True)
class ModelFacts:
    endpoint: Endpoint
    """With the model's name settled, and the rates that the provider publishes."""
    window: ContextWindow
    native_tools: bool
    """False only where the server says so."""


async def survey(client: httpx.AsyncClient, endpoint: Endpoint) -> ModelFacts:
    """Asks no model, and so costs nothing."""
    server = _Server(client, endpoint)
    if endpoint.provider == "openrouter":  # Its list of models is public, and so proves nothing about the key.
        await server.ask(f"{endpoint.base_url}/key")
    listing = (await server.ask(f"{endpoint.base_url}/models")).data
    entries = listing if isinstance(listing, list) else found(listing, "data")
    if isinstance(entries, list):
        models = {name.removeprefix("models/"): e for e in entries if isinstance(name := found(e, "id"), str)}
        model = endpoint.model or _only_model(endpoint, models)
        entry = await server.entry(model, models)
    elif found(listing, "object") == "list":  # Ollama's list is null until a model is pulled.
        raise _unknown(endpoint, endpoint.model, {})
    else:
        model, entry = endpoint.model or DEFAULT_MODEL, None

    software = endpoint.provider
    if software == GENERIC:
        by_port = "ollama" if httpx.URL(endpoint.base_url).port == _OLLAMA_PORT else GENERIC
        software = _OWNERS.get(str(found(entry, "owned_by")), by_port)
    context = amount(found(entry, "context_length") or found(entry, "max_model_len"))
    native_tools = True
    if software == "llamacpp" or found(entry, "owned_by") == "llamacpp":
        props = (await server.ask(f"{server.root}/props")).data
        context = amount(found(props, "default_generation_settings", "n_ctx"))
        native_tools = found(props, "chat_template_caps", "supports_tools") is not False
    rates = endpoint.rates or _rates(entry)
    if endpoint.provider == "openrouter" and rates and not endpoint.rates:
        # The list has one host's price, and a request may be routed to any.
        path = quote(str(found(entry, "id")), errors="replace")
        hosts = found((await server.ask(f"{endpoint.base_url}/models/{path}/endpoints")).data, "data", "endpoints")
        rates = dearest([rates, *filter(None, map(_rates, _entries(hosts)))])
    settled = dataclasses.replace(endpoint, model=model, rates=rates)
    return ModelFacts(settled, ContextWindow(software, int(context) if context else None), native_tools)


async def loaded_window(client: httpx.AsyncClient, facts: ModelFacts) -> ContextWindow:
    """Ollama and LM Studio choose the window when they load a model, so ask after it has answered."""
    server, window = _Server(client, facts.endpoint), facts.window
    if not window.cuts_silently:
        return window
    ask = server.ollama_context if window.software == "ollama" else server.lm_studio_context
    return ContextWindow(window.software, int(await ask(facts.endpoint.model) or 0) or window.tokens)


class _Server:
    def __init__(self, client: httpx.AsyncClient, endpoint: Endpoint) -> None:
        self._client, self._endpoint = client, endpoint
        self.root = endpoint.base_url.removesuffix("/v1")

    async def ask(self, url: str, body: object = None) -> Response:
        endpoint = self._endpoint
        try:
            async with asyncio.timeout(_PATIENCE):
                response = await exchange(self._client, endpoint, url, encode(body) if body else None)
        except (TimeoutError, httpx.HTTPError) as error:
            why = excerpt(str(error)) or f"no answer in {_PATIENCE} s"
            raise BadInput(f"Cannot reach {endpoint.base_url} ({why}). Is it running, and the URL right?") from None
        fault = fault_in(response, endpoint.provider)
        if fault and fault.kind == "key":
            problem = "refused the key" if endpoint.key else "wants a key"
            raise BadInput(f"{endpoint.base_url} {problem} ({fault.message}). {endpoint.key_advice}")
        return response

    async def entry(self, model: str, models: dict[str, Any]) -> Any:
        for name in (model, model.removeprefix("models/"), f"{model}:latest", _ROUTING_SUFFIX.sub("", model)):
            if name in models:
                return models[name]
        if len(models) == 1 and found(only := next(iter(models.values())), "owned_by") == "llamacpp":
            return only  # It serves one file, under any name.
        # Lists come in pages and leave out aliases.
        alone = await self.ask(f"{self._endpoint.base_url}/models/{quote(model, errors='replace')}")
        if alone.status == 200 and found(alone.data, "id"):
            return alone.data
        raise _unknown(self._endpoint, model, models)

    async def ollama_context(self, model: str) -> float | None:
        loaded = found((await self.ask(f"{self.root}/api/ps")).data, "models")
        for entry in _entries(loaded):
            if found(entry, "name") in (model, f"{model}:latest") and (size := amount(found(entry, "context_length"))):
                return size
        shown = (await self.ask(f"{self.root}/api/show", {"model": model})).data
        if setting := re.search(r"num_ctx\s+(\d+)", str(found(shown, "parameters"))):
            return amount(setting[1])
        # A release that does not tell is taken at its default. A cloud model is never loaded here.
        return _OLLAMA_WINDOW if isinstance(loaded, list) and not found(shown, "remote_host") else None

    async def lm_studio_context(self, model: str) -> float | None:
        for entry in _entries(found((await self.ask(f"{self.root}/api/v1/models")).data, "models")):
            for instance in _entries(found(entry, "loaded_instances")):
                if model in (found(entry, "key"), found(instance, "id")):
                    return amount(found(instance, "config", "context_length"))
        older = _entries(found((await self.ask(f"{self.root}/api/v0/models")).data, "data"))
        return next(
            (amount(found(each, "loaded_context_length")) for each in older if found(each, "id") == model), None
        )


def _entries(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []


def _only_model(endpoint: Endpoint, models: dict[str, Any]) -> str:
    if len(models) == 1:
        return next(iter(models))
    if DEFAULT_MODEL in models:
        return DEFAULT_MODEL
    some = listed(excerpt(name, 60) for name in list(models)[:8]) if models else "none"
    raise BadInput(f"Choose a model with --model. {endpoint.base_url} has {some}{' among others' * (len(models) > 8)}.")


def _unknown(endpoint: Endpoint, model: str, models: dict[str, Any]) -> BadInput:
    nearest = [excerpt(match[0], 60) for match in process.extract(model[:200], list(models), limit=3)]
    advice = f"The nearest: {listed(nearest)}." if nearest else "It lists none at all."
    if endpoint.provider == "ollama":
        advice += " `ollama pull` fetches one."
    return BadInput(f"{endpoint.base_url} has no model{f' {quoted(model)}' if model else ''}. {advice}")


def _rates(entry: Any) -> Rates | None:
    read, written = (amount(found(entry, "pricing", side)) for side in ("prompt", "completion"))
    if read is None or written is None or max(read, written) >= 1:  # No token costs a dollar: another unit is meant.
        return None
    cached, stored = (amount(found(entry, "pricing", f"input_cache_{use}")) for use in ("read", "write"))
    return Rates(
        input=read * 1e6, output=written * 1e6, cache_read=cached and cached * 1e6, cache_write=stored and stored * 1e6
    )
