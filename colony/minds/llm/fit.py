"""Shares a model's context window among the tools, the view and the answer. No tool and no summary is ever left out."""

from dataclasses import dataclass

from colony.errors import BadInput
from colony.llm.gateway import Gateway
from colony.llm.window import ContextWindow
from colony.minds.llm import LlmMind

# A call takes about 50 tokens. The rest is for a model that reasons first.
_LEAST_ANSWER = 512
_ANSWERS_SHARE = 1 / 4


@dataclass(frozen=True)
class Fit:
    """The most tokens that a `request` and its `answer` take, and what was given up to keep them in the window."""

    request: int
    answer: int
    usual: int
    """The window that would need no savings."""
    savings: tuple[str, ...] = ()


def fit(gateway: Gateway, mind: LlmMind, window: ContextWindow, who: str) -> Fit:
    """Sets the mind and the gateway to it. Raises `BadInput` if even the smallest request is too large."""
    prompt, form, wanted = mind.prompt, gateway.form(mind.endpoint), gateway.limits.max_output_tokens
    prompt.room, prompt.tokens_per_byte = None, gateway.tokens_per_byte(mind.endpoint)
    usual, smallest = prompt.most_tokens(form), prompt.fewest_tokens(form)
    if not window.tokens or usual + wanted <= window.tokens:
        prompt.room = window.tokens - wanted if window.tokens else None
        gateway.confine(mind.endpoint, answer_tokens=wanted, native_tools=True)
        return Fit(usual, wanted, usual + wanted)
    if window.tokens < (needed := smallest + min(wanted, _LEAST_ANSWER)):
        cut = " The server would cut it without saying so." if window.cuts_silently else ""
        raise BadInput(
            f"{who} has a context window of {window.tokens:,} tokens, and a decision among {len(mind.tools)} tools "
            f"takes at least {needed:,}.{cut} {window.how_to_widen(usual + wanted)} "
            "Or give a run fewer tools, with --offer."
        )
    share = max(_LEAST_ANSWER, int(window.tokens * _ANSWERS_SHARE))
    request = min(usual, max(smallest, window.tokens - min(wanted, share)))
    answer = min(wanted, window.tokens - request)
    prompt.room = request
    native = prompt.functions_fit(form)
    gateway.confine(mind.endpoint, answer_tokens=answer, native_tools=native)
    savings = {
        f"its {len(mind.tools)} tools are listed as text": not native,
        "a long view is shortened": prompt.shortens_view(form),
        f"an answer may take {answer:,} tokens": answer < wanted,
    }
    return Fit(request, answer, usual + wanted, tuple(saving for saving, made in savings.items() if made))
