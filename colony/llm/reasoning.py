"""How hard a model is asked to think, in each provider's words."""

from collections.abc import Mapping
from typing import Any, Literal, cast

from colony.errors import BadInput

Reasoning = Literal["none", "minimal", "low", "medium", "high", "xhigh", "default"]
"""With "default" nothing is sent, and the model does as it would."""


def reasoning_fields(provider: str, model: str, asked: Reasoning | None) -> dict[str, Any]:
    """Unless it is `asked` for, the effort is low wherever an effort can be set."""
    if asked == "default":
        return {}
    if provider == "anthropic":  # It takes `reasoning_effort` and ignores it.
        if asked not in (None, "none"):
            raise BadInput(
                f"Anthropic's endpoint would ignore reasoning {asked}. Choose none or default, or use OpenRouter."
            )
        return {"thinking": {"type": "disabled"}} if asked else {}
    if provider == "openrouter":
        return {"reasoning": {"effort": asked or "low"}}
    if provider in ("vllm", "llamacpp") and "gpt-oss" not in model:
        # Chat templates other than gpt-oss's know only on and off, and on can use up the whole output limit.
        thinks = asked not in (None, "none")
        return {"chat_template_kwargs": {"enable_thinking": thinks}} | ({"reasoning_effort": asked} if thinks else {})
    return {"reasoning_effort": asked or "low"}


def reasoning_in(fields: Mapping[str, Any]) -> Reasoning:
    """What a request with these fields asks for."""
    if "thinking" in fields or fields.get("chat_template_kwargs") == {"enable_thinking": False}:
        return "none"
    return cast(Reasoning, fields.get("reasoning_effort") or fields.get("reasoning", {}).get("effort") or "default")
