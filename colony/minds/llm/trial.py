"""Before any bot joins, a model makes one real decision, and our requests are fitted to its context window."""

from dataclasses import dataclass

from colony.errors import BadInput, NoDecision
from colony.llm.budget import BEFORE_JOINING
from colony.llm.dialect import Form
from colony.llm.gateway import Gateway
from colony.llm.hosts import host_of
from colony.llm.secrets import excerpt
from colony.llm.window import ContextWindow, Overflow
from colony.minds.llm import LlmMind
from colony.minds.llm.fit import Fit, fit
from colony.minds.mind import Decision
from colony.minds.view import View
from primitives.base.outcome import Blocked, Call
from primitives.base.words import listed

# How often each failure may come. Seven useless answers reach the plainest mode; a local model may be loading.
_CHANCES = {"broken_json": 7, "empty": 7, "invalid_call": 3, "refused": 3, "timeout": 2}
_MOST_TRIES = 7


@dataclass(frozen=True)
class Trial:
    """How the model turned out to be asked, and how its requests were fitted to its `window`."""

    form: Form
    window: ContextWindow
    fit: Fit

    @property
    def needed(self) -> int:
        return self.fit.request + self.fit.answer


async def try_out(gateway: Gateway, mind: LlmMind, name: str) -> Trial:
    """Raises `BadInput` with the server's words. The call is paid for and recorded like any other."""
    endpoint, before = mind.endpoint, gateway.budget.owed
    who = f"{excerpt(endpoint.model)} at {host_of(endpoint.base_url)}"
    try:
        window, fitted = await _decide_once(gateway, mind, name, who)
    finally:
        if cost := gateway.budget.owed - before:  # If nobody joins, no ledger will say so.
            gateway.tell(f"Trying {who} out cost ${cost:.4f}.")
    form = gateway.form(endpoint)
    gateway.tell(f"{who} decides in {form.mode} mode, with reasoning {form.reasoning}, at {endpoint.rates}.")
    if fitted.savings:
        gateway.tell(
            f"Its context window is only {window.tokens:,} tokens, so {listed(fitted.savings)}. "
            f"To lift that: {window.how_to_widen(fitted.usual)}"
        )
    return Trial(form, window, fitted)


async def _decide_once(gateway: Gateway, mind: LlmMind, name: str, who: str) -> tuple[ContextWindow, Fit]:
    endpoint = mind.endpoint
    view = View(name=name, tick=0, time=0, position=(0, 64, 0), health=20, food=20)
    fitted = fit(gateway, mind, await gateway.window(endpoint, loaded=False), who)
    failures: list[str] = []
    while True:
        failure = None
        try:
            _require_usable(await mind.decide(view, paid_at=BEFORE_JOINING), mind)
        except NoDecision as failed:
            failure = failed
        if failure and failure.why in ("budget", "stopped"):
            raise BadInput(f"{who} cannot be asked. {failure.detail}")
        # A model that has not answered may not be loaded, and then Ollama and LM Studio do not know its window.
        if not failure or isinstance(failure, Overflow) or failure.why not in ("provider_error", "timeout"):
            asked, window = (gateway.form(endpoint).mode, fitted), await gateway.window(endpoint, loaded=True)
            fitted = fit(gateway, mind, window, who)
            if not failure and gateway.form(endpoint).mode == asked[0]:
                return window, fitted
            if not failure or (fitted.savings and not asked[1].savings):
                continue  # The request that the run will send has not been tried yet.
        failures.append(failure.why)
        if failures.count(failure.why) >= _CHANCES.get(failure.why, 1) or len(failures) >= _MOST_TRIES:
            raise _no_decision(who, failure)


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
