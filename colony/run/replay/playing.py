"""Plays one stretch again in a temporary folder. The run's own folder is only read."""

import asyncio
import contextlib
import itertools
import tempfile
from collections.abc import AsyncIterator, Callable, Sequence
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path

from colony.errors import BadInput
from colony.ledger import events
from colony.ledger.file import NAME
from colony.resident.bot import Bot
from colony.run.replay.comparison import Comparison
from colony.run.replay.recorded import RecordedFallback, RecordedMind, Recording
from colony.run.replay.stretches import Stretch
from colony.run.run import Run
from colony.run.saving.resuming import Past, resuming
from colony.run.saving.save import Save
from colony.run.saving.start import own_tools, start_folder
from colony.run.settings import Settings
from colony.run.setup import set_up
from colony.scenario.user_code import UserCode
from colony.scenario.world import ServerChoice
from node_bridge.process.runtime import Runtime
from primitives.base.words import listed, printable, quoted

WHY_IT_MAY_DIFFER = (
    "A replay differs if the code, your tools, your blueprints or the Minecraft save have changed since the run, "
    "or if a player visited it."
)


class Replay(Run):
    """It ends at the first fact that differs, or at the stretch's last event. Its events have the ledger's numbers."""

    def __init__(
        self, stretch: Stretch, settings: Settings, runtime: Runtime, tell: Callable[[str], None], past: Past | None
    ) -> None:
        self.stretch, self.comparison = stretch, Comparison(stretch.events())
        self._recording = recording = Recording(stretch.answers, stretch.manifest.minds.values())
        self._comparing = True
        self._events = stretch.last - stretch.opening - sum(seq < stretch.last for seq in stretch.bills)
        self.before_call: Callable[[str], None] = lambda _: None
        names, unheard = stretch.manifest.minds, stretch.start().unheard
        parts = [
            replace(part, mind=RecordedMind(names.get(part.name, ""), recording, unheard=part.name in unheard))
            for part in settings.parts
        ]
        fallback = settings.thinking.fallback and RecordedFallback(settings.thinking.fallback.name, recording)
        thinking = replace(settings.thinking, fallback=fallback, before_call=lambda name: self.before_call(name))
        super().__init__(replace(settings, parts=parts, thinking=thinking), runtime, tell, None, past, [self._follow])

    @property
    def bots(self) -> list[Bot]:
        return self._roster.bots

    @property
    def finished(self) -> bool:
        """Whether every event of the stretch has come again."""
        return not self.comparison.difference and self.comparison.equal == self._events

    def leave_the_record(self) -> None:
        """From here nothing is compared, and only an end from outside is heeded."""
        self._comparing, self._recording.astray = False, True

    def end(self, why: str, detail: str | None = None) -> None:
        if why not in ("completed", "goal_met"):
            self._comparing = False
        elif self._recording.astray:
            return
        super().end(why, detail)

    def _follow(self, event: events.Event) -> None:
        while self.ledger and self.ledger.count in self.stretch.bills:
            self.ledger.count += 1
        self._recording.add(event)
        if isinstance(event, events.Manifest | events.Resumed):
            manifest = event.manifest if isinstance(event, events.Resumed) else event
            self.comparison.open(event.seq, self.stretch.manifest, manifest)
        elif self._comparing and self.stretch.opening < event.seq <= self.stretch.last:
            self.comparison.add(event)
        if self._comparing and (self.comparison.difference or self.finished):
            self._comparing = False
            asyncio.get_running_loop().call_soon(self.end, "interrupted")


@contextlib.asynccontextmanager
async def replaying(
    stretch: Stretch, runtime: Runtime, code: UserCode, tool_files: Sequence[str], tell: Callable[[str], None]
) -> AsyncIterator[Replay]:
    """`tool_files` take the place of those that the run named. No mind's file is loaded, and no host is contacted."""
    start = stretch.start()
    if (played := stretch.manifest.product_version) != (installed := version("colony-bridge")):
        tell(f"colony-bridge {quoted(played)} played this run, and this is {installed}. It will probably differ.")
    world = start.scenario.world.model_copy(update={"speed": "max", "port": 0})
    changes = {"world": world, "server": ServerChoice(), "fallback": start.fallback}
    changes["tool_files"] = list(tool_files or start.scenario.tool_files)
    scenario = start.scenario.without_own_minds().model_copy(update=changes)
    with contextlib.ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
        past = None
        if stretch.opening:
            _set_back(stretch, folder)
            past = stack.enter_context(resuming(folder, scenario.days))
        # A bench's run names its files as it unpacked them.
        settings = await set_up(scenario.with_code_from(stretch.run / "code"), folder, None, code=code)
        if missing := sorted({*start.own_tools} - {*own_tools(settings)}):
            raise BadInput(printable(f"The run had the tools {listed(missing)}. Give their file with --tools FILE.py."))
        yield Replay(stretch, settings, runtime, tell, past)


def _set_back(stretch: Stretch, folder: Path) -> None:
    """Makes the folder as the run's was before that resume."""
    start = start_folder(stretch.run, stretch.opening)
    save = Save.read(start)
    try:
        save.copy_files(start, folder)
        with (stretch.run / NAME).open("rb") as whole, (folder / NAME).open("wb") as before:
            before.writelines(itertools.islice(whole, stretch.opening))
    except OSError as error:
        raise BadInput(f"Cannot replay from event {stretch.opening}: {error.filename}: {error.strerror}.") from None
