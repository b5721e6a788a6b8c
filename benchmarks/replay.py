"""A model run against a loopback endpoint replays to the same facts. Run `python -m benchmarks.replay`.

The stand-in answers after a random delay, fails in every way in turn, and runs into a cap on tokens. Some of the run's
failures are then made again in `colony console --at`.
"""

import argparse
import contextlib
import hashlib
import json
import os
import random
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from benchmarks.stand_ins.loopback import KEY, MODEL, Loopback, late
from benchmarks.stand_ins.unreliable import Unreliable
from colony import read_ledger
from colony.analysis.why.overview import trouble_of


def colony(*words, typed=None):
    command = [sys.executable, "-m", "colony", *map(str, words)]
    return subprocess.run(
        command, env=os.environ | {"COLONY_API_KEY": KEY}, input=typed, capture_output=True, text=True
    )


def contents(folder):
    return {path: hashlib.sha256(path.read_bytes()).digest() for path in folder.rglob("*") if path.is_file()}


def fails_again(run, acted):
    call = json.dumps(acted.call.model_dump(mode="json"))
    done = colony("console", run, "--at", acted.seq, "--json", typed=call + "\n")
    outcome = json.loads(done.stdout)["outcome"] if done.returncode == 0 else {"message": done.stderr}
    same = (outcome.get("status"), outcome.get("code")) == (acted.outcome.status, acted.outcome.code)
    words = "the same words" if outcome["message"] == acted.outcome.message else outcome["message"]
    print(f"{'again' if same else 'NOT  '} {acted.seq} {acted.actor} {acted.call}: {acted.outcome.code}, with {words}")
    return same


def failures_of(run, most):
    """The first of each sort that was the game's doing or the engine's."""
    calls = {event.seq for event in read_ledger(run, "decision") if event.cause is None}
    first = {}
    for acted in read_ledger(run, "action"):
        if acted.cause in calls and (trouble := trouble_of(acted)) and trouble[1] != "mind":
            first.setdefault((acted.call.tool, acted.outcome.status, trouble), acted)
    return list(first.values())[:most]


def play(run, options):
    with contextlib.closing(Loopback()) as server:
        model, delays = Unreliable(every=5), random.Random()
        server.key = KEY
        server.play = lambda body: late(answer := model(body), answer.delay or delays.uniform(0, 0.3))
        words = f"--mind llm --base-url {server.url} --model {MODEL} --bots {options.bots} --days {options.days}"
        words += f" --seed {options.seed} --timeout 2 --tokens-per-day {options.tokens} --no-dashboard"
        if (done := colony("run", *words.split(), "--out", run)).returncode:
            sys.exit(done.stderr)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bots", type=int, default=4)
    parser.add_argument("--days", type=float, default=1)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--tokens", type=int, default=150_000, help="each resident's, for a day")
    parser.add_argument("--failures", type=int, default=3, help="how many to make again at the console")
    parser.add_argument("--run", type=Path, help="check this run, in place of a new one")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        run = options.run or Path(scratch, "run")
        if not options.run:
            play(run, options)
        before = contents(run)
        print(dict(Counter(event.source for event in read_ledger(run, "decision"))))
        print(f"Undecided: {dict(Counter(event.why for event in read_ledger(run, 'undecided')))}")
        print(f"Diaries: {dict(Counter(event.author for event in read_ledger(run, 'diary')))}")
        replayed = colony("replay", run)
        print(replayed.stdout or replayed.stderr)
        again = [fails_again(run, acted) for acted in failures_of(run, options.failures)]
        print(f"{sum(again)} of {len(again)} failures came again at the console.")
        unchanged = contents(run) == before
        print(f"The run's folder is {'unchanged' if unchanged else 'CHANGED'}.")
    return 0 if replayed.returncode == 0 and unchanged else 1


if __name__ == "__main__":
    sys.exit(main())
