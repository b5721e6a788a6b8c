"""The presets, and how a provider, a URL and a model's name become an endpoint."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import httpx
from pydantic import Field
from rapidfuzz import process

from colony.errors import BadInput
from colony.llm.hosts import host_of, is_loopback, is_named, origin_of
from colony.llm.reasoning import Reasoning
from colony.llm.secrets import read_key
from primitives.base.toml_files import Table
from primitives.base.words import listed, quoted

DEFAULT_PROVIDER = "openrouter"
DEFAULT_MODEL = "openai/gpt-oss-20b"
GENERIC = "generic"
OUR_KEY = "COLONY_API_KEY"
_CACHE_WRITE = 1.25


class Rates(Table):
    """USD per million tokens. Unless they are known, a cache read costs as input does, and a write a quarter more."""

    input: float = Field(ge=0)
    output: float = Field(ge=0)
    cache_read: float | None = Field(default=None, ge=0)
    cache_write: float | None = Field(default=None, ge=0)

    @property
    def dearest_input(self) -> float:
        return max(self.input, self.input * _CACHE_WRITE if self.cache_write is None else self.cache_write)

    def cost(self, input_tokens: int, output_tokens: int, cache_reads: int = 0, cache_writes: int = 0) -> float:
        """The cache's tokens are among the `input_tokens`."""
        plain = max(0, input_tokens - cache_reads - cache_writes)
        reads = cache_reads * (self.input if self.cache_read is None else self.cache_read)
        return (plain * self.input + reads + cache_writes * self.dearest_input + output_tokens * self.output) / 1e6

    def most(self, input_tokens: int, output_tokens: int) -> float:
        return self.cost(input_tokens, output_tokens, cache_writes=input_tokens)

    def __str__(self) -> str:
        return f"${self.input:g} in and ${self.output:g} out for a million tokens" if self.most(1, 1) else "no cost"


@dataclass(frozen=True)
class Provider:
    base_url: str
    key_variable: str | None = None
    seller: str | None = None
    """Its name in genai-prices. None for a program that users run themselves."""
    markup: float = 1
    model: str = ""
    token_limit: str = "max_tokens"
    fields: Mapping[str, Any] = field(default_factory=dict)
    """Sent with every request until the server objects."""
    tool_fields: Mapping[str, Any] = field(default_factory=lambda: {"tool_choice": "required"})
    """Likewise, beside native tools."""
    cache_mark: Mapping[str, Any] = field(default_factory=dict)
    """Likewise, at the end of what is to be cached. Other providers find that themselves, or do not cache."""

    @property
    def hosted(self) -> bool:
        return self.seller is not None


_ONE_CALL = {"tool_choice": "required", "parallel_tool_calls": False}

PROVIDERS: Mapping[str, Provider] = {
    "openrouter": Provider(
        "https://openrouter.ai/api/v1",
        "OPENROUTER_API_KEY",
        seller="openrouter",
        markup=1.05,  # Its fee on top of what a user's own provider key is billed.
        model=DEFAULT_MODEL,
        fields={"provider": {"require_parameters": True}},  # Or a host may silently drop the tools.
        cache_mark={"cache_control": {"type": "ephemeral"}},
    ),
    "ollama": Provider("http://localhost:11434/v1", tool_fields={}),
    "lmstudio": Provider("http://localhost:1234/v1", "LM_API_TOKEN"),
    "llamacpp": Provider("http://127.0.0.1:8080/v1", "LLAMA_API_KEY"),
    "vllm": Provider("http://localhost:8000/v1", "VLLM_API_KEY"),
    "openai": Provider(
        "https://api.openai.com/v1",
        "OPENAI_API_KEY",
        seller="openai",
        token_limit="max_completion_tokens",
        fields={"prompt_cache_options": {"mode": "explicit"}},  # Or each view is written to the cache too, at a price.
        tool_fields=_ONE_CALL,
        cache_mark={"prompt_cache_breakpoint": {"mode": "explicit"}},
    ),
    "gemini": Provider("https://generativelanguage.googleapis.com/v1beta/openai", "GEMINI_API_KEY", seller="google"),
    "anthropic": Provider(
        "https://api.anthropic.com/v1", "ANTHROPIC_API_KEY", seller="anthropic", tool_fields=_ONE_CALL
    ),
}


@dataclass(frozen=True)
class Endpoint:
    """`model` is empty where none was named: `Gateway.check` then takes the server's only one.

    `key_variables` are those whose key may go to this host, and `key_variable` is the one that the `key` came from.
    """

    provider: str
    base_url: str
    model: str
    rates: Rates | None = None
    reasoning: Reasoning | None = None
    key_variables: tuple[str, ...] = ()
    key_variable: str | None = None
    key: str | None = field(default=None, repr=False)
    temperature: float | None = None
    prompt: str | None = field(default=None, repr=False)
    """A user's words, in place of the built-in advice."""

    @property
    def preset(self) -> Provider:
        return PROVIDERS.get(self.provider) or Provider(self.base_url)

    @property
    def at_preset(self) -> bool:
        return self.provider in PROVIDERS and origin_of(self.base_url) == origin_of(self.preset.base_url)

    @property
    def key_advice(self) -> str:
        if self.key_variables:
            return f"Set {listed(self.key_variables, 'or')}."
        return (
            f"No key goes to a host that only a file names. If you trust it, set {OUR_KEY} and give "
            f"--allow-host {host_of(self.base_url)}."
        )

    def headers(self) -> dict[str, str]:
        headers = {"content-type": "application/json"}
        if self.key:
            headers["authorization"] = f"Bearer {self.key}"
            if self.provider == "anthropic":  # Its list of models belongs to the native API.
                headers |= {"x-api-key": self.key, "anthropic-version": "2023-06-01"}
        return headers


def endpoint_for(
    provider: str | None,
    base_url: str | None,
    model: str | None,
    rates: Rates | None = None,
    *,
    named: Sequence[str] = (),
    reasoning: Reasoning | None = None,
) -> Endpoint:
    """Contacts nothing. `named` are the hosts on the command line: no key goes to any other but the preset's.

    A hosted provider's variable goes to its own host alone. That of a program such as vLLM may go to a named one.
    """
    url = tidy_url(base_url) if base_url is not None else None
    name = known_provider(provider) if provider is not None else _provider_at(url)
    preset = PROVIDERS.get(name) or Provider("")
    endpoint = Endpoint(name, url or preset.base_url, (model or "").strip() or preset.model, rates, reasoning)
    variables: list[str] = []
    if endpoint.at_preset or is_named(*origin_of(endpoint.base_url)[1:], named):
        variables.append(OUR_KEY)
        if preset.key_variable and (endpoint.at_preset or not preset.hosted):
            variables.append(preset.key_variable)
    variable, key = next(((each, key) for each in variables if (key := read_key(each))), (None, None))
    endpoint = replace(endpoint, key_variables=tuple(variables), key_variable=variable, key=key)
    if preset.hosted and endpoint.at_preset and not key:
        raise BadInput(
            f"{name} needs a key: set {listed(variables, 'or')}. "
            "A local model needs none: use --provider ollama, or --base-url."
        )
    return endpoint


def refuse_shared_key(urls: Iterable[str], named: Sequence[str]) -> None:
    """`urls` are all that would get `COLONY_API_KEY`. A key is one service's, unless the user has named each."""
    remote = sorted({origin_of(url)[1:] for url in urls if not is_loopback(origin_of(url)[1])})
    hosts = sorted({host for host, _ in remote})
    if len(hosts) > 1 and not all(is_named(host, port, named) for host, port in remote):
        raise BadInput(
            f"{OUR_KEY} would be sent to {listed(hosts)} alike. Unset it, and set each provider's own variable, such "
            "as OPENROUTER_API_KEY. If they do share the key, name each with --allow-host."
        )


def hosts_line(endpoints: Iterable[Endpoint]) -> str:
    hosts = (f"{host_of(each.base_url)} (with {each.key_variable or 'no key'})" for each in endpoints)
    return f"Models are asked at {listed(dict.fromkeys(hosts))}."


def known_provider(provider: str) -> str:
    name = provider.lower().replace(".", "").replace(" ", "").replace("-", "")
    if name in PROVIDERS:
        return name
    nearest = process.extract(name[:64], list(PROVIDERS), limit=1)[0][0]
    raise BadInput(f"There is no provider {quoted(provider)}. Did you mean {nearest}? There are {listed(PROVIDERS)}.")


def _provider_at(url: str | None) -> str:
    if url is None:
        return DEFAULT_PROVIDER
    same = url.replace("//localhost", "//127.0.0.1")
    return next(
        (name for name, preset in PROVIDERS.items() if preset.base_url.replace("//localhost", "//127.0.0.1") == same),
        GENERIC,
    )


def tidy_url(base_url: str) -> str:
    # The text is not repeated in these messages: it may hold a key.
    try:
        url = httpx.URL(base_url.strip())
        usable = (
            url.scheme in ("http", "https") and bool(url.host) and "%" not in url.host and 0 <= (url.port or 0) < 2**16
        )
    except (httpx.InvalidURL, ValueError):
        usable = False
    if not usable:
        raise BadInput("The base URL should look like http://localhost:11434/v1, with http:// or https:// in front.")
    if url.userinfo or url.query or url.fragment:
        raise BadInput(f"The base URL cannot hold a password or a query. Put the key in {OUR_KEY}.")
    return str(url).rstrip("/").removesuffix("/chat/completions")
