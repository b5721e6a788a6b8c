"""How long a big ledger takes to open: from the start of `colony watch` to a page that Chromium has wholly drawn.

python -m benchmarks.cold_open --events 1000000
python -m benchmarks.cold_open --run DIR --screenshot page.png

The browser is already open, with nothing cached. On Linux, the ledger is first dropped from the system's cache.
"""

import argparse
import contextlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil
from playwright.sync_api import Page, sync_playwright

from benchmarks.big_ledger import write_ledger
from colony.ledger.file import NAME

TARGET_SECONDS = 10


def cpu_seconds(process: psutil.Process) -> float:
    """With that of its children, ended or not."""
    total = 0.0
    for member in (process, *process.children(recursive=True)):
        with contextlib.suppress(psutil.NoSuchProcess):
            total += sum(member.cpu_times()[:4])
    return total


def uncache(ledger: Path) -> None:
    with ledger.open("rb") as file:
        os.fsync(file.fileno())
        if hasattr(os, "posix_fadvise"):
            os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)


def open_in(page: Page, run: Path, screenshot: Path | None) -> dict:
    errors = []
    page.on("pageerror", lambda error: errors.append(str(error)))
    uncache(run / NAME)
    load, cpu, began = psutil.getloadavg()[0], cpu_seconds(psutil.Process()), time.monotonic()
    command = [sys.executable, "-m", "colony", "watch", str(run), "--port", "0", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
        try:
            page.goto(json.loads(server.stdout.readline())["address"], timeout=0)
            page.wait_for_selector("body[data-ready]", timeout=900_000)
            page.evaluate("new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)))")
            seconds, served = time.monotonic() - began, psutil.Process(server.pid)
            server_cpu = cpu_seconds(served)
            found = {
                "events": page.evaluate("fetch('api/story').then((answer) => answer.json())")["last_seq"] + 1,
                "megabytes": round((run / NAME).stat().st_size / 1e6),
                "wall_seconds": round(seconds, 1),
                "server_cpu_seconds": round(server_cpu, 1),
                "of_which_in_a_second_process": round(sum(map(cpu_seconds, served.children())), 1),
                "browser_cpu_seconds": round(cpu_seconds(psutil.Process()) - cpu - server_cpu, 1),
                "server_megabytes": round(served.memory_info().rss / 1e6),
                "cores": os.cpu_count(),
                "load_before": round(load, 1),
                "page_errors": errors,
            }
            if screenshot:
                page.screenshot(path=screenshot, full_page=True, timeout=0)
            return found
        finally:
            server.terminate()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--events", type=int, default=1_000_000)
    parser.add_argument("--run", type=Path, help="open this run, rather than make one")
    parser.add_argument("--screenshot", type=Path)
    options = parser.parse_args()
    chromium = os.environ.get("COLONY_CHROMIUM") or shutil.which("chromium")
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        run = options.run or Path(scratch, "run")
        if not options.run:
            write_ledger(run, options.events)
        browser = playwright.chromium.launch(executable_path=chromium)
        page = browser.new_page(viewport={"width": 1440, "height": 900})
        found = open_in(page, run, options.screenshot)
    print(json.dumps(found))
    sys.exit(found["wall_seconds"] > TARGET_SECONDS or bool(found["page_errors"]))


if __name__ == "__main__":
    main()
