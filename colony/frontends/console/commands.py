"""The console for a person: what each line does, and what is printed."""

import asyncio
import inspect
import textwrap
from collections.abc import AsyncIterator, Awaitable, Callable

from colony.analysis.why.action import detail_of
from colony.analysis.why.text import action_lines
from colony.drills.stage import Stage
from colony.errors import BadInput
from colony.frontends.console.session import ConsoleSession
from colony.frontends.console.syntax import parameters, parse_line, usage
from colony.frontends.standard_input import check_line
from colony.ledger.events import Acted
from node_bridge.bot import events as news
from primitives.base.outcome import Call, LogLine
from primitives.base.words import in_lines, listed, printable, quoted
from primitives.toolset import Toolset

_COMMANDS = ("view", "next", "why", "trace", "as", "step", "check", "help", "quit")
_ALIASES = {"exit": "quit", "?": "help"}
WORDS = (*_COMMANDS, *_ALIASES)
_WIDTH = 100
_CALLING = "Call a tool as `craft stick 4`, `place bed 2,64,0` or `say hello to=Bo`. Ctrl-C stops a running call."


def _show(text: str) -> None:
    print(text, flush=True)


class Commands:
    """Each command's docstring is its help: how it is typed, a colon, and what it does."""

    def __init__(self, session: ConsoleSession) -> None:
        self.session = session
        self.known: dict[str, Callable[[list[str]], Awaitable[None]]] = {
            name: getattr(self, f"_{name}") for name in _COMMANDS
        }
        self._last: Acted | None = None
        self._beats_taken = 0
        self._going_on = True
        session.on_step, session.on_news = self._show_step, self._show_news

    @property
    def tools(self) -> Toolset:
        state = self.session.resident.state
        return state.tools.offered(scored=False, aid=state.aid is not None, births=state.families is not None)

    async def obey(self, lines: AsyncIterator[str]) -> None:
        async for line in lines:
            try:
                await self._obey(line.strip())
            except BadInput as wrong:
                _show(f"error: {wrong}")
            if not self._going_on:
                return

    async def _obey(self, line: str) -> None:
        check_line(line)
        first, *words = line.split()
        if command := self.known.get(_ALIASES.get(first, first)):
            await command(words)
        elif not first.startswith("#"):
            await self._call(parse_line(line, self.tools))

    async def _call(self, call: Call, who: str | None = None) -> None:
        acted = self._last = await self.session.act(call, who)
        outcome = acted.outcome
        notes = [outcome.code, outcome.fault and f"the {outcome.fault}'s fault", f"{outcome.ticks} ticks"]
        head = f"{self._whose(acted.actor)}{outcome.status} ({', '.join(filter(None, notes))})"
        tidy = in_lines if self.tools.called(call.tool).informs else printable
        _show(f"{head}: {tidy(outcome.message)}")
        for line in acted.untruth_lines:
            _show(printable(line))
        if acted.false_blame is not None and not acted.audited:  # A server without a journal would say it every time.
            _show(printable(f"unaudited: {'; '.join(acted.unaudited)}"))
        if outcome.next_step:
            _show(f"next: {printable(str(outcome.next_step))}")

    def _whose(self, name: str | None) -> str:
        return "" if name == self.session.resident.name else f"{name}: "

    def _show_step(self, name: str, line: LogLine) -> None:
        _show(f"{line.tick:>7}  {self._whose(name)}{printable(line.text)}")

    def _show_news(self, name: str, event: news.Event) -> None:
        match event:
            case news.Packet():
                text = f"{'<-' if event.way == 'in' else '->'} {event.name} {event.gist}"
            case news.Chat() if name == self.session.resident.name:
                text = (
                    f"{quoted(event.speaker, 20)} {'whispers' if event.whisper else 'says'} {quoted(event.text, 256)}"
                )
            case news.Hurt():
                text = f"hurt ({event.cause}{f' by {event.by}' if event.by else ''})"
            case news.Died():
                text = event.message
            case news.Gone():
                text = f"off the server ({event.reason})"
            case _:
                return
        self._show_step(name, LogLine(tick=event.tick, text=text))

    async def _view(self, _: list[str]) -> None:
        """view: What a mind would be told now."""
        _show((await self.session.resident.view()).text())

    async def _next(self, _: list[str]) -> None:
        """next: Take the step that the last outcome suggested."""
        if not (self._last and self._last.outcome.next_step):
            raise BadInput("The last outcome suggested no next step.")
        await self._call(self._last.outcome.next_step, self._last.actor)

    async def _why(self, _: list[str]) -> None:
        """why: The last call whole, with a map if it failed."""
        if self._last is None:
            raise BadInput("Nothing has been called yet.")
        _show("\n".join(action_lines(detail_of(self._last))))

    async def _trace(self, words: list[str]) -> None:
        """trace [on|off|all|WORD|-WORD]...: Show packets, with or without those words in their names."""
        _show(await self.session.trace(words))

    async def _as(self, words: list[str]) -> None:
        """as NAME: Play another of the residents."""
        if not words:
            raise BadInput(f"As whom? Here: {listed(self.session.residents)}.")
        await self.session.become(" ".join(words))

    def _stage(self) -> Stage:
        if self.session.stage is None:
            raise BadInput("That is for scenes: `colony console NAME|FILE`.")
        return self.session.stage

    async def _step(self, _: list[str]) -> None:
        """step: Take the scene's own next step, or in a run make the call that was recorded next."""
        if recorded := self.session.next_recorded():
            _show(printable(f"{recorded[1]}> {recorded[0]}"))
            await self._call(*recorded)
            return
        beats = self._stage().scene.beats
        if self._beats_taken == len(beats):
            raise BadInput("The scene has no more steps. `check` asks the server what came of them.")
        calls = [(Call(tool=step.tool, args=step.args), step.who) for step in beats[self._beats_taken]]
        self._beats_taken += 1
        for call, who in calls:
            _show(f"{who}> {printable(str(call))}")
        await asyncio.gather(*(self._call(call, who) for call, who in calls))

    async def _check(self, _: list[str]) -> None:
        """check: Ask the server whether things are as the scene expects at its end."""
        _show("\n".join(await self._stage().problems()) or "All is as the scene expects at its end.")

    async def _help(self, words: list[str]) -> None:
        """help [TOOL]: This, or a tool's manual."""
        if not words:
            commands = (self.help_for(name) for name in self.known)
            _show("\n".join([_CALLING, "", *(f"  {usage(tool)}" for tool in self.tools.values()), ""]))
            _show("\n".join(f"  {typed:<34}{does}" for typed, does in commands))
        elif words[0] in self.known:
            _show("\n  ".join(self.help_for(words[0])))
        elif tool := self.tools.get(self.tools.canonical(words[0])):
            choices = [f"{each.name} is {listed(each.choices, 'or')}." for each in parameters(tool) if each.choices]
            manual = " ".join([tool.describe()["description"], *choices])
            _show(f"{usage(tool)}\n{textwrap.fill(manual, _WIDTH, initial_indent='  ', subsequent_indent='  ')}")
        else:
            raise BadInput(f"There is no tool or command {quoted(words[0])}. `help` lists them.")

    def help_for(self, command: str) -> tuple[str, str]:
        typed, _, does = (inspect.getdoc(self.known[command]) or "").partition(": ")
        return typed, does

    async def _quit(self, _: list[str]) -> None:
        """quit: Leave, as Ctrl-D does."""
        self._going_on = False
