"""The contract of a verb: flat arguments that yield its schema, a docstring that is its manual, and its steps."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from typing import Annotated, Any, ClassVar, Literal, Self, TypeVar, get_args, get_origin

from pydantic import BaseModel, ConfigDict
from pydantic.alias_generators import to_snake

from node_bridge.bot.senses import GameMode
from primitives.base.outcome import Call, Code, Status
from primitives.contract.arguments import KnownNames, Meaning
from primitives.contract.context import Context
from primitives.knowledge.game_modes import WITH_A_BODY
from recipes import Book

M = TypeVar("M")
OUTLASTABLE: tuple[Code, ...] = (
    *("drowning", "burning", "suffocating", "attacked", "threatened"),
    *("starving", "hungry", "dusk", "spoken_to"),
)
Circumstance = Literal["sites", "moving_creatures", "depth", "trail"]
Occasion = Literal["aid", "births", "company", "unscored"]
"""Outside aid is on offer; children can be born; there are fellow residents; or planning is not being measured."""


class Tool(BaseModel, ABC):
    """Declared as `class Smelt(Tool, name="smelt", group="crafting", aliases=["cook"])`. All three are optional."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    tool_name: ClassVar[str]
    """By default the name of the class, in snake case."""
    tool_group: ClassVar[str] = "custom"
    tool_aliases: ClassVar[tuple[str, ...]] = ()
    """Other names by which it may be called."""
    summary: ClassVar[str] = ""
    """What a model is told of it."""
    outlasts: ClassVar[tuple[Code, ...] | Set[Code] | list[Code]] = ()
    """The interrupts that do not cut it short, such as "dusk". None outlasts death or a lost connection."""
    phrases: ClassVar[Sequence[str]] = ()
    """How a player orders it of a companion, as in "(cook|smelt) [{count}] {item}". See phrases.py."""
    evidence: ClassVar[object] = None
    """What the server must show if it says `done`."""
    deadline: ClassVar[int] = 3600
    """In game ticks. A backstop: the steps notice a stall long before it."""
    modes: ClassVar[frozenset[GameMode]] = WITH_A_BODY
    """The game modes in which it can work."""
    occasion: ClassVar[Occasion | None] = None
    """It is offered only then. See `Toolset.offered`."""
    walks: ClassVar[bool] = False
    """What it achieves is a place, of which a server says nothing unless it disagrees."""
    private: ClassVar[bool] = False
    """Its arguments are words or thoughts, which other residents are not shown."""
    informs: ClassVar[bool] = False
    """Its message is what it is called for, so it is shown whole and in its own lines: up to 1,400 characters."""
    delivers: ClassVar[bool] = False
    """It hands the item that it names to the person that it names, which counts towards their jobs."""
    for_food: ClassVar[bool] = False
    """It is an effort to get fed, whatever its arguments."""
    sets_goal: ClassVar[tuple[Status | Code, ...]] = ()
    """After these outcomes the view keeps showing the way to the item that it names."""
    diary_verb: ClassVar[str] = "got"
    """How a diary tells of the items that it yields."""
    depends_on: ClassVar[tuple[Circumstance, ...]] = ()
    """What a scene must keep, besides the surroundings, for one of its failures to happen again."""

    def __init_subclass__(
        cls, name: str | None = None, group: str | None = None, aliases: Sequence[str] = (), **config: Any
    ) -> None:
        super().__init_subclass__(**config)
        cls.tool_name, cls.tool_group = name or to_snake(cls.__name__), group or cls.tool_group
        cls.tool_aliases = (aliases,) if isinstance(aliases, str) else tuple(aliases)

    @abstractmethod
    async def perform(self, ctx: Context) -> str | None:
        """Does the work, or raises `Blocked`. There are two ways to be `done`.

        A tool made of other tools calls them with `ctx.act`, and returns its message. A tool that moves the body
        itself checks, makes its promise with `ctx.begin`, then acts. Where there is a promise, it alone decides.
        """

    @classmethod
    def is_built_in(cls) -> bool:
        return cls.__module__.startswith("primitives.")

    @classmethod
    def carries_on(cls, interrupt: Code, ctx: Context) -> bool:
        """Whether it outlasts that interrupt just now."""
        return interrupt in cls.outlasts

    def also_uses(self, book: Book, have: Mapping[str, int], next_step: Call | None) -> Iterable[str]:
        """The items that it would use besides those that it names, so that a refusal can blame a pledge of them."""
        return ()

    @classmethod
    def meanings(cls, kind: type[M]) -> dict[str, M]:
        """The arguments whose type has that kind of meaning, or another such mark."""
        return {
            name: marker
            for name, field in cls.model_fields.items()
            for marker in (*field.metadata, *_markers(field.annotation))
            if isinstance(marker, kind)
        }

    @classmethod
    def given(cls, args: Mapping[str, Any], kind: type[Meaning]) -> Any:
        """The first of a call's arguments that has that kind of meaning, or None."""
        return next((args[name] for name in cls.meanings(kind) if args.get(name) is not None), None)

    def names(self) -> Iterator[tuple[Meaning, str]]:
        """Every name among its arguments, with what it stands for."""
        for argument, meaning in self.meanings(Meaning).items():
            value = getattr(self, argument)
            values = value if isinstance(value, list | tuple) else [value]
            yield from ((meaning, each) for each in values if isinstance(each, str))

    def with_exact_names(self, known: KnownNames) -> Self:
        """Raises `Blocked` for a name that means nothing."""

        def exact(meaning: Meaning, value: object) -> object:
            if isinstance(value, list | tuple):
                return type(value)(exact(meaning, each) for each in value)
            return meaning.resolve(value, known) if isinstance(value, str) else value

        meanings = self.meanings(Meaning)
        return self.model_copy(update={name: exact(each, getattr(self, name)) for name, each in meanings.items()})

    @classmethod
    def describe(cls) -> dict[str, Any]:
        """The manual and the JSON schema of the arguments."""
        schema = cls.model_json_schema()
        parameters = {key: value for key, value in schema.items() if key not in ("title", "description")}
        return {"description": " ".join(_manual(cls).split()), "parameters": parameters}


def _markers(annotation: object) -> Iterator[object]:
    """Pydantic keeps those of `ItemName` with the field, but leaves those of `ItemName | None` in its type."""
    parts = get_args(annotation)
    if get_origin(annotation) is Annotated:
        yield from parts[1:]
    else:
        for part in parts:
            yield from _markers(part)


def _manual(tool: type[Tool]) -> str:
    """Its own docstring, or that of the tool which it extends."""
    return next((each.__doc__ for each in tool.__mro__[: tool.__mro__.index(Tool)] if each.__doc__), "")
