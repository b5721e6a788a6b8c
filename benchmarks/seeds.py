"""Plays a range of seeds, each in a process of its own."""

import argparse
import json
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from colony.ledger.file import new_run_folder

Play = Callable[[int, Path, argparse.Namespace], object]
Judge = Callable[[Path], dict]


def seeds(text: str) -> list[int]:
    """Such as 1-5, or 3,8."""
    spans = (part.partition("-") for part in text.split(","))
    return [seed for first, _, last in spans for seed in range(int(first), int(last or first) + 1)]


def parser_for(description: str | None, usual: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--seeds", type=seeds, default=usual, help="such as 1-5, or 3,8")
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--out", type=Path, default=None, help="finished runs in it are read, not run again")
    return parser


def play_all(options: argparse.Namespace, play: Play, judge: Judge) -> list[dict]:
    """Gives each run's figures, and prints them as it ends."""
    out = options.out or new_run_folder()
    with ProcessPoolExecutor(options.jobs, max_tasks_per_child=1) as pool:
        jobs = [pool.submit(_play, seed, out / f"seed-{seed}", options, play, judge) for seed in options.seeds]
        return [job.result() for job in jobs]


def _play(seed: int, folder: Path, options: argparse.Namespace, play: Play, judge: Judge) -> dict:
    if not (folder / "summary.json").exists():
        play(seed, folder, options)
    print(json.dumps(figures := judge(folder)), flush=True)
    return figures
