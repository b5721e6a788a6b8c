"""Every scene in real time against `colony server` over RCON. Run `python -m benchmarks.real_time_drills`.

One server would take over an hour, so the scenes are dealt out to several that run side by side.
"""

import argparse
import contextlib
import json
import os
import secrets
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from colony.drills.results import DrillReport
from colony.drills.scene import built_in_names

COLONY = (sys.executable, "-m", "colony")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenes", nargs="*", help="all built-in ones by default")
    parser.add_argument("--versions", nargs="+", default=["1.21.4", "1.21.8", "1.21.11"])
    parser.add_argument("--servers", type=int, default=8, help="how many run side by side")
    parser.add_argument("--switch", action="append", default=[], help="for the servers, such as latency=300")
    parser.add_argument("--out", type=Path, help="a folder for each version's merged report")
    options = parser.parse_args()
    scenes, sound = options.scenes or built_in_names(), True
    shares = [share for first in range(max(1, options.servers)) if (share := scenes[first :: max(1, options.servers)])]
    for version in options.versions:
        began = time.monotonic()
        with ThreadPoolExecutor(len(shares)) as pool:
            parts = [pool.submit(play, share, version, options.switch) for share in shares]
        report = DrillReport(mc_version=version, audit="rcon")
        for part in parts:
            for result in (*part.result().scenes, *part.result().skipped):
                report.add(result)
        unplayed = len(scenes) - len(report.scenes) - len(report.skipped)
        minutes, load = (time.monotonic() - began) / 60, os.getloadavg()[1]
        print(f"\n{version}: {len(shares)} servers, {minutes:.1f} min, load {load:.1f} on {os.cpu_count()} cores")
        for result in (*report.skipped, *(scene for scene in report.scenes if not scene.passed)):
            print(*result.lines(), sep="\n")
        print(*report.lines(), *[f"{unplayed} NOT PLAYED"] * bool(unplayed), sep="\n", flush=True)
        if options.out:
            options.out.mkdir(parents=True, exist_ok=True)
            (options.out / f"{version}.json").write_text(report.model_dump_json())
        sound &= not (report.failed or unplayed)
    return 0 if sound else 1


def play(scenes: list[str], version: str, switches: list[str]) -> DrillReport:
    """On natural land, as a user's server would have it. The drill finds the version out by itself."""
    environment = os.environ | {"COLONY_RCON_PASSWORD": secrets.token_urlsafe(16)}
    serve = [*COLONY, "server", "--port", "0", "--seed", "1", "--mc-version", version]
    serve += [f"--switch={switch}" for switch in switches]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True, "env": environment}
    with contextlib.ExitStack() as stack:
        server = stack.enter_context(subprocess.Popen(serve, **pipes))
        stack.callback(server.terminate)
        lines = [server.stdout.readline() for _ in range(2)]
        if not all(lines):
            sys.exit(f"colony server did not start: {server.stderr.read()}")
        game, rcon = (line.rpartition(" at ")[2].strip() for line in lines)
        drill = stack.enter_context(
            subprocess.Popen([*COLONY, "drill", *scenes, "--server", game, "--rcon", rcon, "--yes", "--json"], **pipes)
        )
        with ThreadPoolExecutor(1) as reader:
            printed = reader.submit(drill.stdout.read)
            shown = False
            for line in drill.stderr:
                # A verdict is followed by its problems, then by an empty line and the detail.
                shown = line.startswith(("pass", "FAIL", "skip", "error", "Traceback")) or (shown and line[0] == " ")
                if shown:
                    print(f"{version} {line}", end="", file=sys.stderr, flush=True)
    report = DrillReport.model_validate(
        json.loads(printed.result() or "null") or {"mc_version": version, "audit": "rcon"}
    )
    if report.mc_version != version:
        sys.exit(f"The drill took a {version} server for {report.mc_version}.")
    return report


if __name__ == "__main__":
    sys.exit(main())
