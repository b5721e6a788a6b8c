"""python -m benchmarks.speed [MEASURE[:SETTING=VALUE,...] ...] [--json]

Without a name, every measure is run. Each runs in a process of its own. The exit status is 1 if a target was missed.
"""

import argparse
import asyncio
import contextlib
import importlib
import inspect
import json
import subprocess
import sys
from collections.abc import Callable

from rich.console import Console
from rich.table import Table

from benchmarks.speed.row import Row
from benchmarks.speed.usage import machine

MEASURES = ("colony", "scale", "memory", "view", "search", "paths", "stall", "pickaxe", "twenty_days", "determinism")
_VERDICTS = {True: "met", False: "missed", None: ""}


def parse(asked: str) -> Callable[[], list[Row]]:
    name, _, rest = asked.partition(":")
    if name not in MEASURES:
        raise ValueError(f"there is no measure {name!r}; there are {', '.join(MEASURES)}")
    measure = importlib.import_module(f"benchmarks.speed.{name}").measure
    defaults = {key: parameter.default for key, parameter in inspect.signature(measure).parameters.items()}
    settings = {}
    for key, _, value in (pair.partition("=") for pair in rest.split(",") if pair):
        if key not in defaults:
            raise ValueError(f"{name} has no setting {key!r}; it has {', '.join(defaults) or 'none'}")
        settings[key] = value in ("1", "true") if isinstance(defaults[key], bool) else type(defaults[key])(value)
    if inspect.iscoroutinefunction(measure):
        return lambda: asyncio.run(measure(**settings))
    return lambda: measure(**settings)


def apart(asked: str) -> list[Row]:
    """So that no measure is charged for the memory or the processes of the one before."""
    print(f"measuring {asked}", file=sys.stderr)
    done = subprocess.run([sys.executable, "-m", __package__, asked, "--json"], stdout=subprocess.PIPE)
    if not done.stdout:
        return [Row(asked, f"not measured: it ended with status {done.returncode}", met=False)]
    return [Row(**row) for row in json.loads(done.stdout)["rows"]]


def show(rows: list[Row], where: str) -> None:
    console = Console(markup=False, highlight=False, width=None if sys.stdout.isatty() else 160)
    table = Table("Measure", "Ours", "Baseline", "Target", "")
    for row in rows:
        table.add_row(row.measure, row.ours, row.baseline, row.target, _VERDICTS[row.met])
        if row.details:
            details = json.loads(json.dumps(row.details), parse_float=lambda text: float(f"{float(text):.4g}"))
            console.print(f"{row.measure}: {json.dumps(details)}", style="dim", soft_wrap=True)
    console.print(table, where, sep="\n")


def main() -> int:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("measures", nargs="*", default=MEASURES, metavar="MEASURE", help=", ".join(MEASURES))
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    options = parser.parse_args()
    try:
        measures = [parse(asked) for asked in options.measures]
    except ValueError as error:
        parser.error(str(error))
    where = machine()
    with contextlib.redirect_stdout(sys.stderr):
        rows = measures[0]() if len(measures) == 1 else [row for asked in options.measures for row in apart(asked)]
    if options.json:
        print(json.dumps({"machine": where, "rows": [row.as_json() for row in rows]}))
    else:
        show(rows, where)
    return 1 if any(row.met is False for row in rows) else 0


if __name__ == "__main__":
    sys.exit(main())
