"""The one way out to the models, shared by every resident of a run. Whatever goes wrong becomes a `NoDecision`."""

import asyncio
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Generic, Literal, Self, TypeVar

import httpx
from tenacity import AsyncRetrying, RetryCallState, retry_if_exception_type, wait_random_exponential

from colony.errors import BadInput, NoDecision
from colony.ledger.events import Event, Limit, Usage
from colony.llm.budget import BEFORE_JOINING, Budget, Limits, Reservation, Spender
from colony.llm.dialect import Dialect, Form
from colony.llm.faults import Fault, fault_in
from colony.llm.meter import Charge, Meter
from colony.llm.prices import priced
from colony.llm.providers import Endpoint, Rates
from colony.llm.queue import RequestQueue
from colony.llm.reply import Prose, bill_in
from colony.llm.secrets import excerpt
from colony.llm.survey import ModelFacts, loaded_window, survey
from colony.llm.transcript import Transcript
from colony.llm.window import ContextWindow, Overflow
from colony.llm.wire import Response, exchange, new_client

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
        self.unrecorded: list[Event] = []
        self.record: Callable[[Event], object] = self.unrecorded.append
        self.limits, self._timeout, self.tell = limits, timeout, tell
        self.budget = Budget(limits, lambda limit: self.record(limit))
        self.transcript = Transcript(tell)
        self._queue = RequestQueue(concurrency, patience=timeout)
        self._client = new_client()
        self._models: dict[Endpoint, _Model] = {}
        self._surveys: dict[Endpoint, ModelFacts] = {}
        self._told: set[object] = set()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        self.stop()
        await self._client.aclose()

    def record_with(self, record: Callable[[Event], object], tick: int = 0) -> None:
        """Begins with what happened before there was a ledger."""
        self.record = record
        while self.unrecorded:
            record(self.unrecorded.pop(0).model_copy(update={"tick": tick}))

    def stop(self) -> None:
        """No request is sent after this. One that is under way may finish."""
        self._queue.stop()

    def retry_waiting(self) -> None:
        """For a `budget` that has made room from outside."""
        self._queue.wake()

    async def check(self, endpoint: Endpoint, rates: Mapping[str, Rates] | None = None) -> Endpoint:
        """Raises `BadInput` unless the server takes the key and has the model, and a price is known. Asks no model.

        Use the endpoint returned. `rates` are by model, for one that only the server can name.
        """
        if not self.limits.cost_usd:
            raise BadInput("With a cap of $0 no model is asked. Raise --max-cost, or leave out --mind llm.")
        facts = await survey(self._client, endpoint)
        given = endpoint.rates or (rates or {}).get(facts.endpoint.model)
        settled = replace(facts.endpoint, rates=given or facts.endpoint.rates)
        settled = await priced(settled, cap_asked=self.limits.cap_asked)
        self._surveys[settled], dialect = facts, self._model(settled).dialect
        if not facts.native_tools:
            dialect.rule_out("tools")
        return settled

    def form(self, endpoint: Endpoint) -> Form:
        """How its next decision would be asked for."""
        return self._model(endpoint).dialect.form(call=True)

    def tokens_per_byte(self, endpoint: Endpoint) -> float:
        """An estimate on the high side, raised by any bill that shows more."""
        return self._model(endpoint).meter.tokens_per_byte

    async def window(self, endpoint: Endpoint, *, loaded: bool) -> ContextWindow:
        """Some servers choose it when they load the model, so it is known only once the model has been asked."""
        facts = self._surveys[endpoint]
        return await loaded_window(self._client, facts) if loaded else facts.window

    def confine(self, endpoint: Endpoint, *, answer_tokens: int, native_tools: bool) -> None:
        """Keeps its requests from here on to what its window holds."""
        dialect = self._model(endpoint).dialect
        dialect.limit_answer(answer_tokens)
        if not native_tools:
            dialect.start_without("tools")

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
            most = self.limits.max_output_tokens
            meter = Meter(endpoint.rates, most, endpoint.preset.markup)
            self._models[endpoint] = _Model(endpoint, Dialect(endpoint, most), meter)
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
            ceiling = model.meter.ceiling(body)
            return self.budget.reserve(question.spender, ceiling.tokens, ceiling.cost or 0)

        reservation = await self._queue.enter(model.endpoint.base_url, reserve)
        model.under_way += 1
        # Until the server says otherwise, a request that was sent may have been billed in full.
        charge: Charge | None = model.meter.ceiling(body)
        error: str | None = "cancelled"
        response: Response | None = None
        kept_as = self.transcript.asked(question.spender, question.purpose, body)
        began = time.monotonic()
        try:
            url = f"{model.endpoint.base_url}/chat/completions"
            async with asyncio.timeout(self._timeout - effort.seconds):
                response = await exchange(self._client, model.endpoint, url, body)
            fault = fault_in(response, model.endpoint.provider)
            charge = _charge(model.meter, body, response, fault)
            if fault:
                raise self._react(model, question.spender, form, fault, effort)
            answer = self._read(model, question, form, response)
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
            self._queue.leave()
            self.transcript.answered(kept_as, response, seconds, error)
            if charge:
                model.charged = True
                self.record(_usage(model, question, form, body, charge, seconds, error))

    def _read(self, model: _Model, question: Question[T], form: Form, response: Response) -> T:
        self._queue.served(model.endpoint.base_url)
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
        kind = Overflow if fault.kind == "overflow" else NoDecision
        failure = kind("provider_error", f"{fault.message} {self._advice(model.endpoint, fault)}".strip())
        match fault.kind:
            case "balance":
                message = f"The account at {server} is out of credit ({fault.message})."
                if self._queue.bar(server, message):
                    self.record(Limit(tick=spender.tick, limit="balance", reached=True, message=message))
                return NoDecision("budget", message)
            case "rate" | "transient":
                if fault.kind == "rate":
                    self._queue.pause(server, fault.wait)
                effort.failures += 1
                return _Again(failure, back_off=fault.kind == "transient")
            case "garbled":
                model.dialect.missed(form, ignored=False)
                return NoDecision("broken_json", fault.message)
            case "rejected" if model.dialect.mend(form, fault):
                return _Again(failure)
        # The trial's failure ends the command, in the same words.
        if spender.time != BEFORE_JOINING and (server, fault.status) not in self._told:
            self._told.add((server, fault.status))
            self.tell(f"{server} refused a request. {failure.detail}")
        return failure

    def _advice(self, endpoint: Endpoint, fault: Fault) -> str:
        if fault.kind == "key":
            return endpoint.key_advice
        if self._model(endpoint).dialect.objects_to_temperature(fault):
            return "If it takes no temperature, leave out --temperature, or `temperature` in the file."
        if fault.kind == "overflow":
            facts = self._surveys.get(endpoint)
            return (facts.window if facts else ContextWindow(endpoint.provider, None)).how_to_widen()
        if fault.status in (404, 405, 501) and not endpoint.at_preset and not endpoint.base_url.endswith("/v1"):
            return "(Such URLs usually end in /v1.)"
        return ""


def _delay(state: RetryCallState) -> float:
    again = state.outcome.exception() if state.outcome else None
    return _BACKOFF(state) if isinstance(again, _Again) and again.back_off else 0


def _charge(meter: Meter, body: bytes, response: Response, fault: Fault | None) -> Charge | None:
    """A request that was turned away is free unless it comes with a bill. A failure under status 200 may be billed."""
    bill = bill_in(response.data)
    turned_away = fault and response.status != 200 and not fault.may_be_billed
    return None if turned_away and bill.input_tokens is None and not bill.cost else meter.charge(body, bill)


def _usage(
    model: _Model, question: Question[T], form: Form, body: bytes, charge: Charge, seconds: float, error: str | None
) -> Usage:
    return Usage(
        tick=question.spender.tick,
        actor=None if question.spender.time == BEFORE_JOINING else question.spender.name,
        model=excerpt(model.endpoint.model),
        purpose=question.purpose,
        mode=form.mode,
        reasoning=form.reasoning,
        request_characters=len(body.decode()),
        input_tokens=charge.input_tokens,
        output_tokens=charge.output_tokens,
        cached_tokens=charge.cached_tokens,
        cache_write_tokens=charge.cache_write_tokens,
        estimated=charge.estimated,
        cost_usd=charge.cost,
        seconds=round(seconds, 3),
        error=error,
    )
