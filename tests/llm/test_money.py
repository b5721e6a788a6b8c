"""The cap against a server that keeps its own bill."""

import asyncio
import dataclasses
import datetime
import itertools
import json
import shutil

import pytest

from benchmarks.stand_ins.billing import Billing
from benchmarks.stand_ins.loopback import MODEL, Answer, error, late
from colony.cli.mind_options import parse_rates
from colony.errors import BadInput, NoDecision
from colony.llm.budget import Budget, Limits, Spender
from colony.llm.hosts import is_own
from colony.llm.prices import FREE, priced
from colony.llm.providers import Endpoint, Rates

DEAR = Rates(input=10, output=40)
ADA = Spender("Ada", 0, 0)


def checked(client, model=MODEL):
    client.use(client.run(client.gateway.check(dataclasses.replace(client.endpoint, model=model))))
    return client


def exhaust(client):
    """What the ledger shows once the money has run out."""
    for _ in range(30):
        if "budget" in client.together("ABCDEF"):
            return sum(usage.cost_usd for usage in client.recorded("usage"))
    pytest.fail("the cap was never reached")


def test_published_prices_bind_and_count_the_cache(server, connect):
    from genai_prices import Usage, calc_price

    price = calc_price(Usage(), "gpt-5.6-luna", provider_id="openai").model_price
    rates = (price.input_mtok, price.output_mtok, price.cache_read_mtok, price.cache_write_mtok)
    server.play = bill = Billing(*(float(rate.base) for rate in rates))
    server.routes["/v1/models"] = Answer({"data": [{"id": "gpt-5.6-luna"}]})
    shown = exhaust(checked(connect(provider="openai", cost_usd=0.03), "gpt-5.6-luna"))
    assert bill.cache_reads and 0.02 < bill.usd <= 0.03 and shown == pytest.approx(bill.usd)


def test_openrouter_on_the_users_own_key_is_booked_and_reserved_at_its_dearest_host(server, connect):
    def offer(read, write):
        return {"pricing": {"prompt": read / 1e6, "completion": write / 1e6}}

    server.play = bill = Billing(10, 40, 1, 12.5, written=2048, byok=True)
    server.routes["/v1/models"] = Answer({"data": [{"id": MODEL, **offer(1, 2)}]})
    server.routes[f"/v1/models/{MODEL}/endpoints"] = Answer({"data": {"endpoints": [offer(1, 2), offer(10, 40)]}})
    shown = exhaust(checked(connect(provider="openrouter", concurrency=6, cost_usd=0.4)))
    assert bill.cache_reads and 0.25 < bill.usd <= 0.4 and shown == pytest.approx(bill.usd)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda answer: late(answer, 600),
        lambda answer: Answer(None),
        lambda answer: error(504, "The upstream server took too long"),
        lambda answer: Answer(answer.body | {"usage": None}),
    ],
    ids=["timeout", "cut", "gateway", "no usage"],
)
def test_a_request_that_may_have_been_billed_counts_even_with_the_greediest_tokenizer(server, connect, spoil):
    server.play = bill = Billing(10, 40, written=2048, bytes_a_token=1)
    turns = itertools.count()
    bill.spoil = lambda answer: answer if next(turns) == 2 else spoil(answer)
    shown = exhaust(connect(rates=DEAR, cost_usd=1.2, timeout=0.4))
    assert 0.6 < bill.usd <= shown <= 1.2


def test_a_proxy_that_reports_a_cost_of_nothing_does_not_lift_the_cap(server, connect):
    server.play = bill = Billing(10, 40)
    bill.spoil = lambda answer: Answer(answer.body | {"usage": answer.body["usage"] | {"cost": 0}})
    shown = exhaust(connect(rates=DEAR, cost_usd=0.5))
    assert bill.usd <= 0.5 and shown == pytest.approx(bill.usd)


def test_reasoning_that_is_billed_beyond_the_output_limit_is_reserved_from_then_on(server, connect):
    def with_thoughts(answer):
        bill.usd += 10_000 * 40 / 1e6
        usage = answer.body["usage"]
        total = usage["prompt_tokens"] + usage["completion_tokens"] + 10_000
        return Answer(answer.body | {"usage": usage | {"total_tokens": total}})

    server.play = bill = Billing(10, 40)
    bill.spoil = with_thoughts
    client = connect(rates=DEAR, cost_usd=1.2)
    client.decide()  # As the trial does.
    exhaust(client)
    assert 0.6 < bill.usd <= 1.2


def test_without_a_price_only_a_local_model_with_no_cap_asked_for_runs(server, connect):
    assert checked(connect()).endpoint.rates == FREE
    with pytest.raises(BadInput, match=r"No price is known for test/model.*--rates"):
        checked(connect(cost_usd=5))
    assert checked(connect(cost_usd=5, rates=DEAR)).endpoint.rates == DEAR
    assert server.raw == []


@pytest.mark.parametrize(
    ("provider", "url", "model", "price"),
    [
        ("anthropic", "https://api.anthropic.com/v1", "claude-sonnet-4-5", 3),
        ("anthropic", "https://api.anthropic.com/v1", "claude-of-tomorrow", None),
        ("generic", "http://127.0.0.1:4000/v1", "anthropic/claude-sonnet-4-5", 3),
        ("generic", "http://127.0.0.1:4000/v1", "gpt-oss-20b", 0),
        ("generic", "http://127.0.0.1:4000/v1", "claude-of-tomorrow", None),
        ("vllm", "http://127.0.0.1:8000/v1", "claude-sonnet-4-5", 3),
        ("anthropic", "http://127.0.0.1:4000/v1", "claude-of-tomorrow", None),
        ("ollama", "http://127.0.0.1:11434/v1", "gpt-3.5-turbo", 0),
        ("ollama", "http://127.0.0.1:11434/v1", "gpt-oss:120b-cloud", None),
        ("generic", "http://192.0.2.1/v1", "claude-sonnet-4-5", None),
        ("vllm", "http://192.0.2.1/v1", "gpt-oss-20b", None),
    ],
)
def test_a_price_is_the_sellers_own(provider, url, model, price):
    pricing = priced(Endpoint(provider, url, model), cap_asked=False)  # It contacts nothing.
    if price is None:
        with pytest.raises(BadInput, match="No price is known"):
            asyncio.run(pricing)
    else:
        assert asyncio.run(pricing).rates.input == price


def test_only_private_addresses_are_the_users_own():
    hosts = ("localhost", "::1", "192.168.1.5", "100.100.1.1", "192.0.2.1", "198.18.0.1")
    assert [asyncio.run(is_own(host)) for host in hosts] == [True] * 4 + [False] * 2


def test_a_cap_of_nothing_contacts_nobody_even_at_no_cost(server, connect):
    with pytest.raises(BadInput, match=r"cap of \$0"):
        checked(connect(cost_usd=0, rates=FREE))
    assert server.paths == []


@pytest.mark.parametrize("text", ["", "1", "1,2,3", "a,b", "-1,2", "nan,1", "inf,1", "0,5,1,5"])
def test_bad_rates_are_refused(text):
    assert parse_rates("$0.25, 2") == Rates(input=0.25, output=2)
    with pytest.raises(BadInput, match="--rates takes"):
        parse_rates(text)


def budget_in(path, date=datetime.date(2030, 1, 1), **limits):
    budget = Budget(Limits(**limits), lambda _: None, lambda: date)
    budget.keep_in(path)
    return budget


def test_a_request_is_on_the_disk_before_the_server_has_it(server, connect, tmp_path):
    server.play = bill = Billing(10, 40)
    bill.spoil = lambda answer: shutil.copy(tmp_path / "spent.jsonl", tmp_path / "at-a-kill.jsonl") and answer
    client = connect(rates=DEAR)
    client.gateway.budget.keep_in(tmp_path / "spent.jsonl")
    client.decide()
    assert budget_in(tmp_path / "at-a-kill.jsonl").owed > bill.usd
    assert budget_in(tmp_path / "spent.jsonl").owed == pytest.approx(bill.usd)


def test_a_file_cut_at_any_byte_opens_and_takes_more(tmp_path):
    budget = budget_in(path := tmp_path / "spent.jsonl")
    budget.settle(budget.reserve(ADA, 10, 2), 5, 1)
    whole = path.read_bytes()
    for size in range(0, len(whole) + 1, 7):
        path.write_bytes(whole[:size])
        budget_in(path).reserve(ADA, 1, 0.5)
        assert budget_in(path).owed == [0, 2, 1][whole[:size].count(b"\n")] + 0.5


def test_the_calendars_tokens_outlast_a_restart_but_not_the_day(tmp_path):
    limits = {"day": "calendar", "tokens_per_day": 100}
    budget_in(tmp_path / "spent.jsonl", **limits).reserve(ADA, 80, 0)
    with pytest.raises(NoDecision, match="has used 80"):
        budget_in(tmp_path / "spent.jsonl", **limits).reserve(ADA, 80, 0)
    assert budget_in(tmp_path / "spent.jsonl", datetime.date(2030, 1, 2), **limits).reserve(ADA, 80, 0)


def test_two_companions_of_one_name_share_one_cap(tmp_path):
    one, other = (budget_in(tmp_path / "ada.jsonl", cost_usd=1) for _ in range(2))
    one.reserve(ADA, 1, 0.6)
    with pytest.raises(NoDecision, match=r"\$0\.6000 of the cap"):
        other.reserve(ADA, 1, 0.6)


def test_nothing_is_sent_that_cannot_be_recorded(tmp_path):
    budget = budget_in(path := tmp_path / "spent.jsonl")
    path.mkdir()
    with pytest.raises(NoDecision, match="cannot be recorded"):
        budget.reserve(ADA, 1, 1)
    (tmp_path / "damaged.jsonl").write_text("{\n")
    with pytest.raises(BadInput, match="is damaged"):
        budget_in(tmp_path / "damaged.jsonl")


@pytest.mark.slow
def test_kills_and_resumes_forget_nothing(colony, server, tmp_path):
    server.play = bill = Billing(10, 40)
    common = ("--mind", "llm", "--base-url", server.url, "--no-dashboard", "--json")
    first = ("--model", MODEL, "--rates", "10,40", "--max-cost", 1.5, "--bots", 2, "--days", 0.03, "--out", "run")
    for options in (first, ("--resume", "run")):
        last = bill.requests + 4
        bill.spoil = lambda answer, last=last: late(answer, 600) if bill.requests >= last else answer
        process = colony.start("run", *options, *common)
        colony.until(lambda last=last: bill.requests >= last)
        process.kill()
        colony.finish(process)
    bill.spoil = lambda answer: answer
    done = colony("run", "--resume", "run", *common, "--max-cost", 2.5)
    summary = json.loads(done.stdout)
    assert done.returncode == 0 and summary["undecided"]["budget"]
    assert 1.5 < bill.usd <= summary["cost_usd"] <= 2.5
    asked = bill.requests
    refused = colony("run", "--resume", "run", "--days", 1, *common)
    assert (refused.returncode, "--max-cost raises the cap" in refused.stderr, bill.requests) == (2, True, asked)


def test_a_restarted_companion_has_what_it_spent_before(colony, server, tmp_path):
    server.play = bill = Billing(1, 100, written=2048)
    options = ("--mind", "llm", "--base-url", server.url, "--model", MODEL, "--rates", "1,100", "--max-cost", 0.3)
    first, second = (
        colony("companion", "--owner", "Sam", *options, COLONY_DATA_DIR=str(tmp_path / "data")) for _ in range(2)
    )
    assert (first.returncode, second.returncode, bill.requests) == (0, 2, 1)
    assert f"spent ${bill.usd:.4f} of its $0.3 before" in second.stderr
    [summary] = tmp_path.glob("runs/*/summary.json")
    assert json.loads(summary.read_text())["cost_usd"] == pytest.approx(bill.usd)
