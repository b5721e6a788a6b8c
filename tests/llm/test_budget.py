import datetime

import pytest

from benchmarks.stand_ins.loopback import USAGE, error, good, late
from colony.cli.mind_options import limits_from
from colony.errors import BadInput, NoDecision
from colony.llm.budget import Budget, Limits, Spender
from colony.llm.providers import Rates

DEAR = Rates(input=10, output=10)
WORDY = {"prompt_tokens": 2500, "completion_tokens": 2048}


def tokens(client):
    return sum(usage.input_tokens + usage.output_tokens for usage in client.recorded("usage"))


def cost(client):
    return sum(usage.cost_usd for usage in client.recorded("usage"))


def test_ten_parallel_calls_keep_within_the_tokens(server, connect):
    server.play = lambda body: late(good(body, usage=WORDY), 0.05)
    client = connect(concurrency=10, rates=DEAR, tokens_per_day=20_000)
    assert "budget" in client.together(["Ada"] * 10)
    assert 10_000 < tokens(client) <= 20_000
    assert [(limit.actor, limit.limit) for limit in client.recorded("limit")] == [("Ada", "tokens")]


@pytest.mark.parametrize(("rates", "usage"), [(DEAR, WORDY), (None, USAGE | {"cost": 0.045})])
def test_ten_parallel_calls_keep_within_the_money(server, connect, rates, usage):
    server.play = lambda body: late(good(body, usage=usage), 0.05)
    client = connect(concurrency=10, rates=rates, cost_usd=0.2)
    assert "budget" in client.together("ABCDEFGHIJ")
    assert 0.1 < cost(client) <= 0.2
    assert [limit.limit for limit in client.recorded("limit")] == ["cost"]


def test_room_that_is_only_reserved_is_waited_for(server, connect):
    client = connect(concurrency=10, rates=DEAR, cost_usd=0.3)
    assert "budget" not in client.together("ABCDEFGHIJ")
    assert cost(client) == pytest.approx(10 * 0.0205)


def test_tokens_are_each_residents_own_and_return_with_the_game_day(connect):
    client = connect(tokens_per_day=10_000)
    assert [client.decide(time=time) for time in range(8)][-3:] == ["budget"] * 3
    assert client.decide("Bo").tool == client.decide(time=24_000).tool == client.decide(time=24_001).tool == "wait"
    assert [limit.reached for limit in client.recorded("limit")] == [True, False]


def test_a_calendar_day_ignores_the_game():
    dates, lines = [datetime.date(2030, 1, 1)], []
    budget = Budget(Limits(tokens_per_day=100, day="calendar"), lines.append, lambda: dates[-1])
    budget.settle(budget.reserve(Spender("Ada", 0, 0), 80, 0), 80)
    with pytest.raises(NoDecision, match="budget"):
        budget.reserve(Spender("Ada", 0, 48_000), 80, 0)
    dates.append(datetime.date(2030, 1, 2))
    assert budget.reserve(Spender("Ada", 0, 48_000), 80, 0)
    assert [line.reached for line in lines] == [True, False]


def test_a_reported_cost_beats_the_rates_and_missing_usage_is_estimated(server, connect):
    reported = USAGE | {"cost": 0.001, "prompt_tokens_details": {"cached_tokens": 1500}, "total_tokens": 2300}
    server.play = lambda body: good(body, usage=reported if len(server.raw) == 1 else None)
    client = connect(rates=DEAR)
    client.decide()
    client.decide()
    first, second = client.events
    assert (first.cost_usd, first.cached_tokens, first.output_tokens, first.estimated) == (0.001, 1500, 300, False)
    assert second.estimated
    assert second.cost_usd > 0.02


@pytest.mark.parametrize(
    ("provider", "refusal"),
    [
        ("openrouter", error(402, "Payment required")),
        ("openai", error(429, "You exceeded your current quota", type="insufficient_quota")),
        ("anthropic", error(429, "Limit reached")),
        ("anthropic", error(400, "Your credit balance is too low")),
    ],
)
def test_an_empty_account_is_not_asked_again(server, connect, provider, refusal):
    server.script = [refusal]
    client = connect(provider=provider)
    assert client.together("ABC") == ["budget"] * 3
    assert (len(server.raw), [event.limit for event in client.events]) == (1, ["balance"])


def test_options_override_the_scenario_and_are_checked():
    assert limits_from(Limits(cost_usd=1), 9, None, None, None) == Limits(cost_usd=1, tokens_per_day=9)
    with pytest.raises(BadInput, match="--max-cost"):
        limits_from(Limits(), None, None, None, float("nan"))
    with pytest.raises(BadInput, match=r"--budget-day.*'game' or 'calendar'"):
        limits_from(Limits(), None, "week", None, None)
