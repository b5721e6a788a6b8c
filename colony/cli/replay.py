"""`colony replay`."""

import asyncio
import contextlib
import json
import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from colony.cli import mind_options as minds
from colony.cli.options import AsJson, on_interrupt, runtime, say
from colony.errors import BadInput
from colony.ledger.file import ledger_folder
from colony.run.gc_tuning import collecting_seldom
from colony.run.replay.playing import WHY_IT_MAY_DIFFER, replaying
from colony.run.replay.stretches import Stretch, stretches_of
from colony.scenario.user_code import file_from


def replay(
    run: Annotated[Path, typer.Argument(metavar="RUN", help="A run's folder. It is only read.")],
    tools: minds.ToolsOption = None,
    allow_code: minds.AllowCodeOption = False,
    as_json: AsJson = False,
) -> None:
    """Play a run again from its recorded decisions, with no model, and name the first fact that differs."""
    stretches, left_out = [], []
    for stretch in stretches_of(ledger_folder(run)):
        try:
            stretch.start()
            stretches.append(stretch)
        except BadInput as why:
            left_out.append(str(why))
    if not stretches:
        raise BadInput(f"It cannot be replayed. {left_out[0]}")
    with contextlib.redirect_stdout(sys.stderr):  # A user's tool may print.
        result = asyncio.run(_replay(stretches, tools, allow_code, left_out))
    if as_json:
        print(json.dumps(result))
    else:
        print(result["verdict"])
    if not result["same"]:
        raise typer.Exit(1)


async def _replay(
    stretches: list[Stretch], tools: list[str] | None, allow_code: bool, left_out: list[str]
) -> dict[str, Any]:
    code, files = minds.named_code(None, tools, allowed=allow_code), [file_from(Path(), each) for each in tools or ()]
    equal, wording, lines = 0, None, [f"Not replayed: {why}" for why in left_out]
    for stretch in stretches:
        async with replaying(stretch, runtime(), code, files, say) as again:
            say(f"Replaying events {stretch.opening} to {stretch.last}.")
            with on_interrupt(lambda: again.end("interrupted")), collecting_seldom():
                ended = (await again.play())["ended"]
        equal, difference = equal + again.comparison.equal, again.comparison.difference
        wording = wording or again.comparison.wording
        if not again.finished:
            break
        if stretch.cut:
            lines.append(f"The run was cut short after event {stretch.last}. How it wound up is not replayed.")
        elif stretch is stretches[-1] and not (stretch.ended or left_out):
            lines.append(f"The ledger stops at event {stretch.last}, with no ending: the run was killed, or goes on.")
    if wording:
        lines.append(f"Some words differ, first at {wording}.")
    if difference:
        lines.append(f"After {equal:,} equal events, the replay differs at {difference}.\n{WHY_IT_MAY_DIFFER}")
    elif again.finished:
        lines.append(f"The replay gave the same facts: all {equal:,} events that were replayed are equal.")
    else:
        lines.append(f"The replay did not finish ({ended}). Its first {equal:,} events were equal.")
    return {
        "same": again.finished and not left_out,
        "equal": equal,
        "difference": difference and difference.model_dump(mode="json"),
        "wording": wording and wording.model_dump(mode="json"),
        "left_out": left_out,
        "verdict": "\n".join(lines),
    }
