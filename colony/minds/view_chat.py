"""The part of a view that has what was heard."""

from collections.abc import Iterator, Sequence

from pydantic import BaseModel, ConfigDict

from primitives.base.words import quoted

LONGEST_LINE = 256


class Said(BaseModel):
    model_config = ConfigDict(frozen=True)

    speaker: str
    text: str
    whisper: bool = False
    to_you: bool = False
    """It is a whisper, names the viewer, or is their leader's."""
    unread: bool = False
    """It is to the viewer, who has not yet acted on a view whose text had it."""

    def line(self, limit: int) -> str:
        return f"{quoted(self.speaker, 20)} {'whispered' if self.whisper else 'said'} {quoted(self.text, limit)}"


def next_to_read(heard: Sequence[Said]) -> list[Said]:
    """The oldest unread lines, as many as take the room of one long one. A view's text has these whole."""
    page, room = list[Said](), LONGEST_LINE
    for said in (each for each in heard if each.unread):
        room -= len(said.line(LONGEST_LINE))
        if page and room < 0:
            break
        page.append(said)
    return page


def unread_lines(heard: Sequence[Said]) -> Iterator[str]:
    page = next_to_read(heard)
    yield from (said.line(LONGEST_LINE) for said in page)
    if waiting := sum(said.unread for said in heard) - len(page):
        yield f"Lines to you that follow after your next call: {waiting}."


def other_lines(heard: Sequence[Said], most: int, limit: int) -> Iterator[str]:
    """The latest few. What was overheard gives way to what was said to the viewer."""
    numbered = [(said.to_you, number) for number, said in enumerate(heard) if not said.unread]
    return (heard[number].line(limit) for number in sorted(number for _, number in sorted(numbered)[-most:]))
