"""Finds the tool call or the prose in a completion, wherever the server or the model has put it."""

import json
import re
from dataclasses import dataclass
from typing import Any

from colony.errors import NoDecision
from colony.llm.secrets import excerpt, redact
from colony.llm.wire import amount, found

_THOUGHTS = re.compile(r"<think>.*?(</think>|\Z)|\A.*?</think>", re.DOTALL)
_FINAL_CHANNEL = "<|channel|>final<|message|>"
_RECIPIENT = re.compile(r"to=functions\.(\w+)")
_NAME_KEYS, _ARGUMENT_KEYS = ("tool", "name", "action"), ("args", "arguments", "parameters")
_LONGEST_TEXT = 50_000
_DEEPEST = 8


class Prose(NoDecision):
    """Words where a call was asked for: the sign of a server that dropped the tools or the schema."""


@dataclass(frozen=True)
class Bill:
    """As the provider reports it. Where the `cost` is not known, a `fee` may be, which comes on top."""

    input_tokens: int | None
    output_tokens: int | None
    cached_tokens: int
    cache_write_tokens: int
    cost: float | None
    fee: float = 0


def bill_in(completion: Any) -> Bill:
    def count(*path: str) -> int | None:
        number = amount(found(completion, "usage", *path))
        return None if number is None else int(number)

    read, written, total = count("prompt_tokens") or None, count("completion_tokens"), count("total_tokens")
    if read and total:  # Gemini counts thinking in the total only.
        written = max(written or 0, total - read)
    cached = count("prompt_tokens_details", "cached_tokens") or count("prompt_cache_hit_tokens") or 0
    stored = count("prompt_tokens_details", "cache_write_tokens") or count("cache_creation_input_tokens") or 0
    cost = amount(found(completion, "usage", "cost"))
    upstream = amount(found(completion, "usage", "cost_details", "upstream_inference_cost"))
    # On a user's own provider key, OpenRouter's `cost` is only its fee. Otherwise it includes the upstream cost.
    if found(completion, "usage", "is_byok"):
        return Bill(read, written, cached, stored, upstream + (cost or 0) if upstream else None, cost or 0)
    return Bill(read, written, cached, stored, max(cost or 0, upstream) if upstream else cost)


def prose_in(completion: Any) -> str:
    _require_no_refusal(completion)
    content = _content(completion)
    if text := re.sub(r"<\|\w+\|>", " ", content).strip():
        return text
    raise _nothing(completion)


def call_in(completion: Any) -> tuple[str, dict[str, Any]]:
    """The first call's tool and arguments, `reason` and `note` among them. A call that was cut off is never run."""
    message, finish = found(completion, "choices", 0, "message"), found(completion, "choices", 0, "finish_reason")
    native = found(message, "tool_calls", 0, "function") or found(message, "function_call")
    content = _content(completion)
    _require_no_refusal(completion)
    if "malformed" in str(finish).lower():
        raise NoDecision("broken_json", "the provider could not parse the model's call")
    if not native and not content:
        raise _nothing(completion)
    if not native and "{" not in content:
        raise Prose("broken_json", f"no tool call in: {excerpt(content, 80)}")
    if finish == "length":
        raise NoDecision("broken_json", "the reply was cut off at the output limit")
    if call := _as_call(native) if native else _call_in_text(content):
        return call
    raise NoDecision("broken_json", f"no usable call in: {excerpt(str(native or content), 80)}")


def _require_no_refusal(completion: Any) -> None:
    if refusal := found(completion, "choices", 0, "message", "refusal"):
        raise NoDecision("refused", f"the model declined: {excerpt(str(refusal))}")
    finish = str(found(completion, "choices", 0, "finish_reason"))
    if finish.startswith(("content_filter", "refusal")):
        raise NoDecision("refused", f"the provider's filter stopped the reply ({excerpt(finish, 60)})")


def _nothing(completion: Any) -> NoDecision:
    if found(completion, "choices", 0, "finish_reason") == "length":
        return NoDecision(
            "empty", "reasoning took all the output tokens; raise --max-output-tokens or lower --reasoning"
        )
    message = found(completion, "choices", 0, "message")
    thoughts = any(found(message, key) for key in ("reasoning", "reasoning_content", "reasoning_details"))
    if thoughts or "think>" in str(found(message, "content")):
        return NoDecision("empty", "the reply has thoughts but no answer; try another --reasoning")
    return NoDecision("empty", "the reply has no content")


def _content(completion: Any) -> str:
    content = found(completion, "choices", 0, "message", "content")
    if isinstance(content, list):
        content = "".join(text for part in content if isinstance(text := found(part, "text"), str))
    if not isinstance(content, str):
        return ""
    return _THOUGHTS.sub("", redact(content)[:_LONGEST_TEXT]).rpartition(_FINAL_CHANNEL)[2].strip()


def _call_in_text(text: str) -> tuple[str, dict[str, Any]] | None:
    recipient = _RECIPIENT.search(text)
    start = text.find("{", recipient.end() if recipient else 0)
    while start >= 0:
        try:
            value, end = json.JSONDecoder(strict=False).raw_decode(text, start)
        except (ValueError, RecursionError):
            if re.match(r'\{\s*"', text[start : start + 200]):
                return None  # What is inside a broken object is not what the model meant.
            value, end = None, start + 1
        if call := _as_call({"name": recipient[1], "arguments": value} if recipient and value is not None else value):
            return call
        start = text.find("{", end)
    return None


def _as_call(value: Any) -> tuple[str, dict[str, Any]] | None:
    if not isinstance(value, dict):
        return None
    inner = value.get("call") or value.get("function")
    call = inner if isinstance(inner, dict) else value
    name_key = next((key for key in _NAME_KEYS if isinstance(call.get(key), str)), None)
    if name_key is None:
        return None
    beside = {key: item for key, item in call.items() if key not in (name_key, "type", "id")}
    arguments = next((call[key] for key in _ARGUMENT_KEYS if key in call), beside) or {}
    remarks = {key: part[key] for part in (value, call) for key in ("reason", "note") if part.get(key)}
    try:
        if isinstance(arguments, str):
            arguments = json.loads(arguments.strip() or "{}", strict=False) or {}
        if not isinstance(arguments, dict):
            return None
        arguments = _cleaned(remarks | arguments)
        json.dumps(arguments, allow_nan=False)
    except (ValueError, RecursionError):
        return None
    # gpt-oss lets its channel markers trail the name.
    name = excerpt(call[name_key].partition("<|")[0], 64).removeprefix("functions.")
    return (name, arguments) if name else None


def _cleaned(value: Any, depth: int = 0) -> Any:
    """JSON escapes can spell out a key, or half a surrogate pair that no file will take."""
    if depth > _DEEPEST:
        raise ValueError("nested too deeply")
    if isinstance(value, dict):
        return {_cleaned(key): _cleaned(item, depth + 1) for key, item in value.items()}
    if isinstance(value, list):
        return [_cleaned(item, depth + 1) for item in value]
    return redact(value).encode(errors="replace").decode() if isinstance(value, str) else value
