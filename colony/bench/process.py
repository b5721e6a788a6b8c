"""Starts the process of one run and holds its pipes, on the bench's own machine or on a worker."""

import contextlib
import subprocess
import sys
import threading
import time
from pathlib import Path

from pydantic import ValidationError

from colony.bench.messages import Answer, Lost, Order, RunReport
from colony.errors import BadInput
from colony.llm.providers import endpoint_for
from node_bridge.process.apart import APART
from node_bridge.process.environment import python_environment

LOG = "player.log"
SILENT_SECONDS = 120


def _key_variables(order: Order) -> set[str]:
    """Those that this run's models are asked with, and its minds need. The control has none."""
    variables: set[str | None] = set(order.variables)
    for each in order.scenario.get("residents", ()):
        if each["model"]:
            with contextlib.suppress(BadInput):  # The run will say so itself.
                endpoint = endpoint_for(each["provider"], each["base_url"], each["model"], named=order.named)
                variables.add(endpoint.key_variable)
    return set(filter(None, variables))


class PlayerProcess:
    def __init__(self, order: Order, folder: Path) -> None:
        with (folder / LOG).open("wb") as log:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", "colony.bench.player", str(folder.absolute())],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                env=python_environment(online=True, keys=_key_variables(order)),
                **APART,
            )
        self._report, self._told = RunReport(), Answer()
        self._silence, self._asked = 0.0, time.monotonic()
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()
        self._write(order)

    def exchange(self, answer: Answer) -> RunReport:
        """Gives the latest report, without waiting. Raises `Lost` if the process goes or hangs before its last."""
        if answer != self._told:
            self._told = answer
            self._write(answer)
        if not self._reader.is_alive() and not self._report.ended:
            status = self._process.returncode
            how = f"was killed by signal {-status}" if status < 0 else f"ended with status {status}; see {LOG}"
            raise Lost(f"Its process {how}.")
        # A long gap between two questions is ours, as after Ctrl-Z, and its reports may not have been read yet.
        before, self._asked = self._asked, time.monotonic()
        self._silence += min(self._asked - before, 1)
        if self._silence > SILENT_SECONDS and not self._report.ended:
            raise Lost(f"Its process hung: it was silent for {SILENT_SECONDS} s.")
        return self._report

    def close(self) -> None:
        self._process.kill()
        self._reader.join()
        for pipe in filter(None, (self._process.stdin, self._process.stdout)):
            with contextlib.suppress(OSError):
                pipe.close()

    def _write(self, message: Order | Answer) -> None:
        assert self._process.stdin
        with contextlib.suppress(OSError):
            self._process.stdin.write(message.model_dump_json().encode() + b"\n")
            self._process.stdin.flush()

    def _read(self) -> None:
        for line in self._process.stdout or ():
            with contextlib.suppress(ValidationError):  # A kill can tear the last line.
                self._report = RunReport.model_validate_json(line)
            self._silence = 0
        self._process.wait()
