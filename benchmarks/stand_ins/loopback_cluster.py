"""A real `dask scheduler` and `dask worker` processes, on loopback and without dashboards."""

import json
import os
import subprocess
import sys
import time

import psutil

KEYLESS = {name: value for name, value in os.environ.items() if not name.endswith("_API_KEY")}


def until(condition, seconds=600):
    due = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < due, "waited in vain"
        time.sleep(0.1)
    return result


def have_ended(processes):
    def ended(process):
        try:
            return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    return all(map(ended, processes))


class LoopbackCluster:
    """Each process works in a folder of its own, and leaves its output there as `log`."""

    def __init__(self, folder):
        self.folder, self.workers, self._started = folder, {}, []
        file = folder / "scheduler" / "address.json"
        # Even without a dashboard, each serves some pages, by default on every interface.
        self._start("scheduler", "scheduler", "--port", 0, "--scheduler-file", file)
        self.address = json.loads(until(lambda: file.exists() and file.read_text().endswith("}") and file.read_text()))[
            "address"
        ]

    def add_worker(self, name, **environment):
        options = ("--nthreads", 1, "--no-nanny", "--local-directory", self.folder / name)
        self.workers[name] = self._start(name, "worker", self.address, *options, **environment)
        until(lambda: "Registered to" in (self.folder / name / "log").read_text())

    def kill(self, name):
        """Gives the processes that the worker had started."""
        offspring = psutil.Process(self.workers[name].pid).children(recursive=True)
        self.workers[name].kill()
        return offspring

    def listening_on(self):
        alive = (psutil.Process(process.pid) for process in self._started if process.poll() is None)
        return {each.laddr.ip for process in alive for each in process.net_connections() if each.status == "LISTEN"}

    def close(self):
        for process in self._started:
            process.kill()
            process.wait()

    def _start(self, name, *arguments, **environment):
        (home := self.folder / name).mkdir(parents=True)
        private = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
        with (home / "log").open("wb") as log:
            command = [sys.executable, "-m", "dask", *map(str, arguments), *private]
            process = subprocess.Popen(command, cwd=home, env=KEYLESS | environment, stdout=log, stderr=log)
        self._started.append(process)
        return process
