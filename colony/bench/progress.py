"""A bench in the terminal: a line for each run that ends, and on a terminal a bar for each that is under way."""

import time
from typing import Self

from rich import progress as bars
from rich.console import Console
from rich.text import Text

from colony.bench.cost import dollars
from colony.bench.schedule import Fixture
from primitives.base.words import clipped, printable

_PLAIN_SECONDS = 30


class Progress:
    def __init__(self, console: Console, finished: int, runs: int) -> None:
        self._console, self._finished, self._runs = console, finished, runs
        self._bars = bars.Progress(
            bars.TextColumn("{task.description}", markup=False),
            bars.BarColumn(),
            bars.TaskProgressColumn(),
            bars.TimeElapsedColumn(),
            console=console,
            transient=True,
            refresh_per_second=2,
            redirect_stdout=False,
            redirect_stderr=False,
            disable=not console.is_terminal,
        )
        self._all = self._bars.add_task(self._standing(0), total=runs, completed=finished)
        self._rows: dict[Fixture, bars.TaskID] = {}
        self._done: dict[Fixture, float] = {}
        self._said = time.monotonic()

    def __enter__(self) -> Self:
        self._bars.start()
        return self

    def __exit__(self, *_: object) -> None:
        if self._console.is_terminal:
            self._bars.stop()

    def begin(self, fixture: Fixture, place: str) -> None:
        self._rows[fixture], self._done[fixture] = self._bars.add_task(f"  {clipped(str(fixture), 60)}", total=1), 0
        if not self._console.is_terminal:
            self._say(f"Started {fixture}, on {place}.")

    def advance(self, fixture: Fixture, done: float, spent: float) -> None:
        self._done[fixture] = done
        self._bars.update(self._rows[fixture], completed=min(done, 0.99))
        self._update(spent)
        if not self._console.is_terminal and time.monotonic() - self._said > _PLAIN_SECONDS:
            shares = ", ".join(f"{share:.0%}" for share in self._done.values())
            self._say(f"{self._standing(spent)}. Under way: {shares}.")

    def finish(self, fixture: Fixture, spent: float) -> None:
        self._finished += 1
        self._end(fixture, f"Finished {fixture}. {self._standing(spent)}.", spent)

    def abort(self, fixture: Fixture, reason: str, spent: float) -> None:
        self._end(fixture, f"Aborted {fixture}. {reason}", spent)

    def _end(self, fixture: Fixture, line: str, spent: float) -> None:
        self._bars.remove_task(self._rows.pop(fixture))
        del self._done[fixture]
        self._update(spent)
        self._say(line)

    def _update(self, spent: float) -> None:
        completed = self._finished + 0.99 * sum(self._done.values())
        self._bars.update(self._all, description=self._standing(spent), completed=completed)

    def _standing(self, spent: float) -> str:
        return f"{self._finished} of {self._runs} runs{f', {dollars(spent)}' if spent else ''}"

    def _say(self, line: str) -> None:
        self._said = time.monotonic()
        self._console.print(Text(printable(line)), soft_wrap=True)
