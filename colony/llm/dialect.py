"""How one model at one endpoint must be asked, as learnt from its refusals and its answers."""

import re
import uuid
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from colony.errors import BadInput
from colony.llm.faults import Fault
from colony.llm.providers import Endpoint
from colony.llm.reasoning import Reasoning, reasoning_fields, reasoning_in

Mode = Literal["tools", "schema", "json", "text"]
"""Native tool calls, a JSON schema, JSON asked for in words; or no call at all, for a diary."""

_MISSES = 3
_LIMIT_NAMES = {"max_tokens": "max_completion_tokens", "max_completion_tokens": "max_tokens"}
# What a server's complaint about each field sounds like, the most specific first.
_FIELDS = {
    "parallel_tool_calls": r"parallel[_ ]tool",
    "tool_choice": r"tool[_ ]choice|forced? tool",
    "chat_template_kwargs": r"chat_template_kwargs|enable_thinking",
    "session_id": r"session_id",
    "reasoning_effort": r"reasoning|think",
    "reasoning": r"reasoning|think",
    "thinking": r"think",
    "provider": r"requested parameters|require_parameters",
}
_MODES = {"tools": r"tool|function", "schema": r"response_format|schema|structured|grammar"}
_CACHE = r"cache|content.{0,40}string"
_CANNOT_REASON = r"unrecogni|unknown (name|field|param)|unsupported param|not support (thinking|reasoning)"


@dataclass(frozen=True)
class Form:
    """How to write one request: its mode, and the fields that go before the tools and messages.

    `cache_mark` goes on the last block of the part that never changes.
    """

    mode: Mode
    fields: dict[str, Any]
    cache_mark: Mapping[str, Any] = field(default_factory=dict)

    @property
    def reasoning(self) -> Reasoning:
        return reasoning_in(self.fields)


class Dialect:
    def __init__(self, endpoint: Endpoint, max_output_tokens: int) -> None:
        preset, reasoning = endpoint.preset, reasoning_fields(endpoint.provider, endpoint.model, endpoint.reasoning)
        self._fields: dict[str, Any] = {"model": endpoint.model, preset.token_limit: max_output_tokens}
        self._fields |= {**reasoning, **preset.fields}
        if endpoint.temperature is not None:
            if endpoint.provider == "anthropic" and endpoint.temperature > 1:
                raise BadInput(
                    f"Anthropic's endpoint would take the temperature {endpoint.temperature:g} as 1. Lower it."
                )
            self._fields["temperature"] = endpoint.temperature
        self._asked_for = set(reasoning) if endpoint.reasoning else set()
        self._tool_fields, self._cache_mark = dict(preset.tool_fields), preset.cache_mark
        if endpoint.provider == "openrouter":  # Or else it picks the host, and so the cache, by the changing view.
            self._fields["session_id"] = uuid.uuid4().hex
        self._modes: list[Mode] = ["tools", "schema", "json"]
        self.mode: Mode = "tools"
        self._proven = False
        self._misses = 0

    def form(self, *, call: bool) -> Form:
        mode = self.mode if call else "text"
        return Form(mode, self._fields | (self._tool_fields if mode == "tools" else {}), self._cache_mark)

    def rule_out(self, mode: Mode) -> None:
        if mode in self._modes[:-1]:
            if self.mode == mode:
                self._step()
            self._modes.remove(mode)

    def limit_answer(self, tokens: int) -> None:
        self._fields |= {name: tokens for name in _LIMIT_NAMES if name in self._fields}

    def start_without(self, mode: Mode) -> None:
        """Goes back to the best mode that is left, since answers to a request that was cut short prove nothing."""
        if mode in self._modes:
            self.rule_out(mode)
            self.mode, self._proven, self._misses = self._modes[0], False, 0

    def worked(self, form: Form) -> None:
        """A late answer in a better mode shows that the step down was hasty."""
        if form.mode in self._modes[: self._modes.index(self.mode) + 1]:
            self.mode, self._proven, self._misses = form.mode, True, 0

    def missed(self, form: Form, *, ignored: bool) -> bool:
        """Notes an unusable answer, and says whether to ask again at once in a plainer mode.

        One bad answer does not unseat a mode that has worked. Where even the plainest keeps failing, the mode was
        not to blame, and the best gets another turn.
        """
        if form.mode not in self._modes:
            return ignored and form.mode != "text"
        if form.mode == self.mode:
            self._misses += 1
            if self._misses >= _MISSES or (ignored and not self._proven and self.mode != self._modes[-1]):
                self._step()
        return ignored and self._modes.index(self.mode) > self._modes.index(form.mode)

    def mend(self, form: Form, fault: Fault) -> bool:
        """Drops or swaps what the server objects to, and says whether there is anything new to try."""
        if form != self.form(call=form.mode != "text"):
            return True  # A parallel call has met the same objection.
        words = fault.words
        if self.objects_to_temperature(fault):
            return False
        for name, other in _LIMIT_NAMES.items():
            if name in self._fields and name in words and re.search(r"support|unknown|unrecogni|extra", words):
                self._fields[other] = self._fields.pop(name)
                return True
        if self._cache_mark and re.search(_CACHE, words):
            self._cache_mark = {}
            self._fields.pop("prompt_cache_options", None)
            return True
        # From GPT-5.4 on, tools are refused beside reasoning, and the newest models cannot stop. A schema allows both.
        if form.mode == "tools" and "reasoning_effort" in words and "tools" in words:
            self.rule_out("tools")
            return True
        for name, complaint in _FIELDS.items():
            if name in form.fields and re.search(complaint, words):
                if name in self._asked_for and not re.search(_CANNOT_REASON, words):
                    return False  # The model would think, but not as the user has asked.
                (self._tool_fields if name in self._tool_fields else self._fields).pop(name)
                return True
        if form.mode in _MODES and re.search(_MODES[form.mode], words):
            self.rule_out(form.mode)
            return True
        return not self._proven and (self.missed(form, ignored=True) or self._drop_default_effort())

    def objects_to_temperature(self, fault: Fault) -> bool:
        """One that was asked for is never dropped. Nor may OpenRouter be let to choose a host that ignores it."""
        return "temperature" in self._fields and bool(re.search(f"temperature|{_FIELDS['provider']}", fault.words))

    def _drop_default_effort(self) -> bool:
        """For a server that has refused every mode without naming a field. The best mode gets another turn."""
        if self._asked_for or self._fields.pop("reasoning_effort", None) is None:
            return False
        self.mode, self._misses = self._modes[0], 0
        return True

    def _step(self) -> None:
        self.mode = self._modes[(self._modes.index(self.mode) + 1) % len(self._modes)]
        self._proven, self._misses = False, 0
