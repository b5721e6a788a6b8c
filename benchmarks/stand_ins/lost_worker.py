"""A plan on a real Dask cluster, one of whose two workers is killed while a model's run is spending money on it."""

import contextlib
import json
import subprocess
import sys
import threading
from collections import Counter

from benchmarks.stand_ins.loopback import KEY
from benchmarks.stand_ins.loopback_cluster import KEYLESS, LoopbackCluster, have_ended, until
from benchmarks.stand_ins.skills import endpoint, entry


def play(folder, terms, skills, finished_before_the_kill=0):
    """`terms` are the plan without its models. Gives what `--json` printed, and the checks."""
    armed, killed, stalled = threading.Event(), threading.Event(), set()

    def stalling(name, skill):
        """So that the run cannot finish between being chosen and being killed."""

        def decide(view):
            if armed.is_set() and "\nLast: " in view:
                stalled.add(name)
                killed.wait()
            return skill(view)

        return decide

    with contextlib.ExitStack() as stack:
        servers = {name: endpoint(stalling(name, skill)) for name, skill in skills.items()}
        for server in servers.values():
            stack.callback(server.close)
        stack.callback(killed.set)
        (folder / "plan.toml").write_text("\n".join([terms, *(entry(*each) for each in servers.items())]))
        cluster = stack.enter_context(contextlib.closing(LoopbackCluster(folder / "cluster")))
        for name in ("first", "second"):
            cluster.add_worker(name, COLONY_API_KEY=KEY)
        addresses = cluster.listening_on()

        command = [sys.executable, "-m", "colony", "bench", "plan.toml", "--out", "bench", "--json"]
        command += ["--allow-host", "127.0.0.1"]
        out, err = (stack.enter_context((folder / name).open("wb")) for name in ("result.json", "output.txt"))
        bench = subprocess.Popen(
            [*command, "--scheduler", cluster.address], cwd=folder, env=KEYLESS, stdout=out, stderr=err
        )
        stack.callback(bench.kill)

        def running():
            assert bench.poll() is None, (folder / "output.txt").read_text()
            return _records(folder / "bench" / "runs")

        until(lambda: sum(each["state"] == "finished" for each in running().values()) >= finished_before_the_kill, 1800)
        armed.set()

        def victim():
            held = (
                (path, record)
                for path, record in running().items()
                if record["state"] == "running" and record["contestant"] in stalled
            )
            return next((record for path, record in held if _paid(path)), None)

        doomed = until(victim)
        logs = {name: (cluster.folder / name / "log").read_text() for name in cluster.workers}
        orphans = cluster.kill(next(name for name, log in logs.items() if f"{doomed['worker']}\n" in log))
        killed.set()
        bench.wait(1800)

    result = json.loads((folder / "result.json").read_text())
    finished, aborted = _records(folder / "bench" / "runs"), _records(folder / "bench" / "aborted")
    rows = Counter((row["contestant"], row["seed"]) for row in result["leaderboard"]["runs"] if not row["left_out"])
    calls = [call for path in (*finished, *aborted) for call in _paid(path)]
    written = b"".join(path.read_bytes() for path in folder.rglob("*") if path.is_file())
    return result, {
        "the bench exits with 0": bench.returncode == 0,
        "every run is finished and ranked, once": len(finished) == len(rows) == rows.total() == result["runs"],
        "the killed worker's run is kept as lost, with its ledger": [
            (record["run"], record["cause"], bool(_paid(path))) for path, record in aborted.items()
        ]
        == [(doomed["run"], "lost", True)],
        "it was played again, on the other worker": any(
            record["run"] == doomed["run"] and record["attempt"] == 2 and record["worker"] != doomed["worker"]
            for record in finished.values()
        ),
        "its Python and Node died with the worker": len(orphans) >= 3 and have_ended(orphans),
        "every ledger came back whole": all(_events(path)[-1]["kind"] == "ended" for path in finished),
        "each summary names the folder that it is in": all(
            folder / json.loads((path / "summary.json").read_text())["run_dir"] == path for path in finished
        ),
        "one hash": len({record["hash"] for record in finished.values()}) == 1,
        "the lost run's money is counted, and the bound held": sum(call["cost_usd"] for call in calls)
        < result["cost"]["spent_usd"]
        <= result["cost"]["most_usd"],
        "the key is in no file, log or output": KEY.encode() not in written,
        "Dask listened on loopback only": addresses == {"127.0.0.1"},
        "no traceback": "Traceback" not in (folder / "output.txt").read_text(),
    }


def _records(folder):
    return {path.parent: json.loads(path.read_text()) for path in folder.glob("*/run.json")}


def _events(run):
    ledger = run / "ledger.jsonl"
    return [json.loads(line) for line in ledger.read_bytes().split(b"\n")[:-1]] if ledger.exists() else []


def _paid(run):
    return [event for event in _events(run) if event["kind"] == "usage"]
