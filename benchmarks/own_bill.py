"""Runs the commands against a loopback endpoint that keeps its own bill, and holds that against what they show and
against the cap. `python -m benchmarks.own_bill [CASE...]` takes a few minutes, and fails if any cap was passed.
"""

import contextlib
import itertools
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.stand_ins.billing import Billing
from benchmarks.stand_ins.loopback import KEY, MODEL, Answer, Loopback, error, late

CAP = 1
PRICED = "gpt-6-astra"
PRICES = (10, 50, 1, 12.5)
RUN = "run --bots 4 --days 0.02 --seed 1 --out run --no-dashboard --json"


class Case:
    def __init__(self, server: Loopback, folder: Path) -> None:
        self.server, self.folder, self.statuses = server, folder, []
        self.llm = f"--mind llm --base-url {server.url}"
        server.key = KEY
        server.play = self.bill = Billing(*PRICES, written=400)
        server.routes["/v1/models"] = Answer({"data": [{"id": MODEL}, {"id": PRICED}]})

    def colony(self, line: str, kill_after: int | None = None, typed: str = "") -> str:
        """Its output. With `kill_after`, it is killed while that many more requests are billed and the last is open."""
        bill, spoil = self.bill, self.bill.spoil
        if kill_after:
            last = bill.requests + kill_after
            bill.spoil = lambda answer: late(answer, 600) if bill.requests >= last else answer
        with tempfile.TemporaryFile("w+") as out, tempfile.TemporaryFile("w+") as orders:
            orders.write(typed)
            orders.seek(0)
            process = subprocess.Popen(
                [sys.executable, "-m", "colony", *line.split()],
                cwd=self.folder,
                env=os.environ | {"COLONY_API_KEY": KEY, "COLONY_DATA_DIR": str(self.folder / "data")},
                stdin=orders,
                stdout=out,
                stderr=out,
            )
            while process.poll() is None:
                if kill_after and bill.requests >= last:
                    process.kill()
                time.sleep(0.02)
            bill.spoil = spoil
            self.statuses.append(process.returncode)
            out.seek(0)
            return out.read()

    def run(self, options: str, cap: float = CAP) -> float | None:
        return _shown(self.colony(f"{RUN} {self.llm} --max-cost {cap} {options}"))


def _shown(output: str) -> float | None:
    result = next((json.loads(line) for line in output.splitlines() if line.startswith("{")), None)
    return result and (result["cost"]["spent_usd"] if "cost" in result else result["cost_usd"])


def unpriced(case: Case) -> float | None:
    return case.run(f"--model {MODEL}")


def given_rates(case: Case) -> float | None:
    return case.run(f"--model {MODEL} --rates 10,50")


def priced_and_cached(case: Case) -> float | None:
    return case.run(f"--model {PRICED} --provider openai")


def cap_of_nothing(case: Case) -> float | None:
    return case.run(f"--model {PRICED} --provider openai", cap=0)


def own_key_at_openrouter(case: Case) -> float | None:
    case.bill.byok = True
    pricing = {"prompt": "0.00001", "completion": "0.00005"}
    case.server.routes["/v1/models"] = Answer({"data": [{"id": MODEL, "pricing": pricing}]})
    return case.run(f"--model {MODEL} --provider openrouter")


def lost_answers(case: Case) -> float | None:
    """Every third answer times out, is cut off or becomes a proxy's error, after it has been billed."""
    losses = [lambda answer: late(answer, 600), lambda _: Answer(None), lambda _: error(504, "Too slow")]
    turns = itertools.cycle(turn for loss in losses for turn in (None, None, loss))
    case.bill.spoil = lambda answer: loss(answer) if (loss := next(turns)) else answer
    return case.run(f"--model {PRICED} --provider openai --timeout 2")


def two_kills(case: Case) -> float | None:
    options = f"{case.llm} --provider openai"
    case.colony(f"{RUN} {options} --model {PRICED} --max-cost {CAP} --concurrency 1", kill_after=6)
    resume = f"run --resume run --no-dashboard --json {options}"
    case.colony(resume, kill_after=6)
    return _shown(case.colony(resume))


def killed_bench(case: Case) -> float | None:
    model = f'{{ model = "{PRICED}", provider = "openai", base_url = "{case.server.url}" }}'
    plan = f'scenarios = ["hardcore"]\nseeds = [1, 2]\nbots = 2\ndays = 0.02\nbudget.cost_usd = {CAP}\n'
    (case.folder / "plan.toml").write_text(f"{plan}models = [{model}]")
    command = "bench plan.toml --jobs 2 --allow-host 127.0.0.1 --json"
    case.colony(command, kill_after=4)
    return _shown(case.colony(command))


def restarted_companion(case: Case) -> float | None:
    command = f"companion --owner Sam {case.llm} --provider openai --model {PRICED} --max-cost {CAP}"
    case.bill.written = 2000
    case.colony(command, kill_after=3, typed="get 1 wood\n")
    case.colony(command, kill_after=3, typed="get 1 wood\n")
    case.colony(command, typed="what do you have?\n")
    return float(re.findall(r"has spent \$([\d.]+)", case.colony(command))[-1])


CASES = (
    *(unpriced, given_rates, priced_and_cached, cap_of_nothing, own_key_at_openrouter, lost_answers),
    *(two_kills, killed_bench, restarted_companion),
)


def main() -> int:
    failed = False
    for play in [each for each in CASES if each.__name__ in sys.argv[1:]] or CASES:
        with contextlib.closing(Loopback()) as server, tempfile.TemporaryDirectory() as folder:
            shown = play(case := Case(server, Path(folder)))
        bill, cap = case.bill, 0 if play is cap_of_nothing else CAP
        failed |= not bill.usd - 1e-4 <= (shown or 0) <= cap or bill.usd > cap
        print(
            f"{play.__name__}: billed ${bill.usd:.4f}, shown {'nothing' if shown is None else f'${shown:.4f}'}, "
            f"cap ${cap}; {bill.requests} requests, {bill.cache_reads:,} cached tokens, statuses {case.statuses}",
            flush=True,
        )
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
