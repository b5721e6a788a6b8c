"""Whether a model's context window holds our requests. Some servers cut a longer one without saying so."""

from dataclasses import dataclass

from colony.errors import NoDecision

_WIDEN = {
    "ollama": "Start Ollama with OLLAMA_CONTEXT_LENGTH={size}, or set num_ctx in the model's Modelfile.",
    "lmstudio": "Load the model in LM Studio with a context length of {size}: lms load --context-length {size}.",
    "llamacpp": "Start llama-server with --ctx-size {size} for each slot.",
    "vllm": "Start vLLM with --max-model-len {size}.",
}
_USUAL = 8192


class Overflow(NoDecision):
    """The server says that the request is longer than the window."""


@dataclass(frozen=True)
class ContextWindow:
    """`tokens` is None where the server does not say. `software` is a provider's name."""

    software: str
    tokens: int | None

    @property
    def cuts_silently(self) -> bool:
        return self.software in ("ollama", "lmstudio")

    def how_to_widen(self, needed: int = 0) -> str:
        advice = _WIDEN.get(
            self.software, "Give the server a context window of {size} tokens, or choose another model."
        )
        return advice.format(size=max(_USUAL, 1 << needed.bit_length()))
