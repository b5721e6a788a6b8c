"""`colony drill`."""

import asyncio
import contextlib
import json
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from colony.cli.options import AsJson, runtime, say
from colony.drills.runner import SceneResult, play
from colony.drills.scene import Scene, built_in_names, load_scene
from colony.errors import BadInput
from colony.servers.layout import Layout, Speed, parse_speed
from node_bridge.runtime import Runtime
from primitives.words import listed, printable, quoted
from recipes import VERSIONS


def drill(
    scenes: Annotated[
        list[str] | None, typer.Argument(metavar="[NAME|FILE]...", help="All built-in ones by default.")
    ] = None,
    list_only: Annotated[bool, typer.Option("--list", help="List the built-in scenes.")] = False,
    repeat: Annotated[
        int, typer.Option(min=1, max=1000, help="Play each this often, with the next seed each time.")
    ] = 1,
    seed: Annotated[
        int, typer.Option(min=0, max=2**30, help="The first seed, which decides how animals and drops move.")
    ] = 0,
    speed: Annotated[str, typer.Option(help="max, or times real time.")] = "max",
    mc_version: Annotated[str, typer.Option(metavar="V", help="The embedded world's version.")] = VERSIONS[0],
    as_json: AsJson = False,
) -> None:
    """Play scenes with the real primitives, and have the server judge them."""
    if list_only:
        print(json.dumps({"scenes": built_in_names()}) if as_json else "\n".join(built_in_names()))
        return
    if mc_version not in VERSIONS:
        raise BadInput(f"--mc-version is {listed(VERSIONS, 'or')}, not {quoted(mc_version)}.")
    clock, chosen = parse_speed(speed), [load_scene(name) for name in scenes or built_in_names()]
    plays = [(scene, seed + number) for scene in chosen for number in range(repeat)]
    tell: Callable[[str], None] = say if as_json else print
    results = asyncio.run(_play_all(runtime(), clock, mc_version, plays, tell))
    passed, lies = sum(result.passed for result in results), sum(result.false_successes for result in results)
    tell(f"{passed} passed, {len(results) - passed} failed, {lies} false successes")
    if as_json:
        played = [result.model_dump(mode="json") for result in results]
        print(
            json.dumps({"passed": passed, "failed": len(results) - passed, "false_successes": lies, "scenes": played})
        )
    if passed < len(results):
        raise typer.Exit(1)


async def _play_all(
    node: Runtime, speed: Speed, version: str, plays: list[tuple[Scene, int]], tell: Callable[[str], None]
) -> list[SceneResult]:
    results = []
    async with contextlib.AsyncExitStack() as stack:
        layout = Layout(stack, node, Path(stack.enter_context(tempfile.TemporaryDirectory())), speed)
        for scene, seed in plays:
            results.append(result := await play(layout, scene, seed, version))
            tell(_report(result))
    return results


def _report(result: SceneResult) -> str:
    ticks = sum(step.ticks for step in result.steps)
    lines = [f"{'pass' if result.passed else 'FAIL'}  {printable(result.name)} (seed {result.seed}, {ticks} ticks)"]
    if not result.passed:
        lines += [f"      {printable(problem)}" for problem in result.problems]
        for number, step in enumerate(result.steps, 1):
            lines.append(f"      step {number}: {step.status}{f' ({step.code})' if step.code else ''}")
            lines += [f"        {line.tick:>5}  {printable(line.text)}" for line in step.log[-12:]]
    return "\n".join(lines)
