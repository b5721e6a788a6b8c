"""The one way out to the models, shared by every resident of a run. Whatever goes wrong becomes a `NoDecision`."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, Literal, Self, TypeVar

import httpx
from tenacity import AsyncRetrying, RetryCallState, retry_if_exception_type, wait_random_exponential

from colony.ledger.events import Event, Limit, Usage
from colony.llm.budget import Budget, Limits, Reservation, Spender
from colony.llm.dialect import Dialect, Form
from colony.llm.faults import Fault, fault_in
from colony.llm.meter import Charge, Meter
from colony.llm.providers import Endpoint
from colony.llm.reply import Prose, bill_in
from colony.llm.secrets import excerpt
from colony.llm.survey import survey
from colony.llm.turnstile import Turnstile
from colony.llm.wire import Response, exchange, new_client
from colony.minds.mind import NoDecision

T = TypeVar("T")

_TRIES = 3
_REWORDINGS = 8
_BACKOFF = wait_random_exponential(multiplier=0.5, max=2)


@dataclass(frozen=True)
class Question(Generic[T]):
    spender: Spender
    purpose: Literal["decision", "diary"]
    write: Callable[[Form], bytes]
    read: Callable[[Any], T]
    """Takes the completion. Raises `NoDecision` if it is of no use."""


@dataclass
class _Model:
    endpoint: Endpoint
    dialect: Dialect
    meter: Meter
    under_way: int = 0
    charged: bool = False


@dataclass
class _Effort:
    """What one question has used up, over all its attempts."""

    seconds: float = 0
    failures: int = 0


class _Again(Exception):
    def __init__(self, otherwise: NoDecision, *, back_off: bool = False) -> None:
        self.otherwise, self.back_off = otherwise, back_off


class Gateway:
    def __init__(self, limits: Limits, *, timeout: float, concurrency: int = 4, tell: Callable[[str], None]) -> None:
        """`timeout` is the server's time for one question, retries included. Waiting in our queue does not count."""
        self.record: Callable[[Event], object] = lambda event: None
        self._limits, self._timeout, self._tell = limits, timeout, tell
        self.budget = Budget(limits, lambda limit: self.record(limit))
        self._turnstile = Turnstile(concurrency, patience=timeout)
        self._client = new_client()
        self._models: dict[Endpoint, _Model] = {}
        self._checked: dict[Endpoint, Endpoint] = {}
        self._told: set[object] = set()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        self.stop()
        await self._client.aclose()

    def stop(self) -> None:
        """No request is sent after this. One that is under way may finish."""
        self._turnstile.stop()

    def retry_waiting(self) -> None:
        """For a `budget` that has made room from outside."""
        self._turnstile.wake()

    async def check(self, endpoint: Endpoint) -> Endpoint:
        """Raises `BadInput` unless the server answers, takes the key and has the model. Use the endpoint returned."""
        if endpoint not in self._checked:
            facts = await survey(self._client, endpoint)
            settled = self._checked[endpoint] = facts.endpoint
            if not facts.native_tools:
                self._model(settled).dialect.rule_out("tools")
            if settled.rates is None:
                self._tell_once(
                    (settled, "rates"),
                    f"No price is known for {excerpt(settled.model)}: unless its replies report a cost, "
                    "only the token limits bind.",
                )
        return self._checked[endpoint]

    async def ask(self, endpoint: Endpoint, question: Question[T]) -> T:
        model, effort = self._model(endpoint), _Effort()
        retrying = AsyncRetrying(
            retry=retry_if_exception_type(_Again),
            stop=lambda state: effort.failures >= _TRIES or state.attempt_number >= _TRIES + _REWORDINGS,
            wait=_delay,
            reraise=True,
        )
        try:
            return await retrying(self._attempt, model, question, effort)
        except _Again as again:
            raise again.otherwise from None

    def _model(self, endpoint: Endpoint) -> _Model:
        if endpoint not in self._models:
            most = self._limits.max_output_tokens
            self._models[endpoint] = _Model(endpoint, Dialect(endpoint, most), Meter(endpoint.rates, most))
        return self._models[endpoint]

    async def _attempt(self, model: _Model, question: Question[T], effort: _Effort) -> T:
        form, body = Form("text", {}), b""

        def reserve() -> Reservation | None:
            nonlocal form, body
            if model.under_way and not (model.charged or model.endpoint.rates):
                return None  # Without rates, only the first bill can tell what to reserve.
            # Written at the head of the queue, so that it profits from what the calls before it have learnt.
            form = model.dialect.form(call=question.purpose == "decision")
            body = question.write(form)
            ceiling = model.meter.ceiling(len(body))
            return self.budget.reserve(question.spender, ceiling.tokens, ceiling.cost or 0)

        reservation = await self._turnstile.enter(model.endpoint.base_url, reserve)
        model.under_way += 1
        # Until the server says otherwise, a request that was sent may have been billed in full.
        charge: Charge | None = model.meter.ceiling(len(body))
        error: str | None = "cancelled"
        began = time.monotonic()
        try:
            url = f"{model.endpoint.base_url}/chat/completions"
            async with asyncio.timeout(self._timeout - effort.seconds):
                response = await exchange(self._client, model.endpoint, url, body)
            charge = _charge(model.meter, body, response)
            answer = self._read(model, question, form, response, effort)
            error = None
            return answer
        except TimeoutError:
            error = "timeout"
            raise NoDecision("timeout", f"no answer in {self._timeout:g} s") from None
        except httpx.HTTPError as broken:
            if isinstance(broken, httpx.ConnectError):
                charge = None
            error = "provider_error"
            effort.failures += 1
            raise _Again(NoDecision(error, excerpt(f"{type(broken).__name__}: {broken}")), back_off=True) from None
        except (NoDecision, _Again) as failure:
            error = (failure.otherwise if isinstance(failure, _Again) else failure).why
            raise
        finally:
            seconds = time.monotonic() - began
            effort.seconds += seconds
            self.budget.settle(reservation, *((charge.tokens, charge.cost or 0) if charge else (0, 0)))
            model.under_way -= 1
            self._turnstile.leave()
            if charge:
                model.charged = True
                self.record(_usage(model, question, form, body, charge, seconds, error))

    def _read(self, model: _Model, question: Question[T], form: Form, response: Response, effort: _Effort) -> T:
        fault = fault_in(response, model.endpoint.provider)
        if fault:
            raise self._react(model, question.spender, form, fault, effort)
        self._turnstile.served(model.endpoint.base_url)
        if response.data is None:
            raise NoDecision("broken_json", f"the body is not JSON: {excerpt(response.text, 80)}")
        try:
            answer = question.read(response.data)
        except NoDecision as useless:
            if model.dialect.missed(form, ignored=isinstance(useless, Prose)):
                raise _Again(useless) from None
            raise
        model.dialect.worked(form)
        return answer

    def _react(self, model: _Model, spender: Spender, form: Form, fault: Fault, effort: _Effort) -> Exception:
        server = model.endpoint.base_url
        failure = NoDecision("provider_error", fault.message)
        match fault.kind:
            case "balance":
                message = f"The account at {server} is out of credit ({fault.message})."
                if self._turnstile.bar(server, message):
                    self.record(Limit(tick=spender.tick, limit="balance", reached=True, message=message))
                return NoDecision("budget", message)
            case "rate" | "transient":
                if fault.kind == "rate":
                    self._turnstile.pause(server, fault.wait)
                effort.failures += 1
                return _Again(failure, back_off=fault.kind == "transient")
            case "garbled":
                model.dialect.missed(form, ignored=False)
                return NoDecision("broken_json", fault.message)
            case "rejected" if model.dialect.mend(form, fault):
                return _Again(failure)
        self._tell_once((server, fault.status), f"{server} refused a request ({fault.message}).")
        return failure

    def _tell_once(self, topic: object, text: str) -> None:
        if topic not in self._told:
            self._told.add(topic)
            self._tell(text)


def _delay(state: RetryCallState) -> float:
    again = state.outcome.exception() if state.outcome else None
    return _BACKOFF(state) if isinstance(again, _Again) and again.back_off else 0


def _charge(meter: Meter, body: bytes, response: Response) -> Charge | None:
    """An error status is free unless it comes with a bill. A failure under status 200 may be billed."""
    bill = bill_in(response.data)
    if response.status != 200 and bill.input_tokens is None and not bill.cost:
        return None
    return meter.charge(len(body), len(response.text), bill)


def _usage(
    model: _Model, question: Question[T], form: Form, body: bytes, charge: Charge, seconds: float, error: str | None
) -> Usage:
    return Usage(
        tick=question.spender.tick,
        actor=question.spender.name,
        model=excerpt(model.endpoint.model),
        purpose=question.purpose,
        mode=form.mode,
        request_characters=len(body.decode()),
        input_tokens=charge.input_tokens,
        output_tokens=charge.output_tokens,
        cached_tokens=charge.cached_tokens,
        estimated=charge.estimated,
        cost_usd=charge.cost,
        seconds=round(seconds, 3),
        error=error,
    )
