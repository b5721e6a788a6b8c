"""An order that is one call, read by the `phrases` of the tools. The type of an argument says which words fit it."""

import re
from collections.abc import Collection, Iterator, Mapping
from functools import cache
from typing import Any, NamedTuple

from colony.frontends.companion.amounts import AFTER_NUMBER, BEFORE_ITEM, NUMBER, count_of
from node_bridge.bot.senses import Stack
from primitives.base.outcome import Call
from primitives.contract.arguments import Meaning, Quantity
from primitives.contract.phrases import Phrase, compile_phrase
from primitives.contract.tool import Tool
from primitives.knowledge.precious import asked_for
from primitives.steps.name_types import MeansBlock, MeansCreature, MeansDestination, MeansItem
from primitives.steps.naming import maybe_named
from primitives.toolset import Toolset
from recipes import Book, UnknownName, resolve

_STACK = 64
# Words before a name that are no part of it. A number before an item is passed over if the phrase takes no count.
_BEFORE: dict[type[Meaning], str] = {
    MeansItem: rf"(?:(?:{NUMBER}){AFTER_NUMBER} )?(?:some )?{BEFORE_ITEM}",
    MeansBlock: r"(?:an? |the |that |some )?",
    MeansCreature: r"(?:an? |the |that )?",
    MeansDestination: r"(?:the )?",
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


def call_for(
    tools: Toolset, book: Book, words: str, speaker: str, precious: Collection[Stack]
) -> Call | UnknownName | None:
    """Of the phrases that fit, the one that leaves least to free text wins: "go to bed" names no place called "bed".

    Gives `UnknownName` if a phrase fits but its item does not exist. Raises `ValueError` with words for the player.
    """
    readings = [(tool, said) for tool in tools.values() for said in _readings(tool, book, words, precious)]
    if not readings:
        return None
    tool, said = min(readings, key=lambda reading: (reading[1].unknown is not None, reading[1].free_text))
    if said.unknown:
        return said.unknown
    arguments, item = _arguments(tool), tool.given(said.words, MeansItem)
    match = maybe_named(book, item, "item") if item else None
    stack = book.items[match.names[0]].stack if match else _STACK
    args = {name: _value(arguments[name], text, speaker, stack) for name, text in said.words.items()}
    return Call(tool=tool.tool_name, args=args)


class _Said(NamedTuple):
    words: dict[str, str]
    free_text: int
    """How many of its characters could have been anything."""
    unknown: UnknownName | None


def _readings(tool: type[Tool], book: Book, words: str, precious: Collection[Stack]) -> Iterator[_Said]:
    for phrase in _phrases(tool):
        if (said := phrase.read(words)) is None:
            continue
        free_text, unknown = sum(len(text) for name, text in said.items() if _arguments(tool)[name].free_text), None
        try:
            for name in tool.meanings(MeansItem).keys() & said.keys():
                if not asked_for(book, said[name], precious):
                    resolve(book, said[name])
        except UnknownName as error:
            unknown = error
        yield _Said(said | phrase.fixed, free_text, unknown)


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
