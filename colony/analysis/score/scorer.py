"""The fold itself: the same for a live run and for its file."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from colony.analysis.score.colony import Colony
from colony.analysis.score.ladder import Ladder, missing, progress
from colony.analysis.score.pillars import pillar_points, pillars
from colony.analysis.score.recorded import recorded_in
from colony.analysis.score.result import RULES_VERSION, Help, Recorded, Score, Standing
from colony.analysis.score.team import Team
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
    *("born", "killed", "bred", "wrote", "read", "worked"),
    *("decision", "action", "lag", "intervention", "ended"),
})  # fmt: skip
"""No other event is looked at. A position only tells the time: the first of each day is enough for the score."""


class Scorer:
    """With `only`, it scores those residents and their children as a colony of their own. Give it every event still."""

    def __init__(self, only: Iterable[str] | None = None) -> None:
        self.recorded: Recorded | None = None
        """Set it from `recorded_in` for the figures. The manifest gives only the version."""
        self._team = None if only is None else Team(only)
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
            "resumed": lambda event: conduct.open(self._narrowed(event.manifest), event.seq),
            "joined": self._join,
            "position": self._keep_time,
            "vitals": people.feel,
            "experience": people.learn,
            "hurt": colony.hurt,
            "disconnected": people.leave,
            "death": colony.death,
            "items": colony.items,
            "contents": colony.contents,
            "block": colony.block,
            "enclosure": colony.estate.enclose,
            "slept": colony.estate.sleep,
            "ate": colony.eat,
            "transfer": colony.trade.transfer,
            "job": colony.trade.job,
            "born": people.bear,
            "killed": colony.output.kill,
            "bred": colony.breed,
            "wrote": colony.culture.write,
            "read": colony.culture.peruse,
            "worked": colony.culture.work,
            "decision": conduct.decide,
            "action": conduct.act,
            "lag": conduct.lag,
            "intervention": conduct.intervene,
            "ended": conduct.end,
        }

    def add(self, event: events.Event) -> None:
        if handle := self._handlers.get(kind := event.kind):
            self._tick = event.tick
            if self._team and not self._team.owns(event):
                handle = self._witness
            handle(event)
            if kind in self._ladder.awaited:
                self._ladder.climb(self.colony, event.seq, event.tick, self._time)

    def _witness(self, event: events.Event) -> None:
        """What an outsider does earns nothing, but can take away."""
        match event:
            case events.Joined() | events.Whereabouts():
                self._keep_time(event)
            case events.BlockChanged():
                self.colony.foreign_block(event)
            case events.Contents(reason="taken" | "spilled"):
                self.colony.contents(event)

    def _narrowed(self, manifest: events.Manifest) -> events.Manifest:
        return self._team.narrowed(manifest) if self._team else manifest

    def _open(self, manifest: events.Manifest) -> None:
        if manifest.mc_version not in VERSIONS:
            raise BadInput(f"The run was on Minecraft {manifest.mc_version[:20]!r}, for which there are no recipes.")
        self.manifest = manifest = self._narrowed(manifest)
        if (played := manifest.rules_version) and played != RULES_VERSION:
            self.recorded = self.recorded or Recorded(rules_version=played)
        childhood = manifest.life.childhood_days if manifest.life else 1
        self._found(Colony(load_book(manifest.mc_version), manifest.founders, childhood))
        self.conduct.open(manifest, manifest.seq)

    def _join(self, event: events.Joined) -> None:
        self._keep_time(event)
        self.colony.people.join(event)

    def _keep_time(self, event: events.Joined | events.Whereabouts) -> None:
        if self._next_dawn is None or event.time >= self._next_dawn:
            dawned = self._next_dawn is not None
            self._next_dawn, self._time_at_tick_0 = (event.time // DAY + 1) * DAY, event.time - event.tick
            if dawned:
                self.colony.dawn(event.seq, event.time)
                self._ladder.climb(self.colony, event.seq, event.tick, self._time)

    @property
    def _time(self) -> int:
        """Reckoned from the day's first report, so that it is the same whichever later ones were read."""
        return min(self._time_at_tick_0 + self._tick, (self._next_dawn or 1) - 1)

    def standing(self) -> Standing:
        """Cheap enough to ask before every decision."""
        stage, criteria = self._ladder.stage, self._ladder.next_criteria(self.colony)
        score = round(stage * STAGE + pillar_points(self.colony), 2)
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
            recorded=self.recorded,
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


def scorer_of(folder: Path, only: Iterable[str] | None = None) -> Scorer:
    """Fed with the ledger in a run's folder."""
    scorer = Scorer(only)
    scorer.recorded = recorded_in(folder)
    for event in read_whole(folder, KINDS):
        scorer.add(event)
    return scorer
