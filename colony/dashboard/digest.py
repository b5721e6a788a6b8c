"""Everything that the page may ask about a run, cut down to what one file should hold."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, TypeVar

from pydantic import BaseModel

from colony.dashboard.lines import line_of
from colony.dashboard.models import Books, Frame, Report, Why
from colony.dashboard.replay import Replay

M = TypeVar("M", bound=BaseModel)

_MEGABYTE = 1_000_000
_FRAME_BYTES, _BOOK_BYTES, _LINE_BYTES, _WHY_BYTES = 4 * _MEGABYTE, 4 * _MEGABYTE, 4 * _MEGABYTE, 2 * _MEGABYTE
_MOST_FRAMES, _FINEST_TICKS = 600, 20
_MOST_WORDS, _MOST_OTHERS, _MOST_WHYS = 3000, 15_000, 200
_UNLISTED = frozenset({"position", "tile", "surface", "mobs", "view", "surroundings"})
"""These are drawn on the map, or shown in an explanation."""


def digest(replay: Replay) -> Report:
    story = replay.story()
    step = max(_FINEST_TICKS, (story.last_tick - story.first_tick) // _MOST_FRAMES + 1)
    ticks = [*range(story.first_tick, story.last_tick, step), story.last_tick]
    frames = _spread(ticks, replay.frame, _FRAME_BYTES)
    books = _spread(replay.checkpoints.all, lambda checkpoint: Books.model_validate_json(checkpoint.books), _BOOK_BYTES)
    lines = _within(map(line_of, replay.index.read(_worth_keeping(replay, frames, books))), _LINE_BYTES)
    return Report(
        story=story,
        frames=frames,
        books=books,
        terrain=replay.terrain(),
        lines=sorted(lines, key=lambda line: line.seq),
        totals=replay.index.totals(),
        whys={why.seq: why for why in _within(_whys(replay, books[-1]), _WHY_BYTES)},
    )


def _spread(moments: Sequence[Any], make: Callable[[Any], M], budget: int) -> list[M]:
    """Evenly, as many as fit, and always the last."""
    made = [make(moment) for moment in moments]
    sizes = [_size(each) for each in made]
    stride = next((n for n in range(1, len(made)) if sum(sizes[:-1:n]) + sizes[-1] <= budget), len(made))
    return [*made[:-1:stride], made[-1]]


def _within(parts: Iterable[M], budget: int) -> list[M]:
    kept = []
    for part in parts:
        if (budget := budget - _size(part)) < 0:
            break
        kept.append(part)
    return kept


def _size(part: BaseModel) -> int:
    return len(script_json(part).encode())


def script_json(part: BaseModel) -> str:
    """Without a `<`, nothing in it can end a script element, or open a comment there."""
    return part.model_dump_json().replace("<", "\\u003c")


def _worth_keeping(replay: Replay, frames: list[Frame], books: list[Books]) -> list[int]:
    """The most wanted first."""
    index = replay.index
    seqs = [mark.seq for mark in replay.story().marks]
    seqs += _cited(json.loads(books[-1].model_dump_json()))
    seqs += [seq for card in frames[-1].residents for seq in card.seqs.values()]
    for kind in ("diary", "speech"):
        seqs += reversed(index.find([kind], until=index.last_seq, last=_MOST_WORDS))
    seqs += [seq for each in books for seq in _cited(json.loads(each.model_dump_json()))]
    seqs += reversed(index.find(index.totals().keys() - _UNLISTED, until=index.last_seq, last=_MOST_OTHERS))
    seqs += [seq for frame in reversed(frames) for card in frame.residents for seq in card.seqs.values()]
    return [seq for seq in dict.fromkeys(seqs) if index.holds(seq)]


def _cited(part: Any) -> Iterator[int]:
    if isinstance(part, list):
        for each in part:
            yield from _cited(each)
    elif isinstance(part, dict):
        for key, value in part.items():
            if key in ("event", "seq", "events"):
                yield from (seq for seq in (value if isinstance(value, list) else [value]) if isinstance(seq, int))
            yield from _cited(value)


def _whys(replay: Replay, books: Books) -> Iterator[Why]:
    """Deaths and starvations, then one of each sort of failure, then more of each."""
    found = books.failures
    seqs = [each.event for each in (*found.deaths, *found.starvations[:20])]
    ranked = sorted((rank, seq) for group in found.groups for rank, seq in enumerate(group.events))
    seqs += [seq for _, seq in ranked]
    return map(replay.why, list(dict.fromkeys(seqs))[:_MOST_WHYS])
