"""What a resident has heard. Lines that were said to it are kept until it has read them, and go into its diary."""

import re
from collections import Counter
from collections.abc import Sequence

from pydantic import BaseModel

from colony.minds.view_chat import LONGEST_LINE, Said, next_to_read
from node_bridge.bot.events import Chat
from primitives.base.words import clipped, quoted

_OVERHEARD, _KEPT, _IN_A_DIARY = 8, 64, 4
_REMEMBERED_TICKS = 3600


def mentions(text: str, name: str) -> bool:
    return re.search(rf"\b{re.escape(name)}\b", text, re.IGNORECASE) is not None


class Line(BaseModel):
    said: Said
    time: int
    """The world's, when it was said or else read. Ticks may start again at a login."""


class Hearing(BaseModel):
    """Part of a resident's memory, so it outlasts a lost connection and a resume."""

    lines: list[Line] = []
    for_diary: list[Line] = []

    def add(self, chat: Chat, time: int, *, to_me: bool, answered: bool = False) -> None:
        """A line that is `answered` by a front end waits for no mind to read it."""
        text, unread = clipped(chat.text, LONGEST_LINE), to_me and not answered
        line = Line(
            said=Said(speaker=chat.speaker, text=text, whisper=chat.whisper, to_you=to_me, unread=unread), time=time
        )
        self.lines.append(line)
        alike = [each for each in self.lines if each.said.to_you == to_me]
        if not to_me:
            if len(alike) > _OVERHEARD:
                self.lines.remove(alike[0])
            return
        if len(alike) > _KEPT:
            self.lines.remove(next((each for each in alike if not each.said.unread), None) or _most_spare(alike))
        self.for_diary.append(line)
        if len(self.for_diary) > _IN_A_DIARY:
            self.for_diary.remove(_most_spare(self.for_diary))

    def recall(self, time: int) -> list[Said]:
        self.lines = [each for each in self.lines if each.said.unread or abs(time - each.time) < _REMEMBERED_TICKS]
        return [each.said for each in self.lines]

    def mark_read(self, shown: Sequence[Said], time: int) -> None:
        """`shown` is what `recall` gave for the view that has been acted on."""
        page = next_to_read(shown)
        for line in self.lines:
            if any(line.said is said for said in page):
                line.said, line.time = line.said.model_copy(update={"unread": False}), time

    def close_diary(self) -> list[str]:
        """A sentence for each line. The next ones start afresh."""
        lines, self.for_diary = self.for_diary, []
        return [f"{quoted(each.said.speaker, 20)} told me {quoted(each.said.text, 80)}." for each in lines]


def _most_spare(lines: Sequence[Line]) -> Line:
    """The oldest of whoever has said the most, so that nobody can drown another out."""
    speaker = Counter(each.said.speaker for each in lines).most_common(1)[0][0]
    return next(each for each in lines if each.said.speaker == speaker)
