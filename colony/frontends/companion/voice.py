"""How a companion speaks to its owner, whatever else it is doing: in the game, at the terminal and in the ledger."""

import asyncio
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

from colony.frontends.companion.owner import Owner
from colony.frontends.companion.speech import one_line
from colony.ledger.events import Origin, Speech
from colony.minds.view import View
from colony.resident.resident import Resident
from node_bridge.bot.body import Body
from node_bridge.bot.events import Chat, Event
from primitives.base.outcome import call
from primitives.runner.outcomes import LOST
from primitives.verbs.say import chat_line

# A server adds 20 to a player's count for each line, takes 1 off each tick, and kicks at 200.
_SPAM_PER_LINE = 20
_MOST_SPAM = 100
_ECHO_TICKS = 40
_TURN_TICKS = 10


@dataclass(eq=False)
class _Line:
    text: str
    whisper_to: Owner | None
    sent_by: Body | None = None


class Voice:
    """Lines reach the game only while `speak` runs. Until then they wait, also across a lost connection."""

    def __init__(self, owner: Owner, tell: Callable[[str], None], resident: Callable[[], Resident]) -> None:
        self._tell, self._resident = tell, resident
        self.listener = owner
        """The owner, or the friend whom it is serving."""
        self.whispers = False
        """The last order was whispered. So is what it volunteers, which may tell where the two of them are."""
        self._complaint = ""
        self._outbox: deque[_Line] = deque()
        self._on_the_way: list[_Line] = []
        """Sent for the first time, and not echoed yet. None is sent a third time, for it may be what gets it kicked."""
        self._posted = asyncio.Event()
        self._speaking = False
        self._spam = 0
        self._echo: Chat | None = None

    @property
    def backlog(self) -> int:
        return len(self._outbox) + self._speaking

    async def say(self, text: str, *, privately: bool | None = None) -> None:
        self.post(text, self.listener if (self.whispers if privately is None else privately) else None)

    def post(self, text: str, whisper_to: Owner | None) -> None:
        """Returns at once, and halts nothing. Lines are said in order, as fast as the server's limit allows."""
        self._outbox.append(_Line(self._show(text), whisper_to))
        self._posted.set()

    async def complain(self, text: str) -> None:
        """Said once, until there is another complaint or it is `content`."""
        if text != self._complaint:
            self._complaint = text
            await self.say(text)

    def content(self) -> None:
        self._complaint = ""

    async def conclude(self, text: str, source: Origin | str, view: View, *, privately: bool) -> None:
        """An order's last step, which is a mind's decision like the others. Only for when nothing else is under way."""
        resident, listener = self._resident(), self.listener
        for _ in range(_TURN_TICKS):
            if not self.backlog:
                break
            await resident.body.wait(1)
        else:
            self.post(text, listener if privately else None)
            return
        self._set_off(line := _Line(self._show(text), listener if privately else None))
        if not privately or await self._is_present(listener):
            saying = call("say", text=line.text, **({"to": listener.name} if privately else {}))
            if (await resident.act(saying, source, f"telling {listener.name}", view)).outcome.code in LOST:
                return
        self._settle(line)

    async def speak(self) -> None:
        """For as long as one login lasts."""
        body = self._resident().body
        self._outbox.extendleft(line for line in reversed(self._on_the_way) if line.sent_by is not body)
        self._on_the_way = []
        with body.listening(self._hear):
            while True:
                while not self._outbox:
                    self._posted.clear()
                    await self._posted.wait()
                self._speaking = True
                try:
                    self._set_off(line := self._outbox.popleft())
                    await self._send(line.text, line.whisper_to)
                    self._settle(line)
                    if self._spam > _MOST_SPAM:
                        await body.pause(self._spam - _MOST_SPAM)
                finally:
                    self._speaking = False

    def _set_off(self, line: _Line) -> None:
        if line.sent_by is None:
            line.sent_by = self._resident().body
            self._on_the_way.append(line)

    def _settle(self, line: _Line) -> None:
        self._on_the_way = [each for each in self._on_the_way if each is not line]

    def _show(self, text: str) -> str:
        self._tell(f"<{self._resident().name}> {(text := one_line(text))}")
        return text

    async def _is_present(self, person: Owner) -> bool:
        """The server would hand a whisper for somebody absent to anybody whose name differs only in case."""
        person.look_among(await self._resident().body.uuids())
        return person.present

    async def _send(self, text: str, whisper_to: Owner | None) -> None:
        """The ledger has it once the server has echoed it."""
        resident, line = self._resident(), chat_line(text)
        if not line or (whisper_to and not await self._is_present(whisper_to)):
            return
        body, to, echoes = resident.body, whisper_to.name if whisper_to else None, list[Chat]()

        def hear(event: Event) -> None:
            if isinstance(event, Chat) and (event.speaker, event.text) == (body.name, line) and not echoes:
                echoes.append(event)
                said = Speech(tick=event.tick, actor=body.name, dimension=body.dimension, text=line, to=to)
                resident.state.ledger.record(said)

        with body.listening(hear):
            await body.speak(line, to)
            for _ in range(_ECHO_TICKS):
                await body.pause(1)
                if echoes:
                    return
        self._tell("The server did not confirm that line.")

    def _hear(self, event: Event) -> None:
        if isinstance(event, Chat) and event.speaker == self._resident().name:
            self._on_the_way = [line for line in self._on_the_way if chat_line(line.text) != event.text]
            since = max(0, event.tick - self._echo.tick) if self._echo else 0
            self._spam, self._echo = max(0, self._spam - since) + _SPAM_PER_LINE, event
