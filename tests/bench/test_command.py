"""`colony bench` on this machine, with real runs."""

import asyncio
import contextlib
import json
import signal
import socket
import sys
import threading

import psutil
import pytest
import typer

from benchmarks.stand_ins.loopback import KEY, error, good
from benchmarks.stand_ins.loopback_cluster import have_ended
from benchmarks.stand_ins.skills import entry
from colony.bench.bench import Bench
from colony.bench.freeze import ROOT
from colony.cli.bench import bench as bench_command
from colony.errors import BadInput

PLAN = 'scenarios = ["bridge"]\nseeds = [1]\n'
SCENARIO = """\
days = 0.02
world.terrain = "flat"
residents = [{ name = "Ada" }]
[goal]
says = "A shed."
blocks = [{ at = [9, 70, 0], block = "stone" }]
build = { blueprint = "shed", at = [9, 64, 0] }
"""


@pytest.mark.slow
def test_a_bench_outlasts_a_kill_an_interrupt_and_its_cap(colony, server, write, tmp_path, monkeypatch, capsys):
    (tmp_path / "drawings").mkdir()
    write((ROOT / "primitives" / "knowledge" / "blueprints" / "hut.toml").read_text(), "drawings/shed.toml")
    write(SCENARIO, "yard.toml")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLONY_BLUEPRINTS", "drawings")
    command = ("bench", "plan.toml", "--jobs", 1, "--json", "--allow-host", "127.0.0.1")
    asked, answering, play = threading.Semaphore(0), threading.Event(), server.play
    server.play = lambda body: (asked.release(), answering.wait(), play(body))[-1]

    def cap(usd):
        write(f'scenarios = ["yard.toml"]\nseeds = [1]\nbudget.cost_usd = {usd}\n{entry("idle", server)}')

    def finish(process, status):
        done = colony.finish(process)
        assert done.returncode == status and KEY not in done.stdout + done.stderr, done.stderr
        return json.loads(done.stdout)

    cap(1)
    server.script = [good({"tools": []})]  # The trial decision.
    bench = colony.start(*command)
    assert asked.acquire(timeout=200)
    with pytest.raises(BadInput, match="Another process is running"):
        bench_command(tmp_path / "plan.toml")
    offspring = psutil.Process(bench.pid).children(recursive=True)
    bench.kill()
    assert len(offspring) >= 3 and colony.until(lambda: have_ended(offspring))
    control = tmp_path / "runs" / "plan" / "runs" / "yard.scripted.seed1.repeat1" / "ledger.jsonl"
    played = control.read_bytes()

    answering.set()
    granted = json.loads((control.parents[1] / "yard.idle.seed1.repeat1" / "run.json").read_text())["cost_usd"]
    cap(limit := round(granted + 0.0027, 6))  # The trial decision's reservation, and then room for one more call.
    server.script = [good({"tools": []}, usage={"prompt_tokens": 3000, "completion_tokens": 2048}, seconds=1)] * 2
    result = finish(colony.start(*command), 1)
    assert [each["cause"] for each in result["aborted"]] == ["interrupted", "cap"] and "its cap" in result["stopped"]
    assert 0 < granted < result["cost"]["spent_usd"] <= limit
    cut = next(row for row in result["leaderboard"]["runs"] if row["contestant"] == "idle")
    assert "cut it short" in cut["left_out"] and cut["tokens"] and not cut["missed"]

    cap(1)
    answering.clear()
    while asked.acquire(blocking=False):
        pass
    server.script = [good({"tools": []})]
    bench = colony.start(*command)
    assert asked.acquire(timeout=200)
    bench.send_signal(signal.SIGINT)
    result = finish(bench, 1)
    assert result["aborted"][2]["reason"] == "The bench was interrupted."
    assert all((control.parents[2] / each["folder"] / "ledger.jsonl").exists() for each in result["aborted"])

    answering.set()
    result = finish(colony.start(*command), 0)
    assert [row["left_out"] for row in result["leaderboard"]["runs"]] == [None, None]
    assert control.read_bytes() == played

    requests = len(server.paths)
    (page := control.parents[2] / "leaderboard.html").unlink()
    bench_command(tmp_path / "plan.toml", as_json=True)
    again = json.loads(capsys.readouterr().out)
    assert again["leaderboard"] == result["leaderboard"] and page.exists() and len(server.paths) == requests


def test_a_refused_key_ends_it_before_any_run(server, write, tmp_path, monkeypatch):
    monkeypatch.setenv("COLONY_API_KEY", "sk-another-key-altogether")
    with pytest.raises(BadInput, match=f"idle: {server.url} refused the key"):
        bench_command(write(f"{PLAN}{entry('idle', server)}"), tmp_path / "out", allow_host=["127.0.0.1"])
    assert not (tmp_path / "out" / "runs").exists()


@pytest.mark.parametrize(("cap", "words"), [(0, r"cap of \$0"), (1, "idle: No price is known")])
def test_a_cap_that_cannot_be_kept_ends_it_before_any_run(server, write, tmp_path, cap, words):
    server.routes.clear()
    with pytest.raises(BadInput, match=words):
        plan = write(f"{PLAN}budget.cost_usd = {cap}\n{entry('idle', server)}")
        bench_command(plan, tmp_path / "out", allow_host=["127.0.0.1"])
    assert not (tmp_path / "out" / "runs").exists() and not server.raw


def test_a_model_that_gives_no_decision_stops_it_as_bad_set_up(server, write, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr("colony.bench.dispatch.TRIES", 1)
    server.play = lambda _: error(403, "Not in your region")
    plan = write(f"{PLAN}days = 0.001\nbots = 1\n{entry('idle', server)}")
    with pytest.raises(typer.Exit) as ending:
        bench_command(plan, tmp_path / "out", allow_host=["127.0.0.1"], as_json=True)
    assert ending.value.exit_code == 2 and "Not in your region" in json.loads(capsys.readouterr().out)["stopped"]


def test_one_key_is_not_sent_to_two_hosts_even_if_one_has_finished(write, monkeypatch):
    def survey(_client, endpoint):
        raise BadInput(f"asked with {endpoint.key}")

    def refusal(*providers):
        models = ", ".join(f'{{ model = "{name}-model", provider = "{name}" }}' for name in providers)
        bench = Bench(write(f"{PLAN}models = [{models}]"))
        with pytest.raises(BadInput) as refused:
            asyncio.run(bench.needs(bench.fixtures[-1:]).check(print))
        return str(refused.value)

    monkeypatch.setattr("colony.bench.pool.survey", survey)  # Nothing is contacted.
    monkeypatch.setattr("colony.bench.pool.new_client", contextlib.nullcontext)
    assert refusal("openai", "anthropic").startswith("COLONY_API_KEY would be sent to api.anthropic.com and api.openai")
    assert refusal("ollama", "vllm", "openai").endswith(f"asked with {KEY}")
    monkeypatch.delenv("COLONY_API_KEY")
    monkeypatch.setenv("ANTHROPIC_API_KEY", "sk-its-own")
    assert refusal("openai", "anthropic").endswith("asked with sk-its-own")


def test_a_scheduler_that_does_not_answer_is_named(write, tmp_path, monkeypatch):
    monkeypatch.setattr("colony.bench.cluster._CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        with pytest.raises(BadInput, match=f"Cannot reach a Dask scheduler at {address}"):
            bench_command(write(PLAN), tmp_path / "out", scheduler=address)


def test_without_dask_the_extra_is_named(write, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(BadInput, match="its `dask` extra"):
        bench_command(write(PLAN), tmp_path / "out", scheduler="tcp://127.0.0.1:1")
