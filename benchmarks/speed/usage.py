"""What a process and all its descendants use, and the machine that they run on."""

import contextlib
import os
import platform
import statistics
import subprocess
import time
from pathlib import Path

import psutil


def tree(pid: int | None = None) -> list[psutil.Process]:
    """By default that of this process."""
    root = psutil.Process(pid)
    return [root, *root.children(recursive=True)]


def cpu_seconds(processes: list[psutil.Process]) -> float:
    """User and system time of all threads, with that of children that have ended and were waited for."""
    total = 0.0
    for process in processes:
        with contextlib.suppress(psutil.NoSuchProcess):
            total += sum(process.cpu_times()[:4])
    return total


class Meter:
    """The CPU time that some processes use within its `with` blocks, to the microsecond. Linux only."""

    def __init__(self, processes: list[psutil.Process]) -> None:
        # What clock_getcpuclockid(3) gives. psutil counts in hundredths of a second.
        self._clocks = [~process.pid << 3 | 2 for process in processes]
        self.milliseconds: list[float] = []

    def __enter__(self) -> None:
        self._began = sum(map(time.clock_gettime, self._clocks))

    def __exit__(self, *_: object) -> None:
        self.milliseconds.append(1000 * (sum(map(time.clock_gettime, self._clocks)) - self._began))

    @property
    def mean(self) -> float:
        return statistics.fmean(self.milliseconds)


def pss_megabytes(processes: list[psutil.Process]) -> float:
    """Proportional set size: a page that several processes share is divided among them. Linux only."""
    total = 0
    for process in processes:
        with contextlib.suppress(psutil.NoSuchProcess):
            total += process.memory_full_info().pss
    return total / 1e6


def machine() -> str:
    cpuinfo = Path("/proc/cpuinfo")
    lines = cpuinfo.read_text().splitlines() if cpuinfo.exists() else []
    chip = next((line.partition(":")[2].strip() for line in lines if line.startswith("model name")), platform.machine())
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    node = subprocess.run([os.environ.get("NODE_BIN", "node"), "--version"], capture_output=True, text=True).stdout
    return (
        f"{cores} cores of {chip}, {psutil.virtual_memory().total / 2**30:.0f} GiB, {platform.system()}, "
        f"Python {platform.python_version()}, Node {node.strip().lstrip('v')}, load {psutil.getloadavg()[0]:.1f}"
    )
