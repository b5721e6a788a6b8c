"""Time-outs, retries, rate limits, cancellation and stopping."""

import asyncio
import time

import pytest

from benchmarks.stand_ins.loopback import Answer, error, good, late
from colony.llm.providers import Rates

FREE = Rates(input=0, output=0)
NEVER = late(Answer(None), 600)


async def until(condition):
    async with asyncio.timeout(30):
        while not condition():
            await asyncio.sleep(0.005)


def test_concurrency_is_bounded_and_the_queue_does_not_count_as_time(server, connect):
    server.play = lambda body: late(good(body), 0.3)
    decisions = connect(concurrency=2, timeout=2, rates=FREE).together("ABCDEFGHIJKLMNOP")
    assert {decision.tool for decision in decisions} == {"wait"}
    assert server.most_at_once == 2


def test_a_silent_model_times_out_and_is_charged_in_full(server, connect):
    server.script = [NEVER]
    client = connect(timeout=0.2)
    assert client.decide() == "timeout"
    [usage] = client.recorded("usage")
    assert (usage.error, usage.estimated, usage.output_tokens) == ("timeout", True, 2048)


@pytest.mark.parametrize("hiccup", [error(529, "Overloaded"), Answer(None), error(200, "upstream", code=502)])
def test_a_hiccup_is_retried(server, connect, hiccup):
    server.script = [hiccup]
    assert connect().decide().tool == "wait"


def test_retries_end(server, connect):
    server.play = lambda _: error(503, "No host fits")
    client = connect()
    assert client.decide() == "provider_error"
    assert (len(server.raw), client.failure.detail, client.events) == (3, "HTTP 503: No host fits", [])


@pytest.mark.parametrize(
    "limit",
    [
        error(429, "Slow down", {"retry-after": "0.5"}),
        error(402, "Too much in flight", {"retry-after": "0.5"}),
        Answer([{"error": {"message": "Quota", "details": [{"retryDelay": "0.5s"}]}}], 429),
        error(429, "Slow down"),
    ],
)
def test_one_rate_limit_holds_back_everybody(server, connect, limit):
    arrivals = []

    def play(body):
        arrivals.append(time.monotonic())
        return limit if len(arrivals) == 1 else good(body)

    server.play = play
    assert {decision.tool for decision in connect(concurrency=1).together("ABC")} == {"wait"}
    assert arrivals[1] - arrivals[0] >= 0.5


@pytest.mark.parametrize(
    "limit", [error(429, "Later", {"retry-after": "Fri, 01 Jan 2100 00:00:00 GMT"}), error(429, "free-models-per-day")]
)
def test_a_long_pause_is_kept_but_not_waited_out(server, connect, limit):
    server.script = [limit]
    client = connect()
    assert [client.decide(), client.decide("Bo")] == ["provider_error"] * 2
    assert len(server.raw) == 1


def test_a_cancelled_call_frees_its_slot_and_stays_spent(server, connect):
    server.script = [NEVER]
    client = connect(concurrency=1)

    async def scene():
        sent, queued = (asyncio.create_task(client.ask(name)) for name in ("Ada", "Bo"))
        await until(lambda: server.raw)
        queued.cancel()
        sent.cancel()
        return await asyncio.wait_for(client.ask("Cy"), 30)

    assert client.run(scene()).tool == "wait"
    assert [(usage.actor, usage.error) for usage in client.events] == [("Ada", "cancelled"), ("Cy", None)]


def test_nothing_is_sent_after_the_stop(server, connect):
    server.script = [late(error(503, "Try again"), 0.3)]
    client = connect(concurrency=1)

    async def scene():
        calls = asyncio.gather(*map(client.ask, "ABC"))
        await asyncio.sleep(0)
        client.gateway.stop()
        return await calls

    assert client.run(scene()) == ["stopped"] * 3
    assert len(server.raw) == 1
