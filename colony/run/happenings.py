"""Makes a scenario's timed events happen, one recorded step at a time."""

import functools
from collections.abc import Awaitable, Callable, Iterator

from colony.analysis.summary import Tally
from colony.ledger import events
from colony.resident.colony_state import ColonyState
from colony.run.arrange import set_blocks
from colony.run.interventions import Interventions
from colony.scenario.file import Scenario
from colony.scenario.timed import TimedEvent
from colony.servers.commands import summon_command

Step = Callable[..., Awaitable[object]]


class Happenings:
    """The ledger says which steps are done, so a resume neither skips one nor repeats one.

    A step that fell due several times unseen, as in a night slept through, is done once.
    """

    def __init__(self, console: Interventions, scenario: Scenario, state: ColonyState, tally: Tally) -> None:
        self._console, self._scenario, self._state, self._tally = console, scenario, state, tally

    def due(self, first_time: int, now: int) -> Iterator[Step]:
        for number, event in enumerate(self._scenario.events, 1):
            if not (times := event.times_due(now - first_time)):
                continue
            since = first_time + 20 * (event.after_seconds + (times - 1) * (event.every_seconds or 0))
            for name, step in self._steps(event, since):
                cue = events.Cue(event=number, step=name, occurrence=times)
                if self._tally.plot.cues.get((number, name), 0) < times:
                    yield functools.partial(step, cue=cue)

    def _steps(self, event: TimedEvent, since: int) -> Iterator[tuple[str, Step]]:
        run = functools.partial(functools.partial, self._console.intervene)
        for number, blocks in enumerate(event.blocks):
            yield f"blocks {number}", functools.partial(set_blocks, self._console, blocks)
        for number, herd in enumerate(event.creatures):
            command = summon_command(herd.kind, herd.at, self._state.book.version, baby=herd.baby)
            yield from ((f"creatures {number} {each}", run(command)) for each in range(herd.count))
        if event.weather:
            yield "weather", run(f"weather {event.weather}")
        for name in self._addressed(event, since):
            for item, count in event.give.items():
                yield f"give {name} {item}", run(f"give {name} minecraft:{item} {count}", name, items={item: count})
            for number, effect in enumerate(event.effects):
                yield f"effects {name} {number}", run(effect.command(name), name)
            if event.news:
                yield f"news {name}", functools.partial(self._announce, name, event.news)

    def _addressed(self, event: TimedEvent, since: int) -> Iterator[str]:
        """Whoever is off the server gets their part on coming back. Whoever was born since gets none."""
        plot, founders = self._tally.plot, self._scenario.residents
        named = {each.username for each in founders if any(map(each.is_called, event.to or ()))}
        for name, resident in list(self._tally.residents.items()):
            meant = event.to is None or name in named or plot.teams.get(name) in event.to
            if meant and resident.alive and resident.connected and plot.born_at.get(name, since) <= since:
                yield name

    async def _announce(self, name: str, text: str, cue: events.Cue) -> None:
        self._state.ledger.record(events.Announced(tick=self._tally.tick, actor=name, text=text, cue=cue))
