"""How far minds of your own are from the control, through `colony bench`: four residents for one day.

python -m benchmarks.baselines minds.py:Idle minds.py:Woodcutter --seeds 1-5 --out runs/baselines

The minds' files are run as code. The same command goes on after a stop.
"""

import argparse
import json
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks.seeds import seeds
from colony.bench.leaderboard import words
from colony.bench.leaderboard.result import Leaderboard


def plan_for(options: argparse.Namespace) -> str:
    terms = {"scenarios": ["hardcore"], "seeds": options.seeds, "days": options.days, "bots": options.bots}
    terms |= {"terrain": options.terrain} if options.terrain else {}
    lines = [f"{key} = {json.dumps(value)}" for key, value in terms.items()]
    for mind in options.minds:
        lines += ["[[models]]", f"mind = {json.dumps(str(Path(mind).absolute()), ensure_ascii=False)}"]
    return "\n".join(lines) + "\n"


def report(board: Leaderboard) -> Iterator[str]:
    for ranking in board.rankings:
        for each in ranking.standings:
            score, level = words.mean(each.score, words.points), words.mean(each.level, words.level)
            yield f"{each.contestant}: score {score}, stage + progress {level}. {words.left_out(each)}".strip()
            yield "  by seed: " + ", ".join(
                f"{one.seed}: {words.points(one.value)} ({words.level(other.value)})"
                for one, other in zip(each.scores, each.levels, strict=True)
            )
            for what, widened, plain, form in (
                ("score", each.difference, each.plain_difference, words.signed),
                ("stage + progress", each.level_difference, each.plain_level_difference, words.signed_level),
            ):
                if widened:
                    intervals = f"widened: {words.interval(widened, form)}; plain t: {words.interval(plain, form)}"
                    yield f"  {what} less the control's: {form(widened.mean)} ({intervals})"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("minds", nargs="+", metavar="FILE.py:Class")
    parser.add_argument("--seeds", type=seeds, default="1-5")
    parser.add_argument("--days", type=float, default=1)
    parser.add_argument("--bots", type=int, default=4)
    parser.add_argument("--terrain")
    parser.add_argument("--jobs", type=int)
    parser.add_argument("--out", type=Path, default=Path("runs/baselines"), help="gets plan.toml and bench/")
    options = parser.parse_args()
    options.out.mkdir(parents=True, exist_ok=True)
    (plan := options.out / "plan.toml").write_text(plan_for(options), encoding="utf-8")
    command = [sys.executable, "-m", "colony", "bench", str(plan), "--out", str(options.out / "bench")]
    command += ["--allow-code", "--json", *(["--jobs", str(options.jobs)] if options.jobs else [])]
    done = subprocess.run(command, stdout=subprocess.PIPE, check=False)
    if done.stdout:
        print("\n".join(report(Leaderboard.model_validate(json.loads(done.stdout)["leaderboard"]))))
    return done.returncode


if __name__ == "__main__":
    sys.exit(main())
