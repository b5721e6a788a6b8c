"""The fold itself: the same for a live run and for its file."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from colony.analysis.score.colony import Colony
from colony.analysis.score.pillars import pillars
from colony.analysis.score.result import Help, Score, Standing
from colony.analysis.score.stages import Ladder, missing, progress
from colony.analysis.score.verdict import Conduct
from colony.errors import BadInput
from colony.ledger import events
from colony.ledger.whole import read_whole
from node_bridge.bot.senses import DAY
from recipes import VERSIONS, load_book

STAGE = 1000
KINDS = frozenset({
    *("joined", "items", "contents", "block", "enclosure", "ate", "slept", "death", "transfer", "job"),
    *("manifest", "resumed", "position", "vitals", "experience", "hurt", "disconnected"),
    *("decision", "action", "lag", "intervention", "ended"),
})  # fmt: skip
"""No other event is looked at. A position only tells the time: the first of each day is enough for the score."""


class Scorer:
    def __init__(self) -> None:
        self.conduct = Conduct()
        self.manifest: events.Manifest | None = None
        self._ladder = Ladder()
        self._tick = self._time_at_tick_0 = 0
        self._next_dawn: int | None = None
        self._found(Colony(load_book()))

    def _found(self, colony: Colony) -> None:
        self.colony, people, conduct = colony, colony.people, self.conduct
        self._handlers: dict[str, Callable[[Any], None]] = {
            "manifest": self._open,
            "resumed": lambda event: conduct.open(event.manifest, event.seq),
            "joined": self._join,
            "position": self._keep_time,
            "vitals": people.feel,
            "experience": people.learn,
            "hurt": people.hurt,
            "disconnected": people.leave,
            "death": colony.death,
            "items": colony.items,
            "contents": colony.contents,
            "block": colony.estate.change,
            "enclosure": colony.estate.enclose,
            "slept": colony.estate.sleep,
            "ate": colony.living.eat,
            "transfer": colony.trade.transfer,
            "job": colony.trade.job,
            "decision": conduct.decide,
            "action": conduct.act,
            "lag": conduct.lag,
            "intervention": conduct.intervene,
            "ended": conduct.end,
        }

    def add(self, event: events.Event) -> None:
        if handle := self._handlers.get(kind := event.kind):
            self._tick = event.tick
            handle(event)
            if kind in self._ladder.awaited:
                self._ladder.climb(self.colony, event.seq, event.tick, self._time)

    def _open(self, manifest: events.Manifest) -> None:
        if manifest.mc_version not in VERSIONS:
            raise BadInput(f"The run was on Minecraft {manifest.mc_version[:20]!r}, for which there are no recipes.")
        self.manifest = manifest
        self._found(Colony(load_book(manifest.mc_version)))
        self.colony.people.founders.update(manifest.founders)
        self.conduct.open(manifest, manifest.seq)

    def _join(self, event: events.Joined) -> None:
        self._keep_time(event)
        self.colony.people.join(event)

    def _keep_time(self, event: events.Joined | events.Whereabouts) -> None:
        if self._next_dawn is None or event.time >= self._next_dawn:
            dawned = self._next_dawn is not None
            self._next_dawn, self._time_at_tick_0 = (event.time // DAY + 1) * DAY, event.time - event.tick
            if dawned:
                self.colony.dawn(event.seq)
                self._ladder.climb(self.colony, event.seq, event.tick, self._time)

    @property
    def _time(self) -> int:
        """Reckoned from the day's first report, so that it is the same whichever later ones were read."""
        return min(self._time_at_tick_0 + self._tick, (self._next_dawn or 1) - 1)

    def standing(self) -> Standing:
        """Cheap enough to ask before every decision."""
        stage, criteria = self._ladder.stage, self._ladder.next_criteria(self.colony)
        score = round(stage * STAGE + sum(pillar.weighted for pillar in pillars(self.colony)), 2)
        return Standing(stage=stage, score=score, progress=progress(criteria), criteria=criteria)

    def result(self) -> Score:
        colony, stage = self.colony, self._ladder.stage
        stages, parts = self._ladder.stages(colony), pillars(colony)
        ties = [
            Help(
                giver=giver,
                receiver=receiver,
                items=dict(tie.items.most_common()),
                value=tie.value.value,
                jobs=tie.jobs,
                events=tie.transfers.events,
            )
            for (giver, receiver), tie in colony.trade.ties.items()
        ]
        return Score(
            score=round(stage * STAGE + sum(pillar.weighted for pillar in parts), 2),
            stage=stage,
            stage_name=stages[stage].name,
            progress=progress(self._ladder.next_criteria(colony)),
            founders=len(colony.people.founders),
            alive=len(colony.people.living),
            missing=missing(stages),
            stages=stages,
            pillars=parts,
            gdp=colony.gdp(),
            help=sorted(ties, key=lambda tie: -tie.value),
            profiles=colony.profiles(),
            verdict=self.conduct.verdict(),
        )


def score_run(folder: Path) -> Score:
    return scorer_of(folder).result()


def scorer_of(folder: Path) -> Scorer:
    """Fed with the ledger in a run's folder."""
    scorer = Scorer()
    for event in read_whole(folder, KINDS):
        scorer.add(event)
    return scorer
