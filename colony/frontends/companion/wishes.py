"""What an owner's words can ask for."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Literal

from pydantic import InstanceOf

from colony.resident.standing_orders import Kind
from primitives.base.outcome import Call
from recipes import Match, UnknownName

Word = Literal[
    "stop", "stay", "follow", "guard", "warn", "hush",
    "inventory", "status", "doing", "time", "sight", "help",
    "greeting", "thanks", "yes", "no",
]  # fmt: skip
QUESTIONS: tuple[Word, ...] = ("inventory", "status", "doing", "time", "sight", "help")
SMALL_TALK: tuple[Word, ...] = ("greeting", "thanks", "yes", "no")


@dataclass(frozen=True)
class Goods:
    """Items to get hold of, or to hand over. Without a count, `give` means all that is carried."""

    verb: Literal["get", "make", "give"]
    match: Match
    count: int | None
    for_owner: bool
    """They are to be handed over."""
    new: bool = False
    """None of them may come out of a chest."""
    to: str | None = None
    """Who is to have them, if not the one who gave the order."""
    only: Literal["carried", "stored"] | None = None
    """Where they must come from: "your bread", or "bread from the chest"."""

    @property
    def name(self) -> str:
        return self.match.family or self.match.names[0]


@dataclass(frozen=True)
class Several:
    """One call, made `times` times, or else for all of the creatures in sight, blocks nearby or things carried."""

    call: Call
    over: Literal["creatures", "blocks", "carried"]
    times: int | None = None
    blocks: tuple[str, ...] = ()
    argument: str = ""
    """The one that takes each thing that is carried."""
    spared: frozenset[str] = frozenset()
    """The items that a rule leaves out of "everything"."""


Aim = Literal["block", "space", "spot", "near", "creature", "tree", "drop", "open", "shut", "way", "tunnel", "anything"]
"""`space` is the cell before a block's face, and `spot` the ground there. For `near`, it walks to that spot first."""


class Pointed(Call):
    """A call that lacks its place or creature, as in "dig that". It becomes a plain one before its first step."""

    aim: Aim
    noun: str = ""
    """What the thing was called, or the direction of a `way`."""
    kinds: tuple[str, ...] = ()
    """The blocks or creatures that it may be. Without any, it may be anything."""
    far: int = 0


Relation = Literal["by", "behind", "in", "around"]
Shape = Literal["pit", "solid", "clearing", "span", "hole", "depth", "back"]
"""A `hole` is one to fill in, and `back` is where the last walk began."""


class Sited(Pointed):
    """Some `work` or a `shape`, at the landmark that is its `noun`. It becomes a plain order before its first step."""

    aim: Aim = "near"
    relation: Relation = "by"
    work: InstanceOf[Goods] | InstanceOf[Several] | InstanceOf[Call] | None = None
    shape: Shape | None = None
    size: tuple[int, int, int] = (1, 1, 1)
    """Across, onward and up. Of a `depth`, the first is its y."""


class Search(Call):
    """A walk to something that may have to be looked for."""


@dataclass(frozen=True)
class Question:
    """One that takes a look at what is known. It becomes a `Note` as it is heard."""

    topic: Literal["stock", "enough", "herd", "crops", "where", "pet", "monsters", "why"]
    about: str = ""
    match: Match | None = None
    count: int = 1


@dataclass(frozen=True)
class HowMany:
    """A question: how many of that it carries."""

    match: Match


@dataclass(frozen=True)
class Forbidden:
    """As in "don't kill the cows"."""

    work: Goods | Call | Several

    def covers(self, wish: "Wish") -> bool:
        """It errs towards halting: any order for the same tool, or the same goods."""
        if isinstance(self.work, Goods) and isinstance(wish, Goods):
            return bool(set(self.work.match.names) & set(wish.match.names))
        return _tool(self.work) == _tool(wish)


@dataclass(frozen=True)
class Standing:
    """About standing orders of some `kinds`, or else all. `fetch` asks for the owner's things, once."""

    action: Literal["begin", "end", "list", "resume", "fetch"]
    kinds: tuple[Kind, ...] = ()
    place: str | None = None
    """A remembered one, or a position."""

    def ends(self, wish: "Wish") -> bool:
        """So "stop farming" also halts a "farm" that was ordered for once."""
        if isinstance(wish, Standing):
            return not self.kinds or bool(set(self.kinds) & set(wish.kinds))
        kind = "escort" if wish == "guard" else {"farm": "field", "light": "light"}.get(_tool(wish) or "")
        return kind is not None and kind in (self.kinds or (kind,))


@dataclass(frozen=True)
class Unclear:
    why: str = 'I did not understand that. Say "help" for what I know.'
    unknown: UnknownName | None = field(default=None, compare=False)
    """The name that stood in the way."""
    offer: str | None = None
    """The order or rule that a "yes" then gives."""


class CannotError(Exception):
    """With the words for whoever asked."""


@dataclass(eq=False)
class Note:
    """Something about the household, which takes only `words`. `later` gives those, if it needs a look around."""

    words: str = ""
    refused: bool = False
    later: Callable[[], Awaitable[str]] | None = None
    understood: bool = True

    async def answer(self) -> str:
        if self.later:
            try:
                self.words = await self.later()
            except CannotError as why:
                self.words, self.refused = str(why), True
            self.later = None
        return self.words


Wish = Note | Word | Goods | Call | Several | HowMany | Question | Forbidden | Standing | Unclear


def call_of(wish: Wish) -> Call | None:
    return wish.call if isinstance(wish, Several) else wish if isinstance(wish, Call) else None


def _tool(wish: Wish) -> str | None:
    if isinstance(wish, Goods):
        return "give" if wish.verb == "give" else "collect"
    return made.tool if (made := call_of(wish)) else None
