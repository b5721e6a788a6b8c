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
from colony.llm.providers import DEFAULT_MODEL, Endpoint, Rates
from colony.llm.secrets import excerpt
from colony.llm.wire import Response, amount, encode, exchange, found
from primitives.words import listed, quoted

_PATIENCE = 30
_ROUTING_SUFFIX = re.compile(r":(nitro|floor|online|exacto)$")


@dataclass(frozen=True)
class Survey:
    endpoint: Endpoint
    """With the model's name settled, and the rates that the provider publishes."""
    context_tokens: int | None
    native_tools: bool
    """False only where the server says so."""


async def survey(client: httpx.AsyncClient, endpoint: Endpoint) -> Survey:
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
        await server.try_out(model)

    context = amount(found(entry, "context_length") or found(entry, "max_model_len"))
    native_tools = True
    if endpoint.provider == "llamacpp" or found(entry, "owned_by") == "llamacpp":
        props = (await server.ask(f"{server.root}/props")).data
        context = amount(found(props, "default_generation_settings", "n_ctx"))
        native_tools = found(props, "chat_template_caps", "supports_tools") is not False
    elif endpoint.provider == "ollama":
        context = await server.ollama_context(model)
    settled = dataclasses.replace(endpoint, model=model, rates=endpoint.rates or _rates(entry))
    return Survey(settled, int(context) if context else None, native_tools)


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
        if fault and (fault.kind == "key" or (fault.status == 403 and body)):
            problem = "refused the key" if endpoint.key else "wants a key"
            raise BadInput(f"{endpoint.base_url} {problem} ({fault.message}). Set {endpoint.key_variables}.")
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

    async def try_out(self, model: str) -> None:
        """Without a list of models, only a call can tell. This one is a few tokens long."""
        endpoint = self._endpoint
        body = {"model": model, endpoint.preset.token_limit: 1, "messages": [{"role": "user", "content": "Hi"}]}
        response = await self.ask(f"{endpoint.base_url}/chat/completions", body)
        fault = fault_in(response, endpoint.provider)
        if fault and re.search(
            r"model.*(not found|not exist|not_found)|(unknown|invalid|valid|such) model", fault.words
        ):
            raise BadInput(f"{endpoint.base_url} has no model {quoted(model)} ({fault.message}).")
        if response.status in (404, 405, 501) or (response.status < 400 and response.data is None):
            hint = "" if endpoint.base_url.endswith("/v1") else " Such URLs usually end in /v1."
            raise BadInput(f"{endpoint.base_url} is not an OpenAI-compatible endpoint (HTTP {response.status}).{hint}")

    async def ollama_context(self, model: str) -> float | None:
        """Known if the model is loaded, or if its Modelfile sets it."""
        loaded = found((await self.ask(f"{self.root}/api/ps")).data, "models")
        for entry in loaded if isinstance(loaded, list) else []:
            if found(entry, "name") in (model, f"{model}:latest") and (size := amount(found(entry, "context_length"))):
                return size
        shown = (await self.ask(f"{self.root}/api/show", {"model": model})).data
        setting = re.search(r"num_ctx\s+(\d+)", str(found(shown, "parameters")))
        return amount(setting[1]) if setting else None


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
    return Rates(input=read * 1e6, output=written * 1e6)
