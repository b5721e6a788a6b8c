"""Ten residents for a game day on a model that fails in every way. Run `python -m benchmarks.faulty_model`."""

import contextlib
import json
import os
import statistics
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from benchmarks.stand_ins.loopback import KEY, MODEL, Answer, Loopback
from benchmarks.stand_ins.unreliable import FAULTS, Unreliable

# Low enough to be reached within the day.
TOKENS_PER_DAY, MAX_COST = 190_000, 1.85
PRICING = {"prompt": "0.000001", "completion": "0.000002"}


def main() -> int:
    with contextlib.closing(Loopback()) as server, tempfile.TemporaryDirectory() as folder:
        server.key, server.play = KEY, Unreliable(every=5)
        server.routes["/v1/models"] = Answer({"data": [{"id": MODEL, "pricing": PRICING}]})
        options = f"--mind llm --base-url {server.url} --model {MODEL} --bots 10 --days 1 --seed 1 --timeout 2"
        options += f" --tokens-per-day {TOKENS_PER_DAY} --max-cost {MAX_COST} --out run --no-dashboard --json"
        done = subprocess.run(
            [sys.executable, "-m", "colony", "run", *options.split()],
            cwd=folder,
            env=os.environ | {"COLONY_API_KEY": KEY},
            capture_output=True,
        )
        if done.returncode:
            sys.exit(done.stderr.decode())
        written = b"".join(path.read_bytes() for path in Path(folder).rglob("*") if path.is_file())
        events = list(map(json.loads, Path(folder, "run", "ledger.jsonl").read_bytes().splitlines()))

    summary = json.loads(done.stdout)
    sources = Counter(event["source"] for event in events if event["kind"] == "decision")
    limits = Counter(event["limit"] for event in events if event["kind"] == "limit" and event["reached"])
    usage = [event for event in events if event["kind"] == "usage"]
    # A request is charged to the day of its view, which the ledger gives as ticks since the resident joined.
    offsets = {event["actor"]: event["time"] - event["tick"] for event in events if event["kind"] == "joined"}
    tokens = Counter()
    for call in filter(lambda call: call["actor"], usage):  # The trial decision is nobody's.
        day = (call["tick"] + offsets[call["actor"]]) // 24000
        tokens[call["actor"], day] += call["input_tokens"] + call["output_tokens"]
    cost = sum(call["cost_usd"] for call in usage)
    requests = [raw.decode() for raw in server.raw if b"keep the diary" not in raw]
    sizes = list(map(len, requests))
    fixed = next(index for index, letters in enumerate(zip(*requests, strict=False)) if len(set(letters)) > 1)
    labels = {f"scripted(fallback: {why})" for why in ["budget", *(why for why, _ in FAULTS.values() if why)]}

    print(json.dumps(summary))
    print(f"Faults played: {server.play.played.total()}. Limits reached: {dict(limits)}.")
    print("\n".join(f"{count:5} {source}" for source, count in sources.most_common()))
    print(f"Most tokens in a resident's day: {max(tokens.values()):,} of {TOKENS_PER_DAY:,}.")
    print(f"Cost: ${cost:.4f} of ${MAX_COST}.")
    print(f"Requests whose bill was not seen: {dict(Counter(call['error'] for call in usage if call['estimated']))}.")
    print(f"{len(sizes)} requests, median {statistics.median(sizes):,.0f} characters, maximum {max(sizes):,}.")
    print(f"The first {fixed:,} are always the same: {fixed / max(sizes):.0%} of the longest.")
    checks = {
        "no crash": b"Traceback" not in done.stderr + written,
        "every fault was played": set(server.play.played) == set(FAULTS),
        "each fallback is labelled": labels <= set(sources) and "scripted" not in sources,
        "a cap was reached": bool(limits),
        "both caps held": max(tokens.values()) <= TOKENS_PER_DAY and cost <= MAX_COST,
        "requests are bounded and cacheable": max(sizes) <= min(16_000, fixed / 0.6),
        "the key is in no file or output": KEY.encode() not in written + done.stdout + done.stderr,
    }
    print("\n".join(f"{'ok ' if passed else 'BAD'} {check}" for check, passed in checks.items()))
    return 0 if all(checks.values()) else 1


if __name__ == "__main__":
    sys.exit(main())
