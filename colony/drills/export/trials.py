"""Writes a failure as a scene. Ever fuller ones are played on the embedded world until one fails in the same way."""

import contextlib
import shlex
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from pydantic import BaseModel, ValidationError
from rapidfuzz import fuzz

from colony.analysis.why.event import action_at, teammates_in, version_of
from colony.drills.export.cuts import cuts
from colony.drills.export.restaging import Restaging
from colony.drills.export.scene_text import scene_text
from colony.drills.runner import play
from colony.drills.scene import Expectation, Scene
from colony.errors import BadInput
from colony.ledger.events import Acted
from colony.servers.layout import Layout
from colony.servers.versions import DEFAULT_VERSION
from primitives.base.dimensions import title
from primitives.base.outcome import Outcome
from primitives.base.words import clipped, printable
from primitives.toolset import Toolset
from recipes import load_book

ALIKE = 96
"""Of 100. Messages this alike are taken for the same failure, and nothing fuller is tried."""


class Exported(BaseModel):
    """A scene is `reproduced` if playing it gave the same code. `likeness` compares the messages, from 0 to 100."""

    file: Path
    event: int
    code: str
    reproduced: bool
    likeness: int
    staged: str
    lines: int
    verdict: str
    command: str


@dataclass(frozen=True)
class _Trial:
    staging: Restaging
    scene: Scene
    outcome: Outcome | None = None
    reproduced: bool = False
    likeness: int = 0


async def export_scene(run: Path, event: int, file: Path, layout: Layout, tell: Callable[[str], None]) -> Exported:
    """The scene is written even if none failed again: the fullest, from the action's start."""
    acted, version = action_at(run, event), version_of(run)
    if acted.surroundings is None:
        how = f"ended with {acted.outcome.code}" if acted.outcome.code else "succeeded"
        raise BadInput(f"Action {acted.seq} {how}, and kept no surroundings to make a scene of.")
    named = teammates_in(run, acted)
    with _new_file(file) as write:
        trials: list[_Trial] = []
        for cut in cuts(acted.surroundings, crowded=bool(named)):
            if cut.company == "busy" and any(trial.reproduced for trial in trials):
                continue  # Teammates' calls can take minutes of game time, too long for a mere change of words.
            staging = Restaging(acted, acted.surroundings, cut, named, load_book(version))
            try:
                trials.append(trial := await _try(layout, acted, staging, version, tell))
            except ValidationError as invalid:
                tell(f"Staged {cut}: no scene can say it ({printable(invalid.errors()[0]['msg'])}).")
                continue
            if trial.likeness >= ALIKE:
                break
        if not trials:
            raise BadInput(f"Action {acted.seq} cannot be written as a scene.")
        fullest = [trial for trial in trials if not trial.staging.cut.at_end][-1:] or trials[-1:]
        best = max([trial for trial in trials if trial.reproduced] or fullest, key=lambda trial: trial.likeness)
        command = f"colony drill {shlex.quote(file.as_posix())}"
        scene = _expecting(best, acted).model_copy(
            update={"mc_version": version if version != DEFAULT_VERSION else None}
        )
        write(text := scene_text(scene, _comments(run, acted, best, version)))
    return Exported(
        file=file,
        event=acted.seq,
        code=_code(acted),
        reproduced=best.reproduced,
        likeness=best.likeness,
        staged=str(best.staging.cut),
        lines=text.count("\n"),
        verdict=_verdict(acted, best),
        command=command,
    )


@contextlib.contextmanager
def _new_file(path: Path) -> Iterator[Callable[[str], object]]:
    """Is refused before any work is done, and is not left behind unwritten."""
    try:
        file = path.open("x", encoding="utf-8")
    except OSError as error:
        raise BadInput(f"Cannot write {path}: {error.strerror}. Choose another file.") from None
    try:
        with file:
            yield file.write
    except BaseException as error:
        path.unlink()
        if isinstance(error, OSError):
            raise BadInput(f"Cannot write {path}: {error.strerror}.") from None
        raise


def _code(acted: Acted) -> str:
    return next(iter(acted.untruths), acted.outcome.code or "")


async def _try(layout: Layout, acted: Acted, staging: Restaging, version: str, tell: Callable[[str], None]) -> _Trial:
    scene = staging.scene(
        clipped(printable(f"{acted.call.tool[:30]}-{_code(acted)}-{acted.seq}"), 100).replace("_", "-")
    )
    try:
        result = await play(layout, scene, 0, version)
    except BadInput as refused:
        tell(f"Staged {staging.cut}: {refused}")
        return _Trial(staging, scene)
    outcome = result.steps[-1]
    again = result.shows(_code(acted)) if acted.untruths else outcome.code == acted.outcome.code
    tell(f"Staged {staging.cut}: {outcome.code or outcome.status}.")
    # From the end, the words about what had been achieved by then are lacking.
    compare = fuzz.partial_ratio if staging.cut.at_end else fuzz.ratio
    likeness = compare(staging.move.words(acted.outcome.message), outcome.message) if again else 0
    return _Trial(staging, scene, outcome, again, int(likeness))


def _expecting(trial: _Trial, acted: Acted) -> Scene:
    """What the audit found needs no expectation: the drill's own audit finds it."""
    outcome = trial.outcome if trial.reproduced and trial.outcome else acted.outcome
    if acted.untruths or outcome.code is None:
        return trial.scene
    *first, last = trial.scene.steps
    last = last.model_copy(update={"expect": Expectation(code=[outcome.code])})
    return trial.scene.model_copy(update={"steps": [*first, last]})


def _verdict(acted: Acted, trial: _Trial) -> str:
    if trial.outcome is None:
        return "The embedded world could not stage it."
    said = printable(trial.outcome.message)
    if trial.reproduced:
        return f"It fails again with {_code(acted)}{'' if trial.likeness >= ALIKE else ', in other words'}: {said}"
    if acted.outcome.code == "pledged" or acted.call.tool in Toolset.built_in().only("jobs"):
        said += " The job board is not restaged: put the requests and pledges before the last step."
    return f"It did NOT fail again with {_code(acted)}, but gave {trial.outcome.code or trial.outcome.status}: {said}"


def _comments(run: Path, acted: Acted, trial: _Trial, version: str) -> Iterator[str]:
    move, said = trial.staging.move, " ".join([acted.outcome.message, *acted.untruth_lines])
    yield (
        f"Event {acted.seq} of the run {run.resolve().name}, on Minecraft {version}: {acted.actor}'s "
        f"{clipped(str(acted.call), 200)} gave {_code(acted)}. {said}"
    )
    yield f"Staged {trial.staging.cut}, and moved by {move.dx},{move.dy},{move.dz}. {_verdict(acted, trial)}"
    if acted.dimension != trial.staging.dimension:
        yield f"It happened in {title(acted.dimension)}, which the embedded world lacks. The scene is in the overworld."
    if acted.untruths:
        yield "The drill fails for as long as the outcome lies, so this is a regression test as it stands."
    else:
        yield (
            "The drill passes for as long as the failure recurs. If the call should have worked, make this a "
            'regression test: change the last step to `expect = { status = "done" }`, which fails until it is mended.'
        )
