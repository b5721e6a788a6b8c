"""The presets, and how a provider, a URL and a model's name become an endpoint."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import httpx
from pydantic import Field
from rapidfuzz import process

from colony.errors import BadInput
from colony.llm.secrets import read_key
from primitives.toml_files import Table
from primitives.words import listed, quoted

DEFAULT_PROVIDER = "openrouter"
DEFAULT_MODEL = "openai/gpt-oss-20b"
GENERIC = "generic"
OUR_KEY = "COLONY_API_KEY"


class Rates(Table):
    """USD per million tokens."""

    input: float = Field(ge=0)
    output: float = Field(ge=0)

    def cost(self, input_tokens: int, output_tokens: int) -> float:
        return (input_tokens * self.input + output_tokens * self.output) / 1e6


@dataclass(frozen=True)
class Provider:
    base_url: str
    key_variable: str | None = None
    needs_key: bool = False
    model: str = ""
    token_limit: str = "max_tokens"
    fields: Mapping[str, Any] = field(default_factory=dict)
    """Sent with every request until the server objects."""
    tool_fields: Mapping[str, Any] = field(default_factory=lambda: {"tool_choice": "required"})
    """Likewise, beside native tools."""


_ONE_CALL = {"tool_choice": "required", "parallel_tool_calls": False}
_BRIEF_THOUGHT = {"reasoning_effort": "low"}

PROVIDERS: Mapping[str, Provider] = {
    # gpt-oss cannot stop reasoning, and without `require_parameters` a host may silently drop the tools.
    "openrouter": Provider(
        "https://openrouter.ai/api/v1",
        "OPENROUTER_API_KEY",
        needs_key=True,
        model=DEFAULT_MODEL,
        fields={"reasoning": {"effort": "low"}, "provider": {"require_parameters": True}},
    ),
    "ollama": Provider("http://localhost:11434/v1", tool_fields={}),
    "llamacpp": Provider("http://127.0.0.1:8080/v1", "LLAMA_API_KEY"),
    "vllm": Provider(
        "http://localhost:8000/v1", "VLLM_API_KEY", fields={"chat_template_kwargs": {"enable_thinking": False}}
    ),
    "openai": Provider(
        "https://api.openai.com/v1",
        "OPENAI_API_KEY",
        needs_key=True,
        token_limit="max_completion_tokens",
        fields=_BRIEF_THOUGHT,
        tool_fields=_ONE_CALL,
    ),
    "gemini": Provider(
        "https://generativelanguage.googleapis.com/v1beta/openai",
        "GEMINI_API_KEY",
        needs_key=True,
        fields=_BRIEF_THOUGHT,
    ),
    "anthropic": Provider("https://api.anthropic.com/v1", "ANTHROPIC_API_KEY", needs_key=True, tool_fields=_ONE_CALL),
}


@dataclass(frozen=True)
class Endpoint:
    """`model` is empty where none was named: `Gateway.check` then takes the server's only one."""

    provider: str
    base_url: str
    model: str
    rates: Rates | None = None
    key: str | None = field(default=None, repr=False)

    @property
    def preset(self) -> Provider:
        return PROVIDERS.get(self.provider) or Provider(self.base_url)

    @property
    def key_variables(self) -> str:
        return listed(filter(None, [OUR_KEY, self.preset.key_variable]), "or")

    def headers(self) -> dict[str, str]:
        headers = {"content-type": "application/json"}
        if self.key:
            headers["authorization"] = f"Bearer {self.key}"
            if self.provider == "anthropic":  # Its list of models belongs to the native API.
                headers |= {"x-api-key": self.key, "anthropic-version": "2023-06-01"}
        return headers


def endpoint_for(provider: str | None, base_url: str | None, model: str | None, rates: Rates | None = None) -> Endpoint:
    """Contacts nothing. A provider's own key variable is read only if that provider is named, or its URL is."""
    ours = read_key(OUR_KEY)
    url = tidy_url(base_url) if base_url is not None else None
    name = known_provider(provider) if provider is not None else _provider_at(url)
    preset = PROVIDERS.get(name) or Provider("")
    key = ours or (read_key(preset.key_variable) if preset.key_variable else None)
    endpoint = Endpoint(name, url or preset.base_url, (model or "").strip() or preset.model, rates, key)
    if preset.needs_key and not key:
        raise BadInput(
            f"{name} needs a key: set {endpoint.key_variables}. "
            "A local model needs none: use --provider ollama, or --base-url."
        )
    return endpoint


def known_provider(provider: str) -> str:
    name = provider.lower().replace(".", "").strip()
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
