"""An order that is one call, read by the `phrases` of the tools. The type of an argument says which words fit it."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any, NamedTuple

from colony.frontends.companion.reading.amounts import AFTER_NUMBER, BEFORE_ITEM, EVERYTHING, NUMBER, SOME, count_of
from colony.frontends.companion.reading.wording import CONDITION, NEGATION
from colony.frontends.companion.wishes import Several
from primitives.base.outcome import Blocked, Call
from primitives.contract.arguments import KnownNames, Meaning, Quantity
from primitives.contract.phrases import Phrase, compile_phrase
from primitives.contract.tool import Tool
from primitives.knowledge.blueprints.file import blueprint_named
from primitives.knowledge.precious import asked_for
from primitives.steps.name_types import MeansBlock, MeansBlueprint, MeansCreature, MeansDestination, MeansItem
from primitives.steps.naming import maybe_named
from primitives.toolset import Toolset
from recipes import Book, UnknownName, resolve

_STACK = 64
_SOME_CREATURES = 3
_GRAMMAR = re.compile(r"(?:^| )(?:and|then|you|i|we|is|its|it's|because|so|give|bring|get|make)(?: |$)")
# Words before a name that are no part of it. A number before an item is passed over if the phrase takes no count.
_BEFORE: dict[type[Meaning], str] = {
    MeansItem: rf"(?:(?:{NUMBER}){AFTER_NUMBER} )?(?:(?:{SOME}) )?{BEFORE_ITEM}",
    MeansBlock: r"(?:an? |the |that |some )?",
    MeansCreature: rf"(?:(?:{NUMBER}){AFTER_NUMBER} |(?:{SOME}|every) )?{BEFORE_ITEM}(?:nearest |closest )?",
    MeansDestination: r"(?:the |my |our |your |that )?(?:nearest |closest )?",
}


class _Argument(NamedTuple):
    meaning: Meaning | None
    numeric: bool
    choices: Mapping[str, object]
    """By the word for each."""
    longest: int | None

    @property
    def free_text(self) -> bool:
        return not (self.numeric or self.choices)

    def pattern(self, name: str) -> str:
        if self.choices:
            return f"(?P<{name}>{'|'.join(map(re.escape, self.choices))})"
        if isinstance(self.meaning, Quantity):
            return f"(?P<{name}>{NUMBER}){AFTER_NUMBER}"
        if self.numeric:
            return rf"(?P<{name}>-?\d+)"
        before = next((words for kind, words in _BEFORE.items() if isinstance(self.meaning, kind)), "")
        return f"{before}(?P<{name}>.{{1,{self.longest or ''}}}?)"


def call_for(tools: Toolset, book: Book, words: str, speaker: str, known: KnownNames | None) -> Call | Several | None:
    """Of the phrases that fit, the one that leaves least to free text wins: "go to bed" names no place called "bed".

    Raises `ValueError` with words for the player, as when a phrase fits but its item does not exist.
    """
    readings = [(tool, said) for tool in tools.values() for said in _readings(tool, book, words, known)]
    if not readings:
        return None
    tool, said = min(readings, key=lambda reading: (reading[1].unknown is not None, reading[1].free_text))
    if said.unknown:
        raise said.unknown
    arguments, item = _arguments(tool), tool.given(said.words, MeansItem)
    match = maybe_named(book, item, "item") if item else None
    stack = book.items[match.names[0]].stack if match else _STACK
    args = {name: _value(arguments[name], text, speaker, stack) for name, text in said.words.items()}
    wanted = Call(tool=tool.tool_name, args=args)
    if said.everything:
        return Several(wanted, "carried", argument=said.everything)
    return wanted if said.times == 1 else Several(wanted, "creatures", said.times)


class _Said(NamedTuple):
    words: dict[str, str]
    free_text: int
    """How many of its characters could have been anything."""
    unknown: ValueError | None
    times: int | None = 1
    """None for all."""
    everything: str | None = None
    """The argument for which "everything" was said."""


def _readings(tool: type[Tool], book: Book, words: str, known: KnownNames | None) -> Iterator[_Said]:
    arguments = _arguments(tool)
    for phrase in _phrases(tool):
        if (said := phrase.read(words)) is None:
            continue
        times: int | None = 1
        if (several := phrase.several) and several in said:
            before, name = words[: words.rindex(said[several])], said[several]
            if isinstance(arguments[several].meaning, MeansCreature):
                times = _how_many(before, name)
            elif len(said) == 1 and re.search(rf"(?:^| )(?:{EVERYTHING})$", before + name):
                yield _Said(dict(phrase.fixed), 0, None, everything=several)
                continue
        free = {name: text for name, text in said.items() if arguments[name].free_text}
        # Such words are part of no name: they limit the order, or begin another.
        names = (text for name, text in free.items() if not isinstance(arguments[name].meaning, MeansItem | None))
        if any(NEGATION.search(text) or CONDITION.search(text) or _GRAMMAR.search(text) for text in names):
            continue
        unknown = next(
            filter(None, (_unknown(book, arguments[name], text, known) for name, text in free.items())), None
        )
        yield _Said(said | phrase.fixed, sum(map(len, free.values())), unknown, times)


def _how_many(before: str, name: str) -> int | None:
    """By the words `before` a creature's name. "The cows" are all of them, and "cows" is one."""
    if number := re.search(rf"\b({NUMBER}){AFTER_NUMBER} (?:of )?(?:the |these |those )?$", before):
        return count_of(number[1], _STACK)
    if re.search(r"\b(all|every|these|those)\b", before) or (before.endswith("the ") and name.endswith("s")):
        return None
    return _SOME_CREATURES if re.search(rf"\b({SOME})\b", before) else 1


def _unknown(book: Book, argument: _Argument, text: str, known: KnownNames | None) -> ValueError | None:
    """Why the words name nothing of that kind."""
    meaning = argument.meaning
    try:
        if isinstance(meaning, MeansItem):
            if not (known and asked_for(book, text, [*known.senses.precious.values(), *known.stored])):
                resolve(book, text)
        elif meaning and known and text != "me":
            meaning.resolve(text, known)
        elif isinstance(meaning, MeansCreature) and text != "me":
            resolve(book, text.split()[-1], "mob")
        elif isinstance(meaning, MeansBlueprint):
            blueprint_named(text)
    except UnknownName as error:
        return error
    except Blocked as blocked:
        return ValueError(blocked.message)
    return None


def _value(argument: _Argument, text: str, speaker: str, stack: int) -> object:
    if argument.choices:
        return argument.choices.get(text, text)
    if isinstance(argument.meaning, Quantity):
        return count_of(text, stack)
    if argument.numeric and re.fullmatch(r"-?\d+", text):
        return int(text)
    return speaker if text == "me" and argument.meaning and argument.meaning.may_be_person else text


@cache
def _phrases(tool: type[Tool]) -> list[Phrase]:
    if not tool.phrases:
        return []
    patterns = {name: argument.pattern(name) for name, argument in _arguments(tool).items()}
    return [compile_phrase(phrase, patterns) for phrase in tool.phrases]


@cache
def _arguments(tool: type[Tool]) -> dict[str, _Argument]:
    schema, meanings, found = tool.model_json_schema(by_alias=False), tool.meanings(Meaning), {}
    for name, field in schema["properties"].items():
        kind: dict[str, Any] = field.get("anyOf", [field])[0]
        kind = schema["$defs"][kind["$ref"].rpartition("/")[2]] if "$ref" in kind else kind
        choices = {str(choice).casefold().replace("_", " "): choice for choice in kind.get("enum", ())}
        numeric = kind.get("type") in ("integer", "number")
        found[name] = _Argument(meanings.get(name), numeric, choices, kind.get("maxLength"))
    return found
