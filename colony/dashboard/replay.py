"""One run, open to questions about any moment of it. It may still be going on."""

import gc
import time
import zlib
from collections.abc import Collection
from pathlib import Path
from typing import Literal

from colony.dashboard.checkpoints import Checkpoints
from colony.dashboard.clock import Clock
from colony.dashboard.explain import explain
from colony.dashboard.frames import frame_at
from colony.dashboard.index import Index
from colony.dashboard.lines import latest_lines, line_of
from colony.dashboard.models import Frame, Line, Lines, Story, Terrain, Why
from colony.errors import BadInput
from colony.ledger import events

_SILENT_SECONDS = 120
"""A stepped clock waits for a slow model, and writes nothing meanwhile."""
_MOST_MARKS = 200


class NoSuchEvent(LookupError):
    pass


class Replay:
    """Answers are as of the last `catch_up`. With `attended`, the run is known to be going on until its ledger ends."""

    def __init__(self, run: Path, *, attended: bool = False) -> None:
        self._name, self._attended = run.resolve().name, attended
        self.index = Index(run)
        self._begin()

    def _begin(self) -> None:
        self._edition = self.index.edition
        self.checkpoints, self._clock = Checkpoints(self.index), Clock(self.index)

    def catch_up(self) -> None:
        self.index.refresh()
        if self.index.edition != self._edition:
            self._begin()
        gc.disable()  # Folding leaves no cycles, and each search for them would walk the whole index.
        try:
            self.checkpoints.catch_up()
        except BadInput:
            self._begin()  # Or a second try would count twice what came before the bad line.
            raise
        finally:
            gc.enable()
        self._clock.catch_up()

    @property
    def last_tick(self) -> int:
        return self.index.tick_of(self.index.last_seq)

    def story(self) -> Story:
        index, last = self.index, self.index.last_seq
        manifest = ended = None
        for event in index.read(index.find(["manifest", "resumed", "ended"], until=last, last=2)):
            if isinstance(event, events.Manifest | events.Resumed):
                manifest, ended = event if isinstance(event, events.Manifest) else event.manifest, None
            elif isinstance(event, events.Ended):
                ended = event
        state: Literal["running", "stopped"] = "stopped"
        if self._attended or time.time() - index.written < _SILENT_SECONDS:
            state = "running"
        return Story(
            name=self._name.encode(errors="replace").decode(),
            manifest=manifest,
            state="ended" if ended else state,
            ended=ended,
            edition=zlib.crc32(
                f"{self._name} {manifest and manifest.started} {self._edition}".encode(errors="replace")
            ),
            last_seq=last,
            first_tick=self._clock.points[0][0] if self._clock.points else 0,
            last_tick=self.last_tick,
            clock=self._clock.points,
            series=[checkpoint.sample for checkpoint in self.checkpoints.all],
            marks=self._marks(),
        )

    def _marks(self) -> list[Line]:
        index = self.index
        seqs = index.find(["death", "goal_met", "resumed", "ended"], until=index.last_seq, last=_MOST_MARKS)
        stages = [
            Line(seq=stage.seq, tick=stage.tick, actor=None, kind="stage", text=f"Stage {stage.number}: {stage.name}")
            for stage in self.checkpoints.stages
            if stage.seq is not None and stage.tick is not None
        ]
        return sorted([*map(line_of, index.read(seqs)), *stages], key=lambda line: line.seq)

    def frame(self, tick: int | None = None) -> Frame:
        tick = self.last_tick if tick is None else min(tick, self.last_tick)
        return frame_at(self.index, self.index.seq_at(tick), tick, self._clock.time_at(tick))

    def books(self, tick: int | None = None) -> str:
        """`Books`, as JSON."""
        return self.checkpoints.at(self.last_tick if tick is None else tick).books

    def terrain(self, after: int = -1) -> Terrain:
        chart = self.checkpoints.chart
        terrain = chart.terrain(after, self.index.last_seq)
        terrain.exact_from = self.index.tick_of(chart.thinned_until)
        return terrain

    def lines(self, seqs: Collection[int]) -> Lines:
        lines = [line_of(event) for event in self.index.read(sorted({self._held(seq) for seq in seqs}))]
        return Lines(lines=lines, total=len(lines))

    def latest(self, kinds: Collection[str], actor: str | None, until: int | None, limit: int) -> Lines:
        return latest_lines(self.index, kinds, actor, self.index.last_seq if until is None else until, limit)

    def why(self, seq: int) -> Why:
        if found := explain(self.index, self._held(seq)):
            return found
        raise NoSuchEvent(f"Event {seq} is not an action, a death or a starvation, and belongs to none.")

    def _held(self, seq: int) -> int:
        if self.index.holds(seq):
            return seq
        last = self.index.last_seq
        why = "a resume undid it" if 0 <= seq <= last else f"the events are 0 to {last}"
        raise NoSuchEvent(f"There is no event {seq}: {why}.")
