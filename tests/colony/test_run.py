import json
import os
import signal
import socket

import psutil
import pytest

from colony.analysis.summary import Tally
from colony.cli.app import invoke
from colony.errors import BadInput
from colony.ledger.file import read_ledger


def busy(colony, *arguments, **environment):
    """A run whose residents have begun to act, and its Node processes."""
    process = colony.start("run", "--bots", 2, "--seed", 1, "--out", "out", "--json", *arguments, **environment)
    ledger = colony.folder / "out" / "ledger.jsonl"
    colony.until(lambda: ledger.exists() and '"decision"' in ledger.read_text())
    return process, psutil.Process(process.pid).children(recursive=True)


def running(processes):
    def lives(process):
        try:
            return process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    return list(filter(lives, processes))


@pytest.mark.slow
def test_a_small_colony_lives_through_a_day(colony):
    result = colony("run", "--bots", 3, "--seed", 2, "--terrain", "plains", "--json")
    summary = json.loads(result.stdout)
    assert (result.returncode, summary["ended"], summary["alive"]) == (0, "completed", 3)
    assert summary["actions"]["false_successes"] == 0
    assert summary["actions"]["audited"] == summary["verdict"]["audited"] > 0.9
    basics = summary["basics"]
    assert (basics["hold_stone_tool"], basics["beds_placed"], basics["slept"]) == (3, 3, 3)
    assert basics["meals_cooked"] > 0

    folder = colony.folder / summary.pop("run_dir")
    assert json.loads((folder / "summary.json").read_text())["actions"] == summary["actions"]
    events, tally = list(read_ledger(folder)), Tally()
    for event in events:
        tally.add(event)
    assert tally.summary() == summary
    again = json.loads(colony("score", folder, "--json").stdout)
    assert (again["score"], again["stage"]) == (summary["score"], summary["stage"])
    assert (summary["stage"] >= 1, again["gdp"]["total"] > 0, summary["verdict"]["kind"]) == (True, True, "no_model")
    assert (events[0].kind, [event.seq for event in events]) == ("manifest", list(range(len(events))))

    ledger = folder / "ledger.jsonl"
    whole = ledger.read_bytes()
    ledger.write_bytes(whole[:-20])
    assert list(read_ledger(folder)) == events[:-1]
    ledger.write_bytes(whole.replace(b'"format_version":2', b'"format_version":99'))
    with pytest.raises(BadInput, match="newer colony-bridge"):
        list(read_ledger(folder))


@pytest.mark.parametrize("speed", ["max", "1"])
@pytest.mark.slow
def test_ctrl_c_ends_a_run_with_its_summary_and_leaves_nothing(colony, speed):
    process, nodes = busy(colony, "--speed", speed)
    os.killpg(process.pid, signal.SIGINT)
    result = colony.finish(process)
    summary = json.loads(result.stdout)
    assert (result.returncode, summary["ended"], summary["alive"]) == (0, "interrupted", 2)
    colony.until(lambda: not running(nodes), 10)


def test_node_holds_no_key_and_does_not_outlive_a_killed_python(colony):
    process, nodes = busy(colony, "--speed", "1", COLONY_API_KEY="sk-secret", OTHER_TOKEN="sk-secret")
    assert len(nodes) == 3
    assert not any("sk-secret" in node.environ().values() for node in nodes)
    process.kill()
    colony.until(lambda: not running(nodes), 10)


@pytest.mark.parametrize("victim", ["bridge.js", "shard.js"])
@pytest.mark.slow
def test_a_lost_node_process_ends_the_run_with_the_reason(colony, victim):
    process, nodes = busy(colony)
    next(node for node in nodes if any(word.endswith(victim) for word in node.cmdline())).kill()
    result = colony.finish(process)
    assert (result.returncode, json.loads(result.stdout)["ended"]) == (1, "crashed")
    assert "A Node process was lost" in result.stderr
    again = json.loads(colony("run", "--resume", "out", "--days", 0.01, "--json").stdout)
    assert (again["ended"], again["alive"]) == ("completed", 2)
    colony.until(lambda: not running(nodes), 10)


def test_residents_join_a_server_that_runs_alone_and_say_that_nothing_audits_them(colony):
    server = colony.start("server", "--port", 0, "--seed", 1)
    address = server.stdout.readline().split()[-1]
    summary = json.loads(colony("run", "--bots", 2, "--days", 0.004, "--server", address, "--json").stdout)
    assert (summary["ended"], summary["alive"], summary["actions"]["false_successes"]) == ("completed", 2, None)
    assert (summary["actions"]["audited"], summary["verdict"]["audited"]) == (0, 0)
    server.send_signal(signal.SIGINT)
    assert colony.finish(server).returncode == 0


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("run --bots 0", "--bots"),
        ("run --bots 1000000", "--bots"),
        ("run --days nan", "--days"),
        ("run --speed fast", "The speed is max"),
        ("run --mind oracle", "oracle"),
        ("run --colour red", "No such option"),
        ("run --server 127.0.0.1:99999", "is not HOST:PORT"),
        ("run --server 127.0.0.1:{closed}", "No server answers"),
        ("run --port {taken}", "is in use"),
        ("server --port {taken}", "is in use"),
        ("run --out old", "already holds a run"),
        ("run --resume nowhere", "no run to resume"),
        ("run --resume old", "no save"),
        ("run --resume old --seed 3", "Leave out --seed"),
        ("run --resume old --terrain plains", "Leave out --terrain"),
        ("run --terrain hills", "'natural', 'plains', 'flat'"),
        ("run famine --terrain natural", "laid out for flat land"),
        ("run --server 127.0.0.1:{closed} --terrain plains", "Leave out --terrain"),
        ("console --server 127.0.0.1:{closed} --terrain flat", "brings its own land"),
        ("console first-plank --terrain flat", "has land of its own"),
        ("server --flat --terrain plains", "--flat means"),
        ("server --vanilla --terrain plains", "for the embedded world"),
        ("run --base-url http://me:secret@127.0.0.1:{closed}", "cannot hold a password"),
        ("recipe unobtainium", "unobtainium"),
        ("drill first-plonk", "first-plank"),
    ],
)
def test_bad_input_gets_one_message_and_status_2(colony, arguments, words, monkeypatch, capsys):
    (old := colony.folder / "old").mkdir()
    (old / "ledger.jsonl").write_text("precious")
    with socket.create_server(("127.0.0.1", 0)) as taken, socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        monkeypatch.chdir(colony.folder)
        try:
            status = invoke(arguments.format(taken=taken.getsockname()[1], closed=closed.getsockname()[1]).split())
        except SystemExit as usage:
            status = usage.code
    printed = capsys.readouterr()
    assert (status, printed.out) == (2, "")
    assert words in printed.err
    assert [path.read_text() for path in colony.folder.rglob("ledger.jsonl")] == ["precious"]
