"""Before any bot joins, a model makes one real decision, and its context window is held against our requests."""

import math
from dataclasses import dataclass

from colony.errors import BadInput, NoDecision
from colony.llm.budget import BEFORE_JOINING
from colony.llm.dialect import Form
from colony.llm.gateway import Gateway
from colony.llm.hosts import host_of
from colony.llm.meter import BYTES_PER_TOKEN
from colony.llm.secrets import excerpt
from colony.llm.window import Window
from colony.minds.llm import LlmMind
from colony.minds.mind import Decision
from colony.minds.view import View
from primitives.base.outcome import Blocked, Call

# How often each failure may come. Seven useless answers reach the plainest mode; a local model may be loading.
_CHANCES = {"broken_json": 7, "empty": 7, "invalid_call": 3, "refused": 3, "timeout": 2}
_MOST_TRIES = 7


@dataclass(frozen=True)
class Trial:
    """How the model turned out to be asked, and the tokens of its `window` that a request may take."""

    form: Form
    window: Window
    needed: int


async def try_out(gateway: Gateway, mind: LlmMind, name: str) -> Trial:
    """Raises `BadInput` with the server's words. The call is paid for and recorded like any other."""
    endpoint, failure, before = mind.endpoint, None, gateway.budget.owed
    who = f"{excerpt(endpoint.model)} at {host_of(endpoint.base_url)}"
    view = View(name=name, tick=0, time=0, position=(0, 64, 0), health=20, food=20)
    failures: list[str] = []
    while True:
        try:
            _require_usable(await mind.decide(view, paid_at=BEFORE_JOINING), mind)
            break
        except NoDecision as failed:
            failures.append(failed.why)
            if failures.count(failed.why) >= _CHANCES.get(failed.why, 1) or len(failures) >= _MOST_TRIES:
                failure = failed
                break
    if cost := gateway.budget.owed - before:  # If nobody joins, no ledger will say so.
        gateway.tell(f"Trying {who} out cost ${cost:.4f}.")
    if failure and failure.why in ("budget", "stopped"):
        raise BadInput(f"{who} cannot be asked. {failure.detail}")
    if failure and failure.why in ("provider_error", "timeout"):
        raise _no_decision(who, failure)

    # Only now, since Ollama and LM Studio tell the window of a loaded model. A cut prompt explains bad answers.
    form, window = gateway.form(endpoint), await gateway.window(endpoint)
    sent, largest = mind.request_sizes(form, view)
    needed = math.ceil(largest / BYTES_PER_TOKEN) + gateway.limits.max_output_tokens
    if not window.cuts_silently:  # Its count can be trusted, and an answer that does not fit is reported as cut off.
        needed = gateway.counted(endpoint) + math.ceil((largest - sent) / BYTES_PER_TOKEN)
    if window.tokens and window.tokens < needed:
        cut = " The server would cut it without saying so." if window.cuts_silently else ""
        raise BadInput(
            f"{who} has a context window of {window.tokens:,} tokens, and a decision may take {needed:,}.{cut} "
            f"{window.how_to_widen(needed)}"
        )
    if failure:
        raise _no_decision(who, failure)
    gateway.tell(f"{who} decides in {form.mode} mode, with reasoning {form.reasoning}, at {endpoint.rates}.")
    return Trial(form, window, needed)


def _no_decision(who: str, failure: NoDecision) -> BadInput:
    advice = " --timeout gives it longer." if failure.why == "timeout" else ""
    return BadInput(f"{who} gave no decision ({failure.why}): {failure.detail.rstrip('.')}.{advice}")


def _require_usable(decision: Decision, mind: LlmMind) -> None:
    """Whether it could be carried out is another matter: the view is made up."""
    if mind.tools.canonical(decision.tool) not in mind.tools:
        raise NoDecision("invalid_call", f"it called {excerpt(decision.tool, 64)}, which is not among its tools")
    try:
        mind.tools.parse(Call(tool=decision.tool, args=decision.args))
    except Blocked as wrong:
        raise NoDecision("invalid_call", excerpt(wrong.message)) from None
